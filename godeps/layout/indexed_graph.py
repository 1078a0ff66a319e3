"""A graph and its communities with numbers in place of ids, as the layout algorithms need them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph

Arc = tuple[int, int]
"""An edge as the numbers of its two ends."""


class IndexedGraph(NamedTuple):
    """A node is its index in `graph.nodes`, and a group is an index in `communities`."""

    graph: Graph
    communities: Sequence[Community]
    number_of: Mapping[str, int]
    """The number of each node, by its id."""
    arcs: tuple[Arc, ...]
    """The source and target of each edge, in the order of `graph.edges`."""
    neighbours: tuple[tuple[int, ...], ...]
    """For each node, the other nodes that an edge joins it to in either direction."""
    in_degree: tuple[int, ...]
    groups: tuple[tuple[int, ...], ...]
    """The members of each group."""
    group_of: tuple[int, ...]
    group_weights: Counter[Arc]
    """How many edges join each pair of groups. A pair has the lower number first."""

    @classmethod
    def of(cls, graph: Graph, communities: Sequence[Community]) -> "IndexedGraph":
        """Number a graph whose nodes are each in exactly one of the communities."""
        index = {node.id: i for i, node in enumerate(graph.nodes)}
        arcs = tuple((index[edge.source], index[edge.target]) for edge in graph.edges)
        neighbours: list[dict[int, None]] = [{} for _ in index]
        in_degree = [0] * len(index)
        for source, target in arcs:
            in_degree[target] += 1
            if source != target:
                neighbours[source][target] = neighbours[target][source] = None
        groups = tuple(tuple(index[member] for member in c.members) for c in communities)
        owner = {node: number for number, group in enumerate(groups) for node in group}
        near, group_of = tuple(map(tuple, neighbours)), tuple(owner[n] for n in range(len(index)))
        pairs = ((group_of[source], group_of[target]) for source, target in arcs)
        weights = Counter((a, b) if a < b else (b, a) for a, b in pairs if a != b)
        degrees = tuple(in_degree)
        return cls(graph, communities, index, arcs, near, degrees, groups, group_of, weights)

    def community_of(self, node: int) -> Community:
        """Return the community that `node` is in."""
        return self.communities[self.group_of[node]]

    def group_members(self, node: int) -> tuple[int, ...]:
        """Return the members of the group that `node` is in."""
        return self.groups[self.group_of[node]]

    def inner_neighbours(self, group: int) -> list[list[int]]:
        """Return the adjacency lists of the group alone, with its members numbered from 0."""
        local = {node: i for i, node in enumerate(self.groups[group])}
        return [[local[n] for n in self.neighbours[node] if n in local] for node in local]


def adjacency(count: int, arcs: Iterable[Arc]) -> list[list[int]]:
    """Return the neighbours of each of `count` nodes, ignoring the direction of the arcs."""
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for a, b in arcs:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours
