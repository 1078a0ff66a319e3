"""Glyphs and their sizes. A glyph is what is drawn for a node: a circle with a label."""

from functools import cache
from math import sqrt
from typing import NamedTuple

from godeps.analysis.communities.generated import find_generated
from godeps.graph import Graph, Node
from godeps.layout.geometry import Box, Point, box_around, tenths
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.labels import picture_labels, printable, text_width
from godeps.layout.scene import PlacedNode, TextLine

FONT_SIZE = 12
CHANGE_RADIUS = 7.0
"""The least radius of a changed node in a diff, whose circle holds a plus or a minus."""
HALO = 4.5
"""How far the ring around a node in focus stands out from its circle."""
MAX_IN_VIEW = 48
"""A focus or a diff with up to this many nodes is drawn as one diagram, without cards."""
_RADIUS = 4.0
_QUIET_RADIUS = 3.0
_QUIET_FONT_SIZE = 9
_END_MARGIN = 2
_SIDE_MARGIN_EMS = 0.42

Side = tuple[int, int]
"""The direction from a circle to its label."""
BELOW, ABOVE, RIGHT, LEFT = SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))


class Position(NamedTuple):
    """Where a glyph is: the centre of its circle, and the side that its label is on."""

    x: float
    y: float
    side: Side


class Glyph(NamedTuple):
    """A circle with a label, in a box that no other glyph may enter.

    The label takes 1 em above its baseline and 0.5 em below, more than any font needs.
    """

    label: str
    radius: float
    font_size: float
    label_width: float
    gap: float
    """The distance between the circle and the space that is reserved for the label."""
    width: float
    height: float
    """The size of the box when the label is above or below the circle."""
    footprint: float
    """Its area, including a margin in which its edges can be seen."""

    @classmethod
    def of(cls, label: str, radius: float, font_size: float, gap: float) -> "Glyph":
        label_width = text_width(label, 1.01 * font_size)
        width = max(label_width, 2 * radius) + 2 * _SIDE_MARGIN_EMS * font_size
        height = 2 * radius + gap + 1.5 * font_size + 2 * _END_MARGIN
        footprint = (width + 16) * (height + 4)
        return cls(label, radius, font_size, label_width, gap, width, height, footprint)

    def extent(self, side: Side) -> tuple[float, float, float, float]:
        """Return the box's offset in x and y from the circle, its half width and half height."""
        if side[1]:
            reach = self.height / 2
            return 0, side[1] * (reach - _END_MARGIN - self.radius), self.width / 2, reach
        shift = (self.gap + 4 + self.label_width) / 2
        reach = max(self.radius, 0.85 * self.font_size) + _END_MARGIN
        margin = _SIDE_MARGIN_EMS * self.font_size
        return side[0] * shift, 0, shift + self.radius + margin + 2, reach

    def box_at(self, position: Position) -> Box:
        dx, dy, half_width, half_height = self.extent(position.side)
        return box_around((position.x + dx, position.y + dy), 2 * half_width, 2 * half_height)

    def place(self, node: Node, position: Position, community: int, slot: int | None) -> PlacedNode:
        """Return the scene's record of this glyph at a position."""
        x, y = tenths(position.x), tenths(position.y)
        return PlacedNode(node, x, y, self.radius, self.label_at(position), community, slot)

    def label_at(self, position: Position) -> TextLine:
        x, y, side = position
        clear = self.radius + self.gap
        if side == BELOW:
            y += clear + self.font_size
        elif side == ABOVE:
            y -= clear + self.font_size / 2
        else:
            x += side[0] * (clear + 4 + self.label_width / 2)
            y += 0.33 * self.font_size
        return TextLine(self.label, tenths(x), tenths(y), self.font_size)

    def label_cone(self, side: Side) -> float:
        """Return the tangent of half the angle that the label fills, seen from the circle."""
        breadth = self.label_width / 2 + 2 if side[1] else 0.7 * self.font_size
        return breadth / (self.radius + self.gap + 3)

    def label_blocks(self, side: Side, vector: Point) -> bool:
        """Tell whether a line that leaves the circle along `vector` runs through the label."""
        (dx, dy), (side_x, side_y) = vector, side
        return abs(dx * side_y - dy * side_x) < self.label_cone(side) * (dx * side_x + dy * side_y)


