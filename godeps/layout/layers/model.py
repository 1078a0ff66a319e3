"""What a layered drawing is made from, and what comes of it. A box is known by its index."""

from itertools import pairwise
from math import fsum
from typing import NamedTuple

from godeps.layout.geometry import Box, Point

BOX_GAP = 18
"""The least room between two boxes of a row."""
LANE_GAP = 12
"""The least room beside an arrow that passes through a row."""
MARGIN_SNAP = 24


class Shape(NamedTuple):
    """The room that a box needs."""

    width: float
    height: float
    max_width: float = 0
    """The box grows up to this width where its row has room, and `MARGIN_SNAP` more to a margin."""
    layer: int = 0
    """All boxes of a layer lie above those of the next. One layer may take several rows."""
    previous: Point | None = None
    """The middle of its top side in an earlier drawing, to which it should stay close."""
    beside: float = 0
    """The room to keep free on its right, for a loop and its label."""


class BoxLink(NamedTuple):
    """An arrow between two boxes.

    With the upward ones reversed, links must form no cycle and agree with the boxes' layers;
    `analysis.layering` finds such a set. A link from a box to itself is allowed.
    """

    source: int
    target: int
    upward: bool = False
    routed: bool = True
    """A link that is not routed only keeps its one end above the other."""
    kind: str = ""
    """Links may share a line and an arrowhead only if they are of one kind."""
    label: tuple[float, float] | None = None
    """The width and height to keep free on the line, next to the source. A loop gets none."""
    label_at_target: bool = False
    """Whether the label lies next to the target instead, so that the line may fork before it."""

    @property
    def upper(self) -> int:
        return self.target if self.upward else self.source

    @property
    def lower(self) -> int:
        return self.source if self.upward else self.target


class Arrangement(NamedTuple):
    """Boxes and lines, in the order of the shapes and the links, between (0, 0) and the size."""

    width: float
    height: float
    boxes: tuple[Box, ...]
    lines: tuple[tuple[Point, ...], ...]
    """The corners of each link, from its source's border to its target's. Empty if not routed."""
    labels: tuple[Box | None, ...]

    @property
    def detours(self) -> float:
        """How far the lines run sideways, in all."""
        return fsum(abs(a[0] - b[0]) for line in self.lines for a, b in pairwise(line))

    def cropped(self) -> "Arrangement":
        """Return the drawing without the page's free room on both sides."""
        xs = [x for line in self.lines for x, _ in line]
        xs += (x for box in (*self.boxes, *self.labels) if box for x in (box.left, box.right))
        return self.padded(-min(xs), 0)._replace(width=max(xs) - min(xs))

    def padded(self, left: float, margin: float) -> "Arrangement":
        """Return the drawing with free room on its left, and a margin on the other sides."""

        def moved(box: Box) -> Box:
            return Box(box.left + left, box.top + margin, box.right + left, box.bottom + margin)

        return Arrangement(
            left + self.width + margin,
            self.height + 2 * margin,
            tuple(map(moved, self.boxes)),
            tuple(tuple((x + left, y + margin) for x, y in line) for line in self.lines),
            tuple(label and moved(label) for label in self.labels),
        )
