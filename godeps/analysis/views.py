"""Reduces a graph to a view: the part that one picture needs, or an overview of all of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.communities.given_groups import node_components
from godeps.analysis.cycles.tangles import Pair, cyclic_pairs
from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_NAMES, Diagnostic, Edge, Graph, Node
from godeps.wording import isolated_title, plural

NO_EFFECT = "no-effect"
"""The code of the warning about an option that changes nothing in a view."""

_ALREADY_COLLAPSED = {
    "package": ("package", "dir", "module", "scope", "component", "component-overview"),
    "component": ("component", "component-overview"),
}


class View(NamedTuple):
    """What to show. Each field is named after its flag, and names are resolved to ids."""

    focus: set[str] | None
    exempt: set[str]
    """The part of the focus that was named exactly, which no filter removes."""
    depth: int
    direction: str
    hide: set[str]
    exported: bool
    cycles: bool
    collapse: str
    is_flow: bool = False
    """Whether the focus is on functions, of which only the calls are wanted."""
    outside: bool = False
    """Whether a flow has the calls into other projects."""


def apply_view(graph: Graph, view: View) -> Graph:
    """Filter, then focus on what is left, then collapse."""
    graph = _filtered(graph, view)
    if view.focus is not None:
        focus = view.focus & {node.id for node in graph.nodes}
        if not focus:
            graph = with_warning(graph, "the other options leave out all that is in focus")
        graph = replace(_around(graph, focus, view), focus=tuple(sorted(focus)))
    return graph if view.collapse == "none" else _collapse(graph, view.collapse)


def _around(graph: Graph, focus: set[str], view: View) -> Graph:
    if not view.is_flow:
        return subgraph(graph, neighbourhood(graph, focus, view.depth, view.direction))
    from godeps.analysis.flows.edges import KnownEdges
    from godeps.analysis.flows.walk import flow_edges

    edges = flow_edges(KnownEdges(graph), focus, view.depth, view.direction, outside=view.outside)
    ends = focus.union(*((edge.source, edge.target) for edge in edges))
    return subgraph(replace(graph, edges=tuple(edges)), ends)


def with_warning(graph: Graph, message: str) -> Graph:
    """Return the graph with a warning that an option had no effect."""
    warning = Diagnostic(severity="warning", code=NO_EFFECT, message=message)
    return replace(graph, diagnostics=(*graph.diagnostics, warning))


def subgraph(graph: Graph, ids: Collection[str]) -> Graph:
    """Return the given nodes and the edges among them."""
    return replace(
        graph,
        nodes=tuple(node for node in graph.nodes if node.id in ids),
        edges=tuple(edge for edge in graph.edges if edge.source in ids and edge.target in ids),
        focus=tuple(node for node in graph.focus if node in ids),
    )


def neighbourhood(graph: Graph, start: Collection[str], depth: int, direction: str) -> set[str]:
    """Return the start and the nodes within `depth` steps of it.

    `direction` is `out` for what the start uses, `in` for what uses it, or `both`.
    """
    near = set(start)
    if direction != "in":
        near |= _within(((e.source, e.target) for e in graph.edges), start, depth)
    if direction != "out":
        near |= _within(((e.target, e.source) for e in graph.edges), start, depth)
    return near


def _filtered(graph: Graph, view: View) -> Graph:
    shown = {
        node.id for node in graph.nodes if not view.exported or _is_exported(node, graph.level)
    }
    kept, exempt = shown - view.hide, view.exempt
    if len(kept) < len(graph.nodes):
        graph = _without_unused_externals(subgraph(graph, kept | exempt), exempt)
    # This comes last, since a cycle through a hidden node is not a cycle in the picture.
    if view.cycles:
        cyclic = cyclic_pairs(graph)
        edges = tuple(edge for edge in graph.edges if (edge.source, edge.target) in cyclic)
        graph = subgraph(replace(graph, edges=edges), exempt.union(e.source for e in edges))
    return graph


def _within(pairs: Iterable[Pair], start: Collection[str], depth: int) -> set[str]:
    successors = multimap(pairs)
    return reached(start, successors.__getitem__, depth)


def _is_exported(node: Node, level: str) -> bool:
    if level in LEVELS_OF_NAMES:
        return all(part[:1].isupper() for part in node.name.split("."))
    return node.external or "internal" not in node.package.split("/")


def _without_unused_externals(graph: Graph, focus: Collection[str]) -> Graph:
    """Drop the external nodes that have no edge left, unless they are in focus."""
    linked = {end for edge in graph.edges for end in (edge.source, edge.target)}.union(focus)
    return replace(graph, nodes=tuple(n for n in graph.nodes if not n.external or n.id in linked))


def _collapse(graph: Graph, by: str) -> Graph:
    group_of = {node.id: node.package or node.id for node in graph.nodes}
    isolated = f"({isolated_title(graph.level).lower()})"
    if by == "package" and graph.level == "op":
        # Scopes nest deeply, and the outermost are the parts of a model.
        by, group_of = "scope", {node.id: node.id.partition("/")[0] for node in graph.nodes}
    elif graph.level in _ALREADY_COLLAPSED.get(by, ()):
        return graph
    elif by == "component":
        if graph.level in ("dir", "module", "community", "scope"):
            raise GodepsError(
                f"--collapse component needs packages or what is in them, and these nodes are "
                f"{plural(graph.level)}; try --level component"
            )
        group_of = node_components(graph)
    elif by == "community":
        linked = {end for e in graph.edges if e.source != e.target for end in (e.source, e.target)}
        for community in find_communities(graph):
            is_isolated = not community.members[1:] and community.members[0] not in linked
            name = isolated if is_isolated else community.name
            group_of.update(dict.fromkeys(community.members, name))
    members = multimap((group_of[node.id], node) for node in graph.nodes)
    return Graph(
        nodes=tuple(_group_node(name, members[name], by) for name in sorted(members)),
        edges=group_edges(graph.edges, group_of),
        diagnostics=graph.diagnostics,
        level=f"{by}-overview" if by in ("package", "component") else by,
        focus=tuple(sorted({group_of[node] for node in graph.focus})),
        components=graph.components,
    )


def _group_node(group: str, members: list[Node], by: str) -> Node:
    *above, name = group.split("/") if by == "package" else [group]
    # The picture's title is the path that the project's own packages share.
    own = [node for node in members if not node.external]
    packages = Counter(node.package for node in own or members)
    return Node(
        id=group,
        name=group.strip("()") if group.startswith("(") else name,
        package=group if by == "scope" else packages.most_common(1)[0][0],
        package_name=above[-1] if above else "",
        kind=by,
        external=not own,
        size=sum(node.size for node in members),
    )


def group_edges(edges: Iterable[Edge], group_of: Mapping[str, str]) -> tuple[Edge, ...]:
    """Merge the edges between each pair of groups, and drop those within a group."""
    between = defaultdict(list)
    for edge in edges:
        if (source := group_of[edge.source]) != (target := group_of[edge.target]):
            between[source, target].append(edge)
    return tuple(Edge.merged(*pair, parts) for pair, parts in sorted(between.items()))
