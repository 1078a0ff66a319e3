"""Draw a class diagram, in any theme."""

from collections.abc import Iterator
from dataclasses import replace

from godeps.analysis.class_diagram import ClassBox, ClassDiagram, Meaning, Relation
from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.golang.classes.compartments import line_of
from godeps.layout.class_boxes import (
    HEADING,
    LABEL_LINE,
    LABEL_MARGIN,
    NOTE_SIZE,
    CompartmentRow,
    compartment_rows,
)
from godeps.layout.geometry import Box, Point, arrowhead, curve_length
from godeps.layout.scene import NodeBox, PlacedNode, TextLine
from godeps.render.picture import Picture
from godeps.render.saved_scene import box_attribute
from godeps.render.svg.elements import (
    MONOSPACE,
    SANS_SERIF,
    coordinates,
    group,
    path_data,
    rectangle,
    text_element,
    tooltip,
)
from godeps.render.svg.graph_attributes import edge_attributes, edge_class, map_attributes
from godeps.render.svg.legend import LegendEntry, colour_entries, outside_entry
from godeps.render.svg.source_links import linked
from godeps.render.svg.symbols import box_name, node_mark
from godeps.render.themes import Theme, blend
from godeps.render.xml_escaping import class_name, escape, number

_DASHES = {"implements": (7, 5), "uses": (2, 4)}


def draw_classes(picture: Picture, diagram: ClassDiagram) -> list[str]:
    """Return the layers of the picture, from back to front."""
    theme = picture.theme
    boxes, nodes, labels = [], [], []
    members: list[str] = []
    captions: list[str] = []
    for place, content in zip(picture.scene.places, diagram.boxes, strict=True):
        assert place.frame
        boxes.append(linked(_box(place, place.frame, content, theme), place.node, picture))
        nodes.append(linked(node_mark(place, picture), place.node, picture))
        name = box_name(place, theme, italic=place.node.kind == "interface")
        labels.append(linked(name, place.node, picture))
        members += _members(place.frame, content, picture)
        captions += (text_element(text, "") for text in filter(None, [place.frame.caption]))
    lines, heads, seconds, names = _arrows(picture, diagram)
    code = f'font-family="{MONOSPACE}" fill="{theme.foreground}"'
    small = f'font-family="{MONOSPACE}" fill="{theme.muted}" pointer-events="none"'
    return [
        group("boxes", "", boxes),
        group("edges", 'fill="none"', lines),
        group("arrows", "", heads),
        group("second-arrows", 'fill="none"', seconds),
        group("nodes", "", nodes),
        group("node-labels", f'{code} text-anchor="middle"', labels),
        group("members", code, members),
        group("box-notes", f'{small} text-anchor="end"', captions),
        group("edge-labels", f'{code} text-anchor="middle"', names),
    ]


def legend_entries(picture: Picture, diagram: ClassDiagram) -> Iterator[LegendEntry]:
    """Yield an entry for each kind of arrow and of box that the diagram has."""
    theme = picture.theme
    for meaning, words in diagram.legend().items():
        line = f'<path d="M0 0H{30 if meaning == "uses" else 22}" {_stroke(meaning, 1.3, theme)}/>'
        head = _head(meaning, arrowhead((30, 0), (1, 0), 9, 9), "", theme)
        yield LegendEntry(line + head, 30, words)
    if any(box.node.external for box in diagram.boxes):
        yield outside_entry("outside type", theme.muted)
    if picture.group_noun != "package":  # A box names its package, but not its component.
        yield from colour_entries(picture, theme)


def _box(place: PlacedNode, frame: NodeBox, content: ClassBox, theme: Theme) -> str:
    """A concrete type has a filled heading, and an interface is hollow with round corners."""
    box, node, solid = frame.box, place.node, theme.solid(place.slot)
    is_interface = node.kind == "interface"
    corner = 12 if is_interface else 2
    border = solid if content.in_focus or is_interface else blend(theme.background, solid, 0.7)
    outline = f'stroke="{border}" stroke-width="{2.6 if content.in_focus else 1.2}"'
    if node.external:
        outline = f'stroke="{theme.muted}" stroke-dasharray="3 3"'
    is_filled = not (is_interface or node.external)
    fill = blend(theme.background, solid, 0.04 * is_filled)
    paint = f'fill="{fill}" {outline}{box_attribute(node)}'
    shapes = rectangle(box, corner, paint, tooltip(node))
    left, right = number(box.left), number(box.right)
    if is_filled:
        shapes += (
            f'<path d="M{left} {number(box.top)}H{right}v{HEADING}H{left}z" fill="{solid}"'
            f' fill-opacity="{0.26 if content.in_focus else 0.15}" pointer-events="none"/>'
        )
    if rules := "".join(f"M{left} {number(y)}H{right}" for y, _ in compartment_rows(content, box)):
        shapes += f'<path d="{rules}" stroke="{solid}" stroke-opacity="0.35"/>'
    return shapes


