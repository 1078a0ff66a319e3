"""Finds the one move of a package to another component that removes the most upward imports."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.layering import order_of, upward_edges
from godeps.architecture.map.order import import_cost
from godeps.graph import Annotations, Graph, Node

_MOVES_JUDGED = 12


class Move(NamedTuple):
    """A package, the component that it would go to, and how many upward imports that removes."""

    package: Node
    component: str
    gain: int


def best_move(components: Graph, packages: Graph) -> Move | None:
    """Return the best move, if any helps.

    Every move is estimated with the components in today's order. The most promising ones are then
    judged by ordering the components afresh, as the map would after the move.
    """
    assigned, layers = components.components or {}, Annotations.of(components).layer_of
    component_of = {node.id: assigned[node.id] for node in packages.nodes}

    def ordered(places: Mapping[str, str]) -> tuple[int, dict[Pair, int]]:
        """Return the number of upward imports, and the edges with the upward ones turned round."""
        costs, counts = Counter[Pair](), Counter[Pair]()
        for edge in packages.edges:
            if (pair := (places[edge.source], places[edge.target]))[0] != pair[1]:
                costs[pair] += import_cost(edge.weight)
                counts[pair] += edge.weight
        upward = upward_edges(costs, layers, {})
        turned = {(b, a) if (a, b) in upward else (a, b): 1 for a, b in costs}
        return sum(counts[pair] for pair in upward), turned

    now, downward = ordered(component_of)
    order = order_of({*component_of.values()}, downward)
    # A component's top package, like a program, is what the component is there for.
    tops = {node.package for node in components.nodes}
    moves = _estimates(packages, component_of, order)
    movable = (m for m in moves if m.package.id not in tops and m.package.package_name != "main")
    judged = (
        move._replace(gain=now - ordered({**component_of, move.package.id: move.component})[0])
        for move in sorted(movable, key=lambda move: -move.gain)[:_MOVES_JUDGED]
    )
    return max((move for move in judged if move.gain > 0), key=lambda move: move.gain, default=None)


def _estimates(
    packages: Graph, component_of: Mapping[str, str], order: list[str]
) -> Iterator[Move]:
    """Yield the moves of each package that has upward imports, first to what uses it the most."""
    position = {component: index for index, component in enumerate(order)}
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    users: dict[str, Counter[str]] = defaultdict(Counter)
    for edge in packages.edges:
        uses[edge.source][component_of[edge.target]] += edge.weight
        users[edge.target][component_of[edge.source]] += edge.weight

    def upward(package: str, component: str) -> int:
        at = position[component]
        leaving = sum(n for other, n in uses[package].items() if position[other] < at)
        return leaving + sum(n for other, n in users[package].items() if position[other] > at)

    for node in packages.nodes:
        if now := upward(node.id, component_of[node.id]):
            # It can belong only with code that it deals with.
            near = dict.fromkeys(c for way in (users, uses) for c, _ in way[node.id].most_common())
            near.pop(component_of[node.id], None)
            for component in [*near][:_MOVES_JUDGED]:
                yield Move(node, component, now - upward(node.id, component))
