"""The board layout: each community on a titled card, and no label over another."""

from collections.abc import Sequence
from dataclasses import replace

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.colour_slots import assign_slots
from godeps.layout.glyphs import Glyph, Spot, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Network
from godeps.layout.placement.card_annealing import polish_cards
from godeps.layout.placement.cards import Card, card_heading
from godeps.layout.placement.initial import seat_group
from godeps.layout.placement.isolated_nodes import Roster, fits_roster, roster_heading
from godeps.layout.placement.page_packing import Page, compose_page
from godeps.layout.routing.router import with_routes
from godeps.layout.scene import Place, Region, Scene

# A window has room for about this many readable titles.
_MOST_PROMINENT = 60
_FEWEST_SHELVED = 5


def lay_out(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> Scene:
    """Lay out a graph whose nodes are each in one of the communities, the largest first."""
    network = Network.of(graph, communities)
    glyphs = size_glyphs(graph, network.in_degree, hints)
    tiled, shelved, lone = _sort_groups(network, glyphs, hints)
    carded = tiled + shelved
    cards = _cards(graph, communities, network, glyphs, carded)
    loners = [network.groups[group][0] for group in lone]
    loners.sort(key=lambda node: (graph.nodes[node].package, glyphs[node].label.lower(), node))
    heading = roster_heading(len(lone), graph.level)
    roster = Roster(heading, [glyphs[node] for node in loners]) if loners else None
    page, spots = _seat_everyone(network, glyphs, tiled, shelved, cards, roster)

    places: dict[int, Place] = {}
    regions = []
    slots = assign_slots(page.boxes, page.gap)
    for group, card, box, slot in zip(carded, page.cards, page.boxes, slots, strict=True):
        community = communities[group]
        title, caption = card.heading.texts(box, card.area)
        regions.append(Region(community.id, community.name, box, title, caption, slot))
        for node in network.groups[group]:
            places[node] = glyphs[node].place(graph.nodes[node], spots[node], community.id, slot)
    if page.roster:
        title, caption = page.roster.heading.texts(page.roster_box, 0)
        regions.append(Region(None, title.text, page.roster_box, title, caption, None))
        for node, ((x, y), label) in zip(loners, page.roster.entries(page.roster_box), strict=True):
            own = communities[network.group_of[node]].id
            places[node] = Place(graph.nodes[node], x, y, glyphs[node].radius, label, own, None)

    ordered = tuple(places[node] for node in range(len(places)))
    scene = Scene(page.width, page.height, ordered, (), tuple(regions), page.pixel)
    return with_routes(scene, graph, hints)


def _sort_groups(
    network: Network, glyphs: Sequence[Glyph], hints: LayoutHints
) -> tuple[list[int], list[int], list[int]]:
    """The groups to tile, the small islands to shelve, and the nodes without any edge."""
    linked = {group for link in network.group_links() for group in link}
    small = max(5, min(len(network.group_of) // 250, 40))
    tiled, shelved, lone = [], [], []
    for group, members in enumerate(network.groups):
        if group in linked or len(members) > small:
            tiled.append(group)
        elif (
            len(members) == 1 < len(network.groups)
            and not (hints.groups_given or network.in_degree[members[0]])
            and fits_roster(glyphs[members[0]])
        ):
            lone.append(group)
        else:
            shelved.append(group)
    # A few small islands would not fill a shelf, unless the roster stands beside them.
    if len(shelved) < _FEWEST_SHELVED and len(lone) < 8 and len(network.group_of) < 400:
        return sorted(tiled + shelved), [], lone
    return tiled, shelved, lone


def _cards(
    graph: Graph,
    communities: Sequence[Community],
    network: Network,
    glyphs: Sequence[Glyph],
    carded: list[int],
) -> list[Card]:
    # A small picture can afford more air, since it is shown at full size anyway.
    air = 1.55 + min(0.9, 65 / (len(glyphs) + 20))
    # In a large picture, a readable title would make a pair of types look like a subsystem.
    prominent = [g for g in carded if len(network.groups[g]) > len(glyphs) / 250]
    if len(prominent) > _MOST_PROMINENT:
        prominent = [g for g in prominent if len(network.groups[g]) > len(glyphs) / _MOST_PROMINENT]
    cards = []
    for group in carded:
        members, name = network.groups[group], communities[group].title
        nodes = [graph.nodes[node] for node in members]
        heading = card_heading(name, nodes, graph.level, prominent=group in prominent)
        cards.append(Card.holding([glyphs[node] for node in members], heading, air))
    return cards


def _seat_everyone(
    network: Network,
    glyphs: Sequence[Glyph],
    tiled: list[int],
    shelved: list[int],
    cards: list[Card],
    roster: Roster | None,
) -> tuple[Page, dict[int, Spot]]:
    number = {group: i for i, group in enumerate(tiled + shelved)}
    links = {(number[a], number[b]): count for (a, b), count in network.group_links().items()}
    while True:
        page = compose_page(cards[: len(tiled)], links, cards[len(tiled) :], roster)
        rooms = {group: page.cards[i].content_box(page.boxes[i]) for group, i in number.items()}
        spots: dict[int, Spot] = {}
        for group, i in number.items():
            if seats := seat_group(network, group, glyphs, rooms):
                spots.update(zip(network.groups[group], seats, strict=True))
            else:
                cards[i] = replace(cards[i], area=1.3 * cards[i].area)
        if all(network.groups[group][0] in spots for group in number):
            break
    return page, polish_cards(network, glyphs, rooms, spots)
