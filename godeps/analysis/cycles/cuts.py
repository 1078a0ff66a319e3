"""Proposes, for each tangle of a graph, the references to remove so that no cycle is left."""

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
# A trial finds out what removing one edge frees, and costs a pass over the tangle.
_MOST_TRIALS = 40
_EDGES_FOR_ALL_TRIALS = 200_000


@dataclass(frozen=True, slots=True)
class CutEdge:
    """An edge that is proposed for removal."""

    edge: Edge
    frees: int | None
    """How many members the tangle loses if only this edge goes. None if that was not tried."""


@dataclass(frozen=True, slots=True)
class Tangle:
    """A strongly connected component, with the cut that would remove its cycles."""

    members: tuple[str, ...]
    references: int
    """How many edges join the members."""
    generated: bool
    """True if all its members are in generated code."""
    cut: tuple[CutEdge, ...]
    """Removing all of these leaves no cycle. The one that gains most for its cost is first."""


def tangle_edges(graph: Graph) -> dict[tuple[str, ...], dict[Pair, Edge]]:
    """Return the edges inside each tangle, keyed by its members, with the largest tangle first."""
    cyclic = cyclic_pairs(graph)
    inside: dict[tuple[str, ...], dict[Pair, Edge]] = {tuple(t): {} for t in tangles(cyclic)}
    edges_around = {node: edges for members, edges in inside.items() for node in members}
    for edge in graph.edges:
        if (pair := (edge.source, edge.target)) in cyclic and edge.source != edge.target:
            edges_around[edge.source][pair] = edge
    return inside


def tangles_with_cuts(graph: Graph) -> tuple[Tangle, ...]:
    """Return the tangles, the largest first, but with those wholly in generated code last."""
    generated = {node.id for node in graph.nodes if node.generated}
    uses = Counter(edge.source for edge in graph.edges)
    found = []
    for members, edges in tangle_edges(graph).items():
        costs = {
            pair: _removal_cost(edge, uses) * (_GENERATED_COST if edge.source in generated else 1)
            for pair, edge in edges.items()
        }
        cut = _ranked_cut(edges, costs, len(members))
        found.append(Tangle(members, len(edges), generated.issuperset(members), cut))
    return tuple(sorted(found, key=lambda tangle: tangle.generated))


def _removal_cost(edge: Edge, uses: Mapping[str, int]) -> int:
    """Estimate the work of removing an edge.

    Counting mentions alone would favour cutting an embedding, which is one mention but much work.
    """
    total = 0
    for kind in [site.kind for site in edge.sites] or [""] * max(1, edge.weight):
        if kind == "embed":  # All that it promotes would have to be replaced too.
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
