"""Puts boxes in rows, so that links run from one row to a lower one and no row is too wide."""

from collections.abc import Sequence
from graphlib import TopologicalSorter

from godeps.layout.layers.model import BOX_GAP, BoxLink, Shape

_PASSES = 8


def assign_rows(shapes: Sequence[Shape], links: Sequence[BoxLink], width: float) -> list[int]:
    """Return the row of each box, counted from the top. No row is empty."""
    ranking = _Ranking(shapes, links, width)
    for layer in sorted({shape.layer for shape in shapes}):
        ranking.add_layer([box for box, shape in enumerate(shapes) if shape.layer == layer])
    for _ in range(_PASSES):
        if not sum(map(ranking.improve, ranking.bottom_up)):
            break
    numbers = {row: number for number, row in enumerate(sorted(set(ranking.row_of.values())))}
    return [numbers[ranking.row_of[box]] for box in range(len(shapes))]


class _Ranking:
    def __init__(self, shapes: Sequence[Shape], links: Sequence[BoxLink], width: float) -> None:
        self._shapes, self._width = shapes, width + BOX_GAP
        self._above: list[list[int]] = [[] for _ in shapes]
        self._below: list[list[int]] = [[] for _ in shapes]
        self._pull = [0] * len(shapes)
        """How much longer the routed links get, in all, when the box moves down one row."""
        for link in links:
            if link.source != link.target:
                self._above[link.lower].append(link.upper)
                self._below[link.upper].append(link.lower)
                self._pull[link.lower] += link.routed
                self._pull[link.upper] -= link.routed
        self.bottom_up = list(TopologicalSorter(dict(enumerate(self._below))).static_order())
        self._depth = [0] * len(shapes)
        for box in self.bottom_up:
            self._depth[box] = 1 + max((self._depth[b] for b in self._below[box]), default=0)
        self.row_of: dict[int, int] = {}
        self._rows: list[list[int]] = []
        self._rows_of_layer: dict[int, range] = {}

    def add_layer(self, boxes: list[int]) -> None:
        """Fill row after row. Boxes with the longest chain below them go first."""
        first = len(self._rows)
        waiting = sorted(boxes, key=self._urgency)
        while waiting:
            row: list[int] = []
            for box in waiting:
                if all(b in self.row_of for b in self._above[box]) and self._fits(box, row):
                    row.append(box)
            self.row_of |= dict.fromkeys(row, len(self._rows))
            self._rows.append(row)
            waiting = [box for box in waiting if box not in self.row_of]
        self._rows_of_layer[self._shapes[boxes[0]].layer] = range(first, len(self._rows))

    def _urgency(self, box: int) -> tuple[int, bool, float]:
        previous = self._shapes[box].previous
        return -self._depth[box], not self._above[box], previous[1] if previous else float("inf")

    def improve(self, box: int) -> bool:
        """Move a box to the best row that its links allow, and tell whether it moved."""
        rows, now = self._rows_of_layer[self._shapes[box].layer], self.row_of[box]
        first = max([rows.start, *(self.row_of[other] + 1 for other in self._above[box])])
        stop = min([rows.stop, *(self.row_of[other] for other in self._below[box])])
        self._rows[now].remove(box)
        choices = [r for r in range(first, stop) if r == now or self._fits(box, self._rows[r])]
        best = min(choices, key=lambda row: (*self._cost(box, row), row != now))
        self._rows[best].append(box)
        self.row_of[box] = best
        return best != now

    def _cost(self, box: int, row: int) -> tuple[float, ...]:
        """Return a key by which the best row for a box sorts first.

        A row with boxes that shared its row in the previous drawing is best, then one that keeps
        its links short, then one with few boxes.
        """
        previous = self._shapes[box].previous
        others = (self._shapes[other].previous for other in self._rows[row])
        stays = any(previous and other and other[1] == previous[1] for other in others)
        is_linked = self._above[box] or self._below[box]
        return not stays, self._pull[box] * row, len(self._rows[row]) if is_linked else row

    def _fits(self, box: int, row: list[int]) -> bool:
        room = self._width
        for other in (box, *row):
            room -= self._shapes[other].width + self._shapes[other].beside + BOX_GAP
        return room >= 0 or not row
