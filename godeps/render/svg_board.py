"""A scene with regions, in the light or the dark theme."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import sqrt

from godeps.layout.glyphs import ink_box
from godeps.layout.hints import LayoutHints
from godeps.layout.scene import COLOUR_SLOTS, Place, Region, Scene, Text
from godeps.render import markup
from godeps.render import svg_marks as marks
from godeps.render.markup import MONOSPACE, escape, group, linked, number
from godeps.render.svg_data import node_data
from godeps.render.svg_edges import EDGE_STYLE, draw_edges, path_data
from godeps.render.svg_frame import draw_frame
from godeps.render.svg_job import Job
from godeps.render.svg_memory import group_attributes
from godeps.render.themes import Shades, Theme

ShadesBySlot = Mapping[int | None, Shades]


def draw_board(job: Job, theme: Theme) -> str:
    scene, hints = job.scene, job.hints
    if hints.changes:
        # In a diff, only the changes have a colour.
        theme = replace(theme, palette=(theme.neutral,) * COLOUR_SLOTS, tint_strength=0.06)
    shades = {slot: theme.shades(slot) for slot in (None, *range(COLOUR_SLOTS))}
    classes = {place.node.id: markup.class_name(place.node.id) for place in scene.places}
    paths = {(route.source, route.target): path_data(route.points) for route in scene.routes}
    edges, arrows = draw_edges(scene, job.graph, hints, theme, classes, paths)
    ends = {end for key in hints.changes if not isinstance(key, str) for end in key}
    colours = {}
    nodes, labels, signs = [], [], []
    for place in scene.places:
        node, change = place.node, hints.changes.get(place.node.id)
        colour = colours[node.id] = theme.change(change) if change else shades[place.slot].solid
        name = classes[node.id]
        nodes.append(linked(_circle(place, name, colour, job, theme), node, job.source_url))
        label = _label(place, name, hints, theme, ends_change=node.id in ends)
        labels.append(linked(label, node, job.source_url))
        if change:
            ink = theme.background if marks.look_of(node) == "concrete" else colour
            signs.append(marks.sign(change, (place.x, place.y), place.radius, ink))
    frame = draw_frame(job, theme)
    font = f'font-family="{MONOSPACE}" text-anchor="middle"'
    regions = (_region(region, shades[region.slot], scene.pixel) for region in scene.regions)
    groups = [
        group("regions", f'stroke-width="{number(sqrt(scene.pixel))}"', regions),
        *marks.highlights(scene, hints, theme, colours, paths),
        group("edges", EDGE_STYLE, edges),
        group("plates", 'fill-opacity="0.82" pointer-events="none"', _plates(scene, theme)),
        group("arrows", 'fill-opacity="0.8"', arrows),
        group("nodes", "", nodes),
        *([group("signs", 'pointer-events="none"', signs)] if signs else []),
        group("node-labels", f'{font} fill="{theme.ink}"', labels),
        group("region-titles", f'{font} fill="{theme.muted}"', _titles(scene, shades)),
        *frame.groups,
    ]
    return markup.document(
        frame.box, theme.background, frame.description, groups, job.root_attributes
    )


def _region(region: Region, shades: Shades, pixel: float) -> str:
    box = region.box
    corner = min(8 + 3 * pixel, min(box.width, box.height) / 8)
    community = group_attributes(region.community, region.slot)
    return (
        f'<rect x="{number(box.left)}" y="{number(box.top)}" width="{number(box.width)}"'
        f' height="{number(box.height)}" rx="{number(corner)}" fill="{shades.tint}"'
        f' stroke="{shades.border}"{community}><title>{escape(region.name)}</title></rect>'
    )


def _plates(scene: Scene, theme: Theme) -> Iterator[str]:
    """Patches of ground that fade the edges under each text.

    A halo by `paint-order` would do the same, but it blots out the text where it is not supported.
    """
    grounds = {
        r.community: theme.shades(r.slot).tint for r in scene.regions if r.community is not None
    }
    texts: dict[tuple[int, str], list[Text]] = defaultdict(list)
    for region in scene.regions:
        if region.community is not None:
            texts[region.community, grounds[region.community]] += filter(
                None, (region.title, region.caption)
            )
    for place in scene.places:
        if place.community in grounds or not scene.regions:
            texts[place.community, grounds.get(place.community, theme.background)].append(
                place.label
            )
    for (_, fill), together in texts.items():
        path = "".join(
            f"M{left - 1:.0f} {top:.0f}H{right + 1:.0f}V{bottom:.0f}H{left - 1:.0f}z"
            for left, top, right, bottom in map(ink_box, together)
        )
        yield f'<path d="{path}" fill="{fill}"/>'


def _circle(place: Place, name: str, colour: str, job: Job, theme: Theme) -> str:
    node = place.node
    change = marks.change_attribute(job.hints.changes.get(node.id))
    paint = marks.circle_paint(marks.look_of(node), place.radius, colour, theme)
    return (
        f'<circle class="{name}" cx="{number(place.x)}" cy="{number(place.y)}"'
        f' r="{number(place.radius)}" {paint}'
        f"{group_attributes(place.community, None if job.scene.regions else place.slot)}"
        f"{node_data(node, job.graph.level)}{change}>"
        f"{markup.tooltip(node)}</circle>"
    )


def _label(place: Place, name: str, hints: LayoutHints, theme: Theme, *, ends_change: bool) -> str:
    node, style = place.node, marks.font(place.node, hints)
    if change := hints.changes.get(node.id):
        style += f' fill="{theme.change(change)}"'
    elif node.external or (hints.changes and not ends_change):
        style += f' fill="{theme.muted}"'
    if node.external:
        style += ' font-style="italic"'
    return _text(place.label, f' class="{name}"{style}')


def _titles(scene: Scene, shades: ShadesBySlot) -> Iterator[str]:
    for region in scene.regions:
        yield _text(region.title, f' font-weight="bold" fill="{shades[region.slot].title}"')
        if region.caption:
            yield _text(region.caption, "")


def _text(text: Text, attributes: str) -> str:
    return (
        f'<text{attributes} x="{number(text.x)}" y="{number(text.y)}"'
        f' font-size="{number(text.size)}">{escape(text.text)}</text>'
    )
