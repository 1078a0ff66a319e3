"""Free space on a grid, for putting boxes as near as possible to where they want to be."""

from math import ceil

from godeps.layout.geometry import Box, Point, box_around

_CELL_WIDTH = 4
_CELL_HEIGHT = 6


class Floor:
    """A box-shaped area that hands out places which do not overlap."""

    def __init__(self, box: Box) -> None:
        self._columns = max(0, int(box.width / _CELL_WIDTH))
        # One integer per row of cells, with a bit set for each cell that is still free.
        self._rows = [(1 << self._columns) - 1] * int(box.height / _CELL_HEIGHT)
        self._left = box.left + (box.width - self._columns * _CELL_WIDTH) / 2
        self._top = box.top + (box.height - len(self._rows) * _CELL_HEIGHT) / 2

    def claim(self, wish: Point, width: float, height: float) -> Point | None:
        """Take the free place whose centre is nearest to `wish`; None when nothing fits."""
        if centre := self.nearest(wish, width, height):
            # Less a hair, so that rounding cannot reach into the next cells.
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

    def nearest(self, wish: Point, width: float, height: float) -> Point | None:
        wide, high = ceil(width / _CELL_WIDTH), ceil(height / _CELL_HEIGHT)
        last_column, last_row = self._columns - wide, len(self._rows) - high
        if last_column < 0 or last_row < 0:
            return None
        column = min(max(round((wish[0] - self._left) / _CELL_WIDTH - wide / 2), 0), last_column)
        row = min(max(round((wish[1] - self._top) / _CELL_HEIGHT - high / 2), 0), last_row)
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
        """A bit for each column at which a box of that many cells can start."""
        starts = -1
        for free in self._rows[top : top + high]:
            starts &= free
        run = 1
        while run * 2 < wide:
            starts &= starts >> run
            run *= 2
        return starts & (starts >> (wide - run))


def _nearest_bit(bits: int, index: int) -> int:
    higher, lower = bits >> index, bits & ((1 << index) - 1)
    above = index + (higher & -higher).bit_length() - 1
    below = lower.bit_length() - 1
    return above if higher and (not lower or above - index <= index - below) else below
