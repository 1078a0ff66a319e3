"""Finds communities: groups of nodes that refer to each other more than to the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from godeps.analysis.communities import generated, omnipresent
from godeps.analysis.communities.louvain import louvain
from godeps.analysis.communities.name_scopes import scope_names
from godeps.analysis.communities.naming import unique_names
from godeps.graph import Graph, Node

# Louvain's result depends on its seed, so a small graph gets several tries and keeps the best.
_MOST_TRIES = 12
_LINKS_FOR_ALL_TRIES = 12_000
# Louvain divides any graph, even a chain. In a small one, a group must clearly stand apart.
_MOST_NODES_IN_SMALL_GRAPH = 24
_LEAST_INNER_LINKS = 5
_INNER_LINKS_PER_OUTER = 3


class Community(NamedTuple):
    """A named group of nodes."""

    id: int
    """The rank by size, from 0 for the largest."""
    name: str
    """A name that is unique in the graph, and says what the members have in common."""
    members: tuple[str, ...]
    """The ids of its nodes, sorted."""
    short_name: str = ""

    @property
    def title(self) -> str:
        """The name to show in a picture."""
        return self.short_name or self.name


def find_communities(graph: Graph) -> tuple[Community, ...]:
    """Put each node in one community, ignoring the edges' direction and weight.

    Each is connected, except that generated nodes, and those linked only to them, go by package.
    """
    nodes = sorted(graph.nodes, key=lambda node: node.id)
    index = {node.id: i for i, node in enumerate(nodes)}
    arcs = [(index[edge.source], index[edge.target]) for edge in graph.edges]
    neighbours = _adjacency_lists(len(nodes), arcs)
    if left_out := generated.find_generated(nodes):
        groups = _cluster(nodes, _disconnect(neighbours, left_out), graph.level)
        groups = generated.add_to_groups(groups, nodes, neighbours, left_out)
    else:
        groups = _cluster(nodes, neighbours, graph.level)
    groups.sort(key=lambda group: (-len(group), group[0]))
    names = scope_names(groups, nodes) if graph.level == "op" else unique_names(groups, nodes, arcs)
    return tuple(
        Community(rank, name, tuple(nodes[i].id for i in group))
        for rank, (name, group) in enumerate(zip(names, groups, strict=True))
    )


def _adjacency_lists(size: int, arcs: list[tuple[int, int]]) -> list[list[int]]:
    """Return each node's neighbours in either direction, sorted."""
    linked: list[list[int]] = [[] for _ in range(size)]
    for a, b in arcs:
        if a != b:
            linked[a].append(b)
            linked[b].append(a)
    return [sorted(set(near)) for near in linked]


def _cluster(nodes: Sequence[Node], neighbours: list[list[int]], level: str) -> list[list[int]]:
    """Return connected groups that hold each node once."""
    # A try takes time for each node too, even if it has no links.
    size = max(sum(map(len, neighbours)), len(nodes)) // 2 + 1
    tries = max(1, min(_MOST_TRIES, _LINKS_FOR_ALL_TRIES // size))
    if left_out := omnipresent.find_omnipresent(nodes, neighbours):
        groups = _best_partition(_disconnect(neighbours, left_out), tries)
        return omnipresent.add_to_groups(groups, neighbours, left_out)
    groups = _best_partition(neighbours, tries)
    # A model's ops form chains by nature, and their groups are named after real scopes.
    is_small = level != "op" and sum(map(bool, neighbours)) <= _MOST_NODES_IN_SMALL_GRAPH
    return _merge_weak_groups(groups, nodes, neighbours) if is_small else groups


def _disconnect(neighbours: list[list[int]], left_out: set[int]) -> list[list[int]]:
    """Return the adjacency lists without any link to or from the nodes that are left out."""
    kept = neighbours.copy()
    for i in left_out:
        kept[i] = []
    for i in {other for gone in left_out for other in neighbours[gone]} - left_out:
        kept[i] = [other for other in kept[i] if other not in left_out]
    return kept


def _merge_weak_groups(
    groups: list[list[int]], nodes: Sequence[Node], neighbours: list[list[int]]
) -> list[list[int]]:
    """Merge each group that does not stand apart, the smallest first, into its closest one.

    A group that is exactly one package is not the search's invention, and stays.
    """
    groups, linked = sorted(groups, key=len), [i for i, near in enumerate(neighbours) if near]
    group_of = {node: rank for rank, group in enumerate(groups) for node in group}
    for rank, group in enumerate(groups):
        package = nodes[group[0]].package
        if not neighbours[group[0]] or group == [i for i in linked if nodes[i].package == package]:
            continue
        links = Counter(group_of[other] for node in group for other in neighbours[node])
        inner = links.pop(rank, 0) // 2
        if links and inner < max(_LEAST_INNER_LINKS, _INNER_LINKS_PER_OUTER * links.total()):
            closest = links.most_common(1)[0][0]
            rest = [other for n, other in enumerate(groups) if n not in (rank, closest)]
            return _merge_weak_groups([*rest, sorted(group + groups[closest])], nodes, neighbours)
    return groups


def _best_partition(neighbours: list[list[int]], tries: int) -> list[list[int]]:
    attempts = [list(_connected_groups(louvain(neighbours, n), neighbours)) for n in range(tries)]
    if tries == 1:
        return attempts[0]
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
        inside = sum(len(members.intersection(neighbours[node])) for node in group)
        degree = sum(len(neighbours[node]) for node in group)
        score += inside * total_degree - degree * degree
    return score