def _members(frame: NodeBox, content: ClassBox, picture: Picture) -> Iterator[str]:
    """Yield the type parameters and the rows. A member links to its own line."""
    theme = picture.theme
    yield from (text_element(text, f' fill="{theme.muted}"') for text in frame.lines)
    for _, rows in compartment_rows(content, frame.box):
        for row in rows:
            member = row.line and row.line.member
            at = replace(content.node, file=member.file, line=member.line) if member else None
            yield linked(_row(row, theme), at or content.node, picture)


def _row(row: CompartmentRow, theme: Theme) -> str:
    text, line, muted = row.text, row.line, f' fill="{theme.muted}"'
    if not line:
        return text_element(text, f' font-family="{SANS_SERIF}" font-style="italic"{muted}')
    content = escape(line.rest)
    if line.name:
        gap, column = (" ", f' x="{number(row.column)}"') if line.is_field else ("", "")
        content = f"{escape(line.name)}{gap}<tspan{column}{muted}>{content}</tspan>"
    element = (
        f'<text x="{number(text.x)}" y="{number(text.y)}" font-size="{number(text.size)}">'
        f"{content}</text>"
    )
    whole = line_of(line.member).text if line.member else line.text
    return element if whole == line.text else f"<g><title>{escape(whole)}</title>{element}</g>"


def _arrows(picture: Picture, diagram: ClassDiagram) -> tuple[list[str], ...]:
    """Return the edges' lines, their heads, the second arrows, and the labels."""
    theme, cyclic = picture.theme, cyclic_pairs(picture.graph)
    lines, heads, seconds, labels = [], [], [], []
    for relation, route in zip(diagram.relations, picture.scene.routes, strict=True):
        edge, meaning, marks = relation.edge, relation.meaning, map_attributes(route.on_map)
        length = 0 if relation.fans_out else curve_length(route.points)
        stroke = _stroke(meaning, route.width, theme, length)
        line = f'd="{path_data(route.points)}" {stroke}'
        if route.on_map and route.on_map.count:
            labels.append(_edge_label(relation, route.on_map.count, theme))
        if relation.is_second:
            loop = f' data-loop="{class_name(edge.source)}"' * (edge.source == edge.target)
            seconds.append(f"<path {line}{loop}/>{_head(meaning, route.arrow, '', theme)}")
            continue
        name = f' class="{edge_class(edge)}"'
        on_cycle = ' data-cyclic="true"' * ((edge.source, edge.target) in cyclic)
        data = f' data-relation="{meaning}"{on_cycle}{edge_attributes(edge)}{marks}'
        lines.append(f"<path{name} {line}{data}/>")
        heads.append(_head(meaning, route.arrow, name + marks, theme))
    return lines, heads, seconds, labels


def _colour(meaning: Meaning, theme: Theme) -> str:
    return blend(theme.background, theme.muted, 0.75) if meaning == "uses" else theme.muted


def _stroke(meaning: Meaning, width: float, theme: Theme, length: float = 0) -> str:
    """Lines that join count their dashes from the end, so as not to fill each other's gaps."""
    stroke = f'stroke="{_colour(meaning, theme)}" stroke-width="{number(width)}"'
    if meaning not in _DASHES:
        return stroke
    dash, gap = _DASHES[meaning]
    offset = number((dash - length) % (dash + gap)) if length else 0
    return f'{stroke} stroke-dasharray="{dash} {gap}" stroke-dashoffset="{offset}"'


def _head(meaning: Meaning, arrow: tuple[Point, Point, Point], more: str, theme: Theme) -> str:
    """The head is open for `uses`, filled for `holds`, and otherwise a hollow triangle."""
    (tip, left, right), colour = arrow, _colour(meaning, theme)
    fill = {"uses": "none", "holds": colour}.get(meaning, theme.background)
    points = (left, tip, right) if meaning == "uses" else (tip, left, right, tip)
    return (
        f'<polyline{more} points="{coordinates(points)}" fill="{fill}" stroke="{colour}"'
        ' stroke-width="1.2" stroke-linejoin="round"/>'
    )


def _edge_label(relation: Relation, box: Box, theme: Theme) -> str:
    box = box._replace(top=box.top + LABEL_MARGIN, bottom=box.bottom - LABEL_MARGIN)
    texts = (
        TextLine(line, box.centre[0], box.top + LABEL_LINE * row - 3, NOTE_SIZE)
        for row, line in enumerate(relation.label, 1)
    )
    plate = rectangle(box, 3, f'fill="{theme.background}"')
    return plate + "".join(text_element(text, "") for text in texts)
