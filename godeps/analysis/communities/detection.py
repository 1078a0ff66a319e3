"""Finds communities: groups of nodes that refer to each other more than to the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

from godeps.analysis.communities import omnipresent
from godeps.analysis.communities.louvain import louvain
from godeps.analysis.communities.naming import scope_names, unique_names
from godeps.graph import Graph

# Louvain's result depends on its seed, so a small graph gets several tries and keeps the best.
_MOST_TRIES = 12
_LINKS_FOR_ALL_TRIES = 12_000


@dataclass(frozen=True, slots=True)
class Community:
    """A named group of nodes. Those that `find_communities` returns are connected."""

    id: int
    """The rank by size, from 0 for the largest."""
    name: str
    """A name that is unique in the graph, usually that of the group's main package or hub."""
    members: tuple[str, ...]
    """The ids of its nodes, sorted."""
    short_name: str = ""

    @property
    def title(self) -> str:
        """The name to show in a picture."""
        return self.short_name or self.name


def find_communities(graph: Graph) -> tuple[Community, ...]:
    """Put each node in one community, ignoring the edges' direction and weight."""
    nodes = sorted(graph.nodes, key=lambda node: node.id)
    index = {node.id: i for i, node in enumerate(nodes)}
    arcs = [(index[edge.source], index[edge.target]) for edge in graph.edges]
    neighbours: list[list[int]] = [[] for _ in nodes]
    for a, b in sorted({(min(arc), max(arc)) for arc in arcs if arc[0] != arc[1]}):
        neighbours[a].append(b)
        neighbours[b].append(a)
    tries = max(1, min(_MOST_TRIES, _LINKS_FOR_ALL_TRIES // (sum(map(len, neighbours)) // 2 + 1)))
    if left_out := omnipresent.find_omnipresent(nodes, neighbours):
        groups = _best_partition(omnipresent.disconnect(neighbours, left_out), tries)
        groups = omnipresent.add_to_groups(groups, neighbours, left_out)
    else:
        groups = _best_partition(neighbours, tries)
    groups.sort(key=lambda group: (-len(group), group[0]))
    names = scope_names(groups, nodes) if graph.level == "op" else unique_names(groups, nodes, arcs)
    return tuple(
        Community(rank, name, tuple(nodes[i].id for i in group))
        for rank, (name, group) in enumerate(zip(names, groups, strict=True))
    )


def _best_partition(neighbours: list[list[int]], tries: int) -> list[list[int]]:
    attempts = [list(_connected_groups(louvain(neighbours, n), neighbours)) for n in range(tries)]
    return max(attempts, key=lambda groups: _scaled_modularity(groups, neighbours))


def _connected_groups(part_of: list[int], neighbours: list[list[int]]) -> Iterator[list[int]]:
    """Yield the connected pieces of each community, since Louvain can leave one disconnected."""
    seen = [False] * len(part_of)
    for start, part in enumerate(part_of):
        if seen[start]:
            continue
        seen[start] = True
        group = [start]
        for node in group:
            for other in neighbours[node]:
                if not seen[other] and part_of[other] == part:
                    seen[other] = True
                    group.append(other)
        yield sorted(group)


def _scaled_modularity(groups: list[list[int]], neighbours: list[list[int]]) -> int:
    """Return modularity times a constant, as an integer so that every machine ranks alike."""
    total_degree = sum(map(len, neighbours))
    score = 0
    for group in groups:
        members = set(group)
        inside = sum(other in members for node in group for other in neighbours[node])
        degree = sum(len(neighbours[node]) for node in group)
        score += inside * total_degree - degree * degree
    return score
