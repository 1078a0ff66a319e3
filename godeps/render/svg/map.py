"""Draw a map in the light or the dark theme."""

from collections.abc import Iterator

from godeps.graph import Edge
from godeps.layout.geometry import Box
from godeps.layout.map_boxes import NOTE_SIZE
from godeps.layout.scene import MapEdge, NodeBox, PlacedNode, Route, TextLine
from godeps.render.picture import Picture
from godeps.render.saved_scene import box_attribute
from godeps.render.svg import symbols
from godeps.render.svg.elements import (
    MONOSPACE,
    SANS_SERIF,
    coordinates,
    group,
    path_data,
    rectangle,
    text_element,
)
from godeps.render.svg.graph_attributes import edge_attributes, edge_class, map_attributes
from godeps.render.svg.source_links import linked
from godeps.render.themes import Theme, blend
from godeps.render.xml_escaping import escape, number


def draw_map(picture: Picture) -> list[str]:
    """Return the layers of the picture, from back to front."""
    scene, theme = picture.scene, picture.theme
    boxes, nodes, labels = [], [], []
    notes: list[str] = []
    for place in scene.places:
        if frame := place.frame:
            boxes.append(linked(_box(place, frame, picture), place.node, picture))
            nodes.append(linked(symbols.node_mark(place, picture), place.node, picture))
            labels.append(linked(symbols.box_name(place, theme), place.node, picture))
            notes += _notes(frame, theme)
    marked = [
        (r, r.on_map, e) for r, e in zip(scene.routes, picture.graph.edges, strict=True) if r.on_map
    ]
    marked.sort(key=lambda m: (bool(m[1].breach), m[1].upward, not m[1].implied))
    edges, arrows, counts = [], [], []
    for route, marks, edge in marked:
        name = edge_class(edge)
        colour = symbols.map_edge_colour(marks, theme)
        edges.append(_line(route, marks, edge, name, colour))
        arrows.append(
            f'<polyline class="{name}" points="{coordinates(route.arrow)}" fill="{colour}"'
            f"{map_attributes(marks)}/>"
        )
        if marks.count:
            counts.append(_count_badge(marks.count, edge.weight, theme, solid=bool(marks.breach)))
    small = f'font-family="{SANS_SERIF}" pointer-events="none" fill="{theme.muted}"'
    font = f'font-family="{MONOSPACE}" text-anchor="middle" fill="{theme.foreground}"'
    return [
        group("bands", f'font-family="{MONOSPACE}" fill="{theme.muted}"', _bands(picture)),
        group("boxes", "", boxes),
        group("edges", 'fill="none"', edges),
        group("arrows", "", arrows),
        group("nodes", "", nodes),
        group("node-labels", font, labels),
        group("box-notes", small, notes),
        group("edge-counts", small, counts),
    ]


def _count_badge(box: Box, count: int, theme: Theme, *, solid: bool) -> str:
    """Draw the number of mentions on an arrow. It is solid for a breach."""
    fill, ink = (theme.cycle, theme.background) if solid else (theme.background, theme.cycle)
    x, y = box.centre
    return rectangle(box, box.height / 2, f'fill="{fill}" stroke="{theme.cycle}"') + text_element(
        TextLine(f"{count:,}", x, y + 4, NOTE_SIZE - 0.5),
        f' text-anchor="middle" font-weight="bold" fill="{ink}"',
    )


def _bands(picture: Picture) -> Iterator[str]:
    theme = picture.theme
    for band in picture.scene.bands:
        yield rectangle(band.box, 8, f'fill="{blend(theme.background, theme.neutral, 0.09)}"')
        yield from (text_element(line, ' font-weight="bold"') for line in band.title)


def _box(place: PlacedNode, frame: NodeBox, picture: Picture) -> str:
    theme, node = picture.theme, place.node
    solid = theme.solid(place.slot)
    fill = blend(theme.background, solid, 0.06 + 0.17 * frame.prominence)
    paint = (
        f'fill="{fill}" stroke="{blend(theme.background, solid, 0.4 + 0.45 * frame.prominence)}"'
    )
    if node.external:
        paint = f'fill="{theme.background}" stroke="{theme.neutral}" stroke-dasharray="3 3"'
    if node.id in picture.hints.focus:
        paint = f'fill="{fill}" stroke="{solid}" stroke-width="3"'
    if frame.breach:
        paint = f'fill="{fill}" stroke="{theme.cycle}" stroke-width="2.4"'
    synopsis = picture.hints.annotations.synopses.get(node.id, "")
    title = "\n".join(escape(line) for line in (node.id, synopsis) if line)
    return rectangle(frame.box, 7, paint + box_attribute(node), f"<title>{title}</title>")


def _notes(frame: NodeBox, theme: Theme) -> Iterator[str]:
    if frame.caption:
        yield text_element(frame.caption, ' text-anchor="end"')
    yield from (text_element(line, "") for line in frame.lines)
    for debt in filter(None, (frame.breach, frame.upward)):
        yield text_element(debt, f' fill="{theme.cycle}"')


def _line(route: Route, marks: MapEdge, edge: Edge, name: str, colour: str) -> str:
    cyclic = ' data-cyclic="true"' * route.cyclic
    start = (
        f'<path class="{name}" d="{path_data(route.points)}" stroke="{colour}"'
        f' stroke-width="{number(route.width)}"{symbols.dash_attributes(edge, None)}{cyclic}'
        f"{edge_attributes(edge)}{map_attributes(marks)}"
    )
    if marks.breach:
        return f"{start}><title>Breaks the rule {escape(marks.breach)}</title></path>"
    return f"{start}/>"
