"""The scene of a flow, and the place of the text in its boxes."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from godeps.layout.geometry import Box, Point
from godeps.layout.labels import text_width
from godeps.layout.scene import NodeBox, PlacedNode, Route, Scene, TextLine

_PADDING = 7
_MARK_ROOM = 12
_BADGE_ROOM = 22


class Call(NamedTuple):
    """One box. A function that several cards list has one in each, and only one is its node."""

    place: PlacedNode
    is_head: bool
    is_node: bool
    number: TextLine | None
    """This is the number of the function's card."""


@dataclass(frozen=True, slots=True)
class FlowScene(Scene):
    cards: tuple[Box, ...] = ()
    """These lie behind the cards that have several boxes."""
    calls: tuple[Call, ...] = ()
    references: tuple[Route, ...] = ()
    """These lead to the steps that refer to another card, whose edges end at that card."""


class BoxText(NamedTuple):
    """What a box says. A head has the qualifier above the name, and a step has it in front."""

    qualifier: str
    name: str
    has_number: bool
    is_head: bool

    @property
    def height(self) -> int:
        return (40 if self.qualifier else 28) if self.is_head else 20

    @property
    def width(self) -> int:
        """It is even, so that a centred box lies on whole pixels."""
        widths = self._widths()
        text = max(widths) if self.is_head else sum(widths)
        return 2 * ceil(_PADDING + (_MARK_ROOM + text + _BADGE_ROOM * self.has_number) / 2)

    def placed(
        self, box: Box, number: int | None
    ) -> tuple[Point, TextLine, NodeBox, TextLine | None]:
        """Return the centre of the mark, the name, the box with its qualifier, and the number."""
        (small, large), (before, width) = self._sizes(), self._widths()
        left = box.left + _PADDING + _MARK_ROOM
        y = box.bottom - (9 if self.is_head else 6)
        if self.is_head:
            caption = TextLine(self.qualifier.removesuffix("."), left, y - 16, small)
        else:
            caption, left = TextLine(self.qualifier, left, y, small), left + before
        name = TextLine(self.name, round(left + width / 2, 1), y, large)
        frame = NodeBox(box, caption=caption if caption.text else None)
        badge = TextLine(str(number), box.right - 13, box.centre[1] + 3.5, 10)
        return (box.left + _PADDING + 3, y - 4), name, frame, badge if number else None

    def _sizes(self) -> tuple[float, float]:
        return (11, 13) if self.is_head else (10.5, 12)

    def _widths(self) -> tuple[float, float]:
        small, large = self._sizes()
        return text_width(self.qualifier, small), text_width(self.name, large)
