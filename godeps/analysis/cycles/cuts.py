"""Each tangle of a graph, with the references whose removal would untie it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, cyclic_pairs, tangles
from godeps.graph import Edge, Graph

_MENTION_COST = 4
_FIELD_COST = 5
_DEFINITION_COST = 16
# Nobody edits generated code by hand.
_GENERATED_COST = 1000
# Each trial is a pass over the tangle.
_MOST_TRIALS = 40
_EDGES_FOR_ALL_TRIALS = 200_000


@dataclass(frozen=True, slots=True)
class CutEdge:
    edge: Edge
    frees: int | None
    """How many members the tangle loses if only this edge goes. None if that was not tried."""


@dataclass(frozen=True, slots=True)
class Tangle:
    members: tuple[str, ...]
    references: int
    """How many edges join the members."""
    generated: bool
    cut: tuple[CutEdge, ...]
    """Removing all of these leaves no cycle. The one that gains most for its cost is first."""


def tangle_edges(graph: Graph) -> dict[tuple[str, ...], dict[Pair, Edge]]:
    """The edges inside each tangle, by its members, with the largest tangle first."""
    cyclic = cyclic_pairs(graph)
    inside: dict[tuple[str, ...], dict[Pair, Edge]] = {tuple(t): {} for t in tangles(cyclic)}
    edges_around = {node: edges for members, edges in inside.items() for node in members}
    for edge in graph.edges:
        if (pair := (edge.source, edge.target)) in cyclic and edge.source != edge.target:
            edges_around[edge.source][pair] = edge
    return inside


def tangles_with_cuts(graph: Graph) -> tuple[Tangle, ...]:
    """The largest first, but those wholly in generated code last."""
    generated = {node.id for node in graph.nodes if node.generated}
    uses = Counter(edge.source for edge in graph.edges)
    knots = []
    for members, edges in tangle_edges(graph).items():
        costs = {
            pair: _effort(edge, uses) * (_GENERATED_COST if edge.source in generated else 1)
            for pair, edge in edges.items()
        }
        cut = _ranked_cut(edges, costs, len(members))
        knots.append(Tangle(members, len(edges), generated.issuperset(members), cut))
    return tuple(sorted(knots, key=lambda knot: knot.generated))


def _effort(edge: Edge, uses: Mapping[str, int]) -> int:
    """Roughly the work of removing an edge. Counting mentions alone would cut at embeddings."""
    total = 0
    for kind in [site.kind for site in edge.sites] or [""] * max(1, edge.weight):
        if kind == "embed":  # It stands for all that it promotes.
            total += _DEFINITION_COST + uses[edge.target]
        elif kind in ("underlying", "alias"):
            total += _DEFINITION_COST
        else:
            total += _FIELD_COST if kind == "field" else _MENTION_COST
    return total


def _ranked_cut(
    edges: Mapping[Pair, Edge], costs: Mapping[Pair, int], size: int
) -> tuple[CutEdge, ...]:
    cut = feedback_arc_set(costs, costs)
    frees = {
        pair: size - max(map(len, tangles(edges.keys() - {pair})), default=0)
        for pair in cut[: min(_MOST_TRIALS, _EDGES_FOR_ALL_TRIALS // len(edges))]
    }
    cut.sort(key=lambda pair: -frees.get(pair, 0) / costs[pair])
    return tuple(CutEdge(edges[pair], frees.get(pair)) for pair in cut)
