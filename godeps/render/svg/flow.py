"""Draw a flow, in any theme."""

from collections.abc import Iterator

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.analysis.flows.edges import interface_methods, is_dispatch
from godeps.layout.flow_scene import Call, FlowScene
from godeps.layout.geometry import Box, arrowhead
from godeps.layout.scene import Route, TextLine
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
    tooltip,
)
from godeps.render.svg.graph_attributes import edge_attributes, edge_class
from godeps.render.svg.legend import LegendEntry, colour_entries, outside_entry
from godeps.render.svg.source_links import linked
from godeps.render.themes import Theme, blend
from godeps.render.visual_traits import node_category
from godeps.render.xml_escaping import class_name, number

_DASH, _GAP = 4, 3


def draw_flow(picture: Picture) -> list[str]:
    """Return the layers of the picture, from back to front."""
    scene, theme = picture.scene, picture.theme
    assert isinstance(scene, FlowScene)
    abstract = interface_methods(picture.graph)
    boxes, nodes, labels = [], [], []
    repeats: list[str] = []
    notes: list[str] = []
    numbers: list[str] = []
    for call in scene.calls:
        place, node = call.place, call.place.node
        assert place.frame
        is_interface = node.id in abstract
        boxes.append(linked(_box(call, picture, is_interface), node, picture))
        style = ' font-weight="bold"' * call.is_head + ' font-style="italic"' * is_interface
        style += f' fill="{theme.muted}"' * node.external
        if call.is_node:
            nodes.append(linked(symbols.node_mark(place, picture), node, picture))
            label = text_element(place.label, f' class="{class_name(node.id)}"{style}')
            labels.append(linked(label, node, picture))
        else:
            repeats += _mark(call, theme), text_element(place.label, style)
        notes += (text_element(text, "") for text in filter(None, [place.frame.caption]))
        numbers += (_badge(text, theme) for text in filter(None, [call.number]))
    lines, heads, references = _arrows(picture, scene)
    tint, border = (blend(theme.background, theme.neutral, share) for share in (0.04, 0.4))
    code = f'font-family="{MONOSPACE}" fill="{theme.foreground}" text-anchor="middle"'
    small = f'font-family="{MONOSPACE}" fill="{theme.muted}" pointer-events="none"'
    cards = (rectangle(box, 6, f'fill="{tint}" stroke="{border}"') for box in scene.cards)
    return [
        group("cards", "", cards),
        group("boxes", "", boxes),
        group("edges", 'fill="none"', lines),
        group("arrows", "", heads),
        group("references", 'fill="none"', references),
        group("nodes", "", nodes),
        group("node-labels", code, labels),
        group("repeats", f'{code} pointer-events="none"', repeats),
        group("box-notes", small, notes),
        group("card-numbers", 'pointer-events="none"', numbers),
    ]


def legend_entries(picture: Picture) -> Iterator[LegendEntry]:
    """Yield an entry for each kind of arrow and of box that the flow has."""
    theme, graph, flow = picture.theme, picture.graph, picture.hints.flow
    assert flow
    is_ordered = any(card.steps for card in flow.cards) and all(e.sites for e in graph.edges)
    meanings = {
        False: "calls" + ", listed in the order of their lines" * is_ordered,
        True: "may call, through an interface",
    }
    sample = Route("", "", ((0, 0), (24, 0)), arrowhead((30, 0), (1, 0), 7, 7), 1.2)
    for is_dashed in sorted({is_dispatch(edge) for edge in graph.edges}):
        arrow = _line(sample, is_dashed, "", theme) + _head(sample, "", theme)
        yield LegendEntry(arrow, 30, meanings[is_dashed])
    if interface_methods(graph):
        outline = rectangle(Box(0, -6, 24, 6), 6, f'fill="none" stroke="{theme.neutral}"')
        yield LegendEntry(outline, 24, "method of an interface")
    if flow.numbered:
        yield LegendEntry(_badge(TextLine("1", 8, 3.5, 10), theme), 16, "continues in that card")
    if any(node.external for node in graph.nodes):
        yield outside_entry("outside", theme.muted)
    if picture.group_noun != "package":  # A box names its package, but not its component.
        yield from colour_entries(picture, theme)


def _box(call: Call, picture: Picture, is_interface: bool) -> str:
    """As in a class diagram, an interface's method is hollow and has round corners."""
    place, theme = call.place, picture.theme
    assert place.frame
    node, solid = place.node, theme.solid(place.slot)
    in_focus = call.is_head and node.id in picture.hints.focus
    strength = 0.26 if in_focus else 0.17 if call.is_head else 0.09
    fill = blend(theme.background, solid, strength * (not is_interface and not node.external))
    border = blend(theme.background, solid, 1 if call.is_head or is_interface else 0.45)
    outline = f'stroke="{border}"' + ' stroke-width="2.6"' * in_focus
    outline += ' stroke-dasharray="3 3"' * node.external
    paint = f'fill="{fill}" {outline}{box_attribute(node) * call.is_node}'
    return rectangle(place.frame.box, 10 if is_interface else 4, paint, tooltip(node))


def _mark(call: Call, theme: Theme) -> str:
    place = call.place
    category, colour = node_category(place.node), theme.solid(place.slot)
    paint = symbols.circle_paint(category, place.radius, colour, theme)
    return f'<circle cx="{number(place.x)}" cy="{number(place.y)}" r="{place.radius}" {paint}/>'


def _badge(text: TextLine, theme: Theme) -> str:
    plate = Box(text.x - 9, text.y - 10.5, text.x + 9, text.y + 3.5)
    style = f' font-family="{SANS_SERIF}" font-weight="bold" text-anchor="middle"'
    return rectangle(plate, 7, f'fill="{theme.muted}"') + text_element(
        text, f'{style} fill="{theme.background}"'
    )


def _arrows(picture: Picture, scene: FlowScene) -> tuple[list[str], list[str], list[str]]:
    """Return the edges' lines, their heads, and the arrows to the steps that refer to a card."""
    theme, cyclic = picture.theme, cyclic_pairs(picture.graph)
    lines, heads, dashed = [], [], {}
    for edge, route in zip(picture.graph.edges, scene.routes, strict=True):
        name = f' class="{edge_class(edge)}"'
        dashed[pair := (edge.source, edge.target)] = is_dispatch(edge)
        data = name + ' data-cyclic="true"' * (pair in cyclic) + edge_attributes(edge)
        lines.append(_line(route, dashed[pair], data, theme))
        heads.append(_head(route, name, theme))
    references = [
        _line(route, dashed[route.source, route.target], "", theme) + _head(route, "", theme)
        for route in scene.references
    ]
    return lines, heads, references


def _line(route: Route, is_dashed: bool, more: str, theme: Theme) -> str:
    stroke = f'stroke="{theme.neutral}" stroke-width="{number(route.width)}"'
    if is_dashed:
        stroke += f' stroke-dasharray="{_DASH} {_GAP}"'
    return f'<path{more} d="{path_data(route.points)}" {stroke}/>'


def _head(route: Route, more: str, theme: Theme) -> str:
    return f'<polyline{more} points="{coordinates(route.arrow)}" fill="{theme.neutral}"/>'
