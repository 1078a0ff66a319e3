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
_SIDE_MARGIN = 5
_END_MARGIN = 2


class Spot(NamedTuple):
    """The centre of a glyph's box, and which way up the glyph is."""

    x: float
    y: float
    label_above: bool


@dataclass(frozen=True, slots=True)
class Glyph:
    """A circle with a label over or under it, in a box that no other glyph may enter.

    The label takes 1 em above its baseline and 0.5 em below, more than any font needs.
    """

    label: str
    radius: float
    font_size: int
    width: float
    height: float

    @classmethod
    def sized(cls, label: str, radius: float, font_size: int) -> "Glyph":
        width = max(text_width(label, font_size) * 1.01, 2 * radius) + 2 * _SIDE_MARGIN
        return cls(
            label, radius, font_size, width, 2 * radius + 1.5 * font_size + 2 * _END_MARGIN + 1
        )

    def circle_at(self, spot: Spot) -> Point:
        offset = self.height / 2 - _END_MARGIN - self.radius
        return spot.x, spot.y + offset if spot.label_above else spot.y - offset

    def label_at(self, spot: Spot) -> Text:
        reach = self.height / 2 - _END_MARGIN
        baseline = self.font_size - reach if spot.label_above else reach - self.font_size / 2
        return Text(self.label, spot.x, spot.y + baseline, self.font_size)


def ink_box(text: Text) -> Box:
    """What a line of monospace text visibly covers."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - 0.85 * text.size, text.x + reach, text.y + 0.25 * text.size)


def size_glyphs(nodes: Sequence[Node], in_degree: Sequence[int]) -> list[Glyph]:
    """Nodes grow with the number that name them, and faster in a picture seen from further off."""
    distance = max(1.0, sqrt(sqrt(len(nodes) / 200)))
    glyphs = []
    for label, degree in zip(short_labels(nodes), in_degree, strict=True):
        growth = min(distance * max(0.0, sqrt(degree) - 1), 7 * distance * distance)
        radius = round(_RADIUS + (0.8 if degree else 0) + 1.9 * growth, 1)
        glyphs.append(Glyph.sized(label, radius, round(FONT_SIZE + 1.5 * growth)))
    return glyphs
