"""Orders the cells of each row so that few segments cross, and few run far sideways."""

import random
from bisect import bisect_right, insort
from collections.abc import Mapping, Sequence
from math import fsum

from godeps.layout.layers.grid import Grid

_SWEEPS = 4
_MOST_STARTS = 40
_CELLS_FOR_ALL_STARTS = 4000
_MOST_SWAP_PASSES = 6

_Rows = list[list[int]]


def order_rows(grid: Grid, previous_x: Mapping[int, float]) -> _Rows:
    """Return the rows in their best order. Boxes that have a previous x keep their order."""
    orderer = _Orderer(grid, previous_x)
    starts = max(1, min(_MOST_STARTS, _CELLS_FOR_ALL_STARTS // len(grid.row_of)))
    best: tuple[float, _Rows] | None = None
    for seed in range(starts):
        draw = random.Random(seed).random
        rows = [sorted(row, key=lambda cell: draw() if seed else cell) for row in grid.rows]
        for sweep in range(_SWEEPS):
            orderer.sweep(rows, downwards=(sweep + seed) % 2 == 0)
            cost = orderer.crossings(rows) + orderer.slant()
            if best is None or cost < best[0]:
                best = cost, [list(row) for row in rows]
    return best[1] if best else grid.rows


class _Orderer:
    def __init__(self, grid: Grid, previous_x: Mapping[int, float]) -> None:
        self._previous_x = previous_x
        self._widths = [width + grid.gap(cell, cell) for cell, width in enumerate(grid.widths)]
        self._above: list[list[int]] = [[] for _ in grid.row_of]
        self._below: list[list[int]] = [[] for _ in grid.row_of]
        for channel in grid.channels():
            for segment in channel:
                self._above[segment.lower].append(segment.upper)
                self._below[segment.upper].append(segment.lower)
        self._place = [0.0] * len(grid.row_of)
        """Each cell's place in its row, from 0 to 1."""

    def sweep(self, rows: _Rows, *, downwards: bool) -> None:
        """Sort each row by the mean position of each cell's neighbours in the row before.

        Then swap adjacent cells while that helps.
        """
        near, place = self._above if downwards else self._below, self._place
        for row in rows:
            self._number(row)
        for row in rows if downwards else reversed(rows):
            row.sort(
                key=lambda c: (
                    fsum(place[n] for n in near[c]) / len(near[c]) if near[c] else place[c]
                )
            )
            kept = iter(sorted((self._previous_x[c], c) for c in row if c in self._previous_x))
            row[:] = [next(kept)[1] if cell in self._previous_x else cell for cell in row]
            self._number(row)
        for _ in range(_MOST_SWAP_PASSES):
            if not sum(map(self._swap_neighbours, rows)):
                break

    def _number(self, row: Sequence[int]) -> None:
        total, left = fsum(self._widths[cell] for cell in row), 0.0
        for cell in row:
            self._place[cell] = (left + self._widths[cell] / 2) / total
            left += self._widths[cell]

    def _swap_neighbours(self, row: list[int]) -> int:
        place, swaps = self._place, 0
        for index in range(len(row) - 1):
            left, right = row[index], row[index + 1]
            if left in self._previous_x and right in self._previous_x:
                continue
            gain = 0
            for near in self._above, self._below:
                for a in near[left]:
                    for b in near[right]:
                        gain += (place[a] > place[b]) - (place[a] < place[b])
            if gain > 0:
                row[index], row[index + 1] = right, left
                place[left], place[right] = place[right], place[left]
                swaps += 1
        if swaps:
            self._number(row)
        return swaps

    def slant(self) -> float:
        """Return how far the segments run sideways. The width of a row counts as one crossing."""
        place = self._place
        return fsum(abs(place[a] - place[b]) for a, ends in enumerate(self._below) for b in ends)

    def crossings(self, rows: _Rows) -> int:
        count = 0
        for row in rows:
            seen: list[float] = []
            for cell in row:
                ends = [self._place[lower] for lower in self._below[cell]]
                count += sum(len(seen) - bisect_right(seen, end) for end in ends)
                for end in ends:
                    insort(seen, end)
        return count
