"""A scene that starts from the previous one, and changes no more than the graph has.

Each step leaves alone a scene that it has made, so that drawing twice changes nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.analysis.communities.detection import Community
from godeps.analysis.communities.naming import could_name, name_groups
from godeps.graph import Graph
from godeps.layout.geometry import overlapping_pairs
from godeps.layout.glyphs import SIDES, Glyph, circle_box, glyph_at, label_box, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.incremental.insertion import Usher
from godeps.layout.incremental.regions import Ground
from godeps.layout.indexed_graph import Network
from godeps.layout.placement.cards import card_heading
from godeps.layout.placement.isolated_nodes import column_of, entry, roster_heading
from godeps.layout.routing.router import routes_that_stay, with_routes
from godeps.layout.scene import Place, Region, Scene

# A circle keeps its size until it is off by this factor, since all its edges change with it.
_SIZE_TOLERANCE = 1.35
_ONE_MOVES_AMONG = 20


def update_scene(
    previous: Scene, graph: Graph, communities: Sequence[Community], hints: LayoutHints
) -> Scene | None:
    """None if `previous` is no basis. It holds only what is still in the graph, and its regions."""
    network = Network.of(graph, communities)
    glyphs = size_glyphs(graph, network.in_degree, hints)
    index = {node.id: i for i, node in enumerate(graph.nodes)}
    staying = {index[place.node.id]: place for place in previous.places}
    names = [communities[group].name for group in network.group_of]
    if hints.groups_given and not previous.regions and not _same_groups(staying, names):
        return None
    grounds = _grounds(previous)
    margin = previous.height - max(ground.box.bottom for ground in grounds)
    for node in _colliding(staying) + _newly_linked(previous, staying, network):
        staying.pop(node, None)
    cards = {ground.community: ground for ground in grounds if ground.community is not None}
    rest = [ground for ground in grounds if ground.community is None]
    for node, place in staying.items():
        for ground in [cards[place.community]] if place.community in cards else rest:
            regrouped = hints.groups_given and previous.regions and ground.name != names[node]
            if not regrouped and all(
                map(ground.box.holds, (circle_box(place), label_box(place.label)))
            ):
                ground.put(node, place)
    for ground in grounds:
        _relabel(ground, glyphs)
    grounds = [ground for ground in grounds if ground.places]
    if not grounds:
        return None
    if sum(len(ground.places) for ground in grounds) < len(glyphs):
        Usher(graph, communities, network, glyphs, hints, previous, grounds).seat_everyone()
    for ground in grounds:
        _resize(ground, glyphs)

    places = {node: place for ground in grounds for node, place in ground.places.items()}
    scene = Scene(
        max(previous.width, *(ground.box.right for ground in grounds)),
        round(max(ground.box.bottom for ground in grounds) + margin, 1),
        tuple(places[node] for node in range(len(glyphs))),
        (),
        tuple(_regions(grounds, graph, communities, network, hints)) if previous.regions else (),
        previous.pixel,
    )
    return with_routes(scene, graph, hints, routes_that_stay(previous, scene))


def _grounds(previous: Scene) -> list[Ground]:
    return [
        Ground(box=r.box, community=r.community, name=r.name, title_size=r.title.size, slot=r.slot)
        for r in previous.regions
    ] or [Ground(box=previous.page)]


def _same_groups(places: Mapping[int, Place], names: Sequence[str]) -> bool:
    pairs = {(place.community, names[node]) for node, place in places.items()}
    return len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})


def _colliding(places: Mapping[int, Place]) -> list[int]:
    """When two branches have each added a node, their merge can have both in one place."""
    owners = [node for node in places for _ in range(2)]
    boxes = [
        box for place in places.values() for box in (circle_box(place), label_box(place.label))
    ]
    return [owners[max(a, b)] for a, b in overlapping_pairs(boxes) if owners[a] != owners[b]]


def _newly_linked(previous: Scene, places: Mapping[int, Place], network: Network) -> list[int]:
    """Those that leave the roster for their first edge: as many as can without being missed."""
    if not previous.regions:
        return []
    cards = {region.community for region in previous.regions}
    had_edge = {end for route in previous.routes for end in (route.source, route.target)}
    leaving = [
        node
        for node, place in places.items()
        if place.community not in cards
        and network.neighbours[node]
        and place.node.id not in had_edge
    ]
    added = len(network.group_of) - len(places)
    return leaving[: added * (len(places) // _ONE_MOVES_AMONG)] if added else leaving


def _relabel(ground: Ground, glyphs: Sequence[Glyph]) -> None:
    """A namesake that comes or goes changes a label. A node with no room for that must move."""
    for node, place in list(ground.places.items()):
        if (label := glyphs[node].label) != place.label.text:
            glyph = Glyph.of(label, place.radius, place.label.size, glyph_at(place)[0].gap)
            if not _redraw(ground, node, glyph):
                del ground.places[node]


def _resize(ground: Ground, glyphs: Sequence[Glyph]) -> None:
    def is_off(node: int) -> bool:
        ratio = glyphs[node].radius / ground.places[node].radius
        return max(ratio, 1 / ratio) > _SIZE_TOLERANCE

    # One that shrinks may make room for another to grow.
    changing = not ground.is_roster
    while changing:
        off = [node for node in ground.places if is_off(node)]
        changing = sum(_redraw(ground, node, glyphs[node]) for node in off) > 0


def _redraw(ground: Ground, node: int, glyph: Glyph) -> bool:
    """Give a node another glyph around the same centre, if there is room for it."""
    place = ground.places[node]
    if ground.is_roster:
        choices = [replace(place, label=entry(glyph, column_of(place.x), place.y)[1])]
    else:
        spot = glyph_at(place)[1]
        choices = [
            glyph.place(place.node, spot._replace(side=side), place.community, place.slot)
            for side in (spot.side, *SIDES)
        ]
    for choice in choices:
        if ground.fits(node, circle_box(choice), choice.label):
            ground.put(node, choice)
            return True
    return False


def _regions(
    grounds: Sequence[Ground],
    graph: Graph,
    communities: Sequence[Community],
    network: Network,
    hints: LayoutHints,
) -> Iterator[Region]:
    titles = {group.name: group.title for group in communities} if hints.groups_given else {}
    if not hints.groups_given:
        _rename([ground for ground in grounds if not ground.is_roster], graph)
    for ground in grounds:
        members = [graph.nodes[node] for node in sorted(ground.places)]
        if ground.is_roster:
            linked = any(network.neighbours[node] for node in ground.places)
            heading = roster_heading(len(members), graph.level, linked=linked)
        else:
            title = titles.get(ground.name, ground.name)
            heading = card_heading(title, members, graph.level, prominent=False)
        size = heading.fitting_size(ground.title_size, ground.box.width)
        name = heading.title if ground.is_roster else ground.name
        texts = heading.texts_of_size(ground.box, size)
        yield Region(ground.community, name, ground.box, *texts, ground.slot)


def _rename(cards: Sequence[Ground], graph: Graph) -> None:
    """A card keeps its name for as long as what it was named after is in it."""
    nameless = [
        card
        for card in cards
        if not card.name
        or not could_name(card.name, [place.node for place in card.places.values()])
    ]
    if nameless:
        taken = [card.name for card in cards if card not in nameless]
        names = name_groups(graph, [sorted(card.places) for card in nameless], taken)
        for card, name in zip(nameless, names, strict=True):
            card.name = name
