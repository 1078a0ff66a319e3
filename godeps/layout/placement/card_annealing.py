"""Moves the nodes within each card, so that fewer edges cross labels or each other."""

from collections.abc import Mapping, Sequence

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, Position
from godeps.layout.indexed_graph import Arc, IndexedGraph
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.cost_model import PlacementProblem
from godeps.layout.routing.router import MAX_UNBUNDLED

# Effort is counted in geometric tests, never in seconds, so the picture is the same everywhere.
_BUDGET = 1_000_000
# Each pass over the cards has a share of the budget and a temperature.
_PASSES = ((0.55, 2.0), (0.35, 0.5), (0.1, 0.0))
_MAX_NODES = 2500


def anneal_cards(
    indexed: IndexedGraph,
    glyphs: Sequence[Glyph],
    rooms: Mapping[int, Box],
    initial: Mapping[int, Position],
) -> dict[int, Position]:
    """Return better positions than `initial`, found by simulated annealing.

    `rooms` has the box that the nodes of each group must stay in. Nodes do not overlap.
    """
    positions = dict(initial)
    if len(positions) > _MAX_NODES:
        return positions
    touching: dict[int, list[Arc]] = {group: [] for group in rooms}
    for source, target in indexed.arcs:
        if source != target:
            for group in {indexed.group_of[source], indexed.group_of[target]}:
                touching[group].append((source, target))
    unbundled = indexed.group_weights.total() <= MAX_UNBUNDLED
    # Edges to other cards shift when those are annealed, so a small picture gets several passes.
    passes = _PASSES if unbundled and len(positions) < 80 else ((1.0, 1.2),)
    for share, temperature in passes:
        for group, room in rooms.items():
            members = indexed.groups[group]
            if len(members) <= 2 and len(touching[group]) <= len(members) - 1:
                continue
            problem = card_problem(members, touching[group], glyphs, positions, room, unbundled)
            budget = share * _BUDGET * len(members) / max(len(positions), 120)
            annealed = anneal(problem, [positions[n] for n in members], budget, temperature)
            positions.update(zip(members, annealed, strict=True))
    return positions


def card_problem(
    members: Sequence[int],
    arcs: Sequence[Arc],
    glyphs: Sequence[Glyph],
    positions: Mapping[int, Position],
    room: Box,
    unbundled: bool,
) -> PlacementProblem:
    """Build the input of `anneal` for one card's members, from the `arcs` that touch them.

    An edge to another card counts as a straight line if `unbundled`. Otherwise its route is not
    known yet, and it only pulls its node towards the far end.
    """
    local = {node: i for i, node in enumerate(members)}
    local_arcs: list[Arc] = []
    outside: list[Point] = []
    pulls: list[list[Point]] = [[] for _ in members]
    for source, target in arcs:
        if source in local and target in local:
            local_arcs.append((local[source], local[target]))
            continue
        near, far = (source, target) if source in local else (target, source)
        if unbundled:
            arc = (local[near], len(members) + len(outside))
            local_arcs.append(arc if near == source else arc[::-1])
            outside.append(positions[far][:2])
        elif len(pulls[local[near]]) < 6:
            pulls[local[near]].append(positions[far][:2])
    own = [glyphs[node] for node in members]
    return PlacementProblem(room=room, glyphs=own, arcs=local_arcs, outside=outside, pulls=pulls)
