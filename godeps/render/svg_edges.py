"""The lines and arrowheads of the light and dark themes, each as strong as it can afford to be."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt

from godeps.layout.geometry import Curve, distance
from godeps.layout.scene import Scene
from godeps.render.markup import coordinates, number
from godeps.render.svg_marks import CYCLE_DASHES
from godeps.render.themes import Theme

_WIDTH = 1.1
_FULL = 0.6
_FAINTEST = 0.2
EDGE_STYLE = f'fill="none" stroke-width="{_WIDTH}" stroke-opacity="{_FULL}"'

# Past these an edge fades, so that the close ties in a large or dense community still show.
_LONG_EDGE = 220
_MANY_EDGES_EACH = 1.8


def draw_edges(
    scene: Scene, theme: Theme, classes: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """The lines and the arrowheads: those between communities at the back, cycles in front."""
    community = {place.node.id: place.community for place in scene.places}
    colours = {place.node.id: theme.solid(place.slot) for place in scene.places}
    homes = [
        community[route.source] if community[route.source] == community[route.target] else None
        for route in scene.routes
    ]
    edge_counts = Counter(zip(homes, (route.cyclic for route in scene.routes), strict=True))
    node_counts = Counter(community.values())
    layered = sorted(
        zip(scene.routes, homes, strict=True), key=lambda e: (e[0].cyclic, e[1] is not None)
    )
    lines, arrows = [], []
    for route, home in layered:
        name = f"{classes[route.source]} {classes[route.target]}"
        colour = theme.cycle if route.cyclic else colours[route.source]
        length = distance(route.points[0], route.points[-1])
        style = "" if route.width == _WIDTH else f' stroke-width="{number(route.width)}"'
        if home is None:
            # The more of them there are, the fainter each; a bundle adds up to a clear line.
            clarity = min(0.85, 4.7 / sqrt(edge_counts[None, route.cyclic]))
        else:
            sparseness = sqrt(
                _MANY_EDGES_EACH * node_counts[home] / edge_counts[home, route.cyclic]
            )
            clarity = min(1, sparseness) * min(1, _LONG_EDGE / (length + 1))
        opacity = max(_FAINTEST, _FULL * clarity)
        if route.cyclic:
            opacity = max(1.5 * _FAINTEST, min(0.9, 1.3 * clarity))
            style += f' stroke-dasharray="{CYCLE_DASHES}" data-cyclic="true"'
        if opacity != _FULL:
            style += f' stroke-opacity="{number(opacity, 2)}"'
        lines.append(f'<path class="{name}" d="{_path(route.points)}" stroke="{colour}"{style}/>')
        points = coordinates(route.arrow)
        arrows.append(f'<polyline class="{name}" points="{points}" fill="{colour}"/>')
    return lines, arrows


def _path(points: Curve) -> str:
    start, end = coordinates(points[:1]), coordinates(points[-1:])
    # Only the ends must meet something exactly.
    middle = " ".join([f"{x:.0f},{y:.0f}" for x, y in points[1:-1]])
    return f"M{start} C{middle} {end}" if middle else f"M{start} L{end}"
