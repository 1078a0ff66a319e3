"""Lay out the inside of each box of the map, with all of its children closed.

The page puts these small layouts into each other as boxes open (`page/composition.js`).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import ceil, sqrt
from typing import NamedTuple

from godeps.analysis.layering import layering_of
from godeps.graph import Edge, Graph, Node
from godeps.layout.geometry import Box, Point
from godeps.layout.labels import text_width
from godeps.layout.layers.arrangement import arrange
from godeps.layout.layers.model import BOX_GAP, BoxLink, Shape
from godeps.layout.map_edges import MOST_UPWARD_ARROWS
from godeps.render.explorer.nesting import NestedBox

# Past these, arrows would hide each other. The rows still give the order, and a selected box
# shows its own arrows.
_MOST_ARROWS = 90
_MOST_ARROWS_AMONG_NODES = 24
_MOST_NODES_ROUTED = 2000
"""In a larger graph, routes among nodes would take as long as the rest of the page."""
_ROW_GAP = 24
_LEAST_WIDTH = 480
_WIDTH_OF_THE_MAP = 960
_MOST_WIDTH = 1150
_WIDEST_BOX = 340
_COUNT_SIZE = (30, 14)

_Pair = tuple[int, int]


class Inside(NamedTuple):
    """The layout of a box's children. A link's ends are indexes among them."""

    places: Sequence[Box]
    arrows: Sequence[tuple[BoxLink, Sequence[Point] | None, Box | None]]
    """Each link with its corners and the room for its count, if it has those."""


def lay_out_boxes(graph: Graph, root: NestedBox) -> dict[NestedBox, Inside]:
    """Return the layout of each box that holds others."""
    counts = _edges_between_siblings(graph, root)
    among_nodes = _MOST_ARROWS_AMONG_NODES * (len(graph.nodes) <= _MOST_NODES_ROUTED)
    return {
        box: _inside(
            box.children,
            counts[box],
            _WIDTH_OF_THE_MAP if box is root else _LEAST_WIDTH,
            _MOST_ARROWS if any(child.children for child in box.children) else among_nodes,
        )
        for box in root.walk()
        if box.children
    }


def _edges_between_siblings(graph: Graph, root: NestedBox) -> dict[NestedBox, Counter[_Pair]]:
    """Count each edge once, in the innermost box that holds both its ends."""
    ways = {graph.nodes[node].id: way for node, way in _ways_down(root, ())}
    counts: dict[NestedBox, Counter[_Pair]] = defaultdict(Counter)
    for edge in graph.edges:
        if edge.kinds == ("implements",):
            continue
        for (box, source), (_, target) in zip(ways[edge.source], ways[edge.target], strict=False):
            if source != target:
                counts[box][source, target] += 1
                break
    return counts


def _ways_down(
    box: NestedBox, way: tuple[tuple[NestedBox, int], ...]
) -> Iterator[tuple[int, tuple[tuple[NestedBox, int], ...]]]:
    """Yield each node, with the boxes around it and the index of the child that leads on to it."""
    if box.node is not None:
        yield box.node, way
    for index, child in enumerate(box.children):
        yield from _ways_down(child, (*way, (box, index)))


def _inside(
    boxes: Sequence[NestedBox], counts: Mapping[_Pair, int], least_width: float, most_arrows: int
) -> Inside:
    """Arrange the boxes that have arrows, and put the others in plain rows below them."""
    # Nearly everything uses something from outside, so those arrows would tell nothing.
    outside = {index for index, box in enumerate(boxes) if box.kind == "outside"}
    counts = {pair: count for pair, count in sorted(counts.items()) if outside.isdisjoint(pair)}
    links, depths = _links(len(boxes), counts, most_arrows)
    ports = Counter(end for k in links if k.routed for end in ((k.upper, 0), (k.lower, 1)))
    shapes = [_shape(box, max(ports[n, 0], ports[n, 1])) for n, box in enumerate(boxes)]
    area = sum((shape.width + 20) * (shape.height + 20) for shape in shapes)
    width = max(least_width, min(_MOST_WIDTH, ceil(1.3 * sqrt(area))))

    arranged = sorted({end for link in links for end in link[:2]}) if ports else []
    number = {box: index for index, box in enumerate(arranged)}
    drawn = arrange(
        [shapes[box] for box in arranged],
        [k._replace(source=number[k.source], target=number[k.target]) for k in links if arranged],
        width,
    )
    rest = sorted(depths.keys() - number.keys(), key=lambda n: (n in outside, depths[n], n))
    places = dict(zip(arranged, drawn.boxes, strict=True))
    places |= _in_rows(rest, shapes, links, drawn.width, drawn.height + _ROW_GAP * bool(arranged))
    return Inside(
        [places[box] for box in range(len(boxes))],
        [*zip_longest(links, drawn.lines, drawn.labels)],
    )


def _links(
    size: int, counts: Mapping[_Pair, int], most_arrows: int
) -> tuple[list[BoxLink], dict[int, int]]:
    """Return the links that order the boxes, and each box's depth. Unlinked boxes lie deepest.

    The heaviest upward edges get an arrow, and so do the others that no longer way implies.
    """
    nodes = (Node(id=str(n), name="", package="", package_name="", kind="") for n in range(size))
    edges = (Edge(source=str(a), target=str(b), kinds=(), weight=n) for (a, b), n in counts.items())
    layering = layering_of(Graph(nodes=tuple(nodes), edges=tuple(edges)))
    upward, implied = (
        {(int(a), int(b)) for a, b in pairs} for pairs in (layering.upward, layering.implied)
    )
    heaviest = sorted(upward, key=lambda pair: (-counts[pair], pair))[:MOST_UPWARD_ARROWS]
    drawn = {*heaviest, *(counts.keys() - upward - implied)}
    if len(drawn) > most_arrows:
        drawn.clear()
    counted = drawn & upward
    links = [
        BoxLink(
            *pair, pair in upward, pair in drawn, label=_COUNT_SIZE if pair in counted else None
        )
        for pair in counts
        if pair not in implied
    ]
    linked = {end for pair in counts for end in pair}
    return links, {n: layering.depths[str(n)] if n in linked else size for n in range(size)}


def _in_rows(
    order: Sequence[int],
    shapes: Sequence[Shape],
    links: Sequence[BoxLink],
    width: float,
    top: float,
) -> dict[int, Box]:
    """Fill centred rows in this order. A box starts a new row if the last has one of its users."""
    above = defaultdict(set)
    for link in links:
        above[link.lower].add(link.upper)
    rows: list[list[int]] = []
    room = 0.0
    for box in order:
        if not rows or shapes[box].width > room or not above[box].isdisjoint(rows[-1]):
            rows.append([])
            room = width
        rows[-1].append(box)
        room -= shapes[box].width + BOX_GAP
    places = {}
    for row in rows:
        left = (width + BOX_GAP - sum(shapes[box].width + BOX_GAP for box in row)) // 2
        for box in row:
            places[box] = Box(left, top, left + shapes[box].width, top + shapes[box].height)
            left += shapes[box].width + BOX_GAP
        top += max(shapes[box].height for box in row) + _ROW_GAP
    return places


def _shape(box: NestedBox, ports: int) -> Shape:
    """The sizes leave room for the fonts and paddings of `page/map.css`."""
    if box.node is not None:
        width, height = text_width(box.name, 13) + 38, 26
    else:
        width, height = max(text_width(box.name, 15) + 44, 128), 42
    width = 2 * ceil(min(width, _WIDEST_BOX) / 2)
    return Shape(width, height, min(_WIDEST_BOX, 70 * ports))
