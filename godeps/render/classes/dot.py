"""Write a class diagram in Graphviz's DOT language, with a table for each type."""

import graphviz

from godeps.analysis.class_diagram import ClassBox, Compartment, Line
from godeps.golang.classes.diagram import class_diagram
from godeps.graph import Graph
from godeps.render.classes.notation import legend_lines
from godeps.render.dot import dot_class, dot_name, dot_text
from godeps.render.themes import Theme, blend, light_or_dark

_CODE_FONT = "Courier"
_ARROWS = {
    "embeds": {"arrowhead": "empty"},
    "implements": {"arrowhead": "empty", "style": "dashed"},
    "holds": {"arrowhead": "normal", "arrowsize": "0.7"},
    "uses": {"arrowhead": "vee", "arrowsize": "0.7", "style": "dashed", "penwidth": "0.7"},
}
_BREAK = '<br align="left"/>'


def render_dot_classes(graph: Graph, *, theme: str, title: str | None, all_edges: bool) -> str:
    """Return the text, or raise GodepsError if the diagram is too large."""
    diagram = class_diagram(graph, all_edges=all_edges)
    colours = light_or_dark(theme)
    direction = "LR" if diagram.is_broad else "TB"
    dot = graphviz.Digraph("godeps")
    dot.attr("graph", bgcolor=colours.background, fontname="Helvetica", fontcolor=colours.muted)
    dot.attr("graph", pad="0.2", fontsize="11", labeljust="l", rankdir=direction)
    dot.attr("node", shape="plain", fontname=_CODE_FONT, fontsize="11")
    dot.attr("edge", color=colours.muted, fontname=_CODE_FONT, fontsize="10")
    for kind in "node", "edge":
        dot.attr(kind, fontcolor=colours.foreground)
    for box in diagram.boxes:
        node = box.node.id
        marks = {"class": dot_class(node), "tooltip": dot_text(node)}
        dot.node(dot_name(node), f"<{_table(box, colours)}>", **marks)
    for arrow in diagram.arrows:
        ends = arrow.edge.source, arrow.edge.target
        style = _ARROWS[arrow.meaning] | {"class": " ".join(map(dot_class, ends))}
        if arrow.label:
            style["label"] = "".join(f" {dot_text(line)}\\l" for line in arrow.label)
        dot.edge(dot_name(ends[0]), dot_name(ends[1]), **style)
    # A graph has one label, so the title stands below it, with the legend.
    heading = [f'<font point-size="16"><b>{_html(title)}</b></font>'] if title else []
    if lines := [*heading, *map(_html, legend_lines(diagram))]:
        dot.attr(label=f"<{''.join(line + _BREAK for line in lines)}>")
    return str(dot.source)


def _table(box: ClassBox, theme: Theme) -> str:
    node, is_interface = box.node, box.node.kind == "interface"
    solid = theme.neutral if node.external else theme.palette[2 if is_interface else 0]
    style = "dashed" if node.external else "rounded" * is_interface
    heading = f"<b>{_html(box.title)}</b>"
    if is_interface:
        heading = f'<font color="{theme.muted}">«interface»</font><br/><i>{heading}</i>'
    fill = "" if style else f' bgcolor="{blend(theme.background, solid, 0.18)}"'
    cells = [f"<td{fill}>{heading}</td>", *(_cell(part, theme) for part in box.compartments)]
    return (
        f'<table border="{3 if box.in_focus else 1}" color="{solid}" cellborder="0" cellspacing="0"'
        + f' style="{style}"' * bool(style)
        + f' cellpadding="6">{"<hr/>".join(f"<tr>{cell}</tr>" for cell in cells)}</table>'
    )


def _cell(part: Compartment, theme: Theme) -> str:
    column = max((len(line.name) for line in part.lines if line.is_field), default=0)
    lines = [_html(_aligned(line, column)) for line in part.lines]
    if part.rest:
        lines.append(f'<font color="{theme.muted}">… {part.rest}</font>')
    return f'<td align="left">{"".join(line + _BREAK for line in lines)}</td>'


def _aligned(line: Line, column: int) -> str:
    return f"{line.name:{column}} {line.rest}" if line.is_field else line.text


def _html(text: str) -> str:
    """Graphviz misreads a text that is only `]`, and expands `\\N` even in a table."""
    return dot_text(text or " ").replace("]", "&#93;")
