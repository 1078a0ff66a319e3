"""A graph and its communities by number, as the layouts work on them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph

Link = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Network:
    """Nodes are numbered as in `graph.nodes`, and groups as in the communities given."""

    arcs: tuple[Link, ...]
    """The source and target of each edge."""
    neighbours: tuple[tuple[int, ...], ...]
    in_degree: tuple[int, ...]
    groups: tuple[tuple[int, ...], ...]
    group_of: tuple[int, ...]

    @classmethod
    def of(cls, graph: Graph, communities: Sequence[Community]) -> "Network":
        index = {node.id: i for i, node in enumerate(graph.nodes)}
        arcs = tuple((index[edge.source], index[edge.target]) for edge in graph.edges)
        neighbours: list[dict[int, None]] = [{} for _ in index]
        in_degree = [0] * len(index)
        for source, target in arcs:
            in_degree[target] += 1
            if source != target:
                neighbours[source][target] = neighbours[target][source] = None
        groups = tuple(tuple(index[member] for member in c.members) for c in communities)
        group_of = {node: number for number, group in enumerate(groups) for node in group}
        return cls(
            arcs,
            tuple(map(tuple, neighbours)),
            tuple(in_degree),
            groups,
            tuple(group_of[node] for node in range(len(index))),
        )

    def inner_neighbours(self, group: int) -> list[list[int]]:
        """The group by itself, with its members numbered from 0."""
        local = {node: i for i, node in enumerate(self.groups[group])}
        return [[local[n] for n in self.neighbours[node] if n in local] for node in local]

    def group_links(self) -> Counter[Link]:
        """How many edges join each pair of groups, with the lower number first."""
        pairs = ((self.group_of[source], self.group_of[target]) for source, target in self.arcs)
        return Counter((a, b) if a < b else (b, a) for a, b in pairs if a != b)
