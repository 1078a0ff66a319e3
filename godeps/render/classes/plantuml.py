"""Write a graph for PlantUML: a class diagram, or without members a box for each node."""

import re
from collections.abc import Iterable, Iterator, Mapping

from godeps.analysis.class_diagram import Compartment
from godeps.golang.classes.diagram import class_diagram
from godeps.graph import Graph, Node
from godeps.layout.labels import printable
from godeps.render.classes.notation import ARROWS, legend_lines
from godeps.render.mermaid import identifiers
from godeps.render.own_output import MARK
from godeps.render.themes import Theme, blend, light_or_dark
from godeps.render.visual_traits import box_labels, edge_traits

# PlantUML reads text with its preprocessor, as its own syntax, and as Creole, whose marks come in
# pairs. The first character of a member may also stand for its visibility.
_SPECIAL = re.compile(
    r"[^\w .,()\[\]*…─▷]|(?<=_)_|_(?=_)|(?<=\.)\.\Z|\A[ .*]| \Z"
    r"|(?<=\*)\*|\*(?=\*)|(?<=\[)\[|\[(?=\[)"
)


def render_plantuml_classes(graph: Graph, *, theme: str, title: str | None, all_edges: bool) -> str:
    """Return a class diagram, or raise GodepsError if it is too large."""
    diagram = class_diagram(graph, all_edges=all_edges)
    colours, ids = light_or_dark(theme), identifiers([node.id for node in graph.nodes], "")
    lines = ["left to right direction"] * diagram.is_broad
    for box in diagram.boxes:
        body = [f"  {line}" for part in box.compartments for line in _compartment(part)]
        start = _declaration(box.node, box.title, ids, graph, colours)
        lines += [f"{start} {{", *body, "}"] if body else [start]
    for arrow in diagram.arrows:
        label = " : " + "\\n".join(map(_text, arrow.label)) if arrow.label else ""
        ends = ids[arrow.edge.source], ids[arrow.edge.target]
        lines.append(f"{ends[0]} {ARROWS[arrow.meaning]} {ends[1]}{label}")
    if legend := legend_lines(diagram):
        lines += ["legend bottom left", *(f"  {_text(line)}" for line in legend), "endlegend"]
    return _document(title, colours, lines)


def render_plantuml(graph: Graph, *, theme: str, title: str | None) -> str:
    """Return a diagram of any level, with the names of the nodes alone."""
    colours, ids = light_or_dark(theme), identifiers([node.id for node in graph.nodes], "")
    labels = box_labels(graph)
    lines = [_declaration(node, labels[node.id], ids, graph, colours) for node in graph.nodes]
    for traits in edge_traits(graph):
        arrow = "..|>" if traits.indirect else "-[bold]->" if traits.cyclic else "-->"
        label = f" : {traits.shown_weight}" if traits.shown_weight else ""
        lines.append(f"{ids[traits.edge.source]} {arrow} {ids[traits.edge.target]}{label}")
    return _document(title, colours, lines)


def _document(title: str | None, theme: Theme, statements: Iterable[str]) -> str:
    settings = {
        "backgroundColor": theme.background,
        "defaultFontColor": theme.foreground,
        "arrowColor": theme.muted,
        "legendBackgroundColor": theme.background,
        "legendBorderColor": theme.background,
        "classAttributeIconSize": "0",
    }
    lines = [
        "@startuml",
        f"' {MARK}",
        *(f"skinparam {name} {value}" for name, value in settings.items()),
        "hide circle",
        "hide empty members",
        *([f"title {_text(title)}"] if title else []),
    ]
    return "\n".join([*lines, *statements, "@enduml", ""])


def _declaration(node: Node, name: str, ids: Mapping[str, str], graph: Graph, theme: Theme) -> str:
    is_interface = node.kind == "interface"
    solid = theme.neutral if node.external else theme.palette[2 if is_interface else 0]
    paint = f"#back:{blend(theme.background, solid, 0.1)[1:]};line:{solid[1:]}"
    paint += ";line.bold" if node.id in graph.focus else ";line.dashed" * node.external
    keyword, stereotype = ("interface", " <<interface>>") if is_interface else ("class", "")
    # PlantUML takes `<...>` at the end of a name for type parameters.
    name = re.sub(r"<U\+(\w+)>", lambda code: f"&#{int(code[1], 16)};", _text(name or " "))
    return f'{keyword} "{name}" as {ids[node.id]}{stereotype} {paint}'


def _compartment(part: Compartment) -> Iterator[str]:
    """Without the word in braces, PlantUML would take a field of a function type for a method."""
    texts = [*(line.text for line in part.lines), *[f"… {part.rest}"] * bool(part.rest)]
    return (f"{{{part.noun}}} {_text(text)}" for text in texts)


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"<U+{ord(found[0]):04X}>", printable(text))
