"""The glyphs and edges of one card, and a price on all that makes them hard to read.

Nearly all the time of a small picture is spent here, hence the flat tuples and the long loops.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import SIDES, Glyph, Side, Spot
from godeps.layout.indexed_graph import Link

FORBIDDEN = 1e9
"""The strain of a glyph that overlaps another."""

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
_SHORTEST_EDGE = 45
# An edge may graze this much of a glyph's box, which is blank at the sides.
_GRAZE = 3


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
    """Spots, and the price of any other spot for one node while the rest stay where they are."""

    def __init__(self, interior: Interior, spots: Sequence[Spot]) -> None:
        self._interior = interior
        room, glyphs, count = interior.room, interior.glyphs, len(spots)
        self.spots = list(spots)
        self.spacing = min(sqrt(room.width * room.height / count), interior.longest_spacing)
        self.ends: list[Point] = [(0.0, 0.0)] * count + list(interior.outside)
        self.ties: list[list[tuple[int, int, int, float]]] = [[] for _ in self.ends]
        """For each edge of a node: its other end, its number, 1 if it leaves or else -1, and the
        least length that suits it, which is 0 if it leads outside."""
        for number, (source, target) in enumerate(interior.links):
            inside = source < count and target < count
            least = _SHORTEST_EDGE + glyphs[source].radius + glyphs[target].radius if inside else 0
            self.ties[source].append((target, number, 1, least))
            self.ties[target].append((source, number, -1, least))
        self._shapes = [{s: (*g.extent(s), g.shadow(s)) for s in SIDES} for g in glyphs]
        self._shadows = [(0, 0, 0.0)] * count
        self._boxes = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0)] * count
        self._lines = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0, 0)] * len(interior.links)
        for node, spot in enumerate(spots):
            self.move(node, spot)

    def move(self, node: int, spot: Spot) -> None:
        x, y, side = self.spots[node] = spot
        self.ends[node] = x, y
        dx, dy, w, h, slope = self._shapes[node][side]
        self._shadows[node] = (*side, slope)
        self._boxes[node] = y + dy - h, y + dy + h, x + dx, y + dy, w, h, node
        for other, number, _, _ in self.ties[node]:
            far_x, far_y = self.ends[other]
            left, right = (x, far_x) if x < far_x else (far_x, x)
            top, bottom = (y, far_y) if y < far_y else (far_y, y)
            self._lines[number] = top, bottom, left, right, x, y, far_x - x, far_y - y, node, other

    def clamped(self, node: int, x: float, y: float, side: Side) -> Spot:
        """The nearest spot that has the glyph inside the room."""
        dx, dy, w, h, _ = self._shapes[node][side]
        left, top, right, bottom = self._interior.room
        if not left + w <= x + dx <= right - w:
            x = (left + w if x + dx < left + w else right - w) - dx
        if not top + h <= y + dy <= bottom - h:
            y = (top + h if y + dy < top + h else bottom - h) - dy
        return Spot(x, y, side)

    def centred(self) -> list[Spot]:
        left, right = min(b[2] - b[4] for b in self._boxes), max(b[2] + b[4] for b in self._boxes)
        top, bottom = min(b[0] for b in self._boxes), max(b[1] for b in self._boxes)
        centre_x, centre_y = self._interior.room.centre
        dx, dy = centre_x - (left + right) / 2, centre_y - (top + bottom) / 2
        return [Spot(x + dx, y + dy, side) for x, y, side in self.spots]

    def cost(self, node: int, spot: Spot) -> float:
        return self.strain(node, spot) + self.clutter(node, spot)

    def strain(self, node: int, spot: Spot, limit: float = FORBIDDEN) -> float:
        """The part that is quick to tell: crowding, and the length and heading of its own edges.

        The count may stop once it has passed `limit`.
        """
        x, y, side = spot
        side_x, side_y = side
        shift_x, shift_y, w, h, slope = self._shapes[node][side]
        interior, spacing, ends = self._interior, self.spacing, self.ends
        cost = _LABEL_BESIDE if side_x else 0.0
        for far_x, far_y in interior.pulls[node]:
            dx, dy = far_x - x, far_y - y
            cost += _OUTSIDE_PULL * sqrt(dx * dx + dy * dy) / spacing
        for other, _, way, least in self.ties[node]:
            far_x, far_y = ends[other]
            dx, dy = far_x - x, far_y - y
            length = sqrt(dx * dx + dy * dy)
            steps = length / spacing
            if dx and dy:
                cost += _SLANTED
            reach = slope * (dx * side_x + dy * side_y)
            if -reach < dx * side_y - dy * side_x < reach:
                cost += _LEAVING_THROUGH_LABEL if way > 0 else _ARRIVING_THROUGH_LABEL
            if not least:
                cost += 0.7 * steps
                continue
            cost += 0.3 * steps * steps
            if length < least:
                cost += (least - length) / 6
            if way * dy < 0.3 * length:
                cost += interior.flow * (0.3 - way * dy / length) + _POINTING_UP * (way * dy < 0)
            far_side_x, far_side_y, far_slope = self._shadows[other]
            reach = far_slope * (dx * far_side_x + dy * far_side_y)
            if reach < dx * far_side_y - dy * far_side_x < -reach:
                cost += _ARRIVING_THROUGH_LABEL if way > 0 else _LEAVING_THROUGH_LABEL
        if cost > limit:
            return cost
        if 2 * w > interior.room[2] - interior.room[0]:
            return FORBIDDEN
        x, y = x + shift_x, y + shift_y
        reach_x, reach_y = w + 0.6 * spacing, h + 0.6 * spacing
        above, below = y - reach_y, y + reach_y
        for top, bottom, box_x, box_y, box_w, box_h, other in self._boxes:
            if top < below and bottom > above and other != node:
                dx, dy = box_x - x, box_y - y
                u, v = dx / (reach_x + box_w), dy / (reach_y + box_h)
                if -w - box_w < dx < w + box_w and -h - box_h < dy < h + box_h:
                    return FORBIDDEN
                if (closeness := 1 - u * u - v * v) > 0:
                    cost += _CROWDING * closeness * closeness
        return cost

    def clutter(self, node: int, spot: Spot, limit: float = FORBIDDEN) -> float:
        """The slow part: edges that run through the glyph, and all that its own edges meet."""
        x, y, side = spot
        shift_x, shift_y, w, h, _ = self._shapes[node][side]
        box_x, box_y, w = x + shift_x, y + shift_y, w - _GRAZE
        top, bottom, left, right = box_y - h, box_y + h, box_x - w, box_x + w
        cost = 0.0
        for up, down, west, east, ax, ay, dx, dy, start, end in self._lines:
            # A line meets a box unless one of three axes parts them: y, x or its own normal.
            if up < bottom and down > top and west < right and east > left and start != node != end:
                reach = w * (down - up) + h * (east - west)
                if -reach < dx * (box_y - ay) - dy * (box_x - ax) < reach:
                    cost += _THROUGH_GLYPH
        for other, _, _, _ in self.ties[node]:
            if cost > limit:
                break
            cost += self._line_cost(node, x, y, other)
        return cost

    def _line_cost(self, node: int, x: float, y: float, far: int) -> float:
        far_x, far_y = self.ends[far]
        dx, dy = far_x - x, far_y - y
        left, right = (x, far_x) if dx > 0 else (far_x, x)
        top, bottom = (y, far_y) if dy > 0 else (far_y, y)
        cost = 0.0
        for up, down, box_x, box_y, w, h, other in self._boxes:
            if up < bottom and down > top and node != other != far:
                w -= _GRAZE
                if box_x - w < right and box_x + w > left:
                    reach = w * (bottom - top) + h * (right - left)
                    if -reach < dx * (box_y - y) - dy * (box_x - x) < reach:
                        cost += _THROUGH_GLYPH
        for up, down, west, east, ax, ay, ex, ey, start, end in self._lines:
            if (
                up <= bottom
                and down >= top
                and west <= right
                and east >= left
                and start != node != end
            ):
                turn = dx * ey - dy * ex
                if start == far or end == far:
                    # Edges that share an end are hard to tell apart if they leave it side by side.
                    along = 0.22 * (dx * ex + dy * ey) * (1 if end == far else -1)
                    if -along < turn < along:
                        cost += _NARROW_ANGLE
                elif (
                    turn
                    and 0 < ((ax - x) * dy - (ay - y) * dx) / turn < 1
                    and 0 < ((ax - x) * ey - (ay - y) * ex) / turn < 1
                ):
                    cost += _CROSSING
        for other, _, _, _ in self.ties[node]:
            if other != far:
                ex, ey = self.ends[other][0] - x, self.ends[other][1] - y
                along = 0.22 * (dx * ex + dy * ey)
                if -along < dx * ey - dy * ex < along:
                    cost += _NARROW_ANGLE
        return cost
