"""The size of a map's boxes, and the place of the text in them."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from godeps.graph import Node
from godeps.layout.geometry import Box, Point
from godeps.layout.labels import printable, text_width
from godeps.layout.scene import NodeBox, Place, Text

NOTE_SIZE = 11.5
_PADDING = 10
_MARK_ROOM = 14
_LINE = 15
_NAME_LINE = 32
_MOST_SYNOPSIS_LINES = 2
_NARROWEST_FOR_SYNOPSIS = 150
_NARROWEST = 84
_NOTE_INDENT = 12
# Sans-serif text is at most this wide, as a share of the width of monospace.
_PROPORTIONAL = 0.9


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

    @property
    def _name_size(self) -> float:
        return 12 if self.node.external else 13 + round(3 * self.prominence)

    @property
    def _name_width(self) -> float:
        return _MARK_ROOM + text_width(self.name, self._name_size)

    @property
    def min_width(self) -> int:
        note = _NOTE_INDENT + _width(self._note(0)) if self.upward else 0
        inner = max(self._name_width, _width(self.caption), _width(self.breach), note)
        return _even(max(_NARROWEST, inner + 2 * _PADDING))

    @property
    def full_width(self) -> int:
        """The width at which the caption fits beside the name, and the rest fits below."""
        heading = self._name_width + _PADDING + _width(self.caption)
        lines = _width(self.synopsis) / 1.7, _NOTE_INDENT + _width(", ".join(self.upward))
        return _even(max(heading, *lines) + 2 * _PADDING)

    def height_at(self, width: float) -> float:
        room = width - 2 * _PADDING
        lines = len(self._synopsis_lines(room)) + bool(self.upward) + self._is_caption_below(room)
        lines += bool(self.breach)
        return _NAME_LINE + _LINE * lines - 6 * self.node.external

    def place(self, box: Box, community: int, slot: int | None) -> Place:
        left, room, size = box.left + _PADDING, box.width - 2 * _PADDING, self._name_size
        middle = box.top + (_NAME_LINE - 6 * self.node.external) / 2
        centre = round(left + _MARK_ROOM + text_width(self.name, size) / 2, 1)
        label = Text(self.name, centre, round(middle + 0.33 * size, 1), size)
        is_below = self._is_caption_below(room)
        lines = [*[self.caption] * is_below, *self._synopsis_lines(room)]
        texts = [
            Text(line, left, box.top + _NAME_LINE + 5 + _LINE * index, NOTE_SIZE)
            for index, line in enumerate(lines)
        ]
        caption = Text(self.caption, left + room, label.y, NOTE_SIZE)
        note = Text(
            self._note(room - _NOTE_INDENT), left + _NOTE_INDENT, box.bottom - 10, NOTE_SIZE
        )
        breach = Text(self.breach, left, note.y - _LINE * bool(self.upward), NOTE_SIZE)
        frame = NodeBox(
            box,
            caption if self.caption and not is_below else None,
            tuple(texts),
            tuple(text for text in (breach, note) if text.text),
            self.prominence,
            bool(self.breach),
        )
        return Place(self.node, left + 4, middle, 4, label, community, slot, frame)

    def _is_caption_below(self, room: float) -> bool:
        return bool(self.caption) and self._name_width + _PADDING + _width(self.caption) > room

    def _synopsis_lines(self, room: float) -> list[str]:
        if not self.synopsis or room < _NARROWEST_FOR_SYNOPSIS:
            return []
        text = printable(self.synopsis)
        columns = int(room * len(text) / _width(text))
        most = _MOST_SYNOPSIS_LINES
        lines = textwrap.wrap(
            text, columns, max_lines=most, placeholder="…", break_on_hyphens=False
        )
        return lines if all(_width(line) <= room + _PADDING / 2 for line in lines) else []

    def _note(self, room: float) -> str:
        """List as many of the upward edges as fit, and at least one."""
        note = ""
        for count in range(len(self.upward), 0, -1):
            rest = len(self.upward) - count
            note = ", ".join([*self.upward[:count], *[f"+{rest}"] * bool(rest)])
            if _width(note) <= room:
                break
        return note


def note_arrow(box: Box) -> tuple[Point, Point]:
    """Return the ends of the small arrow in front of a box's list of upward edges."""
    x = box.left + _PADDING + 4
    return (x, box.bottom - 9), (x, box.bottom - 20)


def _width(text: str) -> float:
    return text_width(text, _PROPORTIONAL * NOTE_SIZE)


def _even(length: float) -> int:
    """With even widths, both the middle and the sides of a box lie on whole pixels."""
    return 2 * ceil(length / 2)
