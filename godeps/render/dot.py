"""Write a graph in Graphviz's DOT language, with the classes and the colours of the SVG."""

import graphviz

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.communities.given_groups import given_groups, node_components
from godeps.analysis.multimap import multimap
from godeps.architecture.components.lazy import with_components
from godeps.graph import Graph, Node
from godeps.render import xml_escaping
from godeps.render.themes import Shades, Theme, blend, light_or_dark
from godeps.render.visual_traits import (
    EdgeTraits,
    box_labels,
    declared_layers,
    edge_traits,
    flow_boxes,
    map_box_labels,
    map_edge_traits,
    node_category,
)

_FONT = "Helvetica"
_FOCUS = {"penwidth": "3", "fontname": f"{_FONT}-Bold"}


def render_dot(
    graph: Graph,
    *,
    theme: str = "light",
    title: str | None = None,
    color_by: str = "community",
    as_map: bool = False,
    all_edges: bool = False,
) -> str:
    colours = light_or_dark(theme)
    dot = _digraph(colours, downwards=as_map)
    labels = map_box_labels(graph) if as_map else box_labels(graph)
    solids = {}
    # Clusters of communities would pull the rows of a map apart.
    has_layers = as_map and color_by == "community"
    groups = _layers(graph) if has_layers else _groups(graph, color_by)
    for rank, (name, members) in enumerate(groups.items()):
        shades = colours.shades(rank % len(colours.palette) if has_layers or members[1:] else None)
        cluster = graphviz.Digraph(f"cluster_{rank}")
        cluster.attr(label=dot_text(name), labeljust="l", fontcolor=shades.title, fontsize="14")
        cluster.attr(style="rounded,filled", color=shades.border, fillcolor=shades.tint)
        is_cluster = name if has_layers else members[1:] and len(groups) > 1
        parent = cluster if is_cluster else dot
        for node in members:
            style = _node_style(node, shades, colours) | (_FOCUS if node.id in graph.focus else {})
            parent.node(dot_name(node.id), dot_text(labels[node.id]), **style)
            solids[node.id] = shades.solid
        if parent is cluster:
            dot.subgraph(cluster)
    for traits in map_edge_traits(graph, all_edges=all_edges) if as_map else edge_traits(graph):
        source, target = traits.edge.source, traits.edge.target
        is_red = traits.cyclic or traits.upward or traits.breach
        colour = colours.cycle if is_red else solids[source] + ("44" if traits.implied else "aa")
        dot.edge(dot_name(source), dot_name(target), color=colour, **_edge_style(traits))
    return _source(dot, title)


def render_dot_flow(graph: Graph, *, theme: str, title: str | None) -> str:
    """Return a flow, with each function's calls in the order of the source."""
    from godeps.analysis.flows.cards import calls_in_order
    from godeps.analysis.flows.edges import is_dispatch

    colours, boxes = light_or_dark(theme), flow_boxes(graph)
    dot = _digraph(colours, downwards=True)
    dot.attr("graph", ordering="out")
    for rank, members in enumerate(_groups(graph, "package").values()):
        for node in members:
            shown, rows = boxes[node.id]
            style = _node_style(shown, colours.shades(rank % len(colours.palette)), colours)
            style |= _FOCUS if node.id in graph.focus else {}
            dot.node(dot_name(node.id), "\\n".join(map(dot_text, rows)), **style)
    for _, edges in sorted(calls_in_order(graph).items()):
        for edge in edges:
            style = _edge_style(EdgeTraits(edge, False, False, None))
            style |= {"style": "dashed"} if is_dispatch(edge) else {}
            dot.edge(dot_name(edge.source), dot_name(edge.target), color=colours.neutral, **style)
    return _source(dot, title)


def _digraph(colours: Theme, *, downwards: bool) -> graphviz.Digraph:
    dot = graphviz.Digraph("godeps")
    # Without newrank, dot gives up on some graphs with clusters: "trouble in init_rank".
    dot.attr(
        "graph",
        rankdir="TB" if downwards else "LR",
        newrank="true",
        nodesep="0.15",
        pad="0.2",
        labelloc="t",
    )
    dot.attr("graph", bgcolor=colours.background, fontname=_FONT, fontcolor=colours.foreground)
    dot.attr("node", shape="box", height="0.3", fontname=_FONT, fontsize="11")
    dot.attr("edge", arrowsize="0.6", fontname=_FONT, fontsize="10", fontcolor=colours.muted)
    return dot


def _source(dot: graphviz.Digraph, title: str | None) -> str:
    if title:
        dot.attr(label=dot_text(title), fontsize="18")
    return str(dot.source)


def _layers(graph: Graph) -> dict[str, list[Node]]:
    """Return the declared layers, after the nodes that lie in none, which have no title."""
    layers = declared_layers(graph)
    bound = {node.id for members in layers.values() for node in members}
    return {"": [node for node in graph.nodes if node.id not in bound], **layers}


def _groups(graph: Graph, color_by: str) -> dict[str, list[Node]]:
    if color_by == "package":
        return multimap((node.package, node) for node in graph.nodes)
    nodes = {node.id: node for node in graph.nodes}
    if color_by == "component":
        groups = given_groups(graph, node_components(with_components(graph)))
    else:
        groups = find_communities(graph)
    return {group.name: [nodes[member] for member in group.members] for group in groups}


def _node_style(node: Node, shades: Shades, theme: Theme) -> dict[str, str]:
    style, strength = {
        "concrete": ("filled", 0.25),
        "interface": ("filled,rounded,bold", 0.0),
        "outside": ("filled,dashed", 0.0),
    }[node_category(node)]
    return {
        "class": dot_class(node.id),
        "tooltip": dot_text(node.id),
        "style": style,
        "color": theme.muted if node.external else shades.solid,
        "fillcolor": blend(theme.background, shades.solid, strength),
        "fontcolor": theme.muted if node.external else theme.foreground,
    }


def _edge_style(traits: EdgeTraits) -> dict[str, str]:
    edge = traits.edge
    style = {
        "class": f"{dot_class(edge.source)} {dot_class(edge.target)}",
        "tooltip": dot_text(", ".join(edge.kinds)),
    }
    if traits.cyclic:
        style |= {"style": "dashed", "penwidth": "1.6"}
    if traits.indirect:
        style |= {"style": "dotted", "arrowhead": "empty"}
    if traits.upward:
        # With no say in the ranks, it points up and the rows stay as they are.
        style |= {"style": "dashed", "constraint": "false"}
    if traits.breach:
        style["penwidth"] = "2.4"
    if traits.label:
        style["label"] = dot_text(traits.label)
    return style


def dot_name(node_id: str) -> str:
    """Escape an id as for a class, and its colons too, which in DOT would start a port."""
    return dot_class(node_id).removeprefix("id_").replace(":", "%3A")


def dot_class(node_id: str) -> str:
    """Return a node's class without backslashes, since a DOT string cannot end in one."""
    return xml_escaping.class_name(node_id).replace("\\", "%5C")


def dot_text(text: str) -> str:
    """Escape the entities and backslashes that Graphviz would interpret in a label."""
    return xml_escaping.escape(text).replace("\\", "\\\\")
