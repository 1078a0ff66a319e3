"""Lay out the inside of each box of the map, with all of its children closed.

The page puts these small layouts into each other as boxes open (`page/composition.js`).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product, zip_longest
from math import ceil, sqrt
from typing import NamedTuple

from godeps.analysis.layering import layering_of
from godeps.graph import MAP_LEVELS, Edge, Graph, Node
from godeps.layout.geometry import Box, Point, bounds
from godeps.layout.labels import text_width
from godeps.layout.layers.arrangement import arrange
from godeps.layout.layers.model import BOX_GAP, LANE_GAP, BoxLink, Shape
from godeps.layout.map_edges import MOST_UPWARD_ARROWS
from godeps.layout.scene import Scene
from godeps.render.explorer.imports import Imports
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
_Way = tuple[tuple[NestedBox, int], ...]
"""The boxes around a box, each with the index of the child that leads on to it."""


class Inside(NamedTuple):
    """The layout of a box's children. A link's ends are indexes among them."""

    places: Sequence[Box]
    arrows: Sequence[tuple[BoxLink, Sequence[Point] | None, Box | None]]
    """Each link with its corners and the room for its count, if it has those.

    A link's `kind` names the rules that it breaks.
    """


def lay_out_boxes(
    graph: Graph, root: NestedBox, imports: Imports | None = None
) -> dict[NestedBox, Inside]:
    """Return the layout of each box that holds others. With `imports`, those join the packages."""
    counts = _edges_between_siblings(graph, root, imports)
    among_nodes = _MOST_ARROWS_AMONG_NODES * (len(graph.nodes) <= _MOST_NODES_ROUTED)

    def inside(box: NestedBox) -> Inside:
        boxes = box.children
        if imports and imports.scene and boxes[0].kind in ("component", "outside"):
            return _as_in_scene(boxes, imports.scene)
        # Nearly everything uses something from outside, so those arrows would tell nothing.
        outside = {index for index, child in enumerate(boxes) if child.kind == "outside"}
        pairs = {pair: n for pair, n in sorted(counts[box].items()) if outside.isdisjoint(pair)}
        holds_nodes = graph.level not in MAP_LEVELS and all(b.node is not None for b in boxes)
        links, depths = _links(len(boxes), pairs, among_nodes if holds_nodes else _MOST_ARROWS)
        shapes = _shapes(boxes, links)
        area = sum((shape.width + 20) * (shape.height + 20) for shape in shapes)
        least_width = _WIDTH_OF_THE_MAP if box is root else _LEAST_WIDTH
        width = max(least_width, min(_MOST_WIDTH, ceil(1.3 * sqrt(area))))
        linked = {end for link in links for end in link[:2]}
        arranged = sorted(linked) if any(link.routed for link in links) else []
        order = sorted(depths, key=lambda n: (n in outside, depths[n], n))
        return _placed(shapes, links, arranged, order, width)

    return {box: inside(box) for box in root.walk() if box.children}


def _edges_between_siblings(
    graph: Graph, root: NestedBox, imports: Imports | None
) -> dict[NestedBox, Counter[_Pair]]:
    """Count each edge or import once, in the innermost box that holds both its ends."""
    ways = dict(_ways_down(root, ()))
    of_nodes = {graph.nodes[box.node].id: ways[box] for box in ways if box.node is not None}
    counts: dict[NestedBox, Counter[_Pair]] = defaultdict(Counter)

    def count(from_source: _Way, to_target: _Way, weight: int, may_leave_package: bool) -> None:
        for (box, source), (_, target) in zip(from_source, to_target, strict=False):
            if source != target:
                if may_leave_package or box.is_package:
                    counts[box][source, target] += weight
                return

    are_imports = graph.level in MAP_LEVELS
    for edge in graph.edges:
        if not edge.is_inferred:
            weight = edge.weight if are_imports else 1
            count(of_nodes[edge.source], of_nodes[edge.target], weight, are_imports or not imports)
    of_packages = {box.path: ways[box] for box in ways if box.is_package}
    for edge in imports.packages.edges if imports and not are_imports else ():
        count(of_packages[edge.source], of_packages[edge.target], edge.weight, True)
    return counts


def _ways_down(box: NestedBox, way: _Way) -> Iterator[tuple[NestedBox, _Way]]:
    yield box, way
    for index, child in enumerate(box.children):
        yield from _ways_down(child, (*way, (box, index)))


def _as_in_scene(boxes: Sequence[NestedBox], scene: Scene) -> Inside:
    """Give the components the rows and the arrows that they have on the map of their level."""
    index = {box.key: number for number, box in enumerate(boxes)}
    frames = {index[place.node.id]: place.frame.box for place in scene.places if place.frame}
    links = [
        BoxLink(
            index[route.source],
            index[route.target],
            marks.upward,
            routed=not marks.hidden and (not marks.upward or marks.count is not None),
            kind=marks.breach or "",
            label=marks.count and _COUNT_SIZE,
        )
        for route in scene.routes
        if (marks := route.on_map)
    ]
    shapes = _shapes(boxes, links)
    rows = defaultdict(list)
    for number, frame in sorted(frames.items(), key=lambda item: item[1].top):
        shapes[number] = shapes[number]._replace(previous=(frame.centre[0], frame.top))
        rows[frame.top].append(number)
    for upper, lower in pairwise(rows.values()):
        links += (BoxLink(*pair, routed=False) for pair in product(upper, lower))
    # The widest row must stay whole, even if every arrow passes through it.
    lanes = sum(LANE_GAP + BOX_GAP + _COUNT_SIZE[0] * bool(k.label) for k in links if k.routed)
    widths = (sum(shapes[number].width + BOX_GAP for number in row) for row in rows.values())
    width = max(widths, default=0) + lanes
    return _placed(shapes, links, sorted(frames), range(len(boxes)), width)


def _placed(
    shapes: Sequence[Shape],
    links: Sequence[BoxLink],
    arranged: Sequence[int],
    order: Iterable[int],
    width: float,
) -> Inside:
    """Arrange some boxes with their arrows, and put the others in plain rows below them."""
    number = {box: index for index, box in enumerate(arranged)}
    drawn = arrange(
        [shapes[box] for box in arranged],
        [k._replace(source=number[k.source], target=number[k.target]) for k in links if arranged],
        width,
    )
    rest = [box for box in order if box not in number]
    places = dict(zip(arranged, drawn.boxes, strict=True))
    middle = bounds(drawn.boxes).centre[0] if arranged else width / 2
    below = (middle, drawn.height + _ROW_GAP * bool(arranged))
    places |= _in_rows(rest, shapes, links, drawn.width, below)
    return Inside(
        [places[box] for box in range(len(shapes))],
        [*zip_longest(links, drawn.lines, drawn.labels)],
    )


def _links(
    size: int, counts: Mapping[_Pair, int], most_arrows: int
) -> tuple[list[BoxLink], dict[int, int]]:
    """Return the links that order the boxes, and each box's depth. Unlinked boxes lie deepest.

    The heaviest upward edges get an arrow, and so do the others that no longer way implies.
    """
    if not counts:
        return [], dict.fromkeys(range(size), size)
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
    start: Point,
) -> dict[int, Box]:
    """Fill rows in this order, centred below `start`.

    A box starts a new row if the last has one of its users.
    """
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
    places, (middle, top) = {}, start
    for row in rows:
        left = (2 * middle + BOX_GAP - sum(shapes[box].width + BOX_GAP for box in row)) // 2
        for box in row:
            places[box] = Box(left, top, left + shapes[box].width, top + shapes[box].height)
            left += shapes[box].width + BOX_GAP
        top += max(shapes[box].height for box in row) + _ROW_GAP
    return places


def _shapes(boxes: Sequence[NestedBox], links: Sequence[BoxLink]) -> list[Shape]:
    ports = Counter(end for k in links if k.routed for end in ((k.upper, 0), (k.lower, 1)))
    return [_shape(box, max(ports[n, 0], ports[n, 1])) for n, box in enumerate(boxes)]


def _shape(box: NestedBox, ports: int) -> Shape:
    """The sizes leave room for the fonts and paddings of `page/map.css`."""
    if box.node is not None:
        width, height = text_width(box.name, 13) + 38, 26
    else:
        # From afar the names are enlarged, and it is mostly components that are seen from afar.
        size = 22 if box.kind in ("component", "outside") else 15
        width, height = max(text_width(box.name, size) + 44, 144), 42
    width = 2 * ceil(min(width, _WIDEST_BOX) / 2)
    return Shape(width, height, min(_WIDEST_BOX, 70 * ports))
