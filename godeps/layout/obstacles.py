"""A coarse map of what edges should keep off: labels, circles and titles."""

from collections.abc import Iterable, Sequence

from godeps.layout.geometry import Box, Point, distance
from godeps.layout.glyphs import ink_box
from godeps.layout.network import Link
from godeps.layout.scene import Place, Region

_CELL = 6
_STRIDE = 1 << 20
_MOST_SAMPLES = 80
_TITLE = -1


class Obstacles:
    def __init__(self, places: Sequence[Place], regions: Sequence[Region]) -> None:
        self._owner: dict[int, int] = {}
        for region in regions:
            self._mark(ink_box(region.title), _TITLE)
            if region.caption:
                self._mark(ink_box(region.caption), _TITLE)
        for number, place in enumerate(places):
            self._mark(ink_box(place.label), number)
            self._mark(Box(place.x, place.y, place.x, place.y).grown(place.radius + 2), number)

    def clearest(self, curves: Iterable[tuple[Point, ...]], ends: Link) -> tuple[Point, ...]:
        """The first of the lines or cubic curves that meets the fewest things beside its ends."""
        tried = []
        for curve in curves:
            met = len(self._met(curve).difference(ends))
            if not met:
                return curve
            tried.append((met, len(tried), curve))
        return min(tried)[2]

    def _mark(self, box: Box, owner: int) -> None:
        left, right = int(box.left / _CELL), int(box.right / _CELL) + 1
        for row in range(int(box.top / _CELL), int(box.bottom / _CELL) + 1):
            self._owner.update(
                dict.fromkeys(range(row * _STRIDE + left, row * _STRIDE + right), owner)
            )

    def _met(self, curve: tuple[Point, ...]) -> set[int | None]:
        controls = curve if len(curve) == 4 else (curve[0], *curve, curve[1])
        (x0, y0), (x1, y1), (x2, y2), (x3, y3) = [(x / _CELL, y / _CELL) for x, y in controls]
        ax, bx, cx = x3 - x0 + 3 * (x1 - x2), 3 * (x0 + x2 - 2 * x1), 3 * (x1 - x0)
        ay, by, cy = y3 - y0 + 3 * (y1 - y2), 3 * (y0 + y2 - 2 * y1), 3 * (y1 - y0)
        samples = min(_MOST_SAMPLES, int(distance(curve[0], curve[-1]) / 9) + 2)
        owner = self._owner.get
        met = {
            owner(
                int(((ay * t + by) * t + cy) * t + y0) * _STRIDE
                + int(((ax * t + bx) * t + cx) * t + x0)
            )
            for t in [i / samples for i in range(1, samples)]
        }
        met.discard(None)
        return met
