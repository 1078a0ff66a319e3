"""Draw a scene as Gephi's preview would."""

from godeps.layout.geometry import Curve
from godeps.render.picture import Picture
from godeps.render.svg import symbols
from godeps.render.svg.elements import GEPHI_FONT, coordinates, group, text_element
from godeps.render.svg.graph_attributes import edge_attributes, edge_class, map_attributes
from godeps.render.svg.source_links import linked
from godeps.render.xml_escaping import class_name, number

# Arrowheads are as short as 0.3, so their corners need this many decimals.
_DIGITS = 4


def draw_gephi(picture: Picture) -> list[str]:
    """Return the layers of the picture, from back to front."""
    graph, scene, hints, theme = picture.graph, picture.scene, picture.hints, picture.theme
    colours = picture.node_colours()
    nodes, labels, signs = [], [], []
    for place in scene.places:
        node, label, change = place.node, place.label, hints.changes.get(place.node.id)
        fill, font = colours[node.id], symbols.font_attributes(node, hints)
        circle = symbols.node_circle(
            place, picture, f'fill="{fill}" stroke="#000000" stroke-width="1"'
        )
        text = text_element(label, f' class="{class_name(node.id)}" fill="{fill}"{font}')
        nodes.append(linked(circle, node, picture))
        labels.append(linked(text, node, picture))
        if change:
            # The dot is too small for a sign, and lies under the label.
            signs.append(symbols.badge(change, (place.x, place.y - label.size - 1), 4, theme))
    edges, arrows = [], []
    for route, edge, colour in zip(scene.routes, graph.edges, picture.edge_colours(), strict=True):
        name, change = edge_class(edge), hints.change_of(edge)
        marks = map_attributes(route.on_map)
        edges.append(
            f'<path class="{name}" d="{_path_data(route.points)}" stroke="{colour}"'
            f' stroke-width="{number(max(route.width, 1.2) if change else route.width, 6)}"'
            f"{symbols.dash_attributes(edge, change)}{edge_attributes(edge)}"
            f"{symbols.change_attribute(change)}{marks}/>"
        )
        points = coordinates(route.arrow, _DIGITS)
        arrows.append(f'<polyline class="{name}" points="{points}" fill="{colour}"{marks}/>')
    font = f'font-family="{GEPHI_FONT}" text-anchor="middle" dominant-baseline="central"'
    return [
        *symbols.highlights(picture, _path_data),
        group("edges", 'fill="none"', edges),
        group("arrows", "", arrows),
        group("nodes", "", nodes),
        # A label lies over its circle, and would keep the pointer from the tooltip.
        group("node-labels", f'{font} pointer-events="none"', labels),
        *([group("signs", 'pointer-events="none"', signs)] if signs else []),
    ]


def _path_data(points: Curve) -> str:
    start, rest = coordinates(points[:1], _DIGITS), coordinates(points[1:], _DIGITS)
    return f"M {start} {'L' if len(points) == 2 else 'C'} {rest}"
