"""Draw a scene in the light or the dark theme."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import sqrt

from godeps.layout.glyphs import ink_box, quiet_nodes
from godeps.layout.scene import PlacedNode, Region, Scene, TextLine
from godeps.render.picture import Picture
from godeps.render.saved_scene import group_attributes
from godeps.render.svg import symbols
from godeps.render.svg.edges import draw_edges
from godeps.render.svg.elements import MONOSPACE, group, path_data, rectangle, text_element
from godeps.render.svg.source_links import linked
from godeps.render.themes import Theme
from godeps.render.visual_traits import node_category
from godeps.render.xml_escaping import class_name, escape, number
from godeps.sources.workers import meanwhile

_PATCH = "M%.0f %.0fH%.0fV%.0fH%.0fz"
_FONT = f'font-family="{MONOSPACE}" text-anchor="middle"'
_NODES_WORTH_A_WORKER = 2500


def draw_light_or_dark(picture: Picture) -> list[str]:
    """Return the layers of the picture, from back to front."""
    scene, hints, theme = picture.scene, picture.hints, picture.theme
    is_large = len(scene.places) >= _NODES_WORTH_A_WORKER
    with meanwhile(partial(_node_layers, picture), hints.jobs > 1 and is_large) as node_layers:
        edges, arrows = draw_edges(picture)
        plates, *nodes = node_layers()
    regions = (_region(region, theme, scene.pixel) for region in scene.regions)
    return [
        group("regions", f'stroke-width="{number(sqrt(scene.pixel))}"', regions),
        *symbols.highlights(picture, path_data),
        edges,
        plates,
        arrows,
        *nodes,
        group("region-titles", f'{_FONT} fill="{theme.muted}"', _titles(scene, theme)),
    ]


def _node_layers(picture: Picture) -> list[str]:
    scene, hints, theme = picture.scene, picture.hints, picture.theme
    endpoints = {end for key in hints.changes if not isinstance(key, str) for end in key}
    colours, quiet = picture.node_colours(), quiet_nodes(picture.graph, hints)
    nodes, labels, signs = [], [], []
    for place in scene.places:
        node, change = place.node, hints.changes.get(place.node.id)
        colour = colours[node.id]
        paint = symbols.circle_paint(node_category(node), place.radius, colour, theme)
        circle = symbols.node_circle(
            place, picture, paint + symbols.QUIET_PAINT * (node.id in quiet)
        )
        nodes.append(linked(circle, node, picture))
        muted = node.id not in endpoints if hints.changes else node.id in quiet
        labels.append(linked(_label(place, picture, muted=muted), node, picture))
        if change:
            paint = theme.background if node_category(node) == "concrete" else colour
            signs.append(symbols.sign(change, (place.x, place.y), place.radius, paint))
    return [
        group("plates", 'fill-opacity="0.82" pointer-events="none"', _text_patches(scene, theme)),
        group("nodes", "", nodes),
        *([group("signs", 'pointer-events="none"', signs)] if signs else []),
        group("node-labels", f'{_FONT} fill="{theme.foreground}"', labels),
    ]


def _region(region: Region, theme: Theme, pixel: float) -> str:
    box, shades = region.box, theme.shades(region.slot)
    corner = min(8 + 3 * pixel, min(box.width, box.height) / 8)
    community = group_attributes(region.community, region.slot)
    paint = f'fill="{shades.tint}" stroke="{shades.border}"{community}'
    return rectangle(box, corner, paint, f"<title>{escape(region.name)}</title>")


def _text_patches(scene: Scene, theme: Theme) -> Iterator[str]:
    """Yield patches in the background colour, which fade the edges that pass under text.

    An outline by `paint-order` would do the same, but it blots out the text in viewers that do not
    support it.
    """
    regions = [region for region in scene.regions if region.community is not None]
    fills = {region.community: theme.shades(region.slot).tint for region in regions}
    texts: dict[int | None, list[TextLine]] = defaultdict(list)
    for region in regions:
        texts[region.community] += filter(None, (region.title, region.caption))
    for place in scene.places:
        if place.community in fills or not scene.regions:
            texts[place.community].append(place.label)
    for community, group_texts in texts.items():
        path = "".join(
            _PATCH % (left - 1, top, right + 1, bottom, left - 1)
            for left, top, right, bottom in map(ink_box, group_texts)
        )
        yield f'<path d="{path}" fill="{fills.get(community, theme.background)}"/>'


def _label(place: PlacedNode, picture: Picture, *, muted: bool) -> str:
    node, hints, theme = place.node, picture.hints, picture.theme
    style = symbols.font_attributes(node, hints)
    if change := hints.changes.get(node.id):
        style += f' fill="{theme.change(change)}"'
    elif node.external or muted:
        style += f' fill="{theme.muted}"'
    if node.external:
        style += ' font-style="italic"'
    return text_element(place.label, f' class="{class_name(node.id)}"{style}')


def _titles(scene: Scene, theme: Theme) -> Iterator[str]:
    for region in scene.regions:
        yield text_element(
            region.title, f' font-weight="bold" fill="{theme.shades(region.slot).title}"'
        )
        if region.caption:
            yield text_element(region.caption, "")
