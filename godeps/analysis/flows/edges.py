"""Gives a search the edges of the level `symbol`, a few nodes at a time."""

from collections.abc import Collection, Iterable, Iterator
from typing import Protocol

from godeps.analysis.multimap import multimap
from godeps.graph import KIND_GROUPS, Edge, Graph, Node

CALLS = frozenset(KIND_GROUPS["calls"])


class EdgeSource(Protocol):
    """A graph of symbols. Each question may cost work, so ask about many nodes at once."""

    def node(self, node_id: str) -> Node: ...

    def leaving(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        """Return the edges from these nodes, with only the mentions of these kinds."""

    def entering(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        """Return the edges to these nodes, with only the mentions of these kinds."""


class KnownEdges:
    """The `EdgeSource` of a graph that is at hand."""

    def __init__(self, graph: Graph) -> None:
        self._nodes = {node.id: node for node in graph.nodes}
        self._leaving = multimap((edge.source, edge) for edge in graph.edges)
        self._entering = multimap((edge.target, edge) for edge in graph.edges)

    def node(self, node_id: str) -> Node:
        return self._nodes[node_id]

    def leaving(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        return list(of_kinds((edge for key in ids for edge in self._leaving[key]), kinds))

    def entering(self, ids: Collection[str], kinds: Collection[str]) -> list[Edge]:
        return list(of_kinds((edge for key in ids for edge in self._entering[key]), kinds))


def of_kinds(edges: Iterable[Edge], kinds: Collection[str]) -> Iterator[Edge]:
    """Yield the edges that have any of these kinds, less their mentions of other kinds."""
    for edge in edges:
        if (kept := tuple(kind for kind in edge.kinds if kind in kinds)) == edge.kinds:
            yield edge
        elif kept:
            sites = tuple(site for site in edge.sites if site.kind in kinds)
            weight = len(sites) or edge.weight
            yield Edge(
                source=edge.source, target=edge.target, kinds=kept, weight=weight, sites=sites
            )


def is_dispatch(edge: Edge) -> bool:
    return "dispatch" in edge.kinds


def interface_methods(graph: Graph) -> set[str]:
    return {node.id for node in graph.nodes if node.abstract}


def is_function(node: Node) -> bool:
    return node.kind in ("function", "method")
