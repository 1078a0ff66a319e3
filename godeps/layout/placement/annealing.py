"""Simulated annealing, which moves one node at a time to lower the cost of a placement."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from godeps.layout.glyphs import SIDES, Position
from godeps.layout.placement.cost_model import FORBIDDEN, CostModel, PlacementProblem

_MAX_ROUNDS = 40
_TRIALS_PER_VISIT = 7
# A move seldom removes more than this share of a node's clutter. If it adds more stress than that,
# it is rejected without computing its clutter, which is slow.
_LIKELY_CLUTTER_GAIN = 0.5
_SNAP = 18


def anneal(
    problem: PlacementProblem,
    positions: list[Position],
    budget: float,
    temperature: float,
    seed: int = 0,
) -> list[Position]:
    """Return better positions, found within a `budget` of geometric tests.

    The higher the `temperature`, the more readily the search accepts a move that raises the cost.
    """
    count, arcs = len(positions), len(problem.arcs)
    visit_cost = (count + arcs + 25) * (3 + 2 * arcs / count)
    rounds = min(int(budget / (visit_cost * count)), _MAX_ROUNDS)
    if not rounds:
        return positions
    model = CostModel(problem, positions)
    random = Random(seed).random
    # A short search has no time to recover from a bad move, so it accepts hardly any.
    temperature *= rounds / _MAX_ROUNDS
    for left in range(rounds - 1, -1, -1):
        remaining = left / rounds
        for node in range(count):
            # A node with many edges is slow to evaluate and seldom gains by moving.
            if random() * len(model.incident[node]) < 5:
                slack = temperature * remaining * remaining * random()
                if random() < 0.5 * remaining:
                    _swap(model, node, int(random() * count), slack)
                _visit(model, node, _random_moves(model, node, remaining, random), slack)
    for node in range(count):
        _visit(model, node, _final_moves(model, node), 0)
    return model.centred()


def _visit(model: CostModel, node: int, candidates: Iterable[Position], slack: float) -> None:
    """Move a node to each candidate that lowers its cost. The first move may add `slack`."""
    position = model.positions[node]
    stress, clutter = model.stress(node, position) + slack, model.clutter(node, position)
    for candidate in candidates:
        limit = min(stress + _LIKELY_CLUTTER_GAIN * clutter, FORBIDDEN)
        if (new_stress := model.stress(node, candidate, limit)) < limit:
            limit = stress + clutter - new_stress
            if (new_clutter := model.clutter(node, candidate, limit)) < limit:
                model.move(node, candidate)
                stress, clutter = new_stress, new_clutter


def _swap(model: CostModel, a: int, b: int, slack: float) -> None:
    """Exchange two nodes, and undo that if it raises their cost by `slack` or more."""
    before = {a: model.positions[a], b: model.positions[b]}
    after = {a: model.clamped(a, *before[b]), b: model.clamped(b, *before[a])}
    if a == b or after[a][:2] == after[b][:2]:
        return
    limit = slack + model.cost(a, before[a]) + model.cost(b, before[b])
    if limit >= FORBIDDEN:
        return
    for node, position in after.items():
        model.move(node, position)
    for term in (model.stress, model.clutter):
        for node, position in after.items():
            if (limit := limit - term(node, position, limit)) <= 0:
                model.move(a, before[a])
                model.move(b, before[b])
                return


def _random_moves(
    model: CostModel, node: int, remaining: float, random: Callable[[], float]
) -> Iterator[Position]:
    """Yield positions near the node or near a neighbour, some of them in line with it."""
    incident, spacing = model.incident[node], model.spacing
    for _ in range(_TRIALS_PER_VISIT):
        x, y, side = model.positions[node]
        roll, dx, dy = random(), 2 * random() - 1, 2 * random() - 1
        if roll < 0.1 or random() < 0.35:
            side = SIDES[int(random() * 4)]
        if roll > 0.55 and incident:
            x, y = model.points[incident[int(random() * len(incident))][0]]
            if roll > 0.85:
                dx, dy = (0, dy) if dx * dx < dy * dy else (dx, 0)
            x, y = x + 1.7 * spacing * dx, y + 1.7 * spacing * dy
        elif roll >= 0.1:
            reach = spacing * (0.2 + remaining / 2 if roll < 0.45 else 2)
            x, y = x + reach * dx, y + reach * dy
        yield model.clamped(node, x, y, side)


def _final_moves(model: CostModel, node: int) -> Iterator[Position]:
    """Yield the label on each other side, then positions that straighten nearly straight edges.

    An edge counts as straight here if it is horizontal or vertical.
    """
    for side in SIDES:
        if side != model.positions[node].side:
            yield model.clamped(node, *model.points[node], side)
    for other, _, _, _ in model.incident[node]:
        (x, y, side), (far_x, far_y) = model.positions[node], model.points[other]
        if 0 < abs(far_x - x) < _SNAP:
            yield model.clamped(node, far_x, y, side)
        elif 0 < abs(far_y - y) < _SNAP:
            yield model.clamped(node, x, far_y, side)
