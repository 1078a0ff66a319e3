"""A coarse map of what edges should keep off: labels, circles and titles."""

from collections.abc import Iterable, Sequence

from godeps.layout.geometry import Box, Curve, distance
from godeps.layout.glyphs import ink_box
from godeps.layout.indexed_graph import Link
from godeps.layout.scene import Place, Region

_CELL = 4
_STRIDE = 1 << 20
_MOST_SAMPLES = 160

# A line through a circle seems to end there, which is worse than hiding behind a label.
_CIRCLE = 3.0
_LABEL = 1.5
_TITLE = 2.0
# No bend frees a line that meets this much, and a crowd of straight lines is the calmer one.
_HOPELESS = 9.0

_Obstacle = tuple[int, float]
"""The node that it belongs to (below 0 for a title), and the price of meeting it."""


class Obstacles:
    def __init__(self, places: Sequence[Place], regions: Sequence[Region]) -> None:
        self._cells: dict[int, _Obstacle] = {}
        for number, region in enumerate(regions):
            self._mark(ink_box(region.title).grown(3), (-1 - number, _TITLE))
            if region.caption:
                self._mark(ink_box(region.caption), (-1 - number, _LABEL))
        for number, place in enumerate(places):
            self._mark(ink_box(place.label), (number, _LABEL))
            centre = Box(place.x, place.y, place.x, place.y)
            self._mark(centre.grown(place.radius + 3), (number, _CIRCLE))

    def clearest(self, choices: Iterable[tuple[float, Curve]], ends: Link) -> Curve:
        """The curve that costs least with what it meets. Choices come priced, cheapest first."""
        best: tuple[float, Curve] | None = None
        for price, curve in choices:
            if best and price >= best[0]:
                break
            for owner, toll in sorted(self._met(curve)):
                if owner not in ends or toll != _CIRCLE:
                    price += toll
            if not best and price > _HOPELESS and len(curve) == 2:
                return curve
            if not best or price < best[0]:
                best = price, curve
        assert best
        return best[1]

    def _mark(self, box: Box, obstacle: _Obstacle) -> None:
        left, right = int(box.left / _CELL), int(box.right / _CELL) + 1
        for row in range(int(box.top / _CELL), int(box.bottom / _CELL) + 1):
            cells = range(row * _STRIDE + left, row * _STRIDE + right)
            self._cells.update(dict.fromkeys(cells, obstacle))

    def _met(self, curve: Curve) -> set[_Obstacle]:
        controls = curve if len(curve) == 4 else (curve[0], *curve, curve[1])
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = [(x / _CELL, y / _CELL) for x, y in controls]
        ax, bx, cx = x3 - x0 + 3 * (x1 - x2), 3 * (x0 + x2 - 2 * x1), 3 * (x1 - x0)
        ay, by, cy = y3 - y0 + 3 * (y1 - y2), 3 * (y0 + y2 - 2 * y1), 3 * (y1 - y0)
        samples = min(_MOST_SAMPLES, int(distance(curve[0], curve[-1]) / 7) + 4)
        cells = [
            int(((ay * t + by) * t + cy) * t + y0) * _STRIDE
            + int(((ax * t + bx) * t + cx) * t + x0)
            for t in [i / samples for i in range(1, samples)]
        ]
        return set(filter(None, map(self._cells.get, cells)))
