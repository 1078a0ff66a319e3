"""The layout of a flow: cards of calls in rows, with callers above what they call."""

from collections.abc import Iterator, Sequence

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.flows.cards import Card, Flow, own_name
from godeps.analysis.flows.edges import is_dispatch
from godeps.errors import GodepsError
from godeps.layout.flow_scene import BoxText, Call, FlowScene
from godeps.layout.geometry import Box, Point, bounds
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.labels import printable
from godeps.layout.layers.arrangement import arrange, arrow_along
from godeps.layout.layers.model import Arrangement, BoxLink, Shape
from godeps.layout.scene import COLOUR_SLOTS, PlacedNode, Route

_PAGE_WIDTH = 852
"""With the frame's margins, this makes 900 pixels."""
_MOST_CALLS = 1500
_INDENT = 22
_SPINE = 10
"""The line to a function's calls starts this far from the left of its box."""
_STEP_GAP = 4
_CARD_PADDING = 7


def lay_out(indexed: IndexedGraph, flow: Flow) -> FlowScene:
    """Raise GodepsError if the flow is too large to be of use as a picture."""
    if (count := len(indexed.arcs)) > _MOST_CALLS:
        raise GodepsError(
            f"a flow is drawn with at most {_MOST_CALLS:,} calls, and this one has {count:,}; "
            "lower --depth, give --direction or --hide NAME, or try --layout board"
        )
    texts = [list(_texts(indexed, flow, card)) for card in flow.cards]
    drawn, lines = _arranged(indexed, flow, list(map(_size, flow.cards, texts)))
    slots = _slots(indexed, flow)
    boxes = [list(_boxes(*each)) for each in zip(flow.cards, texts, drawn.boxes, strict=True)]
    listed = [
        (key, text, box)
        for card, its_texts, its_boxes in zip(flow.cards, texts, boxes, strict=True)
        for key, text, box in zip(card.ids, its_texts, its_boxes, strict=True)
    ]
    # A node is the head of its card, or else its lowest box, so that it lies below its callers.
    homes = {key: box for key, _, box in sorted(listed, key=lambda b: (b[1].is_head, b[2].top))}
    in_order = sorted(flow.numbered, key=lambda key: (homes[key].top, homes[key].left))
    numbers = {key: number for number, key in enumerate(in_order, 1)}
    calls = []
    for key, text, box in listed:
        (x, y), label, frame, number = text.placed(box, numbers.get(key))
        node = indexed.number_of[key]
        group = indexed.community_of(node).id, slots.get(indexed.group_of[node])
        place = PlacedNode(indexed.graph.nodes[node], x, y, 3.5, label, *group, frame)
        calls.append(Call(place, text.is_head, homes[key] == box, number))
    elbows = dict(pair for each in zip(flow.cards, boxes, strict=True) for pair in _elbows(*each))
    routes = (
        _route(pair, lines[flow.links[pair]], 8) if pair in flow.links else elbows[pair]
        for pair in ((edge.source, edge.target) for edge in indexed.graph.edges)
    )
    return FlowScene(
        drawn.width,
        drawn.height,
        tuple(sorted((call.place for call in calls if call.is_node), key=lambda p: p.node.id)),
        tuple(routes),
        cards=tuple(box for card, box in zip(flow.cards, drawn.boxes, strict=True) if card.ids[1:]),
        calls=tuple(calls),
        references=tuple(route for pair, route in elbows.items() if pair in flow.links),
    )


def _texts(indexed: IndexedGraph, flow: Flow, card: Card) -> Iterator[BoxText]:
    for row, key in enumerate(card.ids):
        name = own_name(indexed.graph.nodes[indexed.number_of[key]])
        yield BoxText(
            printable(flow.qualifiers[key]),
            printable(name),
            key in flow.numbered,
            not (row or card.peers),
        )


def _size(card: Card, texts: Sequence[BoxText]) -> tuple[float, float]:
    held = bounds(_boxes(card, texts, Box(0, 0, 0, 0)))
    padding = _CARD_PADDING * bool(card.ids[1:])
    return max(texts[0].width, held.right + padding + padding % 2), held.bottom + padding


def _boxes(card: Card, texts: Sequence[BoxText], whole: Box) -> Iterator[Box]:
    """Yield the head, which is as wide as the card, and then each step. A stack has no head."""
    if card.peers:
        left, top = whole.left + _CARD_PADDING, whole.top + _CARD_PADDING
        for text in texts:
            yield Box(left, top, left + text.width, top + text.height)
            top += text.height + _STEP_GAP
        return
    yield whole._replace(bottom=(top := whole.top + texts[0].height))
    top += _CARD_PADDING
    for listed, text in zip(card.steps, texts[1:], strict=True):
        left = whole.left + _INDENT * listed.indent
        yield Box(left, top, left + text.width, top + text.height)
        top += text.height + _STEP_GAP


def _arranged(
    indexed: IndexedGraph, flow: Flow, sizes: Sequence[tuple[float, float]]
) -> tuple[Arrangement, dict[Pair, Sequence[Point]]]:
    """Place the cards, and return with them the line of each link."""
    number = {card.head: index for index, card in enumerate(flow.cards)}
    dashed = {
        flow.links[pair]: is_dispatch(edge)
        for edge in indexed.graph.edges
        if (pair := (edge.source, edge.target)) in flow.links
    }
    links = [
        BoxLink(number[a], number[b], (a, b) in flow.upward, kind="dispatch" * is_dashed)
        for (a, b), is_dashed in dashed.items()
    ]
    # The layout keeps to the order of earlier places, so these give it that of the calls.
    first = min(number[key] for key in indexed.graph.focus)
    shapes = [
        Shape(*size, previous=(at, at) if at >= first else None) for at, size in enumerate(sizes)
    ]
    drawn = arrange(shapes, links, _PAGE_WIDTH, clearance=14).cropped()
    return drawn, dict(zip(dashed, drawn.lines, strict=True))


def _elbows(card: Card, boxes: Sequence[Box]) -> Iterator[tuple[Pair, Route]]:
    """Yield the arrow to each step, which runs down from its caller's box and then turns right."""
    callers = {0: boxes[0]}
    for (edge, indent), box in zip(card.steps, boxes[1:], strict=False):
        caller, callers[indent] = callers[indent - 1], box
        x, y, pair = caller.left + _SPINE, box.centre[1], (edge.source, edge.target)
        yield pair, _route(pair, [(x, caller.bottom), (x, y), (box.left, y)], 5)


def _route(pair: Pair, line: Sequence[Point], head: float) -> Route:
    return Route(*pair, *arrow_along(line, head, head, head - 1), 1.2)


def _slots(indexed: IndexedGraph, flow: Flow) -> dict[int, int]:
    """Give colours to the groups in the order of reading, starting with that of the focus."""
    ids = [*indexed.graph.focus, *(key for card in flow.cards for key in card.ids)]
    own = (
        n for n in map(indexed.number_of.__getitem__, ids) if not indexed.graph.nodes[n].external
    )
    groups = dict.fromkeys(indexed.group_of[node] for node in own)
    return dict(zip(groups, range(COLOUR_SLOTS), strict=False))
