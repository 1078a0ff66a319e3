"""The size of a class diagram's boxes and labels, and the place of the text in them."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from godeps.analysis.class_diagram import ClassBox, Compartment, Line
from godeps.layout.geometry import Box
from godeps.layout.labels import text_width
from godeps.layout.scene import NodeBox, PlacedNode, TextLine

MEMBER_SIZE = 12
NOTE_SIZE = 11
HEADING = 30
LABEL_LINE = 14
LABEL_MARGIN = 5
"""This much of the line shows above and below its label."""
_NAME_SIZE = 14
_PADDING = 10
_MARK_ROOM = 15
_LINE = 17
_INSET = 5
_NARROWEST = 96
_WIDEST_NAME_COLUMN = 26


class CompartmentRow(NamedTuple):
    """A line of a compartment, or the count that ends it. The text starts at its `x`."""

    text: TextLine
    line: Line | None
    column: float
    """Where a field's type starts."""


def box_size(content: ClassBox) -> tuple[int, int]:
    """Return the width and the height. The width is even, so the box lies on whole pixels."""
    heading = _MARK_ROOM + text_width(content.node.name, _NAME_SIZE)
    heading += text_width(content.type_parameters, MEMBER_SIZE)
    if caption := _caption(content):
        heading += _PADDING + text_width(caption, NOTE_SIZE)
    widths = [heading]
    for part in content.compartments:
        widths += (_width(row) for row in _rows(part, 0, 0))
    width = max(_NARROWEST, max(widths) + 2 * _PADDING)
    return 2 * ceil(width / 2), HEADING + sum(map(_height, content.compartments))


def place_of(content: ClassBox, box: Box, community: int, slot: int | None) -> PlacedNode:
    """Put the mark, the name and the caption in the heading. The lines hold the type parameters."""
    left, middle = box.left + _PADDING, box.top + HEADING / 2
    start, width = left + _MARK_ROOM, text_width(content.node.name, _NAME_SIZE)
    label = TextLine(content.node.name, round(start + width / 2, 1), middle + 5, _NAME_SIZE)
    parameters = TextLine(
        content.type_parameters, round(start + width + 2, 1), label.y, MEMBER_SIZE
    )
    caption = TextLine(_caption(content), box.right - _PADDING, label.y - 1, NOTE_SIZE)
    frame = NodeBox(
        box, caption=caption if caption.text else None, lines=(parameters,) * bool(parameters.text)
    )
    return PlacedNode(content.node, left + 4, middle, 4, label, community, slot, frame)


def compartment_rows(content: ClassBox, box: Box) -> Iterator[tuple[float, list[CompartmentRow]]]:
    """Yield the top of each compartment, with its rows."""
    top = box.top + HEADING
    for part in content.compartments:
        yield top, _rows(part, box.left + _PADDING, top)
        top += _height(part)


def label_size(lines: Sequence[str]) -> tuple[int, int]:
    """Return the room that an arrow's label needs."""
    width = max(text_width(line, NOTE_SIZE) for line in lines)
    return 2 * ceil(width / 2 + 3), LABEL_LINE * len(lines) + 2 * LABEL_MARGIN


def _caption(content: ClassBox) -> str:
    is_interface = content.node.kind == "interface"
    return " · ".join(filter(None, ["interface" * is_interface, content.package]))


def _rows(part: Compartment, left: float, top: float) -> list[CompartmentRow]:
    """Line up the types of the fields as gofmt does, but not behind a very long name."""
    names = [line.name for line in part.lines if line.is_field]
    widths = (_name_width(name) for name in names if len(name) <= _WIDEST_NAME_COLUMN)
    column, baseline = max(widths, default=0), top + _INSET + MEMBER_SIZE + 1
    rows = [
        CompartmentRow(
            TextLine(line.text, left, baseline + _LINE * number, MEMBER_SIZE),
            line,
            left + max(column, _name_width(line.name)),
        )
        for number, line in enumerate(part.lines)
    ]
    if part.rest:
        count = TextLine(f"… {part.rest}", left, baseline + _LINE * len(rows), NOTE_SIZE)
        rows.append(CompartmentRow(count, None, left))
    return rows


def _name_width(name: str) -> float:
    return text_width(f"{name} ", MEMBER_SIZE)


def _width(row: CompartmentRow) -> float:
    if row.line and row.line.is_field:
        return row.column + text_width(row.line.rest, MEMBER_SIZE)
    return text_width(row.text.text, row.text.size)


def _height(part: Compartment) -> int:
    return 2 * _INSET + _LINE * (len(part.lines) + bool(part.rest))
