"""How each kind of node and edge is told apart without colour, in the picture and its legend."""

from typing import Literal

from godeps.graph import Node
from godeps.render.markup import number
from godeps.render.themes import Theme, blend

Look = Literal["concrete", "interface", "outside"]

CYCLE_DASHES = "6 2.5"


def look_of(node: Node) -> Look:
    if node.external:
        return "outside"
    return "interface" if node.kind == "interface" else "concrete"


def circle_paint(look: Look, radius: float, colour: str, theme: Theme) -> str:
    """A disc for a concrete type, a ring for an interface, and a dotted outline for an outsider."""
    if look == "concrete":
        return f'fill="{colour}"'
    if look == "interface":
        fill = blend(theme.background, colour, 0.04)
        return f'fill="{fill}" stroke="{colour}" stroke-width="{number(min(1.2 + radius / 6, 9))}"'
    fill = blend(theme.background, colour, 0.3)
    return f'fill="{fill}" stroke="{theme.muted}" stroke-width="1.2" stroke-dasharray="2 1.7"'
