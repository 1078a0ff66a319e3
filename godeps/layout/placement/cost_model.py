"""The cost function for the annealing, which measures how hard a placement is to read.

The cost has two parts. Stress comes from crowded nodes and from the length and direction of edges.
Clutter comes from edges that cross glyphs or each other.

Nearly all the time of a small picture is spent here, hence the flat tuples and the long loops.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import SIDES, Glyph, Position, Side
from godeps.layout.indexed_graph import Arc

FORBIDDEN = 1e9
"""The stress of a glyph that overlaps another."""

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


class PlacementProblem(NamedTuple):
    """Glyphs to place inside the box `room`, and the edges between them."""

    room: Box
    glyphs: Sequence[Glyph]
    arcs: Sequence[Arc]
    """The edges to keep clear. A number past the last glyph stands for a point of `outside`."""
    outside: Sequence[Point]
    pulls: Sequence[Sequence[Point]]
    """For each glyph, the points that attract it, such as the far ends of edges not in `arcs`."""
    max_spacing: float = 105.0
    """Edges aim at the length that fills the room evenly, but at no more than this."""
    flow: float = 0.0
    """The cost of an edge that does not point down the page."""


class CostModel:
    """Holds the positions, and computes what one node would cost elsewhere if no other moved."""

    def __init__(self, problem: PlacementProblem, positions: Sequence[Position]) -> None:
        self._problem = problem
        room, glyphs, count = problem.room, problem.glyphs, len(positions)
        self.positions = list(positions)
        self.spacing = min(sqrt(room.width * room.height / count), problem.max_spacing)
        self.points: list[Point] = [(0.0, 0.0)] * count + list(problem.outside)
        self.incident: list[list[tuple[int, int, int, float]]] = [[] for _ in self.points]
        """The edges of each node. An entry holds the other end, the edge's number, 1 if it leaves
        the node or else -1, and the least length that suits it, which is 0 if it leads outside."""
        for number, (source, target) in enumerate(problem.arcs):
            inside = source < count and target < count
            least = _SHORTEST_EDGE + glyphs[source].radius + glyphs[target].radius if inside else 0
            self.incident[source].append((target, number, 1, least))
            self.incident[target].append((source, number, -1, least))
        self._shapes = [{s: (*g.extent(s), g.label_cone(s)) for s in SIDES} for g in glyphs]
        self._label_cones = [(0, 0, 0.0)] * count
        self._boxes = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0)] * count
        self._lines = [(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0, 0)] * len(problem.arcs)
        for node, position in enumerate(positions):
            self.move(node, position)

    def move(self, node: int, position: Position) -> None:
        x, y, side = self.positions[node] = position
        self.points[node] = x, y
        dx, dy, w, h, slope = self._shapes[node][side]
        self._label_cones[node] = (*side, slope)
        self._boxes[node] = y + dy - h, y + dy + h, x + dx, y + dy, w, h, node
        for other, number, _, _ in self.incident[node]:
            far_x, far_y = self.points[other]
            left, right = (x, far_x) if x < far_x else (far_x, x)
            top, bottom = (y, far_y) if y < far_y else (far_y, y)
            self._lines[number] = top, bottom, left, right, x, y, far_x - x, far_y - y, node, other

    def clamped(self, node: int, x: float, y: float, side: Side) -> Position:
        """Return the nearest position at which the glyph is inside the room."""
        dx, dy, w, h, _ = self._shapes[node][side]
        left, top, right, bottom = self._problem.room
        if not left + w <= x + dx <= right - w:
            x = (left + w if x + dx < left + w else right - w) - dx
        if not top + h <= y + dy <= bottom - h:
            y = (top + h if y + dy < top + h else bottom - h) - dy
        return Position(x, y, side)

    def centred(self) -> list[Position]:
        """Return the positions, shifted together to the middle of the room."""
        left, right = min(b[2] - b[4] for b in self._boxes), max(b[2] + b[4] for b in self._boxes)
        top, bottom = min(b[0] for b in self._boxes), max(b[1] for b in self._boxes)
        centre_x, centre_y = self._problem.room.centre
        dx, dy = centre_x - (left + right) / 2, centre_y - (top + bottom) / 2
        return [Position(x + dx, y + dy, side) for x, y, side in self.positions]

    def cost(self, node: int, position: Position) -> float:
        return self.stress(node, position) + self.clutter(node, position)

    def stress(self, node: int, position: Position, limit: float = FORBIDDEN) -> float:
        """Return the cost of crowding and of the node's own edges, which is quick to compute.

        The sum may stop early once it has passed `limit`.
        """
        x, y, side = position
        side_x, side_y = side
        shift_x, shift_y, w, h, slope = self._shapes[node][side]
        problem, spacing, points = self._problem, self.spacing, self.points
        cost = _LABEL_BESIDE if side_x else 0.0
        for far_x, far_y in problem.pulls[node]:
            dx, dy = far_x - x, far_y - y
            cost += _OUTSIDE_PULL * sqrt(dx * dx + dy * dy) / spacing
        for other, _, sign, least in self.incident[node]:
            far_x, far_y = points[other]
            dx, dy = far_x - x, far_y - y
            length = sqrt(dx * dx + dy * dy)
            steps = length / spacing
            if dx and dy:
                cost += _SLANTED
            reach = slope * (dx * side_x + dy * side_y)
            if -reach < dx * side_y - dy * side_x < reach:
                cost += _LEAVING_THROUGH_LABEL if sign > 0 else _ARRIVING_THROUGH_LABEL
            if not least:
                cost += 0.7 * steps
                continue
            cost += 0.3 * steps * steps
            if length < least:
                cost += (least - length) / 6
            if sign * dy < 0.3 * length:
                cost += problem.flow * (0.3 - sign * dy / length) + _POINTING_UP * (sign * dy < 0)
            far_side_x, far_side_y, far_slope = self._label_cones[other]
            reach = far_slope * (dx * far_side_x + dy * far_side_y)
            if reach < dx * far_side_y - dy * far_side_x < -reach:
                cost += _ARRIVING_THROUGH_LABEL if sign > 0 else _LEAVING_THROUGH_LABEL
        if cost > limit:
            return cost
        if 2 * w > problem.room[2] - problem.room[0]:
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

    def clutter(self, node: int, position: Position, limit: float = FORBIDDEN) -> float:
        """Return the cost of edges through the node's glyph, and of all that its edges cross."""
        x, y, side = position
        shift_x, shift_y, w, h, _ = self._shapes[node][side]
        box_x, box_y, w = x + shift_x, y + shift_y, w - _GRAZE
        top, bottom, left, right = box_y - h, box_y + h, box_x - w, box_x + w
        cost = 0.0
        for up, down, west, east, ax, ay, dx, dy, start, end in self._lines:
            # A line meets a box unless they are apart along x, along y or along the line's normal.
            if up < bottom and down > top and west < right and east > left and start != node != end:
                reach = w * (down - up) + h * (east - west)
                if -reach < dx * (box_y - ay) - dy * (box_x - ax) < reach:
                    cost += _THROUGH_GLYPH
        for other, _, _, _ in self.incident[node]:
            if cost > limit:
                break
            cost += self._line_cost(node, x, y, other)
        return cost

    def _line_cost(self, node: int, x: float, y: float, far: int) -> float:
        """Return the clutter of the edge from `node`, if that were at (x, y), to the node `far`."""
        far_x, far_y = self.points[far]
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
        for other, _, _, _ in self.incident[node]:
            if other != far:
                ex, ey = self.points[other][0] - x, self.points[other][1] - y
                along = 0.22 * (dx * ex + dy * ey)
                if -along < dx * ey - dy * ex < along:
                    cost += _NARROW_ANGLE
        return cost
