"""Small moves within a card that take edges off labels and off each other."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, Spot
from godeps.layout.network import Link

_CROSSING = 0.8
_THROUGH_GLYPH = 2.5
_THROUGH_OWN_LABEL = 1.0
_CROWDING = 5.0
_POINTING_UP = 0.25
_OUTSIDE_PULL = 0.12
_MOST_TRIALS_EACH = 260


def polish(
    glyphs: Sequence[Glyph],
    spots: Sequence[Spot],
    links: Sequence[Link],
    outside: Sequence[Point],
    pulls: Sequence[Sequence[Point]],
    room: Box,
    budget: float,
) -> list[Spot]:
    """Improve `spots` with about `budget` geometric tests, never letting two glyphs overlap.

    `links` are the edges to keep clear. A number past the last glyph is a point of `outside`.
    `pulls` holds, for each glyph, the far ends of its other edges.
    """
    count = len(glyphs)
    trial_cost = (count + len(links)) * (2 + 2 * len(links) / count) + 40
    trials = min(int(budget / trial_cost), _MOST_TRIALS_EACH * count)
    if trials < count or count < 2:
        return list(spots)
    state = _Arrangement(glyphs, spots, links, outside, pulls, room)
    random = Random(0).random
    # A short search has no time to recover from a bad move, so it accepts none.
    heat = 1.2 * trials / (_MOST_TRIALS_EACH * count)
    known_costs: dict[int, float] = {}
    for trial in range(trials):
        remaining = 1 - trial / trials
        node = int(random() * count)
        if random() * len(state.incident[node]) > 4:
            continue
        x, y, above = state.spots[node]
        choice = random()
        if choice < 0.15:
            other = int(random() * count)
            moves = {node: state.spots[other], other: state.spots[node]}
        elif choice < 0.25:
            moves = {node: Spot(x, y, not above)}
        else:
            reach = state.spacing * (4 * random() if choice < 0.55 else 0.2 + remaining / 2)
            x, y = x + reach * (2 * random() - 1), y + reach * (2 * random() - 1)
            moves = {node: state.clamped(node, x, y, above != (random() < 0.25))}
        if not state.allows(moves):
            continue
        before = heat * remaining * remaining * random()
        for moved in moves:
            if moved not in known_costs:
                known_costs[moved] = state.cost(moved, 1e9)
            before += known_costs[moved]
        undo = {moved: state.spots[moved] for moved in moves}
        state.apply(moves)
        for moved in moves:
            before -= state.cost(moved, before)
        if before > 0:
            known_costs.clear()
        else:
            state.apply(undo)
    return state.centred()


class _Arrangement:
    """The spots, with the shapes that follow from them as flat tuples, which are quick to test."""

    def __init__(
        self,
        glyphs: Sequence[Glyph],
        spots: Sequence[Spot],
        links: Sequence[Link],
        outside: Sequence[Point],
        pulls: Sequence[Sequence[Point]],
        room: Box,
    ) -> None:
        self.glyphs, self.links, self.pulls, self.room = glyphs, links, pulls, room
        self.spots = list(spots)
        self.spacing = min(sqrt(room.width * room.height / len(glyphs)), 105.0)
        self.ends: list[Point] = [(0.0, 0.0)] * len(glyphs) + list(outside)
        self.incident: list[list[int]] = [[] for _ in self.ends]
        for number, (source, target) in enumerate(links):
            self.incident[source].append(number)
            self.incident[target].append(number)
        self.boxes = [(0.0, 0.0, 0.0, 0.0)] * len(glyphs)
        self.lines = [(0.0, 0.0, 0.0, 0.0, 0, 0)] * len(links)
        self.apply(dict(enumerate(spots)))

    def apply(self, moves: dict[int, Spot]) -> None:
        for node, spot in moves.items():
            glyph = self.glyphs[node]
            self.spots[node] = spot
            self.ends[node] = glyph.circle_at(spot)
            self.boxes[node] = (spot.x, spot.y, glyph.width / 2, glyph.height / 2)
            for number in self.incident[node]:
                source, target = self.links[number]
                (ax, ay), (bx, by) = self.ends[source], self.ends[target]
                self.lines[number] = (ax, ay, bx - ax, by - ay, source, target)

    def clamped(self, node: int, x: float, y: float, label_above: bool) -> Spot:
        _, _, w, h = self.boxes[node]
        left, top, right, bottom = self.room
        return Spot(min(max(x, left + w), right - w), min(max(y, top + h), bottom - h), label_above)

    def allows(self, moves: dict[int, Spot]) -> bool:
        boxes = self.boxes.copy()
        for node, spot in moves.items():
            if self.clamped(node, *spot) != spot:
                return False
            boxes[node] = (spot.x, spot.y, *boxes[node][2:])
        for node in moves:
            x, y, w, h = own = boxes[node]
            for box in boxes:
                if abs(box[1] - y) < h + box[3] and abs(box[0] - x) < w + box[2] and box is not own:
                    return False
        return True

    def centred(self) -> list[Spot]:
        left, right = min(b[0] - b[2] for b in self.boxes), max(b[0] + b[2] for b in self.boxes)
        top, bottom = min(b[1] - b[3] for b in self.boxes), max(b[1] + b[3] for b in self.boxes)
        dx, dy = self.room.centre[0] - (left + right) / 2, self.room.centre[1] - (top + bottom) / 2
        return [Spot(x + dx, y + dy, above) for x, y, above in self.spots]

    def cost(self, node: int, limit: float) -> float:
        """What is wrong around one node. The count stops once it has passed `limit`."""
        cost = self._spacing_cost(node)
        if cost > limit:
            return cost
        x, y, w, h = self.boxes[node]
        w -= 3
        for ax, ay, dx, dy, source, target in self.lines:
            # A line meets a box unless one of three axes parts them: its own normal, y or x.
            if (
                abs(dx * (y - ay) - dy * (x - ax)) < w * abs(dy) + h * abs(dx)
                and abs(ay + dy / 2 - y) < h + abs(dy) / 2
                and abs(ax + dx / 2 - x) < w + abs(dx) / 2
                and source != node != target
            ):
                cost += _THROUGH_GLYPH
        for number in self.incident[node]:
            if cost > limit:
                break
            cost += self._line_cost(number)
        return cost

    def _spacing_cost(self, node: int) -> float:
        x, y, w, h = own = self.boxes[node]
        spacing, cost = self.spacing, 0.0
        reach_x, reach_y = w + 0.6 * spacing, h + 0.6 * spacing
        for box in self.boxes:
            v = (box[1] - y) / (reach_y + box[3])
            if -1 < v < 1 and box is not own:
                u = (box[0] - x) / (reach_x + box[2])
                if (closeness := 1 - u * u - v * v) > 0:
                    cost += _CROWDING * closeness * closeness
        for far_x, far_y in self.pulls[node]:
            dx, dy = far_x - x, far_y - y
            cost += _OUTSIDE_PULL * sqrt(dx * dx + dy * dy) / spacing
        count = len(self.boxes)
        for number in self.incident[node]:
            _, _, dx, dy, source, target = self.lines[number]
            length = sqrt(dx * dx + dy * dy) / spacing
            if source < count and target < count:
                cost += 0.3 * length * length + (_POINTING_UP if dy < 0 else 0)
                cost += 6 * max(0.0, 0.7 - length)
            else:
                cost += 0.4 * length
            for end, rise in ((source, -dy), (target, dy)):
                if end < count and (rise > 0) == self.spots[end].label_above:
                    glyph = self.glyphs[end]
                    if abs(dx) * (glyph.radius + 3) < abs(dy) * glyph.width / 2:
                        cost += _THROUGH_OWN_LABEL
        return cost

    def _line_cost(self, number: int) -> float:
        ax, ay, dx, dy, source, target = self.lines[number]
        mid_x, mid_y, half_x, half_y = ax + dx / 2, ay + dy / 2, abs(dx) / 2, abs(dy) / 2
        cost = 0.0
        for other, (x, y, w, h) in enumerate(self.boxes):
            if (
                abs(mid_y - y) < h + half_y
                and abs(mid_x - x) < w - 3 + half_x
                and abs(dx * (y - ay) - dy * (x - ax)) < 2 * ((w - 3) * half_y + h * half_x)
                and source != other != target
            ):
                cost += _THROUGH_GLYPH
        for bx, by, ex, ey, start, end in self.lines:
            if end != target and start != source and start != target and end != source:
                turn = dx * ey - dy * ex
                if (
                    turn
                    and 0 < ((bx - ax) * ey - (by - ay) * ex) / turn < 1
                    and 0 < ((bx - ax) * dy - (by - ay) * dx) / turn < 1
                ):
                    cost += _CROSSING
        return cost
