"""Draw the edges of the light and dark themes."""

from itertools import chain

from godeps.graph import Edge
from godeps.layout.routing.strokes import DEFAULT_OPACITY, DEFAULT_WIDTH
from godeps.layout.scene import Route
from godeps.render.picture import Picture
from godeps.render.svg.elements import group, path_data
from godeps.render.svg.graph_attributes import edge_attributes
from godeps.render.svg.symbols import change_attribute, dash_attributes
from godeps.render.xml_escaping import class_name, number

_HEAD = '<polyline class="%s" points="%.1f,%.1f %.1f,%.1f %.1f,%.1f" fill="%s"/>'


def draw_edges(picture: Picture) -> tuple[str, str]:
    """Return the layers of the lines and of the arrowheads.

    Edges between communities are at the back, and changed edges are in front.
    """
    scene, edges, changes = picture.scene, picture.graph.edges, picture.hints.changes
    community = {place.node.id: place.community for place in scene.places}
    classes = {node: class_name(node) for node in community}
    styles = {}
    lines: list[list[str]] = [[] for _ in range(8)]
    heads: list[list[str]] = [[] for _ in lines]
    for route, edge, colour in zip(scene.routes, edges, picture.edge_colours(), strict=True):
        source, target, points, (tip, left, right), width, cyclic, opacity, _ = route
        name, change = f"{classes[source]} {classes[target]}", changes.get((source, target))
        if (look := (width, opacity, cyclic, edge.kinds, edge.weight, change)) not in styles:
            styles[look] = _style(route, edge, change)
        depth = (4 if change else 0) + 2 * cyclic + (community[source] == community[target])
        lines[depth].append(
            f'<path class="{name}" d="{path_data(points)}" stroke="{colour}"{styles[look]}/>'
        )
        heads[depth].append(_HEAD % (name, *tip, *left, *right, colour))
    style = f'fill="none" stroke-width="{DEFAULT_WIDTH}" stroke-opacity="{DEFAULT_OPACITY}"'
    return (
        group("edges", style, chain(*lines)),
        group("arrows", 'fill-opacity="0.8"', chain(*heads)),
    )


def _style(route: Route, edge: Edge, change: str | None) -> str:
    width, opacity = route.width, route.opacity
    return (
        ("" if width == DEFAULT_WIDTH else f' stroke-width="{number(width)}"')
        + ("" if opacity == DEFAULT_OPACITY else f' stroke-opacity="{number(opacity, 2)}"')
        + ' data-cyclic="true"' * route.cyclic
        + f"{dash_attributes(edge, change)}{edge_attributes(edge)}{change_attribute(change)}"
    )
