"""A scene as Gephi's preview would draw it."""

from godeps.layout.geometry import Box
from godeps.layout.labels import text_width
from godeps.layout.scene import Scene
from godeps.render import markup
from godeps.render.markup import coordinates, escape, group, linked, number
from godeps.render.themes import GEPHI_NEUTRAL, GEPHI_PALETTE, blend

# Arrowheads are as short as 0.3, so their corners need this many decimals.
_DIGITS = 4


def draw_gephi(scene: Scene, *, source_url: str | None = None, title: str | None = None) -> str:
    classes, colours = {}, {}
    nodes, labels = [], []
    for place in scene.places:
        node, label = place.node, place.label
        name = classes[node.id] = markup.class_name(node.id)
        fill = colours[node.id] = GEPHI_NEUTRAL if place.slot is None else GEPHI_PALETTE[place.slot]
        circle = (
            f'<circle class="{name}" cx="{number(place.x)}" cy="{number(place.y)}"'
            f' r="{number(place.radius, 6)}" fill="{fill}" stroke="#000000" stroke-width="1">'
            f"{markup.tooltip(node)}</circle>"
        )
        text = (
            f'<text class="{name}" x="{number(label.x)}" y="{number(label.y)}"'
            f' font-size="{number(label.size)}" fill="{fill}">{escape(label.text)}</text>'
        )
        nodes.append(linked(circle, node, source_url))
        labels.append(linked(text, node, source_url))
    edges, arrows = [], []
    for route in scene.routes:
        name = f"{classes[route.source]} {classes[route.target]}"
        colour = blend(colours[route.source], colours[route.target], 0.5)
        start, end = (coordinates([point], _DIGITS) for point in route.points)
        edges.append(
            f'<path class="{name}" d="M {start} L {end}" stroke="{colour}"'
            f' stroke-width="{number(route.width, 6)}"/>'
        )
        points = coordinates(route.arrow, _DIGITS)
        arrows.append(f'<polyline class="{name}" points="{points}" fill="{colour}"/>')
    font = 'font-family="Dialog,serif"'
    centred = 'text-anchor="middle" dominant-baseline="central"'
    groups = [
        group("edges", 'fill="none"', edges),
        group("arrows", "", arrows),
        group("nodes", "", nodes),
        # A label lies over its circle, and would keep the pointer from the tooltip.
        group("node-labels", f'{font} {centred} pointer-events="none"', labels),
    ]
    size = max(8.0, scene.width / 100)
    frame = Box(0, 0, scene.width, scene.height)
    if title:
        heading = f'<text y="{number(-size)}" font-size="{number(size)}">{escape(title)}</text>'
        groups.append(group("heading", f'{font} fill="#4c463e"', [heading]))
        frame = Box(0, -2 * size, max(scene.width, text_width(title, size)), scene.height)
    return markup.document(frame.grown(2 * size), "#ffffff", title or "Graph", groups)
