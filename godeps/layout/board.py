"""The board layout: each community on a titled card, and no label over another."""

from collections.abc import Sequence
from dataclasses import replace

from godeps.analysis.communities import Community
from godeps.analysis.cycles import cyclic_pairs
from godeps.graph import Graph
from godeps.layout.cards import Card, Heading, captions, shortened
from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, Spot, size_glyphs
from godeps.layout.labels import counted
from godeps.layout.network import Link, Network
from godeps.layout.page import Page, compose_page
from godeps.layout.polish import polish
from godeps.layout.roster import Roster
from godeps.layout.routes import MOST_UNBUNDLED, route_edges
from godeps.layout.scene import Place, Region, Scene
from godeps.layout.seating import seat_group
from godeps.layout.slots import assign_slots

# A window has room for about this many readable titles.
_MOST_PROMINENT = 60
_FEWEST_SHELVED = 5
# Effort is counted in steps, never in seconds, so that it gives the same picture everywhere.
_POLISH_BUDGET = 9_000_000
_MOST_POLISHED = 2500


def lay_out_board(graph: Graph, communities: Sequence[Community]) -> Scene:
    """Lay out a graph whose nodes are each in one of the communities, the largest first."""
    network = Network.of(graph, communities)
    glyphs = size_glyphs(graph.nodes, network.in_degree)
    tiled, shelved, lone = _sort_groups(network)
    carded = tiled + shelved
    cards = _cards(graph, communities, network, glyphs, carded)
    loners = [network.groups[group][0] for group in lone]
    loners.sort(key=lambda node: (graph.nodes[node].package, glyphs[node].label.lower(), node))
    heading = Heading(
        title="Unconnected", captions=(counted(len(lone), graph.level),), pixel=1, prominent=True
    )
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
            glyph, spot = glyphs[node], spots[node]
            (x, y), label = glyph.circle_at(spot), glyph.label_at(spot)
            places[node] = Place(graph.nodes[node], x, y, glyph.radius, label, community.id, slot)
    if page.roster:
        title, caption = page.roster.heading.texts(page.roster_box, 0)
        regions.append(Region(None, title.text, page.roster_box, title, caption, None))
        for node, ((x, y), label) in zip(loners, page.roster.entries(page.roster_box), strict=True):
            own = communities[network.group_of[node]].id
            places[node] = Place(graph.nodes[node], x, y, glyphs[node].radius, label, own, None)

    ordered = tuple(places[node] for node in range(len(places)))
    pairs = cyclic_pairs(graph)
    cyclic = {(a, b) for a, b in network.arcs if (graph.nodes[a].id, graph.nodes[b].id) in pairs}
    routes = route_edges(ordered, network.arcs, cyclic, regions)
    return Scene(page.width, page.height, ordered, routes, tuple(regions), page.pixel)


def _sort_groups(network: Network) -> tuple[list[int], list[int], list[int]]:
    """The groups to tile, the small islands to shelve, and the nodes without any edge."""
    linked = {group for link in network.group_links() for group in link}
    small = max(5, len(network.group_of) // 200)
    tiled, shelved, lone = [], [], []
    for group, members in enumerate(network.groups):
        if group in linked or len(members) > small:
            tiled.append(group)
        elif len(members) > 1 or network.in_degree[members[0]]:
            shelved.append(group)
        else:
            lone.append(group)
    if len(shelved) < _FEWEST_SHELVED and len(network.group_of) < 100:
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
    air = 1.55 + 40 / (len(glyphs) + 30)
    prominent = sorted(carded)[:_MOST_PROMINENT]
    if len(carded) > _MOST_PROMINENT:
        prominent = [g for g in prominent if len(network.groups[g]) > max(3, len(glyphs) / 300)]
    cards = []
    for group in carded:
        members, name = network.groups[group], communities[group].name
        heading = Heading(
            title=shortened(name),
            captions=captions(name, [graph.nodes[node] for node in members], graph.level),
            pixel=1,
            prominent=group in prominent,
        )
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
    tries = max(1, min(8, 3000 // max(1, len(glyphs))))
    while True:
        page = compose_page(cards[: len(tiled)], links, cards[len(tiled) :], roster)
        rooms = {group: page.cards[i].content_box(page.boxes[i]) for group, i in number.items()}
        spots: dict[int, Spot] = {}
        for group, i in number.items():
            if seats := seat_group(network, group, glyphs, rooms, tries):
                spots.update(zip(network.groups[group], seats, strict=True))
            else:
                cards[i] = replace(cards[i], area=1.3 * cards[i].area)
        if all(network.groups[group][0] in spots for group in number):
            break
    if len(spots) <= _MOST_POLISHED:
        _polish_cards(network, glyphs, rooms, spots)
    return page, spots


def _polish_cards(
    network: Network, glyphs: Sequence[Glyph], rooms: dict[int, Box], spots: dict[int, Spot]
) -> None:
    group_of = network.group_of
    touching: dict[int, list[Link]] = {group: [] for group in rooms}
    for source, target in network.arcs:
        for group in {group_of[source], group_of[target]} if source != target else ():
            touching[group].append((source, target))
    unbundled = network.group_links().total() <= MOST_UNBUNDLED
    # Lines to other cards are only where they seem once those have been polished too.
    passes = 2 if unbundled and len(spots) < 40 else 1
    for group in list(rooms) * passes:
        members = network.groups[group]
        local = {node: i for i, node in enumerate(members)}
        links: list[Link] = []
        outside: list[Point] = []
        pulls: list[list[Point]] = [[] for _ in members]
        for source, target in touching[group]:
            if source in local and target in local:
                links.append((local[source], local[target]))
                continue
            near, far = (source, target) if source in local else (target, source)
            if unbundled:
                links.append((local[near], len(members) + len(outside)))
                outside.append(glyphs[far].circle_at(spots[far]))
            elif len(pulls[local[near]]) < 6:
                pulls[local[near]].append(glyphs[far].circle_at(spots[far]))
        polished = polish(
            [glyphs[node] for node in members],
            [spots[node] for node in members],
            links,
            outside,
            pulls,
            rooms[group],
            _POLISH_BUDGET * len(members) / len(spots) / passes,
        )
        spots.update(zip(members, polished, strict=True))
