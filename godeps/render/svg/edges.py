"""Draw the edges of the light and dark themes."""

from collections import defaultdict

from godeps.graph import Edge
from godeps.layout.routing.strokes import DEFAULT_OPACITY, DEFAULT_WIDTH
from godeps.layout.scene import Route
from godeps.render.picture import Picture
from godeps.render.svg.elements import coordinates, group, path_data
from godeps.render.svg.graph_attributes import edge_attributes, edge_class
from godeps.render.svg.symbols import change_attribute, dash_attributes
from godeps.render.xml_escaping import number


def draw_edges(picture: Picture) -> tuple[str, str]:
    """Return the layers of the lines and of the arrowheads.

    Edges between communities are at the back, and changed edges are in front.
    """
    scene, edges, changes = picture.scene, picture.graph.edges, picture.hints.changes
    community = {place.node.id: place.community for place in scene.places}
    styles = {}
    drawn: dict[tuple[bool, ...], list[tuple[str, str]]] = defaultdict(list)
    for route, edge, colour in zip(scene.routes, edges, picture.edge_colours(), strict=True):
        source, target, points, arrow, width, cyclic, opacity, _ = route
        name, change = edge_class(edge), changes.get((source, target))
        if (look := (width, opacity, cyclic, edge.kinds, edge.weight, change)) not in styles:
            styles[look] = _style(route, edge, change)
        line = f'<path class="{name}" d="{path_data(points)}" stroke="{colour}"{styles[look]}/>'
        head = f'<polyline class="{name}" points="{coordinates(arrow)}" fill="{colour}"/>'
        drawn[bool(change), cyclic, community[source] == community[target]].append((line, head))
    ordered = [pair for depth in sorted(drawn) for pair in drawn[depth]]
    style = f'fill="none" stroke-width="{DEFAULT_WIDTH}" stroke-opacity="{DEFAULT_OPACITY}"'
    return (
        group("edges", style, [line for line, _ in ordered]),
        group("arrows", 'fill-opacity="0.8"', [head for _, head in ordered]),
    )


def _style(route: Route, edge: Edge, change: str | None) -> str:
    width, opacity = route.width, route.opacity
    return (
        ("" if width == DEFAULT_WIDTH else f' stroke-width="{number(width)}"')
        + ("" if opacity == DEFAULT_OPACITY else f' stroke-opacity="{number(opacity, 2)}"')
        + ' data-cyclic="true"' * route.cyclic
        + f"{dash_attributes(edge, change)}{edge_attributes(edge)}{change_attribute(change)}"
    )
