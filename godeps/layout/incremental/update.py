"""Incremental layout for the light and dark themes, which moves as little as it can.

Each step leaves alone a scene that it has made, so that drawing twice changes nothing.
"""

from collections.abc import Iterator, Mapping, Sequence

from godeps.analysis.communities.naming import could_name, name_groups
from godeps.graph import Graph
from godeps.layout.geometry import overlapping_pairs
from godeps.layout.glyphs import SIDES, Glyph, circle_box, glyph_of, label_box, size_glyphs
from godeps.layout.hints import LayoutHints
from godeps.layout.incremental.insertion import NodeInserter
from godeps.layout.incremental.regions import EditableRegion
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.placement.cards import card_heading, left_out_counts
from godeps.layout.placement.isolated import column_of, isolated_heading, list_entry
from godeps.layout.placement.main_types import MainLabels
from godeps.layout.routing.router import reusable_routes, with_routes
from godeps.layout.scene import PlacedNode, Region, Scene

# A circle keeps its size until it is off by this factor, since all its edges change with it.
_SIZE_TOLERANCE = 1.35
_NODES_PER_MOVE = 20


def update_scene(previous: Scene, indexed: IndexedGraph, hints: LayoutHints) -> Scene | None:
    """Adapt the previous scene to the graph, or return None if it is no basis for that.

    `previous` holds all its regions, but only the nodes and edges that are still in the graph.
    """
    graph = indexed.graph
    glyphs = size_glyphs(indexed, hints)
    if previous.regions:
        glyphs = MainLabels(indexed, glyphs, hints).glyphs_for(previous.width)
    staying = {indexed.number_of[place.node.id]: place for place in previous.places}
    names = [indexed.communities[group].name for group in indexed.group_of]
    if hints.groups_given and not previous.regions and not _same_groups(staying, names):
        return None
    regions = _editable_regions(previous)
    margin = previous.height - max(region.box.bottom for region in regions)
    for node in _overlapping(staying) + _newly_linked(previous, staying, indexed):
        staying.pop(node, None)
    cards = {region.community: region for region in regions if region.community is not None}
    rest = [region for region in regions if region.community is None]
    for node, place in staying.items():
        for region in [cards[place.community]] if place.community in cards else rest:
            regrouped = hints.groups_given and previous.regions and region.name != names[node]
            if not regrouped and all(
                map(region.box.holds, (circle_box(place), label_box(place.label)))
            ):
                region.put(node, place)
    for region in regions:
        _relabel(region, glyphs)
    regions = [region for region in regions if region.places]
    if not regions:
        return None
    if sum(len(region.places) for region in regions) < len(glyphs):
        NodeInserter(indexed, glyphs, hints, previous, regions).insert_all()
    for region in regions:
        _resize(region, glyphs)

    places = {node: place for region in regions for node, place in region.places.items()}
    ordered = tuple(places[node] for node in range(len(glyphs)))
    width = max(previous.width, *(region.box.right for region in regions))
    height = round(max(region.box.bottom for region in regions) + margin, 1)
    titled = tuple(_scene_regions(regions, indexed, hints)) if previous.regions else ()
    scene = Scene(width, height, ordered, (), titled, previous.pixel)
    return with_routes(scene, graph, hints, reusable_routes(previous, scene))


def _editable_regions(previous: Scene) -> list[EditableRegion]:
    return [
        EditableRegion(r.box, r.community, r.name, r.title.size, r.slot) for r in previous.regions
    ] or [EditableRegion(box=previous.page)]


def _same_groups(places: Mapping[int, PlacedNode], names: Sequence[str]) -> bool:
    """Tell whether the previous scene groups these nodes as their group `names` do now."""
    pairs = {(place.community, names[node]) for node, place in places.items()}
    return len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})


def _overlapping(places: Mapping[int, PlacedNode]) -> list[int]:
    """Return the nodes that overlap an earlier one, as they can after a merge in git."""
    owners = [node for node in places for _ in range(2)]
    boxes = [
        box for place in places.values() for box in (circle_box(place), label_box(place.label))
    ]
    return [owners[max(a, b)] for a, b in overlapping_pairs(boxes) if owners[a] != owners[b]]


