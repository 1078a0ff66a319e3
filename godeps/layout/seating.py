"""A first spot for each member of a community, inside its card and clear of the others."""

from collections.abc import Sequence
from math import fsum, sqrt

from godeps.layout.cards import footprint
from godeps.layout.embedding import embed, rounded
from godeps.layout.floor import Floor
from godeps.layout.geometry import Box, Point, centroid, direction, distance
from godeps.layout.glyphs import ABOVE, BELOW, Glyph, Spot
from godeps.layout.network import Network

# In a card that is larger than its members need, they keep together in the middle.
_MOST_AIR = 3.6


def seat_group(
    network: Network, group: int, all_glyphs: Sequence[Glyph], rooms: dict[int, Box], tries: int
) -> list[Spot] | None:
    """The best of `tries` arrangements in `rooms[group]`; None if the members do not fit."""
    members, room = network.groups[group], rooms[group]
    glyphs = [all_glyphs[node] for node in members]
    neighbours = network.inner_neighbours(group)
    areas = [footprint(glyph) for glyph in glyphs]
    width, height = _used_size(room, _MOST_AIR * fsum(areas))
    mean_width = fsum(glyph.width for glyph in glyphs) / len(glyphs)
    rows = max(min(2, len(glyphs)), sqrt(len(glyphs) * height / width * (mean_width + 16) / 44))
    pulls = {}
    for index, node in enumerate(members):
        away = [
            network.group_of[n] for n in network.neighbours[node] if network.group_of[n] != group
        ]
        if away:
            pulls[index] = direction(room.centre, centroid([rooms[g].centre for g in away]))
    centre_x, centre_y = room.centre

    def arrangement(seed: int) -> list[Point]:
        rounds = 12 if len(glyphs) > 12 else 4
        square = embed(neighbours, areas, rows=rows, rounds=rounds, pulls=pulls, seed=seed)
        points = (rounded(point, 0.25) for point in square)
        return [(centre_x + x * width / 2, centre_y + y * height / 2) for x, y in points]

    def edge_length(points: list[Point]) -> float:
        return fsum(
            distance(points[a], points[b]) for a, near in enumerate(neighbours) for b in near
        )

    wishes = min(map(arrangement, range(tries)), key=edge_length) if tries > 1 else arrangement(0)
    floor = Floor(room)
    spots = {}
    for index in sorted(range(len(glyphs)), key=lambda i: -areas[i]):
        point = floor.claim(wishes[index], glyphs[index].width, glyphs[index].height)
        if point is None:
            return None
        # The label goes on the side that fewer edges leave from.
        below = sum(wishes[other][1] > wishes[index][1] for other in neighbours[index])
        side = ABOVE if 2 * below > len(neighbours[index]) else BELOW
        spots[index] = Spot(point[0], point[1] - glyphs[index].extent(side)[1], side)
    return [spots[index] for index in range(len(glyphs))]


def _used_size(room: Box, area: float) -> tuple[float, float]:
    if room.width * room.height <= area:
        return room.width, room.height
    height = min(room.height, max(sqrt(area / 1.4), area / room.width))
    return area / height, height
