"""The size of a map's boxes, and the place of the text in them."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, fsum

from godeps.graph import Node
from godeps.layout.geometry import Box, Point
from godeps.layout.labels import printable, text_width
from godeps.layout.scene import NodeBox, PlacedNode, TextLine

NOTE_SIZE = 11.5
_PADDING = 10
_MARK_ROOM = 14
_LINE = 15
_HEADING = 31
_OUTSIDE_HEADING = 24
_LONGEST_LINE = 700
_LONGEST_ENLARGED = 14
_NARROW = 220
_SUBJECT = re.compile(r"^Package \w+ ")
_NARROWEST_FOR_SYNOPSIS = 150
_NARROWEST = 84
_NOTE_INDENT = 12
# The widest sans-serif fonts are about this wide, as a share of the width of monospace.
_PROPORTIONAL = 0.92


@dataclass(frozen=True, slots=True)
class BoxContent:
    """What one box says. It shows more of that the wider it gets."""

    node: Node
    name: str
    caption: str = ""
    synopsis: str = ""
    upward: Sequence[str] = ()
    """The upward edges that have no arrow, each as its target's name and its count."""
    prominence: float = 0.0
    """From 0 to 1, how large a part of the project it is."""
    breach: str = ""
    """It says which rules the node breaks by an import that is not on the map."""
    keeps_synopsis: bool = False
    """Whether it must be wide enough to show its synopsis."""

    @property
    def _name_size(self) -> float:
        if self.node.external:
            return 12
        # Several long names must fit in one row, so only the foremost of them are enlarged.
        may_grow = len(self.name) <= _LONGEST_ENLARGED or self.prominence > 0.7
        return 13 + round(3 * self.prominence) * may_grow

    @property
    def _name_width(self) -> float:
        return _MARK_ROOM + text_width(self.name, self._name_size)

    @property
    def min_width(self) -> int:
        note = _NOTE_INDENT + _width(self._note(0)) if self.upward else 0
        inner = max(self._name_width, _width(self.caption), _width(self.breach), note)
        inner = max(inner, _NARROWEST_FOR_SYNOPSIS * self.keeps_synopsis)
        return _even(max(_NARROWEST, inner + 2 * _PADDING))

    @property
    def full_width(self) -> int:
        """The width at which all fits in two lines. A long synopsis still takes one more."""
        synopsis = _width(self.synopsis)
        synopsis = synopsis if synopsis < _LONGEST_LINE else min(_LONGEST_LINE, 0.6 * synopsis)
        return _even(max(self._heading_width(with_note=True), synopsis + 8) + 2 * _PADDING)

    def height_at(self, width: float) -> float:
        room = width - 2 * _PADDING
        lines = len(self._lines(room)) + bool(self.breach) + self._is_note_below(room)
        return self._heading_height + _LINE * lines

    def place(self, box: Box, community: int, slot: int | None) -> PlacedNode:
        left, room, size = box.left + _PADDING, box.width - 2 * _PADDING, self._name_size
        middle = box.top + self._heading_height / 2
        centre = round(left + _MARK_ROOM + text_width(self.name, size) / 2, 1)
        label = TextLine(self.name, centre, round(middle + 0.33 * size, 1), size)
        baselines = count(box.top + self._heading_height + 5, _LINE)
        lines = tuple(
            TextLine(line, left, next(baselines), NOTE_SIZE) for line in self._lines(room)
        )
        breach = TextLine(self.breach, left, next(baselines), NOTE_SIZE) if self.breach else None
        x, y = left + round(self._name_width) + _PADDING, round(label.y)
        if self._is_note_below(room):
            x, y = left, round(next(baselines))
        note = TextLine(self._note(room - _NOTE_INDENT), x + _NOTE_INDENT, y, NOTE_SIZE)
        caption = TextLine(self.caption, left + room, label.y, NOTE_SIZE)
        frame = NodeBox(
            box,
            self.prominence,
            caption if self.caption and not self._is_caption_below(room) else None,
            lines,
            breach,
            note if self.upward else None,
        )
        return PlacedNode(self.node, left + 4, middle, 4, label, community, slot, frame)

    @property
    def _heading_height(self) -> int:
        return _OUTSIDE_HEADING if self.node.external else _HEADING

    def _heading_width(self, *, with_note: bool) -> float:
        note = _NOTE_INDENT + _width(", ".join(self.upward)) if with_note and self.upward else 0
        beside = filter(None, (note, _width(self.caption)))
        return self._name_width + fsum(_PADDING + width for width in beside)

    def _is_caption_below(self, room: float) -> bool:
        return bool(self.caption) and self._heading_width(with_note=False) > room

    def _is_note_below(self, room: float) -> bool:
        return bool(self.upward) and self._heading_width(with_note=True) > room

    def _lines(self, room: float) -> list[str]:
        return [self.caption] * self._is_caption_below(room) + self._synopsis_lines(room)

    def _synopsis_lines(self, room: float) -> list[str]:
        if not self.synopsis or room < _NARROWEST_FOR_SYNOPSIS:
            return []
        text, most = printable(self.synopsis), 3 if room < _NARROW else 2
        columns = int(room * len(text) / _width(text))
        if len(textwrap.wrap(text, columns)) > most:
            text = _SUBJECT.sub("", text)
        lines = textwrap.wrap(text, columns, max_lines=most, placeholder="…")
        # The start of a long word must not fill up the last line.
        kept, _, last = lines[-1].rpartition(" ")
        if kept and last.endswith("…") and last[:-1] not in ("", *text.split()):
            lines[-1] = f"{kept}…"
        if lines[1:] and lines[-1] == "…":
            lines[-2:] = [f"{lines[-2].removesuffix(',')}…"]
        # Wide characters may gather in one line.
        return lines if all(_width(line) <= room + _PADDING / 2 for line in lines) else []

    def _note(self, room: float) -> str:
        """List as many of the upward edges as fit, and at least one."""
        note = ""
        for shown in range(len(self.upward), 0, -1):
            rest = len(self.upward) - shown
            note = ", ".join([*self.upward[:shown], *[f"+{rest}"] * bool(rest)])
            if _width(note) <= room:
                break
        return note


def note_arrow(note: TextLine) -> tuple[Point, Point]:
    """Return the ends of the small arrow in front of a box's list of upward edges."""
    x = note.x - _NOTE_INDENT + 4
    return (x, note.y + 1), (x, note.y - 10)


def _width(text: str) -> float:
    return text_width(text, _PROPORTIONAL * NOTE_SIZE)


def _even(length: float) -> int:
    """Round up to an even number, so that a box's middle and sides all lie on whole pixels."""
    return 2 * ceil(length / 2)