def _newly_linked(
    previous: Scene, places: Mapping[int, PlacedNode], indexed: IndexedGraph
) -> list[int]:
    """Return the nodes to move out of the list of isolated nodes, as they now have an edge.

    If nodes were added too, the number that move is limited, to keep the picture familiar.
    """
    if not previous.regions:
        return []
    cards = {region.community for region in previous.regions}
    had_edge = {end for route in previous.routes for end in (route.source, route.target)}
    leaving = [
        node
        for node, place in places.items()
        if place.community not in cards
        and indexed.neighbours[node]
        and place.node.id not in had_edge
    ]
    added = len(indexed.group_of) - len(places)
    return leaving[: added * (len(places) // _NODES_PER_MOVE)] if added else leaving


def _relabel(region: EditableRegion, glyphs: Sequence[Glyph]) -> None:
    """Update the labels, and take out any node whose new label does not fit where it is.

    A label changes when another node of the same name is added or removed.
    """
    for node, place in list(region.places.items()):
        if (label := glyphs[node].label) != place.label.text:
            glyph = Glyph.of(label, place.radius, place.label.size, glyph_of(place)[0].gap)
            if not _redraw(region, node, glyph):
                del region.places[node]


def _resize(region: EditableRegion, glyphs: Sequence[Glyph]) -> None:
    """Resize the nodes whose size is far from what it should be, where there is room."""

    def is_off(node: int) -> bool:
        ratio = glyphs[node].radius / region.places[node].radius
        return max(ratio, 1 / ratio) > _SIZE_TOLERANCE

    # A node that shrinks may make room for another to grow.
    changing = not region.lists_isolated
    while changing:
        off = [node for node in region.places if is_off(node)]
        changing = sum(_redraw(region, node, glyphs[node]) for node in off) > 0


def _redraw(region: EditableRegion, node: int, glyph: Glyph) -> bool:
    """Give a node another glyph around the same centre, and tell whether there was room."""
    place = region.places[node]
    if region.lists_isolated:
        choices = [place._replace(label=list_entry(glyph, column_of(place.x), place.y)[1])]
    else:
        position = glyph_of(place)[1]
        choices = [
            glyph.place(place.node, position._replace(side=side), place.community, place.slot)
            for side in (position.side, *SIDES)
        ]
    for choice in choices:
        if region.fits(node, circle_box(choice), choice.label):
            region.put(node, choice)
            return True
    return False


def _scene_regions(
    regions: Sequence[EditableRegion], indexed: IndexedGraph, hints: LayoutHints
) -> Iterator[Region]:
    """Yield the regions for the new scene, with their titles and captions brought up to date."""
    graph, communities = indexed.graph, indexed.communities
    titles = {group.name: group.title for group in communities} if hints.groups_given else {}
    if not hints.groups_given:
        _rename([region for region in regions if not region.lists_isolated], graph)
    on_each = [[graph.nodes[node] for node in sorted(region.places)] for region in regions]
    on_cards = [
        [] if r.lists_isolated else nodes for r, nodes in zip(regions, on_each, strict=True)
    ]
    counts = left_out_counts(on_cards, graph.left_out)
    for region, members, left_out in zip(regions, on_each, counts, strict=True):
        if region.lists_isolated:
            linked = any(indexed.neighbours[node] for node in region.places)
            heading = isolated_heading(len(members), graph.level, linked=linked)
        else:
            title = titles.get(region.name, region.name)
            heading = card_heading(title, members, graph.level, left_out, prominent=False)
        size = heading.fitting_size(region.title_size, region.box.width)
        name = heading.title if region.lists_isolated else region.name
        texts = heading.texts_of_size(region.box, size)
        yield Region(region.community, name, region.box, *texts, region.slot)


def _rename(cards: Sequence[EditableRegion], graph: Graph) -> None:
    """Name the new cards, and those that have lost the node or package they were named after."""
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
