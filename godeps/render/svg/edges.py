"""Draw the edges of the light and dark themes."""

from collections.abc import Mapping
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.layout.geometry import Curve
from godeps.layout.routing.strokes import DEFAULT_OPACITY, DEFAULT_WIDTH
from godeps.render.picture import Picture
from godeps.render.svg.elements import coordinates
from godeps.render.svg.graph_attributes import edge_attributes
from godeps.render.svg.symbols import change_attribute, dash_attributes
from godeps.render.xml_escaping import number

EDGE_STYLE = f'fill="none" stroke-width="{DEFAULT_WIDTH}" stroke-opacity="{DEFAULT_OPACITY}"'


def draw_edges(
    picture: Picture, classes: Mapping[str, str], paths: Mapping[Pair, str]
) -> tuple[list[str], list[str]]:
    """Return the lines and the arrowheads, each from back to front.

    Edges between communities are at the back, and changed edges are in front.
    """
    scene, edges = picture.scene, picture.graph.edges
    community = {place.node.id: place.community for place in scene.places}
    drawn = []
    for route, edge, colour in zip(scene.routes, edges, picture.edge_colours(), strict=True):
        name = f"{classes[edge.source]} {classes[edge.target]}"
        change = picture.hints.change_of(edge)
        style = _stroke_attributes(route.width, route.opacity, route.cyclic)
        style += dash_attributes(edge, change)
        line = (
            f'<path class="{name}" d="{paths[edge.source, edge.target]}" stroke="{colour}"'
            f"{style}{edge_attributes(edge)}{change_attribute(change)}/>"
        )
        arrow = f'<polyline class="{name}" points="{coordinates(route.arrow)}" fill="{colour}"/>'
        order = (bool(change), route.cyclic, community[edge.source] == community[edge.target])
        drawn.append((order, line, arrow))
    drawn.sort(key=lambda entry: entry[0])
    return [line for _, line, _ in drawn], [arrow for _, _, arrow in drawn]


def path_data(points: Curve) -> str:
    return _path_template(len(points)) % tuple([value for point in points for value in point])


@cache
def _path_template(count: int) -> str:
    # Only the endpoints need a decimal, as they must meet a circle or an arrowhead exactly.
    return "M%.1f,%.1f " + ("C" + "%.0f,%.0f " * (count - 2) if count > 2 else "L") + "%.1f,%.1f"


@cache
def _stroke_attributes(width: float, opacity: float, cyclic: bool) -> str:
    return (
        ("" if width == DEFAULT_WIDTH else f' stroke-width="{number(width)}"')
        + ("" if opacity == DEFAULT_OPACITY else f' stroke-opacity="{number(opacity, 2)}"')
        + (' data-cyclic="true"' if cyclic else "")
    )
