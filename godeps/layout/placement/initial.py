"""A first spot for each member of a community, inside its card and clear of the others."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt

from godeps.layout.geometry import Box, Point, centroid, direction, distance, step
from godeps.layout.glyphs import ABOVE, BELOW, Glyph, Spot
from godeps.layout.indexed_graph import Network
from godeps.layout.placement.barycentric import embed, rounded
from godeps.layout.placement.cards import footprint
from godeps.layout.placement.occupancy_grid import Floor
from godeps.layout.placement.swaps import trade_places

# In a card that is larger than its members need, they keep together in the middle.
_MOST_AIR = 3.6
_NODES_FOR_ALL_TRIES = 1000


def seat_group(
    network: Network, group: int, all_glyphs: Sequence[Glyph], rooms: Mapping[int, Box]
) -> list[Spot] | None:
    """A spot in `rooms[group]` for each member; None if they do not all fit."""
    glyphs = [all_glyphs[node] for node in network.groups[group]]
    neighbours = network.inner_neighbours(group)
    if len(glyphs) == 2 and all(len(network.neighbours[n]) == 1 for n in network.groups[group]):
        first, second = (network.in_degree[node] for node in network.groups[group])
        return (
            _pair(glyphs, rooms[group])
            if first <= second
            else _pair(glyphs[::-1], rooms[group])[::-1]
        )
    tries = max(1, min(6, _NODES_FOR_ALL_TRIES // len(all_glyphs)))
    wishes = _wishes(glyphs, neighbours, _pulls(network, group, rooms), rooms[group], tries)
    floor = Floor(rooms[group])
    spots = {}
    for index in sorted(range(len(glyphs)), key=lambda i: -footprint(glyphs[i])):
        point = floor.claim(wishes[index], glyphs[index].width, glyphs[index].height)
        if point is None:
            return None
        # The label goes on the side that fewer edges leave from.
        below = sum(wishes[other][1] > wishes[index][1] for other in neighbours[index])
        side = ABOVE if 2 * below > len(neighbours[index]) else BELOW
        spots[index] = Spot(point[0], point[1] - glyphs[index].extent(side)[1], side)
    return [spots[index] for index in range(len(glyphs))]


def _pair(glyphs: Sequence[Glyph], room: Box) -> list[Spot]:
    """The first straight above the second, with the labels on the outside."""
    x, y = room.centre
    reach = min(room.height / 2 - max(glyph.height - glyph.radius for glyph in glyphs), 32)
    return [Spot(x, y - reach, ABOVE), Spot(x, y + reach, BELOW)]


def _pulls(network: Network, group: int, rooms: Mapping[int, Box]) -> dict[int, Point]:
    """For the members with edges to other cards, which way those lie; the more, the stronger."""
    pulls = {}
    for index, node in enumerate(network.groups[group]):
        groups = [network.group_of[other] for other in network.neighbours[node]]
        if ways := [direction(rooms[group].centre, rooms[g].centre) for g in groups if g != group]:
            pulls[index] = step((0, 0), centroid(ways), min(len(ways), 4))
    return pulls


def _wishes(
    glyphs: Sequence[Glyph],
    neighbours: Sequence[Sequence[int]],
    pulls: Mapping[int, Point],
    room: Box,
    tries: int,
) -> list[Point]:
    """Evenly spread points with short edges, the best of several tries."""
    count = len(glyphs)
    areas = [footprint(glyph) for glyph in glyphs]
    width, height = _used_size(room, _MOST_AIR * fsum(areas))
    flatness = fsum(glyph.width + 16 for glyph in glyphs) / fsum(g.height + 12 for g in glyphs)
    rows = max(min(2, count), sqrt(count * flatness * height / width))
    centre_x, centre_y = room.centre
    spacing = sqrt(width * height / count)

    def attempt(seed: int) -> list[Point]:
        square = embed(neighbours, areas, rows=rows, rounds=6, pulls=pulls, seed=seed)
        cushion = (rounded(point, 0.25) for point in square)
        points = [(centre_x + x * width / 2, centre_y + y * height / 2) for x, y in cushion]
        rounds = 20 if tries > 1 else 8
        return trade_places(points, neighbours, areas, pulls, spacing=spacing, rounds=rounds)

    def edge_length(at: list[Point]) -> float:
        inside = fsum(distance(at[a], at[b]) for a, near in enumerate(neighbours) for b in near)
        return inside - fsum(at[a][0] * x + at[a][1] * y for a, (x, y) in pulls.items())

    return min(map(attempt, range(tries)), key=edge_length) if tries > 1 else attempt(0)


def _used_size(room: Box, area: float) -> tuple[float, float]:
    if room.width * room.height <= area:
        return room.width, room.height
    height = min(room.height, max(sqrt(area / 1.4), area / room.width))
    return area / height, height
