"""A search for a cheaper arrangement, which visits the nodes in turn."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from godeps.layout.glyphs import SIDES, Spot
from godeps.layout.placement.cost_model import FORBIDDEN, Arrangement, Interior

_MOST_ROUNDS = 40
_TRIALS_A_VISIT = 7
# A move is hardly ever worth judging in full if it must take away more of the clutter than this.
_HOPE = 0.5
_SNAP = 18


def anneal(
    interior: Interior, spots: list[Spot], budget: float, heat: float, seed: int = 0
) -> list[Spot]:
    """Better spots, for a `budget` of geometric tests. `heat` is the will to move for the worse."""
    count, links = len(spots), len(interior.links)
    visit_cost = (count + links + 25) * (3 + 2 * links / count)
    rounds = min(int(budget / (visit_cost * count)), _MOST_ROUNDS)
    if not rounds:
        return spots
    state = Arrangement(interior, spots)
    random = Random(seed).random
    # A short search has no time to recover from a bad move, so it accepts hardly any.
    heat *= rounds / _MOST_ROUNDS
    for left in range(rounds - 1, -1, -1):
        remaining = left / rounds
        for node in range(count):
            # A hub is costly to judge, and seldom better off elsewhere.
            if random() * len(state.ties[node]) < 5:
                slack = heat * remaining * remaining * random()
                if random() < 0.5 * remaining:
                    _swap(state, node, int(random() * count), slack)
                _visit(state, node, _wanderings(state, node, remaining, random), slack)
    for node in range(count):
        _visit(state, node, _adjustments(state, node), 0)
    return state.centred()


def _visit(state: Arrangement, node: int, choices: Iterable[Spot], slack: float) -> None:
    """Take each choice that costs less than the last, or at first at most `slack` more."""
    spot = state.spots[node]
    strain, clutter = state.strain(node, spot) + slack, state.clutter(node, spot)
    for choice in choices:
        limit = min(strain + _HOPE * clutter, FORBIDDEN)
        if (new_strain := state.strain(node, choice, limit)) < limit:
            limit = strain + clutter - new_strain
            if (new_clutter := state.clutter(node, choice, limit)) < limit:
                state.move(node, choice)
                strain, clutter = new_strain, new_clutter


def _swap(state: Arrangement, a: int, b: int, slack: float) -> None:
    before = {a: state.spots[a], b: state.spots[b]}
    after = {a: state.clamped(a, *before[b]), b: state.clamped(b, *before[a])}
    if a == b or after[a][:2] == after[b][:2]:
        return
    limit = slack + state.cost(a, before[a]) + state.cost(b, before[b])
    if limit >= FORBIDDEN:
        return
    for node, spot in after.items():
        state.move(node, spot)
    for price in (state.strain, state.clutter):
        for node, spot in after.items():
            if (limit := limit - price(node, spot, limit)) <= 0:
                state.move(a, before[a])
                state.move(b, before[b])
                return


def _wanderings(
    state: Arrangement, node: int, remaining: float, random: Callable[[], float]
) -> Iterator[Spot]:
    """Spots close by, and spots next to a neighbour, often level with it or right over it."""
    ties, spacing = state.ties[node], state.spacing
    for _ in range(_TRIALS_A_VISIT):
        x, y, side = state.spots[node]
        choice, dx, dy = random(), 2 * random() - 1, 2 * random() - 1
        if choice < 0.1 or random() < 0.35:
            side = SIDES[int(random() * 4)]
        if choice > 0.55 and ties:
            x, y = state.ends[ties[int(random() * len(ties))][0]]
            if choice > 0.85:
                dx, dy = (0, dy) if dx * dx < dy * dy else (dx, 0)
            x, y = x + 1.7 * spacing * dx, y + 1.7 * spacing * dy
        elif choice >= 0.1:
            reach = spacing * (0.2 + remaining / 2 if choice < 0.45 else 2)
            x, y = x + reach * dx, y + reach * dy
        yield state.clamped(node, x, y, side)


def _adjustments(state: Arrangement, node: int) -> Iterator[Spot]:
    """The label on each side; then edges that are nearly level or upright, made exactly so."""
    for side in SIDES:
        if side != state.spots[node].side:
            yield state.clamped(node, *state.ends[node], side)
    for other, _, _, _ in state.ties[node]:
        (x, y, side), (far_x, far_y) = state.spots[node], state.ends[other]
        if 0 < abs(far_x - x) < _SNAP:
            yield state.clamped(node, far_x, y, side)
        elif 0 < abs(far_y - y) < _SNAP:
            yield state.clamped(node, x, far_y, side)
