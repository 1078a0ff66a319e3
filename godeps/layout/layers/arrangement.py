"""Arranges boxes of given sizes in rows, and routes the links between them."""

from collections.abc import Callable, Sequence
from math import ceil

from godeps.layout.geometry import (
    Box,
    Curve,
    Point,
    arrowhead,
    box_around,
    direction,
    distance,
    step,
)
from godeps.layout.layers.channels import Passage, route_channel
from godeps.layout.layers.coordinates import place_cells
from godeps.layout.layers.crossings import order_rows
from godeps.layout.layers.grid import Grid, Segment
from godeps.layout.layers.model import LANE_GAP, Arrangement, BoxLink, Shape
from godeps.layout.layers.ranking import assign_rows

_CLEARANCE = 12
"""The room between a box and the nearest track, which holds an arrowhead."""
_LABEL_CLEARANCE = 4
_TRACK_GAP = 7
_LAYER_GAP = 14
_LOOP = 9
_CORNER = 7
_MOST_NARROWINGS = 3


def arrange(
    shapes: Sequence[Shape],
    links: Sequence[BoxLink],
    width: float,
    height_at: Callable[[int, float], float] | None = None,
    clearance: float = _CLEARANCE,
) -> Arrangement:
    """Draw the boxes in rows, with no overlap and no line through a box or a label.

    The drawing is `width` wide, or wider if its boxes and lines cannot fit. The boxes of a row have
    their tops in line. `height_at` gives the height that a box needs once it has grown to some
    width; the boxes of a row are then made equally tall. `clearance` must hold an arrowhead.
    """
    if not shapes:
        return Arrangement(width, 0, (), (), ())
    grid = _grid_within(shapes, links, width)
    previous_x = {box: shape.previous[0] for box, shape in enumerate(shapes) if shape.previous}
    grid.rows = order_rows(grid, previous_x)
    xs = place_cells(grid, shapes, width)
    if height_at:
        for row in grid.rows:
            boxes = [cell for cell in row if grid.is_box(cell)]
            tallest = max((height_at(box, grid.widths[box]) for box in boxes), default=0)
            for box in boxes:
                grid.heights[box] = tallest
    channels = [route_channel(segments, grid, xs) for segments in grid.channels()]
    tops, first_tracks = _stack(grid, shapes, channels, clearance)
    cells = [
        box_around((x, tops[row] + height / 2), cell_width, height)
        for x, row, cell_width, height in zip(
            xs, grid.row_of, grid.widths, grid.heights, strict=True
        )
    ]

    def line(link: BoxLink, path: Sequence[Segment]) -> tuple[Point, ...]:
        if not path:
            return _loop(cells[link.source]) if link.routed else ()
        passages = [(row := grid.row_of[s.upper], channels[row][s]) for s in path]
        points = [(passages[0][1].top, cells[link.upper].bottom)]
        for row, (top, bottom, track) in passages:
            if track is not None and top != bottom:
                y = first_tracks[row] + track * _TRACK_GAP
                points += [(top, y), (bottom, y)]
        points.append((points[-1][0], cells[link.lower].top))
        return tuple(points[::-1] if link.upward else points)

    lines = tuple(map(line, links, grid.paths))
    return Arrangement(
        max(width, *(cell.right for cell in cells), *(x for ps in lines for x, _ in ps)),
        max(cell.bottom for cell in cells),
        tuple(cells[: len(shapes)]),
        lines,
        tuple(None if cell is None else cells[cell] for cell in grid.label_cells),
    )


def _grid_within(shapes: Sequence[Shape], links: Sequence[BoxLink], width: float) -> Grid:
    """Put fewer boxes in each row until the lines that pass between them have room too."""
    room, tried = width, []
    for _ in range(1 + _MOST_NARROWINGS):
        grid = Grid.of(shapes, links, assign_rows(shapes, links, room))
        widest = max(_row_width(grid, row) for row in grid.rows)
        tried.append((widest, grid))
        if widest <= width:
            break
        room -= max(2 * LANE_GAP, min(widest - width, width / 8))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _row_width(grid: Grid, row: Sequence[int]) -> int:
    return sum(ceil(grid.widths[cell] + grid.gap(cell, cell)) for cell in row)


def _stack(
    grid: Grid, shapes: Sequence[Shape], channels: Sequence[dict[Segment, Passage]], room: float
) -> tuple[list[float], list[float]]:
    """Return the y of each row's top, and of the first track below each row."""
    layers = [{shapes[cell].layer for cell in row if grid.is_box(cell)} for row in grid.rows]
    tops, first_tracks = [], []
    y, layer = 0.0, layers[0]
    for row, cells in enumerate(grid.rows):
        if layers[row]:
            y, layer = y + _LAYER_GAP * (layers[row] != layer), layers[row]
        clearance = room if layers[row] else _LABEL_CLEARANCE
        tracks = [passage.track or 0 for passage in channels[row].values()]
        tops.append(y + clearance * bool(row))
        first_tracks.append(tops[-1] + ceil(max(grid.heights[cell] for cell in cells)) + clearance)
        y = first_tracks[-1] + _TRACK_GAP * max(tracks, default=0)
        if not tracks and layers[row + 1 : row + 2] == [layer]:
            y -= room  # No line runs between these rows.
    return tops, first_tracks


def _loop(box: Box) -> tuple[Point, ...]:
    x, y, half = box.right, box.centre[1], min(_LOOP, box.height / 4)
    return (x, y - half), (x + _LOOP, y - half), (x + _LOOP, y + half), (x, y + half)


def arrow_along(
    line: Sequence[Point], length: float, width: float, gap: float
) -> tuple[Curve, tuple[Point, Point, Point]]:
    """Return the curve of an arrow, which ends `gap` before the tip, and a head of that size."""
    tip, vector = line[-1], direction(line[-2], line[-1])
    return rounded([*line[:-1], step(tip, vector, -gap)]), arrowhead(tip, vector, length, width)


def rounded(line: Sequence[Point]) -> Curve:
    """Return the curve that follows a line of an arrangement and rounds its corners."""
    if len(line) == 2:
        return tuple(line)
    curve = [line[0]]
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        radius = min(_CORNER, distance(before, corner) // 2, distance(corner, after) // 2)
        start, end = (step(corner, direction(corner, to), radius) for to in (before, after))
        curve += [curve[-1], start, start, corner, corner, end]
    return (*curve, curve[-1], line[-1], line[-1])
