"""The graph in Graphviz's DOT language, with the classes and the colours of the SVG."""

from collections import defaultdict

import graphviz

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Graph, Node
from godeps.render import markup
from godeps.render.diagram import Stroke, captions, strokes
from godeps.render.svg_marks import look_of
from godeps.render.themes import DARK, LIGHT, Shades, Theme, blend

_FONT = "Helvetica"
_FOCUS = {"penwidth": "3", "fontname": f"{_FONT}-Bold"}


def render_dot(
    graph: Graph, *, theme: str = "light", title: str | None = None, color_by: str = "community"
) -> str:
    colours = DARK if theme == "dark" else LIGHT
    dot = graphviz.Digraph("godeps")
    # Without newrank, dot gives up on some graphs with clusters: "trouble in init_rank".
    dot.attr("graph", rankdir="LR", newrank="true", nodesep="0.15", pad="0.2", labelloc="t")
    dot.attr("graph", bgcolor=colours.background, fontname=_FONT, fontcolor=colours.ink)
    dot.attr("node", shape="box", height="0.3", fontname=_FONT, fontsize="11")
    dot.attr("edge", arrowsize="0.6", fontname=_FONT, fontsize="10", fontcolor=colours.muted)

    labels = captions(graph)
    solids = {}
    groups = _groups(graph, color_by)
    for rank, (name, members) in enumerate(groups.items()):
        shades = colours.shades(rank % len(colours.palette) if members[1:] else None)
        card = graphviz.Digraph(f"cluster_{rank}")
        card.attr(label=_text(name), labeljust="l", fontcolor=shades.title, fontsize="14")
        card.attr(style="rounded,filled", color=shades.border, fillcolor=shades.tint)
        parent = card if members[1:] and len(groups) > 1 else dot
        for node in members:
            style = _node_style(node, shades, colours) | (_FOCUS if node.id in graph.focus else {})
            parent.node(_name(node.id), _text(labels[node.id]), **style)
            solids[node.id] = shades.solid
        if parent is card:
            dot.subgraph(card)
    for stroke in strokes(graph):
        source, target = stroke.edge.source, stroke.edge.target
        colour = colours.cycle if stroke.cyclic else f"{solids[source]}aa"
        dot.edge(_name(source), _name(target), color=colour, **_edge_style(stroke))
    if title:
        dot.attr(label=_text(title), fontsize="18")
    return str(dot.source)


def _groups(graph: Graph, color_by: str) -> dict[str, list[Node]]:
    if color_by == "package":
        packages = defaultdict(list)
        for node in graph.nodes:
            packages[node.package].append(node)
        return packages
    nodes = {node.id: node for node in graph.nodes}
    return {c.name: [nodes[member] for member in c.members] for c in find_communities(graph)}


def _node_style(node: Node, shades: Shades, theme: Theme) -> dict[str, str]:
    style, strength = {
        "concrete": ("filled", 0.25),
        "interface": ("filled,rounded,bold", 0.0),
        "outside": ("filled,dashed", 0.0),
    }[look_of(node)]
    return {
        "class": _class(node.id),
        "tooltip": _text(node.id),
        "style": style,
        "color": theme.muted if node.external else shades.solid,
        "fillcolor": blend(theme.background, shades.solid, strength),
        "fontcolor": theme.muted if node.external else theme.ink,
    }


def _edge_style(stroke: Stroke) -> dict[str, str]:
    edge = stroke.edge
    style = {
        "class": f"{_class(edge.source)} {_class(edge.target)}",
        "tooltip": _text(", ".join(edge.kinds)),
    }
    if stroke.cyclic:
        style |= {"style": "dashed", "penwidth": "1.6"}
    if stroke.indirect:
        style |= {"style": "dotted", "arrowhead": "empty"}
    if stroke.tally:
        style["label"] = str(stroke.tally)
    return style


def _name(node_id: str) -> str:
    """The id, escaped as in a class. A colon would start a port."""
    return _class(node_id).removeprefix("id_").replace(":", "%3A")


def _class(node_id: str) -> str:
    """DOT has no way to end a string with a backslash."""
    return markup.class_name(node_id).replace("\\", "%5C")


def _text(text: str) -> str:
    """Graphviz reads entities and backslash escapes in what it shows."""
    return markup.escape(text).replace("\\", "\\\\")
