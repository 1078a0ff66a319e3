"""Proposes, for each tangle of a graph, the references to remove so that no cycle is left."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from godeps.analysis.cycles.costs import Usage, UsageCounter, removal_costs
from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, by_tangle, cyclic_pairs, tangles
from godeps.graph import Edge, Graph

# A trial finds out what removing one edge frees, and costs a pass over the tangle.
_MOST_TRIALS = 40
_EDGES_FOR_ALL_TRIALS = 200_000


@dataclass(frozen=True, slots=True)
class CutEdge:
    """An edge that is proposed for removal."""

    edge: Edge
    frees: int | None
    """How many members the tangle loses if only this edge goes. None if that was not tried."""
    lines: int | None
    """How many lines of its package hold or use it. None if they were not counted."""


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
    edges = (((e.source, e.target), e) for e in graph.edges if e.source != e.target)
    return by_tangle({pair: edge for pair, edge in edges if pair in cyclic})


def tangles_with_cuts(graph: Graph, count: UsageCounter | None = None) -> tuple[Tangle, ...]:
    """Return the tangles, the largest first, but with those wholly in generated code last.

    `count` is None if the graph has no source, and is called only if there is a tangle.
    """
    if not (inside := tangle_edges(graph)):
        return ()
    generated = {node.id for node in graph.nodes if node.generated}
    every = {pair: edge for edges in inside.values() for pair, edge in edges.items()}
    usage = (
        count(every.values())
        if count
        else {pair: Usage(is_generated=pair[0] in generated) for pair in every}
    )
    found = []
    for members, edges in inside.items():
        ranked = ranked_cut(removal_costs(edges, usage), edges)
        cut = tuple(CutEdge(edges[p], frees, usage[p].lines) for p, frees in ranked.items())
        found.append(Tangle(members, len(edges), generated.issuperset(members), cut))
    return tuple(sorted(found, key=lambda tangle: tangle.generated))


def ranked_cut(costs: Mapping[Pair, int], unwanted: Collection[Pair]) -> dict[Pair, int | None]:
    """Return a cheap cut that takes the unwanted edges of one tangle off their cycles.

    Each edge comes with its `CutEdge.frees`, and the one that frees most for its cost is first.
    """
    cut = feedback_arc_set(costs, unwanted)
    size = len({source for source, _ in costs})
    frees = {
        pair: size - max(map(len, tangles(costs.keys() - {pair})), default=0)
        for pair in cut[: min(_MOST_TRIALS, _EDGES_FOR_ALL_TRIALS // len(costs))]
    }
    cut.sort(key=lambda pair: -frees.get(pair, 0) / costs[pair])
    return {pair: frees.get(pair) for pair in cut}
