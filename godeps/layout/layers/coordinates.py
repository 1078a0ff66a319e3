"""Gives each cell of an ordered grid its x, and each box its final width.

The lanes of a link are joined into one column wherever the page's width allows it, so that long
lines are straight. Boxes then grow into the room that is left, and move towards their neighbours.
"""

from bisect import bisect_left
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import pairwise
from math import ceil

from godeps.analysis.batches import most_that_pass
from godeps.layout.layers.grid import Grid, Segment
from godeps.layout.layers.model import MARGIN_SNAP, Shape

PORT_INSET = 12
"""A line should meet a box at least this far from its corners."""

_GROWTH_ROUNDS = 8
_MOVE_ROUNDS = 60
_CELLS_FOR_ALL_JOINS = 60_000
_CENTRE_PULL = 0.15
_PAGE_PULL = 0.2


def place_cells(grid: Grid, shapes: Sequence[Shape], width: float) -> list[float]:
    """Return the x of each cell's middle, and widen the boxes in `grid.widths`."""
    width = max(width, _Columns(grid, []).needed_width())
    columns = _Columns(grid, _straight_segments(grid, width))
    for _ in range(_GROWTH_ROUNDS):
        columns.grow_boxes(shapes, width)
    xs = columns.settle(shapes, width)
    halves = (ceil(cell_width / 2) for cell_width in grid.widths)
    middles: list[float] = [
        max(half, round(xs[c])) for c, half in zip(columns.of_cell, halves, strict=True)
    ]
    # A box that may grow, and that nearly meets a margin, looks tidier if it does.
    for row in grid.rows:
        for cell, side, margin in (row[0], -1, 0), (row[-1], 1, width):
            half_gap = int((side * (margin - middles[cell]) - grid.widths[cell] / 2) / 2)
            if grid.is_box(cell) and shapes[cell].max_width and 0 < 2 * half_gap <= MARGIN_SNAP:
                grid.widths[cell] += 2 * half_gap
                middles[cell] += side * half_gap
    return middles


