"""The symbols that tell nodes and edges apart without colour, in a picture and its legend."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from godeps.graph import Edge, Node
from godeps.layout.geometry import Curve, Point
from godeps.layout.glyphs import HALO
from godeps.layout.hints import LayoutHints, is_indirect
from godeps.layout.scene import MapEdge, PlacedNode
from godeps.render.picture import Picture
from godeps.render.saved_scene import group_attributes
from godeps.render.svg.elements import group, text_element, tooltip
from godeps.render.svg.graph_attributes import node_attributes
from godeps.render.themes import Theme, blend
from godeps.render.visual_traits import NodeCategory, node_category
from godeps.render.xml_escaping import class_name, number

INDIRECT_DASHES = ' stroke-dasharray="6 3.5"'
QUIET_PAINT = ' fill-opacity="0.5"'
CHANGE_DASHES = {
    "added": "",
    "removed": ' stroke-dasharray="0.1 4.5" stroke-linecap="round"',
    "renamed": ' stroke-dasharray="9 3 1.5 3"',
}
# These paths draw a plus, a minus and a tilde, sized for a circle of radius 7.
_SIGNS = {
    "added": "M-3.6 0H3.6M0-3.6V3.6",
    "removed": "M-3.6 0H3.6",
    "renamed": "M-3.8 1Q-1.9-3 0 0T3.8-1",
}


@lru_cache(maxsize=1024)
def circle_paint(category: NodeCategory, radius: float, colour: str, theme: Theme) -> str:
    """Paint a concrete type as a disc, an interface as a ring, and an outside node as dotted."""
    if category == "concrete":
        return f'fill="{colour}"'
    if category == "interface":
        fill = theme.interface_fill(colour)
        return f'fill="{fill}" stroke="{colour}" stroke-width="{number(min(1.2 + radius / 6, 9))}"'
    fill = theme.outside_fill(colour)
    return f'fill="{fill}" stroke="{theme.muted}" stroke-width="1.2" stroke-dasharray="2 1.7"'


def node_circle(place: PlacedNode, picture: Picture, paint: str) -> str:
    """Draw the circle that stands for a node in every picture, and from which it is read back."""
    node = place.node
    return (
        f'<circle class="{class_name(node.id)}" cx="{number(place.x)}" cy="{number(place.y)}"'
        f' r="{number(place.radius, 6)}" {paint}'
        f"{group_attributes(place.community, None if picture.scene.regions else place.slot)}"
        f"{node_attributes(node, picture.graph.level)}"
        f"{change_attribute(picture.hints.changes.get(node.id))}>{tooltip(node)}</circle>"
    )


def node_mark(place: PlacedNode, picture: Picture) -> str:
    """Draw the circle that stands beside a box's name."""
    category, theme = node_category(place.node), picture.theme
    paint = circle_paint(category, place.radius, theme.solid(place.slot), theme)
    return node_circle(place, picture, paint)


def box_name(place: PlacedNode, theme: Theme, *, italic: bool = False) -> str:
    style = f'fill="{theme.muted}"' if place.node.external else 'font-weight="bold"'
    style += ' font-style="italic"' * italic
    return text_element(place.label, f' class="{class_name(place.node.id)}" {style}')


def map_edge_colour(marks: MapEdge, theme: Theme) -> str:
    """Red is for debts alone. An implied edge, if it shows, is fainter than the others."""
    if marks.upward or marks.breach:
        return theme.cycle
    return blend(theme.background, theme.neutral, 0.45) if marks.implied else theme.neutral


def dash_attributes(edge: Edge, change: str | None) -> str:
    return (change and CHANGE_DASHES[change]) or (INDIRECT_DASHES if is_indirect(edge) else "")


def font_attributes(node: Node, hints: LayoutHints) -> str:
    change = hints.changes.get(node.id)
    bold = ' font-weight="bold"' if node.id in hints.focus or change in ("added", "renamed") else ""
    return bold + (' text-decoration="line-through"' if change == "removed" else "")


def change_attribute(change: str | None) -> str:
    return f' data-change="{change}"' if change else ""


def focus_ring(centre: Point, radius: float, colour: str) -> str:
    """Draw the ring around a node that `--focus` names."""
    return (
        f'<circle cx="{number(centre[0])}" cy="{number(centre[1])}" r="{number(radius + HALO)}"'
        f' fill="{colour}" fill-opacity="0.18" stroke="{colour}" stroke-width="1.2"/>'
    )


def edge_highlight(path: str, theme: Theme, *, cyclic: bool) -> str:
    """Draw a band under an added edge. It is wider, and red, if the edge lies on a cycle."""
    colour, width = (theme.cycle, 13) if cyclic else (theme.added, 7)
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        ' stroke-opacity="0.25"/>'
    )


def sign(change: str, centre: Point, radius: float, colour: str) -> str:
    """Draw the plus, minus or tilde that stands for a change."""
    place = f"translate({number(centre[0])} {number(centre[1])}) scale({number(radius / 7, 2)})"
    return (
        f'<path d="{_SIGNS[change]}" transform="{place}" fill="none" stroke="{colour}"'
        ' stroke-width="1.8" stroke-linecap="round"/>'
    )


def badge(change: str, centre: Point, radius: float, theme: Theme) -> str:
    """Draw the sign of a change on a disc of its own."""
    disc = f'cx="{number(centre[0])}" cy="{number(centre[1])}" r="{number(radius)}"'
    return f'<circle {disc} fill="{theme.change(change)}"/>' + sign(
        change, centre, radius, theme.background
    )


def highlights(picture: Picture, path_of: Callable[[Curve], str]) -> Iterator[str]:
    """Yield the layer of focus rings and edge highlights, unless it would be empty."""
    scene, hints, theme = picture.scene, picture.hints, picture.theme
    if not (hints.focus or hints.changes):
        return
    colours = picture.node_colours()
    shapes = [
        edge_highlight(path_of(route.points), theme, cyclic=route.cyclic)
        for route in scene.routes
        if hints.changes.get((route.source, route.target)) == "added"
    ]
    shapes += [
        focus_ring((place.x, place.y), place.radius, colours[place.node.id])
        for place in scene.places
        if place.node.id in hints.focus
    ]
    if shapes:
        yield group("highlights", "", shapes)
