"""Divides a flow into cards, which is what lets a hundred calls fit the width of a page.

A card starts with a function, and lists its calls below it in the order of the source. A callee
that only this function calls has its own calls indented under it. One that has several callers or
many calls gets a card of its own, to which an arrow leads. In a small flow, each function is a card
that lists nothing, so the picture is plain boxes and arrows. So are the callers of the focus, but
many that make the same calls are stacked on one card.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.analysis.search import breadth_first
from godeps.graph import Edge, Graph, Node
from godeps.wording import path_tail

_WIDEST_ROW = 118
"""This many characters fit the page, if each box counts six more than it holds."""
_FEWEST_PEERS = 3
_MOST_STEPS = 26
_FEWEST_STEPS = 3
"""A card is not worth its arrow for fewer."""
_DEEPEST = 4


class Step(NamedTuple):
    """A call that a card lists."""

    edge: Edge
    indent: int
    """This is 1 for a call that the card's own function makes."""


class Card(NamedTuple):
    head: str
    """This is the id of its function."""
    steps: tuple[Step, ...] = ()
    peers: tuple[str, ...] = ()
    """These callers are stacked below the head, and share its arrows."""

    @property
    def ids(self) -> list[str]:
        """Return the function in each box, from the top."""
        return [self.head, *self.peers, *(step.edge.target for step in self.steps)]


class Flow(NamedTuple):
    """What the picture of a flow says."""

    cards: tuple[Card, ...]
    """These are in reading order: the callers, the focus, and then what it calls."""
    links: Mapping[Pair, Pair]
    """For each edge that leads to another card, this has the heads of the two cards."""
    upward: frozenset[Pair]
    """These links between heads close a recursion, and so must point up."""
    numbered: frozenset[str]
    """These are the heads of the cards that a step refers to."""
    qualifiers: Mapping[str, str]
    """See `qualifiers`."""


def flow_of(graph: Graph) -> Flow:
    calls = calls_in_order(graph)
    reached = dict(breadth_first(graph.focus, lambda key: (e.target for e in calls[key])))
    cards = list(_callers(graph, calls, reached))
    before = qualifiers(graph)
    widths = {n.id: 6 + max(len(before[n.id]), len(own_name(n))) for n in graph.nodes}
    if _widest_level(reached, widths) <= _WIDEST_ROW:
        cards += map(Card, reached)
    else:
        heads = _heads(graph, calls, list(reached))
        cards += (Card(key, tuple(_steps(key, calls, heads))) for key in reached if key in heads)
    holder = {step.edge.target: card.head for card in cards for step in card.steps}
    numbered = frozenset(card.head for card in cards if card.head in holder)
    holder |= {key: card.head for card in cards for key in (card.head, *card.peers)}
    links = {
        (edge.source, edge.target): (holder[edge.source], edge.target)
        for edge in graph.edges
        if holder[edge.target] == edge.target != holder[edge.source]
    }
    return Flow(tuple(cards), links, _upward(links, reached), numbered, before)


def calls_in_order(graph: Graph) -> dict[str, list[Edge]]:
    """Return the edges from each node, in the order of the lines that first make them.

    A site has no column, so the calls on one line keep the order of their ids.
    """
    by_line = sorted(graph.edges, key=lambda edge: edge.sites[0].line if edge.sites else 0)
    return multimap((edge.source, edge) for edge in by_line)


def qualifiers(graph: Graph) -> dict[str, str]:
    """Return what stands before each node's own name, such as `store.Store.`, by its id.

    As in Go source, the package of the focus goes without saying.
    """
    names: dict[str, str] = {}
    # Of two packages with one name, the one that is seen more often keeps it.
    for (path, name), _ in Counter((n.package, n.package_name) for n in graph.nodes).most_common():
        taken = names.values()
        names[path] = next((n for n in (name, path_tail(path, 2)) if n and n not in taken), path)
    homes = {node.package for node in graph.nodes if node.id in graph.focus}
    return {
        node.id: f"{names[node.package]}." * (homes != {node.package})
        + node.name.removesuffix(own_name(node))
        for node in graph.nodes
    }


def own_name(node: Node) -> str:
    """Return a member's name without its type. The dot in `init@main.go` sets off no type."""
    return node.name if "@" in node.name else node.name.rpartition(".")[2]


def _callers(
    graph: Graph, calls: Mapping[str, list[Edge]], below: Container[str]
) -> Iterator[Card]:
    """Yield the cards above the focus. Those that lead to the same function come together."""
    callers = multimap((edge.target, edge.source) for edge in graph.edges)
    alike: dict[object, list[str]] = defaultdict(list)
    nearest_first = (key for key, _ in breadth_first(graph.focus, callers.__getitem__))
    for key in dict.fromkeys([*nearest_first, *(node.id for node in graph.nodes)]):
        if key not in below:
            made = frozenset((edge.target, edge.kinds) for edge in calls[key])
            alike[key if callers[key] else made].append(key)
    for ids in alike.values():
        size = _MOST_STEPS if len(ids) >= _FEWEST_PEERS else 1
        for start in range(0, len(ids), size):
            yield Card(ids[start], peers=tuple(ids[start + 1 : start + size]))


def distances(parents: Iterable[tuple[str, str | None]]) -> dict[str, int]:
    """Return how many steps each node of a breadth-first search is from its start."""
    steps: dict[str, int] = {}
    for node, parent in parents:
        steps[node] = 0 if parent is None else steps[parent] + 1
    return steps


def _widest_level(parents: Mapping[str, str | None], widths: Mapping[str, int]) -> int:
    levels = Counter[int]()
    for node, step in distances(parents.items()).items():
        levels[step] += widths[node]
    return max(levels.values())


def _heads(graph: Graph, calls: Mapping[str, list[Edge]], reached: Sequence[str]) -> set[str]:
    """Choose the functions that get a card. `reached` has the nearest to the focus first."""
    callers, below = Counter(edge.target for edge in graph.edges), set(reached)
    heads = {*graph.focus, *(key for key in reached if calls[key] and callers[key] > 1)}
    heads.update(edge.target for edge in graph.edges if edge.source not in below)
    steps, depth = Counter[str](), Counter[str]()
    for key in reversed(reached):
        inner = [edge.target for edge in calls[key] if edge.target not in heads]
        steps[key] = len(calls[key]) + sum(steps[callee] for callee in inner)
        for callee in sorted(inner, key=lambda callee: -steps[callee]):
            is_long = steps[key] > _MOST_STEPS and steps[callee] >= _FEWEST_STEPS
            if is_long or depth[callee] >= _DEEPEST:
                heads.add(callee)
                steps[key] -= steps[callee]
        depths = (1 + depth[edge.target] * (edge.target not in heads) for edge in calls[key])
        depth[key] = max(depths, default=0)
    return heads


def _steps(
    caller: str, calls: Mapping[str, list[Edge]], heads: set[str], indent: int = 1
) -> Iterator[Step]:
    for edge in calls[caller]:
        yield Step(edge, indent)
        if edge.target not in heads:
            yield from _steps(edge.target, calls, heads, indent + 1)


def _upward(links: Mapping[Pair, Pair], reached: Mapping[str, object]) -> frozenset[Pair]:
    """Break each recursion, if possible where it returns towards the focus."""
    rank = {key: number for number, key in enumerate(reached)}
    costs = {
        (source, target): 1 if rank.get(target, -1) < rank.get(source, -1) else len(links)
        for source, target in links.values()
    }
    return frozenset(feedback_arc_set(costs, costs))
