"""Initial placement, which puts each member of a community on its card without overlap."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import fsum, sqrt

from godeps.layout.geometry import Box, Point, centroid, direction, distance, step
from godeps.layout.glyphs import ABOVE, BELOW, Glyph, Position
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.placement.barycentric import barycentric
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from godeps.layout.placement.swaps import swap_nodes

# In a card that is larger than its members need, they keep together in the middle.
_MAX_PADDING_FACTOR = 3.6
_NODES_FOR_ALL_TRIES = 1000


def initial_positions(
    indexed: IndexedGraph, group: int, all_glyphs: Sequence[Glyph], rooms: Mapping[int, Box]
) -> list[Position] | None:
    """Return a position in `rooms[group]` for each member, or None if they do not all fit."""
    glyphs = [all_glyphs[node] for node in indexed.groups[group]]
    neighbours = indexed.inner_neighbours(group)
    if len(glyphs) == 2 and all(len(indexed.neighbours[n]) == 1 for n in indexed.groups[group]):
        first, second = (indexed.in_degree[node] for node in indexed.groups[group])
        order = 1 if first <= second else -1
        return _pair(glyphs[::order], rooms[group])[::order]
    tries = max(1, min(6, _NODES_FOR_ALL_TRIES // len(all_glyphs)))
    ideals = _ideal_points(glyphs, neighbours, _pulls(indexed, group, rooms), rooms[group], tries)
    grid = OccupancyGrid(rooms[group])
    positions = {}
    for index in sorted(range(len(glyphs)), key=lambda i: -glyphs[i].footprint):
        glyph, ideal, near = glyphs[index], ideals[index], neighbours[index]
        if not (point := grid.claim(ideal, glyph.width, glyph.height)):
            return None
        # The label goes on the side that fewer edges leave from.
        below = [other for other in near if ideals[other][1] > ideal[1]]
        side = ABOVE if 2 * len(below) > len(near) else BELOW
        positions[index] = Position(point[0], point[1] - glyph.extent(side)[1], side)
    return [positions[index] for index in range(len(glyphs))]


def _pair(glyphs: Sequence[Glyph], room: Box) -> list[Position]:
    """Put the first glyph straight above the second, with the labels on the outside."""
    x, y = room.centre
    reach = min(room.height / 2 - max(glyph.height - glyph.radius for glyph in glyphs), 32)
    return [Position(x, y - reach, ABOVE), Position(x, y + reach, BELOW)]


def _pulls(indexed: IndexedGraph, group: int, rooms: Mapping[int, Box]) -> dict[int, Point]:
    """Return a vector towards the other cards for each member that has edges to them."""
    towards = cache(lambda other: direction(rooms[group].centre, rooms[other].centre))
    pulls = {}
    for index, node in enumerate(indexed.groups[group]):
        groups = map(indexed.group_of.__getitem__, indexed.neighbours[node])
        if vectors := [towards(other) for other in groups if other != group]:
            pulls[index] = step((0, 0), centroid(vectors), min(len(vectors), 4))
    return pulls


def _ideal_points(
    glyphs: Sequence[Glyph],
    neighbours: Sequence[Sequence[int]],
    pulls: Mapping[int, Point],
    room: Box,
    tries: int,
) -> list[Point]:
    """Return evenly spread points with short edges, the best of several tries."""
    count = len(glyphs)
    areas = [glyph.footprint for glyph in glyphs]
    width, height = _used_size(room, _MAX_PADDING_FACTOR * fsum(areas))
    flatness = fsum(glyph.width + 16 for glyph in glyphs) / fsum(g.height + 12 for g in glyphs)
    rows = max(min(2, count), sqrt(count * flatness * height / width))
    centre_x, centre_y = room.centre
    spacing = sqrt(width * height / count)

    def attempt(seed: int) -> list[Point]:
        square = barycentric(
            neighbours, areas, rows=rows, rounds=4, contractions=2, pulls=pulls, seed=seed
        )
        points = [(centre_x + x * width / 2, centre_y + y * height / 2) for x, y in square]
        rounds = 20 if tries > 1 else 6
        return swap_nodes(points, neighbours, areas, pulls, spacing=spacing, rounds=rounds)

    def edge_length(at: list[Point]) -> float:
        inside = fsum(distance(at[a], at[b]) for a, near in enumerate(neighbours) for b in near)
        return inside - fsum(at[a][0] * x + at[a][1] * y for a, (x, y) in pulls.items())

    return min(map(attempt, range(tries)), key=edge_length) if tries > 1 else attempt(0)


def _used_size(room: Box, area: float) -> tuple[float, float]:
    """Return the width and height of a part of `room` that has at most this area."""
    if room.width * room.height <= area:
        return room.width, room.height
    height = min(room.height, max(sqrt(area / 1.4), area / room.width))
    return area / height, height
