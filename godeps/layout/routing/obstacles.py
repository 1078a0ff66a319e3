"""A coarse map of the labels, circles and titles that edges should avoid."""

from collections.abc import Iterable, Sequence

from godeps.layout.geometry import Box, Curve, distance
from godeps.layout.glyphs import ink_box
from godeps.layout.indexed_graph import Arc
from godeps.layout.scene import PlacedNode, Region

_CELL = 4
_STRIDE = 1 << 20
_MAX_SAMPLES = 160

# A line through a circle seems to end there, which is worse than hiding behind a label.
_CIRCLE = 3.0
_LABEL = 1.5
_TITLE = 2.0
# No bend can clear a straight line that costs more than this, and in a crowd straight lines look
# tidier.
_MAX_AVOIDABLE_COST = 9.0

_Obstacle = tuple[int, float]
"""The node that an obstacle belongs to (below 0 for a heading), and the cost of crossing it."""


class ObstacleMap:
    """A grid that records which obstacle covers each cell."""

    def __init__(self, places: Sequence[PlacedNode], regions: Sequence[Region]) -> None:
        self._cells: dict[int, _Obstacle] = {}
        for number, region in enumerate(regions):
            self._mark(ink_box(region.title).grown(3), (-1 - number, _TITLE))
            if region.caption:
                self._mark(ink_box(region.caption), (-1 - number, _LABEL))
        for number, place in enumerate(places):
            self._mark(ink_box(place.label), (number, _LABEL))
            centre = Box(place.x, place.y, place.x, place.y)
            self._mark(centre.grown(place.radius + 3), (number, _CIRCLE))

    def cheapest(self, choices: Iterable[tuple[float, Curve]], ends: Arc) -> Curve:
        """Return the curve that costs least once the obstacles that it crosses are added.

        Each choice is a base cost and a curve, the cheapest first. The circles of the two nodes in
        `ends` are no obstacle.
        """
        best: tuple[float, Curve] | None = None
        for cost, curve in choices:
            if best and cost >= best[0]:
                break
            for owner, penalty in sorted(self._hits(curve)):
                if owner not in ends or penalty != _CIRCLE:
                    cost += penalty
            if not best and cost > _MAX_AVOIDABLE_COST and len(curve) == 2:
                return curve
            if not best or cost < best[0]:
                best = cost, curve
        assert best
        return best[1]

    def _mark(self, box: Box, obstacle: _Obstacle) -> None:
        left, right = int(box.left / _CELL), int(box.right / _CELL) + 1
        for row in range(int(box.top / _CELL), int(box.bottom / _CELL) + 1):
            cells = range(row * _STRIDE + left, row * _STRIDE + right)
            self._cells.update(dict.fromkeys(cells, obstacle))

    def _hits(self, curve: Curve) -> set[_Obstacle]:
        """Return the obstacles at sample points along a straight line or one Bézier curve."""
        controls = curve if len(curve) == 4 else (curve[0], *curve, curve[1])
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = [(x / _CELL, y / _CELL) for x, y in controls]
        ax, bx, cx = x3 - x0 + 3 * (x1 - x2), 3 * (x0 + x2 - 2 * x1), 3 * (x1 - x0)
        ay, by, cy = y3 - y0 + 3 * (y1 - y2), 3 * (y0 + y2 - 2 * y1), 3 * (y1 - y0)
        samples = min(_MAX_SAMPLES, int(distance(curve[0], curve[-1]) / 7) + 4)
        cells = [
            int(((ay * t + by) * t + cy) * t + y0) * _STRIDE
            + int(((ax * t + bx) * t + cx) * t + x0)
            for t in [i / samples for i in range(1, samples)]
        ]
        return set(filter(None, map(self._cells.get, cells)))
