"""The lines and arrowheads of the light and dark themes."""

from collections.abc import Mapping
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.geometry import Curve
from godeps.layout.hints import LayoutHints
from godeps.layout.routing.strokes import DEFAULT_OPACITY, DEFAULT_WIDTH
from godeps.layout.scene import Scene
from godeps.render.markup import coordinates, number
from godeps.render.svg_data import edge_data
from godeps.render.svg_marks import change_attribute, dashes
from godeps.render.themes import Theme

EDGE_STYLE = f'fill="none" stroke-width="{DEFAULT_WIDTH}" stroke-opacity="{DEFAULT_OPACITY}"'


def draw_edges(
    scene: Scene,
    graph: Graph,
    hints: LayoutHints,
    theme: Theme,
    classes: Mapping[str, str],
    paths: Mapping[Pair, str],
) -> tuple[list[str], list[str]]:
    """The lines and the arrowheads. Those between communities are at the back, changes in front."""
    community = {place.node.id: place.community for place in scene.places}
    colours = {place.node.id: theme.solid(place.slot) for place in scene.places}
    drawn = []
    for route, edge in zip(scene.routes, graph.edges, strict=True):
        name = f"{classes[edge.source]} {classes[edge.target]}"
        change = hints.change_of(edge)
        colour = theme.cycle if route.cyclic and not hints.changes else colours[edge.source]
        colour = theme.change(change) if change else colour
        style = _pen(route.width, route.opacity, route.cyclic) + dashes(edge, change)
        line = (
            f'<path class="{name}" d="{paths[edge.source, edge.target]}" stroke="{colour}"'
            f"{style}{edge_data(edge)}{change_attribute(change)}/>"
        )
        arrow = f'<polyline class="{name}" points="{coordinates(route.arrow)}" fill="{colour}"/>'
        layer = (bool(change), route.cyclic, community[edge.source] == community[edge.target])
        drawn.append((layer, line, arrow))
    drawn.sort(key=lambda entry: entry[0])
    return [line for _, line, _ in drawn], [arrow for _, _, arrow in drawn]


def path_data(points: Curve) -> str:
    return _path_template(len(points)) % tuple([value for point in points for value in point])


@cache
def _path_template(count: int) -> str:
    # Only the ends must meet something exactly.
    return "M%.1f,%.1f " + ("C" + "%.0f,%.0f " * (count - 2) if count > 2 else "L") + "%.1f,%.1f"


@cache
def _pen(width: float, opacity: float, cyclic: bool) -> str:
    return (
        ("" if width == DEFAULT_WIDTH else f' stroke-width="{number(width)}"')
        + ("" if opacity == DEFAULT_OPACITY else f' stroke-opacity="{number(opacity, 2)}"')
        + (' data-cyclic="true"' if cyclic else "")
    )
