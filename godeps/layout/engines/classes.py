"""The layout of a class diagram: boxes of members in rows, with users above what they use."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import fsum, sqrt

from godeps.analysis.class_diagram import ClassDiagram, Relation
from godeps.layout.class_boxes import HEADING, box_size, label_size, place_of
from godeps.layout.engines.layered import steadiest
from godeps.layout.geometry import Box, Point
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.layers.arrangement import arrange, arrow_along
from godeps.layout.layers.model import Arrangement, BoxLink, Shape
from godeps.layout.scene import COLOUR_SLOTS, MapEdge, Route, Scene

_PAGE_WIDTH = 900
_WIDTH_PER_SIDE = 1.7
"""A large diagram is this many times as wide as a square with the area of its boxes."""
_ROOM_PER_PORT = 14
_CLEARANCE = 18
_LOOP_WIDTH = 24
_HEADS = {"embeds": (10, 11), "implements": (10, 11), "holds": (8, 7), "uses": (7, 7)}
"""The length and the width of each arrowhead."""


def lay_out(indexed: IndexedGraph, diagram: ClassDiagram, previous: Scene | None) -> Scene:
    """Return a scene with a route for each of the diagram's relations, in their order."""
    return steadiest(partial(_scene, indexed, diagram, _slots(indexed, previous)), previous)


def _scene(
    indexed: IndexedGraph,
    diagram: ClassDiagram,
    slots: Sequence[int | None],
    previous: Mapping[str, Point],
) -> Scene:
    number = indexed.number_of
    links = [
        BoxLink(
            number[r.edge.source],
            number[r.edge.target],
            r.upward,
            not r.hidden,
            # Lines may either join or fork. Both would leave it open which leads where.
            f"{r.meaning} from {r.edge.source}" if r.fans_out else f"{r.meaning} {r.edge.target}",
            label_size(r.label) if r.label else None,
            label_at_target=r.fans_out,
        )
        for r in diagram.relations
    ]
    loops = {link.source: link for link in links if link.source == link.target}
    tops = Counter(link.lower for link in links if link.routed)
    bottoms = Counter(link.upper for link in links if link.routed)
    shapes = []
    for index, content in enumerate(diagram.boxes):
        width, height = box_size(content)
        ports = _ROOM_PER_PORT * min(12, max(tops[index], bottoms[index]) + 2)
        before, beside = previous.get(content.node.id), _room_for(loops.get(index))
        shapes.append(Shape(max(width, ports), height, previous=before, beside=beside))
    side = sqrt(fsum(shape.width * shape.height for shape in shapes))
    page = max(_PAGE_WIDTH, round(_WIDTH_PER_SIDE * side))
    drawn = _with_loops(arrange(shapes, links, page, clearance=_CLEARANCE), links).cropped()
    places = tuple(
        place_of(content, box, indexed.community_of(node).id, slots[indexed.group_of[node]])
        for node, (content, box) in enumerate(zip(diagram.boxes, drawn.boxes, strict=True))
    )
    routes = tuple(
        _route(relation, line or _straight(link, drawn.boxes), label)
        for relation, link, line, label in zip(
            diagram.relations, links, drawn.lines, drawn.labels, strict=True
        )
    )
    return Scene(drawn.width, drawn.height, places, routes)


def _room_for(loop: BoxLink | None) -> float:
    return _LOOP_WIDTH + (loop.label[0] + 2 if loop.label else 0) if loop else 0


def _with_loops(drawn: Arrangement, links: Sequence[BoxLink]) -> Arrangement:
    """Draw each loop beside its box's heading, wide enough for its head and with its label."""
    lines, labels = list(drawn.lines), list(drawn.labels)
    for index, link in enumerate(links):
        if link.source == link.target:
            box = drawn.boxes[link.source]
            far, top, bottom = box.right + _LOOP_WIDTH, box.top + 7, box.top + HEADING - 5
            lines[index] = (box.right, bottom), (far, bottom), (far, top), (box.right, top)
            if link.label:
                width, height = link.label
                labels[index] = Box(far + 2, box.top + 3, far + 2 + width, box.top + 3 + height)
    return drawn._replace(lines=tuple(lines), labels=tuple(labels))


def _straight(link: BoxLink, boxes: Sequence[Box]) -> tuple[Point, Point]:
    """Return a line for an arrow that is hidden, and so has not been routed."""
    source, target = boxes[link.source], boxes[link.target]
    return (source.centre[0], source.bottom), (target.centre[0], target.top)


def _route(relation: Relation, line: Sequence[Point], label: Box | None) -> Route:
    length, width = _HEADS[relation.meaning]
    # The head of `uses` is open, so its line runs on to the tip.
    gap = 1 if relation.meaning == "uses" else length - 1
    return Route(
        relation.edge.source,
        relation.edge.target,
        *arrow_along(line, length, width, gap),
        1.1 if relation.meaning == "uses" else 1.4,
        on_map=MapEdge(relation.upward, relation.implied, relation.hidden, None, label),
    )


def _slots(indexed: IndexedGraph, previous: Scene | None) -> list[int | None]:
    """Return a colour slot for each group with own nodes: its previous one, or else a free one."""
    nodes, focus = indexed.graph.nodes, indexed.graph.focus
    before = {place.node.id: place.slot for place in previous.places} if previous else {}
    own = {
        group: [nodes[member].id for member in members if not nodes[member].external]
        for group, members in enumerate(indexed.groups)
    }
    slots: list[int | None] = [None] * len(own)
    free = list(range(COLOUR_SLOTS))
    ranked = sorted(filter(own.get, own), key=lambda group: set(own[group]).isdisjoint(focus))
    for group in ranked:
        kept = next((slot for node in own[group] if (slot := before.get(node)) in free), None)
        if kept is not None:
            slots[group] = kept
            free.remove(kept)
    for group, slot in zip([g for g in ranked if slots[g] is None], free, strict=False):
        slots[group] = slot
    return slots
