"""The clustered layout, which is the default: each community is drawn on a titled card.

The cards are packed on a page first. Then the nodes are placed inside each card, with no label over
another, and last the edges are routed.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate

from godeps.layout.colour_slots import slots_by_adjacency
from godeps.layout.geometry import Box
from godeps.layout.glyphs import Glyph, Position, quiet_nodes, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.placement.card_annealing import anneal_cards
from godeps.layout.placement.cards import Card, card_heading, left_out_counts
from godeps.layout.placement.initial import initial_positions
from godeps.layout.placement.isolated import IsolatedList, fits_list
from godeps.layout.placement.main_types import MainLabels
from godeps.layout.placement.page_packing import (
    PackedPage,
    PagePlan,
    least_width,
    pack_page,
    plan_page,
)
from godeps.layout.routing.router import with_routes
from godeps.layout.scene import PlacedNode, Region, Scene
from godeps.sources.workers import meanwhile

# A window has room for about this many readable titles.
_MAX_PROMINENT = 60
_MIN_SHELVED = 5
# With less room than this, many cards overflow and have to be enlarged.
_LEAST_PADDING_FACTOR = 1.55
_TRIES_BEFORE_ALL_CARDS_GROW = 3
_NODES_WORTH_A_WORKER = 1500
# The page still grows a little after the labels have been sized for it.
_LATER_GROWTH = 1.06

_Placed = tuple[dict[int, Position], list[int]]
"""The positions of nodes, and the groups that do not fit on their cards."""


def lay_out(indexed: IndexedGraph, hints: LayoutHints) -> Scene:
    """Return a scene with a card for each community and a list of the isolated nodes."""
    graph, communities = indexed.graph, indexed.communities
    glyphs = size_glyphs(indexed, hints)
    tiled, shelved, listed = _classify_groups(indexed, glyphs, hints)
    on_cards = tiled + shelved
    quiet = _quiet_groups(indexed, hints)
    listed.sort(key=lambda node: (graph.nodes[node].package, glyphs[node].label.lower(), node))
    listing = IsolatedList.of([glyphs[node] for node in listed], graph.level) if listed else None
    number = {group: i for i, group in enumerate(on_cards)}
    weights = {(number[a], number[b]): count for (a, b), count in indexed.group_weights.items()}
    plain, cards = glyphs, _cards(indexed, glyphs, on_cards, quiet)
    main_labels = MainLabels(indexed, plain, hints)

    def with_readable_labels(page_width: float) -> tuple[list[Glyph], list[Card]]:
        larger = main_labels.glyphs_for(_LATER_GROWTH * page_width)
        held = ([larger[node] for node in indexed.groups[group]] for group in on_cards)
        return larger, list(map(Card.with_glyphs, cards, held))

    # The main labels grow to suit the page. That enlarges the page too, so they grow once more.
    glyphs, cards = with_readable_labels(least_width(cards, None))
    plan = plan_page(cards, len(tiled), weights, listing)
    if glyphs != plain:
        glyphs, cards = with_readable_labels(pack_page(plan, cards).width)
    page, positions = _place_nodes(indexed, glyphs, on_cards, cards, plan, hints.jobs)

    places: dict[int, PlacedNode] = {}
    regions = []
    coloured = slots_by_adjacency(page.boxes, page.gap)
    slots = [None if g in quiet else slot for g, slot in zip(on_cards, coloured, strict=True)]
    for group, card, box, slot in zip(on_cards, page.cards, page.boxes, slots, strict=True):
        community = communities[group]
        title, caption = card.heading.texts(box, card.area)
        regions.append(Region(community.id, community.name, box, title, caption, slot))
        for n in indexed.groups[group]:
            places[n] = glyphs[n].place(graph.nodes[n], positions[n], community.id, slot)
    if page.listing:
        title, caption = page.listing.heading.texts(page.listing_box, 0)
        regions.append(Region(None, title.text, page.listing_box, title, caption, None))
        for node, ((x, y), label) in zip(
            listed, page.listing.entries(page.listing_box), strict=True
        ):
            own = indexed.community_of(node).id
            places[node] = PlacedNode(
                graph.nodes[node], x, y, glyphs[node].radius, label, own, None
            )

    ordered = tuple(places[node] for node in range(len(places)))
    scene = Scene(page.width, page.height, ordered, (), tuple(regions), page.pixel)
    return with_routes(scene, graph, hints)


def _classify_groups(
    indexed: IndexedGraph, glyphs: Sequence[Glyph], hints: LayoutHints
) -> tuple[list[int], list[int], list[int]]:
    """Return the groups for the treemap, those for the shelves, and the isolated nodes to list.

    The shelves take the small groups that have no edge to another group.
    """
    linked = {group for pair in indexed.group_weights for group in pair}
    small = max(5, min(len(indexed.group_of) // 250, 40))
    tiled, shelved, isolated = [], [], []
    for group, members in enumerate(indexed.groups):
        if group in linked or len(members) > small:
            tiled.append(group)
        elif (
            len(members) == 1 < len(indexed.groups)
            and not (hints.groups_given or indexed.in_degree[members[0]])
            and fits_list(glyphs[members[0]])
        ):
            isolated.append(members[0])
        else:
            shelved.append(group)
    # A few small groups would not fill a shelf, unless the isolated nodes are listed beside them.
    if len(shelved) < _MIN_SHELVED and len(isolated) < 8 and len(indexed.group_of) < 400:
        return sorted(tiled + shelved), [], isolated
    return tiled, shelved, isolated


def _quiet_groups(indexed: IndexedGraph, hints: LayoutHints) -> set[int]:
    """Return the groups whose own members are all generated. Their cards are grey and tight."""
    quiet, nodes = quiet_nodes(indexed.graph, hints), indexed.graph.nodes
    return {
        group
        for group in {indexed.group_of[indexed.number_of[node]] for node in quiet}
        if all(nodes[n].external or nodes[n].id in quiet for n in indexed.groups[group])
    }


def _cards(
    indexed: IndexedGraph, glyphs: Sequence[Glyph], on_cards: list[int], quiet: set[int]
) -> list[Card]:
    """Return a card of the right area, but as yet of no shape, for each group in `on_cards`."""
    # A small picture can afford more padding, since it is shown at full size anyway.
    padding_factor = _LEAST_PADDING_FACTOR + min(0.9, 65 / (len(glyphs) + 20))
    # In a large picture, a readable title would make a pair of types look like a subsystem.
    too_few = max(len(glyphs) / 250, min(3, len(glyphs) / 100))
    prominent = [group for group in on_cards if len(indexed.groups[group]) > too_few]
    prominent = [group for group in prominent if group not in quiet]
    if len(prominent) > _MAX_PROMINENT:
        prominent = [g for g in prominent if len(indexed.groups[g]) > len(glyphs) / _MAX_PROMINENT]
    cards, level = [], indexed.graph.level
    on_each = [[indexed.graph.nodes[node] for node in indexed.groups[g]] for g in on_cards]
    counts = left_out_counts(on_each, indexed.graph.left_out)
    for group, nodes, left_out in zip(on_cards, on_each, counts, strict=True):
        members, name = indexed.groups[group], indexed.communities[group].title
        heading = card_heading(name, nodes, level, left_out, prominent=group in prominent)
        padding = _LEAST_PADDING_FACTOR if group in quiet else padding_factor
        heading = heading._replace(quiet=group in quiet)
        cards.append(Card.holding([glyphs[node] for node in members], heading, padding))
    return cards


def _place_nodes(
    indexed: IndexedGraph,
    glyphs: Sequence[Glyph],
    on_cards: list[int],
    cards: list[Card],
    plan: PagePlan,
    jobs: int,
) -> tuple[PackedPage, dict[int, Position]]:
    """Pack the page and place the nodes, enlarging any card until its members fit."""
    number = {group: i for i, group in enumerate(on_cards)}
    # The few largest cards hold nearly half of the nodes, and a worker may take them.
    by_size = sorted(on_cards, key=lambda group: -len(indexed.groups[group]))
    passed = list(accumulate((len(indexed.groups[group]) for group in by_size), initial=0))
    count = bisect_left(passed, 0.42 * passed[-1])
    large, small = by_size[:count], by_size[count:]
    tries = 0
    while True:
        # Each packing reshapes the cards, so among hundreds another one could overflow every time.
        if (tries := tries + 1) > _TRIES_BEFORE_ALL_CARDS_GROW:
            cards[:] = [card._replace(area=1.05 * card.area) for card in cards]
        page = pack_page(plan, cards)
        rooms = {group: page.cards[i].content_box(page.boxes[i]) for group, i in number.items()}
        work = partial(_on_cards, indexed, glyphs, rooms, large)
        with meanwhile(work, jobs > 1 and passed[-1] >= _NODES_WORTH_A_WORKER) as on_large:
            # Small cards are the likeliest to overflow, and then the others need not be tried.
            positions, full = _on_cards(indexed, glyphs, rooms, small)
            if not full:
                others, full = on_large()
                positions |= others
        if not full:
            return page, anneal_cards(indexed, glyphs, rooms, positions)
        for card in map(number.__getitem__, full):
            cards[card] = cards[card]._replace(area=1.3 * cards[card].area)


def _on_cards(
    indexed: IndexedGraph, glyphs: Sequence[Glyph], rooms: Mapping[int, Box], groups: list[int]
) -> _Placed:
    positions: dict[int, Position] = {}
    full = []
    for group in groups:
        if initial := initial_positions(indexed, group, glyphs, rooms):
            positions.update(zip(indexed.groups[group], initial, strict=True))
        else:
            full.append(group)
    return positions, full
