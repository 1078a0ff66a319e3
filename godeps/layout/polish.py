"""Small moves within each card that take edges off labels and off each other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from godeps.layout.arrangement import Arrangement, Interior
from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import SIDES, Glyph, Spot
from godeps.layout.network import Link, Network
from godeps.layout.routes import MOST_UNBUNDLED

# Effort is counted in geometric tests, never in seconds, so the picture is the same everywhere.
_BUDGET = 6_000_000
# The share of the budget and the willingness to move for the worse, in each pass over the cards.
_PASSES = ((0.55, 2.0), (0.35, 0.5), (0.1, 0.0))
_SNAP = 18
_MOST_NODES = 2500
_MOST_TRIALS_EACH = 200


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


def anneal(
    interior: Interior, spots: list[Spot], budget: float, heat: float, seed: int = 0
) -> list[Spot]:
    count, links = len(spots), len(interior.links)
    trial_cost = (count + links) * (2 + 2 * links / count) + 40
    trials = min(int(budget / trial_cost), _MOST_TRIALS_EACH * count)
    if trials < 2 * count:
        return spots
    state = Arrangement(interior, spots)
    random = Random(seed).random
    # A short search has no time to recover from a bad move, so it accepts hardly any.
    heat *= trials / (_MOST_TRIALS_EACH * count)
    known_costs: dict[int, float] = {}
    for remaining, wishes in _proposals(state, trials, random):
        moves = {node: state.clamped(node, spot) for node, spot in wishes.items()}
        if not state.allows(moves):
            continue
        allowance = heat * remaining * remaining * random()
        for node in moves:
            if node not in known_costs:
                known_costs[node] = state.cost(node)
            allowance += known_costs[node]
        undo = {node: state.spots[node] for node in moves}
        state.apply(moves)
        for node in moves:
            allowance -= state.cost(node, allowance)
        if allowance > 0:
            known_costs.clear()
        else:
            state.apply(undo)
    return state.centred()


def _proposals(
    state: Arrangement, trials: int, random: Callable[[], float]
) -> Iterator[tuple[float, dict[int, Spot]]]:
    """Moves to try, each with the share of the search that remains."""
    count = len(state.spots)
    for trial in range(trials):
        remaining = 1 - trial / trials
        node = int(random() * count)
        # A hub is costly to judge, and seldom better off elsewhere.
        if random() * len(state.incident[node]) > 4:
            continue
        x, y, side = state.spots[node]
        choice = random()
        if choice < 0.15:
            other = int(random() * count)
            yield remaining, {node: state.spots[other], other: state.spots[node]}
            continue
        if choice < 0.25 or random() < 0.35:
            side = SIDES[int(random() * 4)]
        if choice >= 0.25:
            reach = state.spacing * (3 * random() if choice < 0.55 else 0.2 + remaining / 2)
            x, y = x + reach * (2 * random() - 1), y + reach * (2 * random() - 1)
        yield remaining, {node: Spot(x, y, side)}
    for node in range(count):
        for side in SIDES:
            if side != state.spots[node].side:
                yield 0, {node: state.spots[node]._replace(side=side)}
    # Last, edges that are nearly level or upright are made exactly so.
    for node in range(count):
        for x, y in state.neighbour_points(node):
            if 0 < abs(x - state.spots[node].x) < _SNAP:
                yield 0, {node: state.spots[node]._replace(x=x)}
            elif 0 < abs(y - state.spots[node].y) < _SNAP:
                yield 0, {node: state.spots[node]._replace(y=y)}
