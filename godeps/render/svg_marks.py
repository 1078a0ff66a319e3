"""How each kind of node and edge is told apart without colour, in the picture and its legend."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Edge, Node
from godeps.layout.geometry import Point
from godeps.layout.glyphs import HALO
from godeps.layout.hints import LayoutHints
from godeps.layout.scene import Scene
from godeps.render.diagram import is_indirect
from godeps.render.markup import group, number
from godeps.render.themes import Theme, blend

Look = Literal["concrete", "interface", "outside"]

INDIRECT_DASHES = ' stroke-dasharray="6 3.5"'
CHANGE_DASHES = {
    "added": "",
    "removed": ' stroke-dasharray="0.1 4.5" stroke-linecap="round"',
    "renamed": ' stroke-dasharray="9 3 1.5 3"',
}
# A plus, a minus and a tilde, in a circle of radius 7.
_SIGNS = {
    "added": "M-3.6 0H3.6M0-3.6V3.6",
    "removed": "M-3.6 0H3.6",
    "renamed": "M-3.8 1Q-1.9-3 0 0T3.8-1",
}


def look_of(node: Node) -> Look:
    if node.external:
        return "outside"
    return "interface" if node.kind == "interface" else "concrete"


@lru_cache(maxsize=1024)
def circle_paint(look: Look, radius: float, colour: str, theme: Theme) -> str:
    """A disc for a concrete type, a ring for an interface, and a dotted outline for an outsider."""
    if look == "concrete":
        return f'fill="{colour}"'
    if look == "interface":
        fill = blend(theme.background, colour, 0.04)
        return f'fill="{fill}" stroke="{colour}" stroke-width="{number(min(1.2 + radius / 6, 9))}"'
    fill = blend(theme.background, colour, 0.3)
    return f'fill="{fill}" stroke="{theme.muted}" stroke-width="1.2" stroke-dasharray="2 1.7"'


def dashes(edge: Edge, change: str | None) -> str:
    return (change and CHANGE_DASHES[change]) or (INDIRECT_DASHES if is_indirect(edge) else "")


def font(node: Node, hints: LayoutHints) -> str:
    change = hints.changes.get(node.id)
    bold = ' font-weight="bold"' if node.id in hints.focus or change in ("added", "renamed") else ""
    return bold + (' text-decoration="line-through"' if change == "removed" else "")


def change_attribute(change: str | None) -> str:
    return f' data-change="{change}"' if change else ""


def halo(centre: Point, radius: float, colour: str) -> str:
    """A ring around a node in focus."""
    return (
        f'<circle cx="{number(centre[0])}" cy="{number(centre[1])}" r="{number(radius + HALO)}"'
        f' fill="{colour}" fill-opacity="0.18" stroke="{colour}" stroke-width="1.2"/>'
    )


def band(path: str, theme: Theme, *, cyclic: bool) -> str:
    """A highlighter's stroke under an added edge: wider, and red, if the edge lies on a cycle."""
    colour, width = (theme.cycle, 13) if cyclic else (theme.added, 7)
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        ' stroke-opacity="0.25"/>'
    )


def sign(change: str, centre: Point, radius: float, colour: str) -> str:
    place = f"translate({number(centre[0])} {number(centre[1])}) scale({number(radius / 7, 2)})"
    return (
        f'<path d="{_SIGNS[change]}" transform="{place}" fill="none" stroke="{colour}"'
        ' stroke-width="1.8" stroke-linecap="round"/>'
    )


def badge(change: str, centre: Point, radius: float, theme: Theme) -> str:
    """A sign on a disc of its own."""
    disc = f'cx="{number(centre[0])}" cy="{number(centre[1])}" r="{number(radius)}"'
    return f'<circle {disc} fill="{theme.change(change)}"/>' + sign(
        change, centre, radius, theme.background
    )


def highlights(
    scene: Scene,
    hints: LayoutHints,
    theme: Theme,
    colours: Mapping[str, str],
    paths: Mapping[Pair, str],
) -> Iterator[str]:
    """The group that lies under the edges, if a focus or an added edge calls for it."""
    marks = [
        band(paths[route.source, route.target], theme, cyclic=route.cyclic)
        for route in scene.routes
        if hints.changes.get((route.source, route.target)) == "added"
    ]
    marks += [
        halo((place.x, place.y), place.radius, colours[place.node.id])
        for place in scene.places
        if place.node.id in hints.focus
    ]
    if marks:
        yield group("highlights", "", marks)
