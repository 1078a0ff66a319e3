"""The list of isolated nodes, which shows the nodes that have no edge in columns."""

from collections.abc import Sequence
from math import ceil, fsum
from typing import NamedTuple

from godeps.layout.geometry import Box, Point, tenths
from godeps.layout.glyphs import CHANGE_RADIUS, FONT_SIZE, Glyph
from godeps.layout.labels import text_width
from godeps.layout.placement.cards import CardHeading
from godeps.layout.scene import TextLine
from godeps.wording import counted, isolated_title

ROW_HEIGHT = 1.5 * FONT_SIZE + 2
_BULLET = 4.0
_INDENT = 15.0
_COLUMN_GAP = 14.0


class IsolatedList(NamedTuple):
    """The list's heading and entries. It can take any width from `min_width` up."""

    heading: CardHeading
    glyphs: Sequence[Glyph]
    widths: Sequence[float]
    """The room that each entry needs."""

    @classmethod
    def of(cls, glyphs: Sequence[Glyph], level: str) -> "IsolatedList":
        widths = [_INDENT + text_width(g.label, g.font_size) + _COLUMN_GAP for g in glyphs]
        return cls(isolated_heading(len(glyphs), level), glyphs, widths)

    @property
    def area(self) -> float:
        return 1.4 * ROW_HEIGHT * fsum(self.widths)

    @property
    def min_width(self) -> float:
        return max(self.heading.min_width, max(self.widths) + 2 * self._margin)

    @property
    def _margin(self) -> float:
        return 14 * self.heading.pixel

    def height_at(self, width: float) -> float:
        rows, _ = self._columns(width)
        return self.heading.height(width, 0) + rows * ROW_HEIGHT + self._margin * 0.7

    def entries(self, box: Box) -> list[tuple[Point, TextLine]]:
        """Return the centre of each circle, and the label to its right."""
        top = box.top + self.heading.height(box.width, 0)
        # A box that is higher than it need be gets longer columns.
        rows_that_fit = int((box.bottom - top - self._margin / 2) / ROW_HEIGHT)
        rows, widths = self._columns(box.width, rows_that_fit)
        spare = min((box.width - 2 * self._margin - fsum(widths)) / len(widths), 220)
        left = box.left + self._margin
        entries = []
        for column, width in enumerate(widths):
            for row, glyph in enumerate(self.glyphs[column * rows : (column + 1) * rows]):
                entries.append(list_entry(glyph, left, top + (row + 0.5) * ROW_HEIGHT))
            left += width + spare
        return entries

    def _columns(self, width: float, least_rows: int = 1) -> tuple[int, list[float]]:
        """Return the fewest rows with which the columns fit, and the width of each column."""
        entries, room = self.widths, width - 2 * self._margin
        rows = max(least_rows, ceil(fsum(entries) / room))
        while True:
            widths = [max(entries[i : i + rows]) for i in range(0, len(entries), rows)]
            if len(widths) == 1 or fsum(widths) <= room:
                return min(rows, len(entries)), widths
            rows += 1 + rows // 50


def isolated_heading(count: int, level: str, *, linked: bool = False) -> CardHeading:
    """Return the list's heading. `linked` says that some of its nodes have since gained edges."""
    title = "Others" if linked else isolated_title(level)
    return CardHeading(title, (counted(count, level),), prominent=True)


def fits_list(glyph: Glyph) -> bool:
    """Tell whether a glyph is small enough for one row of the list."""
    return glyph.radius <= CHANGE_RADIUS and glyph.font_size <= FONT_SIZE


def list_entry(glyph: Glyph, left: float, y: float) -> tuple[Point, TextLine]:
    """Return the circle's centre and the label, in the column that starts at `left`."""
    x = left + _INDENT + text_width(glyph.label, glyph.font_size) / 2
    label = TextLine(glyph.label, tenths(x), tenths(y + 0.33 * glyph.font_size), glyph.font_size)
    return (tenths(left + _BULLET), tenths(y)), label


def column_of(x: float) -> float:
    """Return the left side of the column whose circles are at `x`."""
    return x - _BULLET
