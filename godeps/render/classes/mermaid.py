"""Write a class diagram as Mermaid's `classDiagram`."""

import re
from collections.abc import Iterator

from godeps.analysis.class_diagram import ClassBox, Compartment, Line
from godeps.golang.classes.diagram import class_diagram
from godeps.golang.classes.go_text import parameters
from godeps.graph import Graph
from godeps.layout.labels import printable
from godeps.render.classes.notation import ARROWS, legend_lines
from godeps.render.mermaid import CLASS_STYLES, document, identifiers
from godeps.render.own_output import MARK
from godeps.render.visual_traits import node_category

_CONFIG = "config: {class: {hideEmptyMembersBox: true}}"
# Mermaid reads this text as its own syntax, then as Markdown and HTML. Round brackets would make a
# field a method, and `~` would start a type argument.
_SPECIAL = re.compile(
    r"[^\w .,…[\]]|(?<=\[)\[|(?<=\])\]|(?<![^\W_])_|_(?![^\W_])"
    r"|(?<=direction) |\A[ .]|(?<=[0-9]\.) |(?<=www)\."
)


def render_mermaid_classes(graph: Graph, *, title: str | None, all_edges: bool) -> str:
    """Return the text, or raise GodepsError if the diagram is too large."""
    diagram = class_diagram(graph, all_edges=all_edges)
    ids = identifiers([node.id for node in graph.nodes], "")
    lines = [f"%% {MARK}", *["direction LR"] * diagram.is_broad]
    for box in diagram.boxes:
        lines += _class(box, ids[box.node.id])
    for arrow in diagram.arrows:
        label = " : " + _text(", ".join(arrow.label)) if arrow.label else ""
        ends = ids[arrow.edge.source], ids[arrow.edge.target]
        lines.append(f"{ends[0]} {ARROWS[arrow.meaning]} {ends[1]}{label}")
    if legend := legend_lines(diagram):
        lines.append(f'note "{"<br>".join(map(_text, legend))}"')
    for box in diagram.boxes:
        style = CLASS_STYLES[node_category(box.node)] + ",stroke-width:3px" * box.in_focus
        lines.append(f"style {ids[box.node.id]} {style.replace('3 3', '3')}")
    return document(graph, title, _CONFIG, "classDiagram", lines)


def _class(box: ClassBox, identifier: str) -> Iterator[str]:
    start = f'class {identifier}["{_text(box.title)}"]'
    body = ["<<interface>>"] * (box.node.kind == "interface")
    body += (line for part in box.compartments for line in _compartment(part))
    yield from [f"{start} {{", *(f"  {line}" for line in body), "}"] if body else [start]


def _compartment(part: Compartment) -> Iterator[str]:
    """Mermaid takes a line for a method if it has round brackets."""
    for line in part.lines:
        yield _method(line) if part.noun == "method" else _text(line.text)
    if part.rest:
        yield f"…({part.rest})" if part.noun == "method" else f"… {part.rest}"


def _method(line: Line) -> str:
    _, listed, results = parameters(line.rest) or ("", ["…"], "")
    return f"{_text(line.name)}({_text(', '.join(listed))}) {_text(results.strip())}".rstrip()


def _text(text: str) -> str:
    return _SPECIAL.sub(lambda found: f"#{ord(found[0])};", printable(text))
