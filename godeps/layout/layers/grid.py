"""Cuts the links into segments between neighbouring rows, with a cell in each row that they pass.

Long links of one kind share their cells if they have one target or one source. So a line either
gathers or spreads, and never leaves it open which source has which target.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from godeps.layout.layers.model import BOX_GAP, LANE_GAP, BoxLink, Shape


class Segment(NamedTuple):
    """The part of one or more links between two cells in neighbouring rows."""

    upper: int
    lower: int
    upward: bool
    kind: str


@dataclass
class Grid:
    """Rows of cells. The first cells are the boxes; each other is a lane, which links run along."""

    box_count: int
    rows: list[list[int]]
    """Between the rows of boxes there is a row for labels, wherever a link needs one."""
    row_of: list[int]
    widths: list[float]
    heights: list[float]
    beside: dict[int, float]
    """The room that a box keeps free on its right."""
    paths: list[list[Segment]] = field(default_factory=list)
    """The segments of each link, from top to bottom."""
    label_cells: list[int | None] = field(default_factory=list)

    @classmethod
    def of(
        cls, shapes: Sequence[Shape], links: Sequence[BoxLink], box_rows: Sequence[int]
    ) -> "Grid":
        # Boxes take the even places, so that labels can go between them.
        label_places = {
            index: 2 * box_rows[link.upper] + 1
            if link.upward == link.label_at_target
            else 2 * box_rows[link.lower] - 1
            for index, link in enumerate(links)
            if link.label and link.routed and link.source != link.target
        }
        places = sorted({2 * row for row in box_rows}.union(label_places.values()))
        row_at = {place: row for row, place in enumerate(places)}
        beside = {box: shape.beside for box, shape in enumerate(shapes)}
        grid = cls(len(shapes), [[] for _ in places], [], [], [], beside)
        for shape, row in zip(shapes, box_rows, strict=True):
            grid._add(row_at[2 * row], shape.width, shape.height)
        long = [
            link
            for link in links
            if link.routed and box_rows[link.lower] - box_rows[link.upper] > 1
        ]
        leaving = Counter((link.source, link.kind, link.upward) for link in long)
        entering = Counter((link.target, link.kind, link.upward) for link in long)
        lanes: dict[Hashable, int] = {}
        for index, link in enumerate(links):
            cells, label = [], None
            if link.routed and link.source != link.target:
                cells.append(link.upper)
                source, target = ((end, link.kind, link.upward) for end in link[:2])
                # Between a label and its far end, the line must not fork.
                spreads = link.label_at_target if link.label else leaving[source] > entering[target]
                for row in range(grid.row_of[link.upper] + 1, grid.row_of[link.lower]):
                    if link.label and places[row] == label_places[index]:
                        cells.append(label := grid._add(row, *link.label))
                        continue
                    if (key := (row, spreads, source if spreads else target)) not in lanes:
                        lanes[key] = grid._add(row, 0, 0)
                    cells.append(lanes[key])
                cells.append(link.lower)
            grid.paths.append([Segment(*ends, link.upward, link.kind) for ends in pairwise(cells)])
            grid.label_cells.append(label)
        return grid

    def _add(self, row: int, width: float, height: float) -> int:
        self.rows[row].append(len(self.row_of))
        self.row_of.append(row)
        self.widths.append(width)
        self.heights.append(height)
        return len(self.row_of) - 1

    def is_box(self, cell: int) -> bool:
        return cell < self.box_count

    def gap(self, left: int, right: int) -> float:
        """Return the least room between two cells that are neighbours in a row."""
        least = BOX_GAP if self.is_box(left) and self.is_box(right) else LANE_GAP
        return least + self.beside.get(left, 0)

    def channels(self) -> list[list[Segment]]:
        """Return the segments below each row."""
        below: list[dict[Segment, None]] = [{} for _ in self.rows]
        for path in self.paths:
            for segment in path:
                below[self.row_of[segment.upper]][segment] = None
        return [list(segments) for segments in below]
