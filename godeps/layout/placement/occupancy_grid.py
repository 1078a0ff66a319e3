"""An occupancy grid, which finds the nearest free place for a box."""

from functools import cache
from math import ceil

from godeps.layout.geometry import Box, Point

_CELL_WIDTH = 4
_CELL_HEIGHT = 6

_Cells = tuple[int, int, int, int]
"""A block's first column and first row, and its numbers of columns and rows."""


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
        if cells := self._nearest(ideal, width, height):
            self._fill(*cells)
        return cells and self._centre(*cells)

    def nearest(self, ideal: Point, width: float, height: float) -> Point | None:
        """Return a free centre as near to `ideal` as may be for a box of this size, or None."""
        cells = self._nearest(ideal, width, height)
        return cells and self._centre(*cells)

    def occupy(self, box: Box) -> None:
        left = max(0, int((box.left - self._left) / _CELL_WIDTH))
        right = ceil((box.right - self._left) / _CELL_WIDTH)
        top = max(0, int((box.top - self._top) / _CELL_HEIGHT))
        bottom = ceil((box.bottom - self._top) / _CELL_HEIGHT)
        if left < right and top < bottom:
            self._fill(left, top, right - left, bottom - top)

    def _fill(self, left: int, top: int, wide: int, high: int) -> None:
        keep = ~(((1 << wide) - 1) << left)
        self._rows[top : top + high] = [free & keep for free in self._rows[top : top + high]]

    def _centre(self, left: int, top: int, wide: int, high: int) -> Point:
        x, y = (left + wide / 2) * _CELL_WIDTH, (top + high / 2) * _CELL_HEIGHT
        return self._left + x, self._top + y

    def _nearest(self, ideal: Point, width: float, height: float) -> _Cells | None:
        wide, high = ceil(width / _CELL_WIDTH), ceil(height / _CELL_HEIGHT)
        last_column, last_row = self._columns - wide, len(self._rows) - high
        if last_column < 0 or last_row < 0:
            return None
        column = min(max(round((ideal[0] - self._left) / _CELL_WIDTH - wide / 2), 0), last_column)
        row = min(max(round((ideal[1] - self._top) / _CELL_HEIGHT - high / 2), 0), last_row)
        shifts = _shifts(wide)
        rows, to_the_left = self._rows, (1 << column) - 1
        least, best = float("inf"), None
        rise, most = 0, max(row, last_row - row)
        while rise <= most and (rise_cost := rise * rise * _CELL_HEIGHT * _CELL_HEIGHT) < least:
            for top in (row - rise, row + rise) if rise else (row,):
                if not 0 <= top <= last_row:
                    continue
                starts = -1  # It gets a bit for each column at which the box can start.
                for free in rows[top : top + high]:
                    starts &= free
                for shift in shifts:
                    starts &= starts >> shift
                if right := starts >> column:
                    aside = (right & -right).bit_length() - 1
                    if (cost := rise_cost + aside * aside * _CELL_WIDTH * _CELL_WIDTH) < least:
                        least, best = cost, (column + aside, top)
                if left := starts & to_the_left:
                    aside = left.bit_length() - 1 - column
                    if (cost := rise_cost + aside * aside * _CELL_WIDTH * _CELL_WIDTH) < least:
                        least, best = cost, (column + aside, top)
            # Far from the ideal, a row or two make no difference.
            rise += 1 + rise // 6 if best else 1
        return best and (*best, wide, high)


@cache
def _shifts(wide: int) -> list[int]:
    """Return the shifts that find a run of this many set bits, by doubling its length."""
    return [min(1 << n, wide - (1 << n)) for n in range((wide - 1).bit_length())]
