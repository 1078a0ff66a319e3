"""Views: the part of a graph that one page needs, or an overview of all of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from godeps.analysis.communities import find_communities
from godeps.analysis.cycles import Pair, cyclic_pairs
from godeps.analysis.lookup import find_nodes, matching_nodes, unknown_name
from godeps.graph import Diagnostic, Edge, Graph, Node

_UNCONNECTED = "(unconnected)"


@dataclass(frozen=True)
class View:
    focus: tuple[str, ...]
    depth: int
    direction: str
    hide: tuple[str, ...]
    exported: bool
    cycles: bool
    collapse: str


def apply_view(graph: Graph, view: View) -> Graph:
    """Filter, then focus on what is left, then collapse. A focus itself is never filtered out."""
    focus = {node.id for name in view.focus for node in find_nodes(graph, name)}
    if view.cycles:
        cyclic = cyclic_pairs(graph)
        graph = replace(
            graph, edges=tuple(e for e in graph.edges if (e.source, e.target) in cyclic)
        )
    kept = {node.id for node in graph.nodes if not view.exported or _is_exported(node, graph.level)}
    if view.cycles:
        kept &= {edge.source for edge in graph.edges}
    for name in view.hide:
        if not (hidden := matching_nodes(graph, name)):
            message = f"nothing is hidden, as {unknown_name(graph, name)}"
            warning = Diagnostic(severity="warning", code="no-match", message=message)
            graph = replace(graph, diagnostics=(*graph.diagnostics, warning))
        kept.difference_update(node.id for node in hidden)
    if len(kept) < len(graph.nodes):
        graph = _without_stranded(subgraph(graph, kept | focus), focus)
    if focus:
        near = neighbourhood(graph, focus, view.depth, view.direction)
        graph = replace(subgraph(graph, near), focus=tuple(sorted(focus)))
    return graph if view.collapse == "none" else _collapse(graph, view.collapse)


def subgraph(graph: Graph, ids: Collection[str]) -> Graph:
    return replace(
        graph,
        nodes=tuple(node for node in graph.nodes if node.id in ids),
        edges=tuple(edge for edge in graph.edges if edge.source in ids and edge.target in ids),
    )


def neighbourhood(graph: Graph, start: Collection[str], depth: int, direction: str) -> set[str]:
    """What the start uses (`out`), what uses it (`in`), or `both`, within so many steps."""
    near = set(start)
    if direction != "in":
        near |= _within(((e.source, e.target) for e in graph.edges), start, depth)
    if direction != "out":
        near |= _within(((e.target, e.source) for e in graph.edges), start, depth)
    return near


def _within(pairs: Iterable[Pair], start: Collection[str], depth: int) -> set[str]:
    successors = defaultdict(list)
    for source, target in pairs:
        successors[source].append(target)
    reached, frontier = set(start), set(start)
    while frontier and depth:
        frontier = {other for node in frontier for other in successors[node]} - reached
        reached |= frontier
        depth -= 1
    return reached


def _is_exported(node: Node, level: str) -> bool:
    if level in ("type", "decl"):
        return node.name[:1].isupper()
    return node.external or "internal" not in node.package.split("/")


def _without_stranded(graph: Graph, focus: Collection[str]) -> Graph:
    """An outside node is there only for the edges that reach it."""
    linked = {end for edge in graph.edges for end in (edge.source, edge.target)}.union(focus)
    return replace(graph, nodes=tuple(n for n in graph.nodes if not n.external or n.id in linked))


def _collapse(graph: Graph, by: str) -> Graph:
    group_of = {node.id: node.package or node.id for node in graph.nodes}
    if by == "community":
        for community in find_communities(graph):
            name = community.name if community.members[1:] else _UNCONNECTED
            group_of.update(dict.fromkeys(community.members, name))
    members = defaultdict(list)
    for node in graph.nodes:
        members[group_of[node.id]].append(node)
    return Graph(
        nodes=tuple(_group_node(name, members[name], by) for name in sorted(members)),
        edges=_group_edges(graph.edges, group_of),
        diagnostics=graph.diagnostics,
        level=by,
        focus=tuple(sorted({group_of[node] for node in graph.focus})),
    )


def _group_node(group: str, members: list[Node], by: str) -> Node:
    *above, name = group.split("/") if by == "package" else [group]
    return Node(
        id=group,
        name=name,
        package=Counter(node.package for node in members).most_common(1)[0][0],
        package_name=above[-1] if above else "",
        kind=by,
        external=all(node.external for node in members),
        size=sum(node.size for node in members),
    )


def _group_edges(edges: Iterable[Edge], group_of: Mapping[str, str]) -> tuple[Edge, ...]:
    """The weight still counts mentions."""
    between = defaultdict(list)
    for edge in edges:
        if (source := group_of[edge.source]) != (target := group_of[edge.target]):
            between[source, target].append(edge)
    return tuple(
        replace(
            Edge.from_sites(*pair, (site for edge in parts for site in edge.sites)),
            kinds=tuple(sorted({kind for edge in parts for kind in edge.kinds})),
            weight=sum(edge.weight for edge in parts),
        )
        for pair, parts in sorted(between.items())
    )
