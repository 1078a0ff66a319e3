"""Small moves within each card that take edges off labels and off each other."""

from collections.abc import Mapping, Sequence

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, Spot
from godeps.layout.indexed_graph import Link, Network
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.cost_model import Interior
from godeps.layout.routing.router import MOST_UNBUNDLED

# Effort is counted in geometric tests, never in seconds, so the picture is the same everywhere.
_BUDGET = 1_000_000
# The share of the budget and the willingness to move for the worse, in each pass over the cards.
_PASSES = ((0.55, 2.0), (0.35, 0.5), (0.1, 0.0))
_MOST_NODES = 2500


def polish_cards(
    network: Network, glyphs: Sequence[Glyph], rooms: Mapping[int, Box], seats: Mapping[int, Spot]
) -> dict[int, Spot]:
    """Better spots than `seats`, still inside their groups' rooms and clear of each other."""
    spots = dict(seats)
    if len(spots) > _MOST_NODES:
        return spots
    touching: dict[int, list[Link]] = {group: [] for group in rooms}
    for source, target in network.arcs:
        if source != target:
            for group in {network.group_of[source], network.group_of[target]}:
                touching[group].append((source, target))
    unbundled = network.group_links().total() <= MOST_UNBUNDLED
    # Lines to other cards are only where they seem once those have been polished too.
    passes = _PASSES if unbundled and len(spots) < 80 else ((1.0, 1.2),)
    for share, heat in passes:
        for group, room in rooms.items():
            members = network.groups[group]
            if len(members) <= 2 and len(touching[group]) <= len(members) - 1:
                continue
            interior = interior_of(members, touching[group], glyphs, spots, room, unbundled)
            budget = share * _BUDGET * len(members) / max(len(spots), 120)
            polished = anneal(interior, [spots[n] for n in members], budget, heat)
            spots.update(zip(members, polished, strict=True))
    return spots


def interior_of(
    members: Sequence[int],
    arcs: Sequence[Link],
    glyphs: Sequence[Glyph],
    spots: Mapping[int, Spot],
    room: Box,
    unbundled: bool,
) -> Interior:
    local = {node: i for i, node in enumerate(members)}
    links: list[Link] = []
    outside: list[Point] = []
    pulls: list[list[Point]] = [[] for _ in members]
    for source, target in arcs:
        if source in local and target in local:
            links.append((local[source], local[target]))
            continue
        near, far = (source, target) if source in local else (target, source)
        if unbundled:
            link = (local[near], len(members) + len(outside))
            links.append(link if near == source else link[::-1])
            outside.append(spots[far][:2])
        elif len(pulls[local[near]]) < 6:
            pulls[local[near]].append(spots[far][:2])
    own = [glyphs[node] for node in members]
    return Interior(room=room, glyphs=own, links=links, outside=outside, pulls=pulls)