def _straight_segments(grid: Grid, width: float) -> list[Segment]:
    """Choose segments between lanes that do not cross, and can all be vertical within the width."""
    index = {cell: place for row in grid.rows for place, cell in enumerate(row)}
    candidates = []
    for channel in grid.channels():
        chosen: list[tuple[int, int]] = []
        between_lanes = [s for s in channel if not (grid.is_box(s.upper) or grid.is_box(s.lower))]
        # A shared line stays straight, and the line that brings a label joins it.
        for segment in sorted(between_lanes, key=lambda s: grid.widths[s[0]] + grid.widths[s[1]]):
            ends = index[segment.upper], index[segment.lower]
            at = bisect_left(chosen, ends)
            around = [*chosen[max(0, at - 1) : at], ends, *chosen[at : at + 1]]
            if all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(around)):
                chosen.insert(at, ends)
                candidates.append(segment)
    tries = max(1, _CELLS_FOR_ALL_JOINS // len(index))
    return most_that_pass(candidates, lambda s: _Columns(grid, s).needed_width() <= width, tries)


class _Columns:
    """Cells that share an x. A column is known by its top cell, so a box is its own column."""

    def __init__(self, grid: Grid, straight: Sequence[Segment]) -> None:
        self._grid = grid
        self.of_cell = list(range(len(grid.row_of)))
        for segment in sorted(straight, key=lambda segment: grid.row_of[segment.upper]):
            self.of_cell[segment.lower] = self.of_cell[segment.upper]
        # For each column, its cells, each with its neighbour on that side or None at the margin.
        self._sides: dict[int, dict[int, list[tuple[int, int | None]]]] = {
            side: {column: [] for column in self.of_cell} for side in (-1, 1)
        }
        for row in grid.rows:
            for side, cells in (-1, row), (1, row[::-1]):
                for cell, neighbour in zip(cells, [None, *cells], strict=False):
                    self._sides[side][self.of_cell[cell]].append((cell, neighbour))
        before = {
            column: [self.of_cell[other] for _, other in pairs if other is not None]
            for column, pairs in self._sides[-1].items()
        }
        order = list(TopologicalSorter(before).static_order())
        self._from_side = {-1: order, 1: order[::-1]}

    def _packed(self, side: int, least: dict[int, float] | None = None) -> dict[int, float]:
        """Return each column's distance from one margin, when all are pushed towards it."""
        grid, widths = self._grid, self._grid.widths
        distances: dict[int, float] = {}
        for column in self._from_side[side]:
            distance = least[column] if least else 0.0
            for cell, other in self._sides[side][column]:
                needed = widths[cell] / 2
                if other is not None:
                    needed += distances[self.of_cell[other]] + widths[other] / 2
                    needed += grid.gap(other, cell) if side < 0 else grid.gap(cell, other)
                elif not grid.is_box(cell):
                    # A lane at the margin can then run straight into a box at the margin.
                    needed = max(needed, PORT_INSET + 2)
                if needed > distance:
                    distance = needed
            distances[column] = distance
        return distances

    def needed_width(self) -> float:
        left, right = self._packed(-1), self._packed(1)
        return max(left[column] + right[column] for column in left)

    def grow_boxes(self, shapes: Sequence[Shape], width: float) -> None:
        """Widen each box into the free room beside it, which it shares with the boxes it pushes."""
        widths = self._grid.widths
        wish = {box: max(0, shape.max_width - widths[box]) for box, shape in enumerate(shapes)}
        left, right = self._packed(-1), self._packed(1)
        slack = {box: width - left[box] - right[box] for box in wish}
        wish = {box: amount for box, amount in wish.items() if amount and slack[box] >= 2}
        rivals: dict[int, dict[int, float]] = {-1: {}, 1: {}}
        for side, totals in rivals.items():
            for column in self._from_side[side]:
                others = (self.of_cell[o] for _, o in self._sides[side][column] if o is not None)
                totals[column] = wish.get(column, 0) + max((totals[o] for o in others), default=0)
        for box, amount in wish.items():
            share = amount / (rivals[-1][box] + rivals[1][box] - amount)
            widths[box] += 2 * (min(amount, share * slack[box]) // 2)

    def settle(self, shapes: Sequence[Shape], width: float) -> dict[int, float]:
        """Move the columns towards those that they are linked to, without overlap."""
        grid, left, right = self._grid, self._packed(-1), self._packed(1)
        xs = {column: (left[column] + width - right[column]) / 2 for column in left}
        ties: dict[int, list[tuple[int, int]]] = {column: [] for column in xs}
        for channel in grid.channels():
            for upper, lower, _, _ in channel:
                a, b = self.of_cell[upper], self.of_cell[lower]
                boxes = filter(grid.is_box, (upper, lower))
                reach = sum(max(0, int(grid.widths[box] / 2) - PORT_INSET - 2) for box in boxes)
                if a != b:
                    ties[a].append((b, reach))
                    ties[b].append((a, reach))
        anchors = {box: shape.previous[0] for box, shape in enumerate(shapes) if shape.previous}
        for step in range(_MOVE_ROUNDS):
            # At first all is centred. Towards the end, it only counts that lines are straight.
            centring = min(1.0, 2 - 2 * (step + 1) / _MOVE_ROUNDS)
            wanted = {}
            for column, x in xs.items():
                force = centring * _PAGE_PULL * (width / 2 - x)
                for other, reach in ties[column]:
                    offset = xs[other] - x
                    force += offset - max(-reach, min(reach, offset))
                    force += centring * _CENTRE_PULL * offset
                goal = anchors.get(column, x + 0.7 * force / max(1, len(ties[column])))
                wanted[column] = max(left[column], min(width - right[column], goal))
            # Pushing overlaps to the right and to the left both work, and so does their mean.
            from_left = self._packed(-1, wanted)
            from_right = self._packed(1, {column: width - x for column, x in wanted.items()})
            xs = {column: (from_left[column] + width - from_right[column]) / 2 for column in xs}
        return xs
