"""A scene with regions, in the light or the dark theme."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import sqrt

from godeps.layout.glyphs import ink_box
from godeps.layout.scene import COLOUR_SLOTS, Place, Region, Scene, Text
from godeps.render import markup
from godeps.render.markup import MONOSPACE, escape, group, linked, number
from godeps.render.svg_edges import EDGE_STYLE, draw_edges
from godeps.render.svg_frame import draw_frame
from godeps.render.svg_marks import circle_paint, look_of
from godeps.render.themes import Shades, Theme

ShadesBySlot = Mapping[int | None, Shades]


def draw_board(
    scene: Scene,
    theme: Theme,
    *,
    level: str = "type",
    source_url: str | None = None,
    title: str | None = None,
) -> str:
    shades = {slot: theme.shades(slot) for slot in (None, *range(COLOUR_SLOTS))}
    classes = {place.node.id: markup.class_name(place.node.id) for place in scene.places}
    edges, arrows = draw_edges(scene, theme, classes)
    nodes, labels = [], []
    for place in scene.places:
        name = classes[place.node.id]
        nodes.append(linked(_circle(place, name, theme, shades), place.node, source_url))
        labels.append(linked(_label(place, name, theme), place.node, source_url))
    frame = draw_frame(scene, theme, level, title)
    font = f'font-family="{MONOSPACE}" text-anchor="middle"'
    regions = (_region(region, shades[region.slot], scene.pixel) for region in scene.regions)
    groups = [
        group("regions", f'stroke-width="{number(sqrt(scene.pixel))}"', regions),
        group("edges", EDGE_STYLE, edges),
        group("plates", 'fill-opacity="0.82" pointer-events="none"', _plates(scene, shades)),
        group("arrows", 'fill-opacity="0.8"', arrows),
        group("nodes", "", nodes),
        group("node-labels", f'{font} fill="{theme.ink}"', labels),
        group("region-titles", f'{font} fill="{theme.muted}"', _titles(scene, shades)),
        *frame.groups,
    ]
    return markup.document(frame.box, theme.background, frame.description, groups)


def _region(region: Region, shades: Shades, pixel: float) -> str:
    box = region.box
    corner = min(8 + 3 * pixel, min(box.width, box.height) / 8)
    community = "" if region.community is None else f' data-community="{region.community}"'
    return (
        f'<rect x="{number(box.left)}" y="{number(box.top)}" width="{number(box.width)}"'
        f' height="{number(box.height)}" rx="{number(corner)}" fill="{shades.tint}"'
        f' stroke="{shades.border}"{community}><title>{escape(region.name)}</title></rect>'
    )


def _plates(scene: Scene, shades: ShadesBySlot) -> Iterator[str]:
    """Patches of ground that fade the edges under each text.

    A halo by `paint-order` would do the same, but it blots out the text where it is not supported.
    """
    texts: dict[int | None, list[Text]] = defaultdict(list)
    slots = {region.community: region.slot for region in scene.regions}
    for region in scene.regions:
        texts[region.community] += filter(None, (region.title, region.caption))
    for place in scene.places:
        texts[place.community].append(place.label)
    for community, slot in slots.items():
        if community is not None:
            boxes = (ink_box(text) for text in texts[community])
            path = "".join(
                f"M{left - 1:.0f} {top:.0f}H{right + 1:.0f}V{bottom:.0f}H{left - 1:.0f}z"
                for left, top, right, bottom in boxes
            )
            yield f'<path d="{path}" fill="{shades[slot].tint}"/>'


def _circle(place: Place, name: str, theme: Theme, shades: ShadesBySlot) -> str:
    paint = circle_paint(look_of(place.node), place.radius, shades[place.slot].solid, theme)
    return (
        f'<circle class="{name}" cx="{number(place.x)}" cy="{number(place.y)}"'
        f' r="{number(place.radius)}" {paint} data-community="{place.community}">'
        f"{markup.tooltip(place.node)}</circle>"
    )


def _label(place: Place, name: str, theme: Theme) -> str:
    style = f' fill="{theme.muted}" font-style="italic"' if place.node.external else ""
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
