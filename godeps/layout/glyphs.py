"""How large each node and its label are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from godeps.graph import Graph, Node
from godeps.layout.geometry import Box, Point, box_around
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.labels import picture_labels, printable, text_width
from godeps.layout.scene import Place, Text

FONT_SIZE = 12
SIGNED_RADIUS = 7.0
"""Of a circle that has room for a plus or a minus."""
HALO = 4.5
"""How far the ring around a node in focus stands out from its circle."""
MOST_IN_VIEW = 48
"""Up to this many nodes around a focus or a change are one diagram."""
_RADIUS = 4.0
_END_MARGIN = 2

Side = tuple[int, int]
"""The way from a circle to its label."""
BELOW, ABOVE, RIGHT, LEFT = SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))


class Spot(NamedTuple):
    """The centre of a circle, and the side that its label is on."""

    x: float
    y: float
    side: Side


@dataclass(frozen=True, slots=True)
class Glyph:
    """A circle with a label, in a box that no other glyph may enter.

    The label takes 1 em above its baseline and 0.5 em below, more than any font needs.
    """

    label: str
    radius: float
    font_size: float
    label_width: float
    gap: float
    """Between the circle and the label's share of the box."""

    @classmethod
    def of(cls, label: str, radius: float, font_size: float, gap: float) -> "Glyph":
        return cls(label, radius, font_size, text_width(label, 1.01 * font_size), gap)

    @property
    def width(self) -> float:
        """With the label above or below."""
        return max(self.label_width, 2 * self.radius) + 2 * self._side_margin

    @property
    def height(self) -> float:
        """With the label above or below."""
        return 2 * self.radius + self.gap + 1.5 * self.font_size + 2 * _END_MARGIN

    @property
    def _side_margin(self) -> float:
        return 0.42 * self.font_size

    def extent(self, side: Side) -> tuple[float, float, float, float]:
        """The box's centre as seen from the circle's, then half its width and half its height."""
        if side[1]:
            reach = self.height / 2
            return 0, side[1] * (reach - _END_MARGIN - self.radius), self.width / 2, reach
        shift = (self.gap + 4 + self.label_width) / 2
        reach = max(self.radius, 0.85 * self.font_size) + _END_MARGIN
        return side[0] * shift, 0, shift + self.radius + self._side_margin + 2, reach

    def box_at(self, spot: Spot) -> Box:
        dx, dy, half_width, half_height = self.extent(spot.side)
        return box_around((spot.x + dx, spot.y + dy), 2 * half_width, 2 * half_height)

    def place(self, node: Node, spot: Spot, community: int, slot: int | None) -> Place:
        x, y = round(spot.x, 1), round(spot.y, 1)
        return Place(node, x, y, self.radius, self.label_at(spot), community, slot)

    def label_at(self, spot: Spot) -> Text:
        x, y, side = spot
        clear = self.radius + self.gap
        if side == BELOW:
            y += clear + self.font_size
        elif side == ABOVE:
            y -= clear + self.font_size / 2
        else:
            x += side[0] * (clear + 4 + self.label_width / 2)
            y += 0.33 * self.font_size
        return Text(self.label, round(x, 1), round(y, 1), self.font_size)

    def shadow(self, side: Side) -> float:
        """Half the label's breadth over its distance, as seen from the circle's centre."""
        breadth = self.label_width / 2 + 2 if side[1] else 0.7 * self.font_size
        return breadth / (self.radius + self.gap + 3)

    def hides(self, side: Side, heading: Point) -> bool:
        """Whether a line that leaves the circle along `heading` runs through the label."""
        dx, dy = heading
        return abs(dx * side[1] - dy * side[0]) < self.shadow(side) * (dx * side[0] + dy * side[1])


def ink_box(text: Text) -> Box:
    """What a line of monospace text visibly covers."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - 0.85 * text.size, text.x + reach, text.y + 0.25 * text.size)


def label_box(text: Text) -> Box:
    """What a label covers in the tallest of fonts."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - text.size, text.x + reach, text.y + text.size / 2)


def circle_box(place: Place) -> Box:
    return box_around((place.x, place.y), 2 * place.radius, 2 * place.radius)


def glyph_at(place: Place) -> tuple[Glyph, Spot]:
    """The glyph and the spot that a place was made from."""
    label, circle = label_box(place.label), circle_box(place)
    if abs(place.label.x - place.x) > 1:
        side = RIGHT if place.label.x > place.x else LEFT
        gap = max(label.left - circle.right, circle.left - label.right) - 4
    else:
        side = BELOW if place.label.y > place.y else ABOVE
        gap = max(label.top - circle.bottom, circle.top - label.bottom)
    glyph = Glyph.of(place.label.text, place.radius, place.label.size, max(1.0, round(gap, 1)))
    return glyph, Spot(place.x, place.y, side)


def size_glyphs(graph: Graph, in_degree: Sequence[int], hints: LayoutHints) -> list[Glyph]:
    """Nodes grow with the number that name them, and faster in a picture seen from further off.

    In an overview they grow with the number that they stand for.
    """
    nodes = graph.nodes
    distance = max(1.0, sqrt(sqrt(len(nodes) / 200)))
    largest = max(20, *(node.size for node in nodes)) if nodes and is_overview(graph) else 0
    glyphs = []
    for node, label, degree in zip(nodes, picture_labels(graph), in_degree, strict=True):
        if largest:
            share = sqrt(node.size / largest) if node.size > 1 else 0
            radius, font_size = max(_RADIUS, 32 * share), FONT_SIZE + 6 * share
        else:
            fame = max(0.0, sqrt(degree) - 1)
            growth = min(fame * (1 + (distance - 1) * min(fame / 3, 1.7)), 7 * distance * distance)
            radius = _RADIUS + (0.8 if degree else 0) + 1.7 * growth
            font_size = FONT_SIZE + 1.6 * growth
            if (hints.focus or hints.changes) and len(nodes) <= MOST_IN_VIEW:
                # A view is read beside a page's text, and only its focus should stand out.
                radius, font_size = min(radius + 1.5, 8), FONT_SIZE + 1
        # A much used node is ringed with arrowheads, and its label stands back from them.
        gap = min(max(degree - 1, 1), 7)
        if node.id in hints.focus:
            radius, font_size, gap = max(radius, 10 * distance), max(font_size, 17 * distance), 8
        elif node.id in hints.changes:
            radius, gap = max(radius, SIGNED_RADIUS), max(gap, 3)
        glyphs.append(Glyph.of(printable(label), round(radius, 1), round(font_size), gap))
    return glyphs
