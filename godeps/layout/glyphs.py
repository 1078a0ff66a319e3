"""How large each node and its label are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from godeps.graph import Node
from godeps.layout.geometry import Box, Point
from godeps.layout.labels import short_labels, text_width
from godeps.layout.scene import Text

FONT_SIZE = 12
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
    font_size: int
    label_width: float
    gap: float
    """Between the circle and the label's share of the box."""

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
        return Text(self.label, x, y, self.font_size)

    def hides(self, side: Side, heading: Point) -> bool:
        """Whether a line that leaves the circle along `heading` runs through the label."""
        dx, dy = heading
        clear = self.radius + self.gap + 3
        if side[1]:
            return abs(dx) * clear < dy * side[1] * (self.label_width / 2 + 2)
        return abs(dy) * clear < dx * side[0] * 0.7 * self.font_size


def ink_box(text: Text) -> Box:
    """What a line of monospace text visibly covers."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - 0.85 * text.size, text.x + reach, text.y + 0.25 * text.size)


def size_glyphs(nodes: Sequence[Node], in_degree: Sequence[int]) -> list[Glyph]:
    """Nodes grow with the number that name them, and faster in a picture seen from further off."""
    distance = max(1.0, sqrt(sqrt(len(nodes) / 200)))
    glyphs = []
    for label, degree in zip(short_labels(nodes), in_degree, strict=True):
        fame = max(0.0, sqrt(degree) - 1)
        growth = min(fame * (1 + (distance - 1) * min(fame / 3, 1.7)), 7 * distance * distance)
        radius = round(_RADIUS + (0.8 if degree else 0) + 1.7 * growth, 1)
        font_size = round(FONT_SIZE + 1.6 * growth)
        # A much used node is ringed with arrowheads, and its label stands back from them.
        gap = min(max(degree - 1, 1), 7)
        glyphs.append(Glyph(label, radius, font_size, text_width(label, 1.01 * font_size), gap))
    return glyphs