def ink_box(text: TextLine) -> Box:
    """Return the box that a line of monospace text visibly covers."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - 0.85 * text.size, text.x + reach, text.y + 0.25 * text.size)


def label_box(text: TextLine) -> Box:
    """Return the box that a label covers in the tallest of fonts."""
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - text.size, text.x + reach, text.y + text.size / 2)


def circle_box(place: PlacedNode) -> Box:
    """Return the bounding box of a node's circle."""
    return box_around((place.x, place.y), 2 * place.radius, 2 * place.radius)


def glyph_of(place: PlacedNode) -> tuple[Glyph, Position]:
    """Recover the glyph and the position that `Glyph.place` made a place from."""
    label, circle = label_box(place.label), circle_box(place)
    if abs(place.label.x - place.x) > 1:
        side = RIGHT if place.label.x > place.x else LEFT
        gap = max(label.left - circle.right, circle.left - label.right) - 4
    else:
        side = BELOW if place.label.y > place.y else ABOVE
        gap = max(label.top - circle.bottom, circle.top - label.bottom)
    glyph = Glyph.of(place.label.text, place.radius, place.label.size, max(1.0, round(gap, 1)))
    return glyph, Position(place.x, place.y, side)


def quiet_nodes(graph: Graph, hints: LayoutHints) -> set[str]:
    """Return the ids of the generated nodes, which are small and grey unless emphasised."""
    if hints.gephi:
        return set()
    ids = (graph.nodes[i].id for i in find_generated(graph.nodes))
    return {node for node in ids if node not in hints.focus and node not in hints.changes}


def size_glyphs(indexed: IndexedGraph, hints: LayoutHints) -> list[Glyph]:
    """Return a glyph for each node, which is larger the more edges point to the node.

    Sizes grow faster in a large picture, since it is seen zoomed out. In an overview, a glyph grows
    instead with the number of nodes that it stands for.
    """
    graph, nodes = indexed.graph, indexed.graph.nodes
    zoom = max(1.0, sqrt(sqrt(len(nodes) / 200)))
    largest = max(20, *(node.size for node in nodes)) if nodes and is_overview(graph) else 0
    # A view is read beside a page's text, and only its focus should stand out.
    is_view = bool(hints.focus or hints.changes) and len(nodes) <= MAX_IN_VIEW

    @cache
    def by_degree(degree: int) -> tuple[float, float]:
        degree_scale = max(0.0, sqrt(degree) - 1)
        boost = 1 + (zoom - 1) * min(degree_scale / 3, 1.7)
        growth = min(degree_scale * boost, 7 * zoom * zoom)
        radius = _RADIUS + (0.8 if degree else 0) + 1.7 * growth
        if is_view:
            return min(radius + 1.5, 8), FONT_SIZE + 1
        return radius, FONT_SIZE + 1.6 * growth

    glyphs, quiet = [], quiet_nodes(graph, hints)
    for node, label, degree in zip(nodes, picture_labels(graph), indexed.in_degree, strict=True):
        if largest:
            share = sqrt(node.size / largest) if node.size > 1 else 0
            radius, font_size = max(_RADIUS, 32 * share), FONT_SIZE + 6 * share
        else:
            radius, font_size = by_degree(degree)
        # A node of high in-degree is ringed with arrowheads, which its label must clear.
        gap = min(degree - 1, 7) if degree > 1 else 1
        if node.id in hints.focus:
            radius, font_size, gap = max(radius, 10 * zoom), max(font_size, 17 * zoom), 8
        elif node.id in hints.changes:
            radius, gap = max(radius, CHANGE_RADIUS), max(gap, 3)
        elif node.id in quiet:
            radius, font_size, gap = _QUIET_RADIUS, _QUIET_FONT_SIZE, min(gap, 2)
        glyphs.append(Glyph.of(printable(label), tenths(radius), round(font_size), gap))
    return glyphs
