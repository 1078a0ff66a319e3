"""Finds shortest chains of references."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from godeps.analysis.search import breadth_first
from godeps.graph import Edge


def shortest_chain(
    edges: Iterable[Edge], sources: Collection[str], targets: Collection[str]
) -> list[Edge] | None:
    """Return a shortest chain from any source to any target, or None if there is none.

    A chain has at least one edge, so the chain from a node to itself is a cycle.
    """
    leaving: dict[str, dict[str, Edge]] = defaultdict(dict)
    for edge in edges:
        leaving[edge.source].setdefault(edge.target, edge)
    parents = {}
    for node, parent in breadth_first(sorted(sources), leaving.__getitem__):
        parents[node] = parent
        if chain := [edge for target, edge in leaving[node].items() if target in targets][:1]:
            while (parent := parents[chain[-1].source]) is not None:
                chain.append(leaving[parent][chain[-1].source])
            return chain[::-1]
    return None
