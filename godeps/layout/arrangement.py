"""The glyphs and edges of one card, and a price on all that makes them hard to read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import SIDES, Glyph, Spot
from godeps.layout.network import Link

_CROSSING = 0.8
_THROUGH_GLYPH = 2.5
_LEAVING_THROUGH_LABEL = 2.0
_ARRIVING_THROUGH_LABEL = 3.0
_LABEL_BESIDE = 0.3
_CROWDING = 5.0
_NARROW_ANGLE = 0.6
_SLANTED = 0.2
_POINTING_UP = 0.25
_OUTSIDE_PULL = 0.12

_Extent = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True, kw_only=True)
class Interior:
    """What a card holds."""

    room: Box
    glyphs: Sequence[Glyph]
    links: Sequence[Link]
    """The edges to keep clear. A number past the last glyph stands for a point of `outside`."""
    outside: Sequence[Point]
    pulls: Sequence[Sequence[Point]]
    """For each glyph, the far ends of its edges that are not among `links`."""
    longest_spacing: float = 105.0
    """Edges aim at the length that fills the room evenly, but at no more than this."""
    flow: float = 0.0
    """The price of an edge that does not point down the page."""


class Arrangement:
    """Spots, with the boxes and lines that follow from them as flat tuples for quick tests."""

    def __init__(self, interior: Interior, spots: Sequence[Spot]) -> None:
        self._interior = interior
        room, count = interior.room, len(spots)
        self.spots = list(spots)
        self.spacing = min(sqrt(room.width * room.height / count), interior.longest_spacing)
        self._extents = [{side: glyph.extent(side) for side in SIDES} for glyph in interior.glyphs]
        self._ends: list[Point] = [(0.0, 0.0)] * count + list(interior.outside)
        self.incident: list[list[int]] = [[] for _ in self._ends]
        for number, (source, target) in enumerate(interior.links):
            self.incident[source].append(number)
            self.incident[target].append(number)
        self._boxes: list[_Extent] = [(0.0, 0.0, 0.0, 0.0)] * count
        self._lines = [(0.0, 0.0, 0.0, 0.0, 0, 0)] * len(interior.links)
        self.apply(dict(enumerate(spots)))

    def apply(self, moves: Mapping[int, Spot]) -> None:
        for node, spot in moves.items():
            self.spots[node] = spot
            self._ends[node] = spot.x, spot.y
            self._boxes[node] = self._box(node, spot)
            for number in self.incident[node]:
                source, target = self._interior.links[number]
                (ax, ay), (bx, by) = self._ends[source], self._ends[target]
                self._lines[number] = (ax, ay, bx - ax, by - ay, source, target)

    def clamped(self, node: int, spot: Spot) -> Spot:
        """The nearest spot that has the glyph inside the room."""
        x, y, w, h = self._box(node, spot)
        left, top, right, bottom = self._interior.room
        dx, dy = min(max(x, left + w), right - w) - x, min(max(y, top + h), bottom - h) - y
        return Spot(spot.x + dx, spot.y + dy, spot.side)

    def allows(self, moves: Mapping[int, Spot]) -> bool:
        """Whether glyphs at these clamped spots would fit the room and overlap no other."""
        boxes = self._boxes.copy()
        for node, spot in moves.items():
            boxes[node] = self._box(node, spot)
        for node in moves:
            x, y, w, h = own = boxes[node]
            if 2 * w > self._interior.room.width:
                return False
            for box in boxes:
                if abs(box[1] - y) < h + box[3] and abs(box[0] - x) < w + box[2] and box is not own:
                    return False
        return True

    def neighbour_points(self, node: int) -> list[Point]:
        links = (self._interior.links[number] for number in self.incident[node])
        return [self._ends[target if source == node else source] for source, target in links]

    def centred(self) -> list[Spot]:
        left, right = min(b[0] - b[2] for b in self._boxes), max(b[0] + b[2] for b in self._boxes)
        top, bottom = min(b[1] - b[3] for b in self._boxes), max(b[1] + b[3] for b in self._boxes)
        centre_x, centre_y = self._interior.room.centre
        dx, dy = centre_x - (left + right) / 2, centre_y - (top + bottom) / 2
        return [Spot(x + dx, y + dy, side) for x, y, side in self.spots]

    def cost(self, node: int, limit: float = 1e9) -> float:
        """What is wrong around one node. The count stops once it has passed `limit`."""
        cost = self._crowding_cost(node) + self._reach_cost(node)
        if cost > limit:
            return cost
        x, y, w, h = self._boxes[node]
        w -= 3
        for ax, ay, dx, dy, source, target in self._lines:
            # A line meets a box unless one of three axes parts them: y, x or its own normal.
            if (
                abs(ay + dy / 2 - y) < h + abs(dy) / 2
                and abs(ax + dx / 2 - x) < w + abs(dx) / 2
                and abs(dx * (y - ay) - dy * (x - ax)) < w * abs(dy) + h * abs(dx)
                and source != node != target
            ):
                cost += _THROUGH_GLYPH
        for number in self.incident[node]:
            if cost > limit:
                break
            cost += self._line_cost(number)
        return cost

    def _box(self, node: int, spot: Spot) -> _Extent:
        dx, dy, w, h = self._extents[node][spot.side]
        return spot.x + dx, spot.y + dy, w, h

    def _crowding_cost(self, node: int) -> float:
        x, y, w, h = own = self._boxes[node]
        cost = _LABEL_BESIDE if self.spots[node].side[0] else 0.0
        reach_x, reach_y = w + 0.6 * self.spacing, h + 0.6 * self.spacing
        for box in self._boxes:
            v = (box[1] - y) / (reach_y + box[3])
            if -1 < v < 1 and box is not own:
                u = (box[0] - x) / (reach_x + box[2])
                if (closeness := 1 - u * u - v * v) > 0:
                    cost += _CROWDING * closeness * closeness
        return cost

    def _reach_cost(self, node: int) -> float:
        """The price of the length and the heading of the node's own edges."""
        x, y = self._ends[node]
        glyphs, count, cost = self._interior.glyphs, len(self.spots), 0.0
        for far_x, far_y in self._interior.pulls[node]:
            dx, dy = far_x - x, far_y - y
            cost += _OUTSIDE_PULL * sqrt(dx * dx + dy * dy) / self.spacing
        for number in self.incident[node]:
            _, _, dx, dy, source, target = self._lines[number]
            length = sqrt(dx * dx + dy * dy)
            steps = length / self.spacing
            if abs(dx) > 0.01 and abs(dy) > 0.01:
                cost += _SLANTED
            if source < count and target < count:
                cost += 0.3 * steps * steps + (_POINTING_UP if dy < 0 else 0)
                if dy < 0.3 * length:
                    cost += self._interior.flow * (0.3 - dy / length)
                cost += max(0.0, 45 + glyphs[source].radius + glyphs[target].radius - length) / 6
            else:
                cost += 0.7 * steps
            if source < count and glyphs[source].hides(self.spots[source].side, (dx, dy)):
                cost += _LEAVING_THROUGH_LABEL
            if target < count and glyphs[target].hides(self.spots[target].side, (-dx, -dy)):
                cost += _ARRIVING_THROUGH_LABEL
        return cost

    def _line_cost(self, number: int) -> float:
        ax, ay, dx, dy, source, target = self._lines[number]
        mid_x, mid_y, half_x, half_y = ax + dx / 2, ay + dy / 2, abs(dx) / 2, abs(dy) / 2
        cost = 0.0
        for other, (x, y, w, h) in enumerate(self._boxes):
            if (
                abs(mid_y - y) < h + half_y
                and abs(mid_x - x) < w - 3 + half_x
                and abs(dx * (y - ay) - dy * (x - ax)) < 2 * ((w - 3) * half_y + h * half_x)
                and source != other != target
            ):
                cost += _THROUGH_GLYPH
        for bx, by, ex, ey, start, end in self._lines:
            if end != target and start != source and start != target and end != source:
                turn = dx * ey - dy * ex
                if (
                    turn
                    and 0 < ((bx - ax) * ey - (by - ay) * ex) / turn < 1
                    and 0 < ((bx - ax) * dy - (by - ay) * dx) / turn < 1
                ):
                    cost += _CROSSING
            elif (start == source) != (end == target) or (start == target) != (end == source):
                # Edges that share one end are hard to tell apart when they leave it side by side.
                along = (
                    dx * ex + dy * ey if start == source or end == target else -dx * ex - dy * ey
                )
                if abs(dx * ey - dy * ex) < 0.22 * along:
                    cost += _NARROW_ANGLE
        return cost
