"""An occupancy grid, which finds the nearest free place for a box."""

from math import ceil

from godeps.layout.geometry import Box, Point, box_around

_CELL_WIDTH = 4
_CELL_HEIGHT = 6


class OccupancyGrid:
    """A rectangle of small cells, each of which is either free or occupied."""

    def __init__(self, box: Box) -> None:
        self._columns = max(0, int(box.width / _CELL_WIDTH))
        # Each row of cells is one integer, with a bit set for each cell that is still free.
        self._rows = [(1 << self._columns) - 1] * int(box.height / _CELL_HEIGHT)
        self._left = box.left + (box.width - self._columns * _CELL_WIDTH) / 2
        self._top = box.top + (box.height - len(self._rows) * _CELL_HEIGHT) / 2

    def claim(self, ideal: Point, width: float, height: float) -> Point | None:
        """Occupy the place that `nearest` finds and return its centre, or None if nothing fits."""
        if centre := self.nearest(ideal, width, height):
            # The box is shrunk a little, so that rounding cannot reach into the next cells.
            self.occupy(box_around(centre, width - 0.01, height - 0.01))
        return centre

    def occupy(self, box: Box) -> None:
        left = max(0, int((box.left - self._left) / _CELL_WIDTH))
        right = ceil((box.right - self._left) / _CELL_WIDTH)
        top = max(0, int((box.top - self._top) / _CELL_HEIGHT))
        bottom = ceil((box.bottom - self._top) / _CELL_HEIGHT)
        if left < right and top < bottom:
            keep = ~((1 << right) - (1 << left))
            self._rows[top:bottom] = [free & keep for free in self._rows[top:bottom]]

    def nearest(self, ideal: Point, width: float, height: float) -> Point | None:
        """Return the free centre nearest to `ideal` for a box of this size, or None."""
        wide, high = ceil(width / _CELL_WIDTH), ceil(height / _CELL_HEIGHT)
        last_column, last_row = self._columns - wide, len(self._rows) - high
        if last_column < 0 or last_row < 0:
            return None
        column = min(max(round((ideal[0] - self._left) / _CELL_WIDTH - wide / 2), 0), last_column)
        row = min(max(round((ideal[1] - self._top) / _CELL_HEIGHT - high / 2), 0), last_row)
        best: tuple[int, int, int] | None = None
        for rise in range(max(row, last_row - row) + 1):
            rise_cost = rise * rise * _CELL_HEIGHT * _CELL_HEIGHT
            if best and rise_cost >= best[0]:
                break
            for top in (row - rise, row + rise) if rise else (row,):
                if 0 <= top <= last_row and (starts := self._starts(top, wide, high)):
                    left = _nearest_bit(starts, column)
                    shift = (left - column) * _CELL_WIDTH
                    cost = rise_cost + shift * shift
                    if not best or cost < best[0]:
                        best = cost, left, top
        if not best:
            return None
        _, left, top = best
        return (
            self._left + (left + wide / 2) * _CELL_WIDTH,
            self._top + (top + high / 2) * _CELL_HEIGHT,
        )

    def _starts(self, top: int, wide: int, high: int) -> int:
        """Return a bit for each column at which a box of that many cells can start in row `top`."""
        starts = -1
        for free in self._rows[top : top + high]:
            starts &= free
        run = 1
        while run * 2 < wide:
            starts &= starts >> run
            run *= 2
        return starts & (starts >> (wide - run))


def _nearest_bit(bits: int, index: int) -> int:
    """Return the index of the set bit that is nearest to `index`."""
    higher, lower = bits >> index, bits & ((1 << index) - 1)
    above = index + (higher & -higher).bit_length() - 1
    below = lower.bit_length() - 1
    return above if higher and (not lower or above - index <= index - below) else below
