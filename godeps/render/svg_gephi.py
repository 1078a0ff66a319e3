"""A scene as Gephi's preview would draw it."""

from godeps.layout.geometry import Box, Curve
from godeps.layout.labels import text_width
from godeps.render import markup
from godeps.render import svg_marks as marks
from godeps.render.markup import coordinates, escape, group, linked, number
from godeps.render.svg_data import edge_data, node_data
from godeps.render.svg_job import Job
from godeps.render.svg_legend import LEGEND_SIZE, set_legend, special_keys
from godeps.render.svg_memory import group_attributes
from godeps.render.themes import GEPHI_NEUTRAL, GEPHI_PALETTE, LIGHT, blend

# Arrowheads are as short as 0.3, so their corners need this many decimals.
_DIGITS = 4
_FONT = 'font-family="Dialog,serif"'
_INK = "#4c463e"


def draw_gephi(job: Job) -> str:
    scene, hints = job.scene, job.hints
    classes = {node.id: markup.class_name(node.id) for node in job.graph.nodes}
    colours = {}
    nodes, labels, signs = [], [], []
    for place in scene.places:
        node, label, change = place.node, place.label, hints.changes.get(place.node.id)
        # In a diff, only the changes have a colour.
        fill = GEPHI_NEUTRAL if place.slot is None or hints.changes else GEPHI_PALETTE[place.slot]
        fill = colours[node.id] = LIGHT.change(change) if change else fill
        circle = (
            f'<circle class="{classes[node.id]}" cx="{number(place.x)}" cy="{number(place.y)}"'
            f' r="{number(place.radius, 6)}" fill="{fill}" stroke="#000000" stroke-width="1"'
            f"{group_attributes(place.community, place.slot)}{node_data(node, job.graph.level)}"
            f"{marks.change_attribute(change)}>{markup.tooltip(node)}</circle>"
        )
        text = (
            f'<text class="{classes[node.id]}" x="{number(label.x)}" y="{number(label.y)}"'
            f' font-size="{number(label.size)}" fill="{fill}"{marks.font(node, hints)}>'
            f"{escape(label.text)}</text>"
        )
        nodes.append(linked(circle, node, job.source_url))
        labels.append(linked(text, node, job.source_url))
        if change:
            # The dot is too small for a sign, and lies under the label.
            signs.append(marks.badge(change, (place.x, place.y - label.size - 1), 4, LIGHT))
    paths = {(route.source, route.target): _path_data(route.points) for route in scene.routes}
    edges, arrows = [], []
    for route, edge in zip(scene.routes, job.graph.edges, strict=True):
        name, change = f"{classes[edge.source]} {classes[edge.target]}", hints.change_of(edge)
        colour = blend(colours[edge.source], colours[edge.target], 0.5)
        colour = LIGHT.change(change) if change else colour
        edges.append(
            f'<path class="{name}" d="{paths[edge.source, edge.target]}" stroke="{colour}"'
            f' stroke-width="{number(max(route.width, 1.2) if change else route.width, 6)}"'
            f"{marks.dashes(edge, change)}{edge_data(edge)}{marks.change_attribute(change)}/>"
        )
        points = coordinates(route.arrow, _DIGITS)
        arrows.append(f'<polyline class="{name}" points="{points}" fill="{colour}"/>')
    centred = 'text-anchor="middle" dominant-baseline="central"'
    frame, surroundings = _surroundings(job)
    groups = [
        *marks.highlights(scene, hints, LIGHT, colours, paths),
        group("edges", 'fill="none"', edges),
        group("arrows", "", arrows),
        group("nodes", "", nodes),
        # A label lies over its circle, and would keep the pointer from the tooltip.
        group("node-labels", f'{_FONT} {centred} pointer-events="none"', labels),
        *([group("signs", 'pointer-events="none"', signs)] if signs else []),
        *surroundings,
    ]
    return markup.document(frame, "#ffffff", job.title or "Graph", groups, job.root_attributes)


def _path_data(points: Curve) -> str:
    start, rest = coordinates(points[:1], _DIGITS), coordinates(points[1:], _DIGITS)
    return f"M {start} {'L' if len(points) == 2 else 'C'} {rest}"


def _surroundings(job: Job) -> tuple[Box, list[str]]:
    """The whole picture's box, a heading, and a legend for any marks that Gephi does not have."""
    scene, groups = job.scene, []
    size = max(8.0, scene.width / 100)
    frame = Box(0, 0, scene.width, scene.height)
    if title := ": ".join(filter(None, (job.title, job.subtitle))):
        heading = f'<text y="{number(-size)}" font-size="{number(size)}">{escape(title)}</text>'
        groups.append(group("heading", f'{_FONT} fill="{_INK}"', [heading]))
        frame = Box(0, -2 * size, max(scene.width, text_width(title, size)), scene.height)
    scale = size / LEGEND_SIZE
    legend, depth = set_legend(special_keys(job, LIGHT), frame.width / scale)
    if legend:
        place = f'transform="translate(0 {number(scene.height)}) scale({number(scale, 3)})"'
        ink = f'font-size="{LEGEND_SIZE}" fill="{_INK}"'
        groups.append(group("legend", f"{_FONT} {ink} {place}", legend))
        frame = frame._replace(bottom=scene.height + depth * scale)
    return frame.grown(2 * size), groups
