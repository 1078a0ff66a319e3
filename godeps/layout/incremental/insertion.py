"""Node insertion, which finds places for new nodes in a picture where nothing else may move."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from godeps.layout.colour_slots import slots_by_adjacency
from godeps.layout.geometry import Box, Point, box_around, centroid
from godeps.layout.glyphs import SIDES, Glyph, Position, glyph_of
from godeps.layout.hints import LayoutHints
from godeps.layout.incremental.regions import EditableRegion, free_box
from godeps.layout.indexed_graph import Arc, IndexedGraph
from godeps.layout.labels import short_title
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.card_annealing import card_problem
from godeps.layout.placement.cards import Card, CardHeading
from godeps.layout.placement.cost_model import CostModel, PlacementProblem
from godeps.layout.placement.isolated import ROW_HEIGHT, IsolatedList, fits_list
from godeps.layout.placement.page_packing import gap_for
from godeps.layout.scene import COLOUR_SLOTS, PlacedNode, Scene

_MIN_NODES_FOR_NEW_CARD = 5
# A new card is given spare room for nodes that are added later.
_PADDING_FACTOR = 2.2
_MAX_TRIALS = 80
_TRIAL_BUDGET = 400_000
_CARD_BUDGET = 100_000


class NodeInserter:
    """Puts the nodes that are in none of `regions` into free places, changing `regions` in place.

    When the regions are full, it extends them or appends new ones.
    """

    def __init__(
        self,
        indexed: IndexedGraph,
        glyphs: Sequence[Glyph],
        hints: LayoutHints,
        previous: Scene,
        regions: list[EditableRegion],
    ) -> None:
        self._graph, self._indexed = indexed.graph, indexed
        self._given, self._regions = hints.groups_given, regions
        self._width, self._pixel = previous.width, previous.pixel
        self._gap = gap_for(previous.pixel)
        self._whole_page = None if previous.regions else regions[0]
        self._region_of = {node: region for region in regions for node in region.places}
        self._glyphs = list(glyphs)
        self._at: dict[int, Position] = {}
        for node, region in self._region_of.items():
            self._glyphs[node], self._at[node] = glyph_of(region.places[node])
        self._arcs: list[list[Arc]] = [[] for _ in glyphs]
        for source, target in indexed.arcs:
            if source != target:
                self._arcs[source].append((source, target))
                self._arcs[target].append((source, target))
        numbers = [place.community for place in previous.places]
        numbers += [region.community or 0 for region in previous.regions]
        self._numbers = count(max(numbers) + 1)
        self._unplaced = [node for node in range(len(glyphs)) if node not in self._region_of]

    def insert_all(self) -> None:
        """Place each new node near its neighbours, on a new card, or among the isolated nodes."""
        hubs_first = sorted(self._unplaced, key=lambda node: -len(self._arcs[node]))
        if not self._whole_page and not self._given:
            for members in self._by_group(hubs_first):
                whole = self._indexed.group_members(members[0])
                if len(members) >= _MIN_NODES_FOR_NEW_CARD and 2 * len(members) > len(whole):
                    self._new_card(members)
        # A node is placed as soon as one of its neighbours is, and then its other neighbours get
        # another try.
        queue = hubs_first.copy()
        for node in queue:
            if node not in self._region_of and self._join_region(node):
                queue += self._indexed.neighbours[node]
        left = [node for node in hubs_first if node not in self._region_of]
        if self._whole_page:
            for node in left:
                self._place_or_extend(node, self._whole_page)
            return
        isolated = [
            node
            for node in left
            if not (self._given or self._indexed.neighbours[node]) and fits_list(self._glyphs[node])
        ]
        for members in self._by_group(sorted(set(left) - set(isolated))):
            self._new_card(members)
        for node in isolated:
            self._add_isolated(node)

    def _by_group(self, nodes: Iterable[int]) -> Iterable[list[int]]:
        groups = defaultdict(list)
        for node in nodes:
            groups[self._indexed.group_of[node]].append(node)
        return groups.values()

    def _join_region(self, node: int) -> bool:
        """Place a node in a region where it belongs, and tell whether one had room."""
        if self._given and not self._whole_page:
            name = self._indexed.community_of(node).name
            regions = [region for region in self._regions if region.name == name]
        else:
            regions = list(dict.fromkeys(self._region_of[n] for n in self._placed_neighbours(node)))
        attempts = (self._place_in, self._place_or_extend)
        return any(attempt(node, region) for attempt in attempts for region in regions)

    def _placed_neighbours(self, node: int) -> list[int]:
        """Return the neighbours that have a place, those of the commonest community first."""
        group_of = self._indexed.group_of
        placed = {
            other: self._region_of[other].places[other].community
            for other in self._indexed.neighbours[node]
            if other in self._region_of and not self._region_of[other].lists_isolated
        }
        votes: Counter[int] = Counter()
        for other, community in placed.items():
            votes[community] += 3 if group_of[other] == group_of[node] else 2
        return sorted(placed, key=lambda other: -votes[placed[other]])

    def _place_or_extend(self, node: int, region: EditableRegion) -> bool:
        """Place a node in a region, extending that if need be, and tell whether it worked."""
        glyph = self._glyphs[node]
        if region is self._whole_page and region.room.width < glyph.width + 8:
            region.box = region.box._replace(right=round(glyph.width + 30, 1))
            region.extend_down(0, (), 0)
        if region.room.width < glyph.width + 4:
            return False
        while not self._place_in(node, region):
            if not region.extend_down(glyph.height + 12, self._regions, self._gap):
                return False
        return True

    def _place_in(self, node: int, region: EditableRegion) -> bool:
        """Put a node at the cheapest of some free positions, and tell whether there was one."""
        trials = _TRIAL_BUDGET // (len(self._unplaced) * (len(region.places) + 10))
        positions = self._free_positions(node, region, min(trials, _MAX_TRIALS))
        if not positions:
            return False
        self._at[node] = best = positions[0]
        if trials:
            members = [*region.places, node]
            model = CostModel(self._problem(members, region), [self._at[n] for n in members])
            best = min(positions, key=lambda position: model.cost(len(members) - 1, position))
        self._put(node, region, best)
        return True

    def _free_positions(self, node: int, region: EditableRegion, trials: int) -> list[Position]:
        """Return free positions near the node's neighbours, trying the label on each side."""
        glyph, room, random = self._glyphs[node], region.room, Random(0).random
        near = [self._at[n][:2] for n in self._indexed.neighbours[node] if n in self._region_of]
        x, y = room.nearest(centroid(near)) if near else (room.left, room.bottom)
        positions: dict[Position, None] = {}
        for trial in range(max(trials, len(SIDES))):
            side, reach = SIDES[trial % len(SIDES)], 3 * trial
            dx, dy, half_width, half_height = glyph.extent(side)
            ideal = x + dx + reach * (2 * random() - 1), y + dy + reach * (2 * random() - 1)
            if centre := region.grid.nearest(ideal, 2 * half_width, 2 * half_height):
                positions[Position(centre[0] - dx, centre[1] - dy, side)] = None
        return list(positions)

    def _problem(self, members: Sequence[int], region: EditableRegion) -> PlacementProblem:
        touching = dict.fromkeys(arc for node in members for arc in self._arcs[node])
        arcs = [(a, b) for a, b in touching if a in self._at and b in self._at]
        return card_problem(members, arcs, self._glyphs, self._at, region.room, unbundled=True)

    def _put(self, node: int, region: EditableRegion, position: Position) -> None:
        colour = self._colour(node) if region.community is None else (region.community, region.slot)
        region.put(node, self._glyphs[node].place(self._graph.nodes[node], position, *colour))
        self._region_of[node], self._at[node] = region, position

    def _colour(self, node: int) -> tuple[int, int | None]:
        """Return the community and the colour slot of a new node in a picture without cards."""
        assert self._whole_page
        places, group = self._whole_page.places, self._indexed.group_members(node)
        for other in group if self._given else self._placed_neighbours(node):
            if other in places:
                return places[other].community, places[other].slot
        unused = sorted(set(range(COLOUR_SLOTS)) - {place.slot for place in places.values()})
        return next(self._numbers), unused[0] if unused and self._given else None

    def _new_card(self, members: Sequence[int]) -> None:
        """Add a card for these nodes in a free part of the page."""
        group = self._indexed.community_of(members[0])
        heading = CardHeading(short_title(group.title), (), pixel=self._pixel)
        card = Card.holding([self._glyphs[node] for node in members], heading, _PADDING_FACTOR)
        width = max(card.min_width, min(1.7 * card.natural_width, self._width))
        height = card.height_at(width)
        cards = [region for region in self._regions if region.slot is not None]
        while True:
            box = self._free_box(width, height)
            boxes, slots = [c.box for c in cards], [c.slot or 0 for c in cards]
            # A group that has outgrown its card gets a second one of the same colour.
            inherited = [c.slot for c in cards if self._given and c.name == group.name]
            region = EditableRegion(
                box=box,
                community=next(self._numbers),
                name=group.name if self._given else "",
                title_size=heading.size(width, card.area),
                slot=(inherited or slots_by_adjacency([*boxes, box], self._gap, slots))[-1],
            )
            if all(self._place_in(node, region) for node in members):
                break
            height *= 1.3
            for node in region.places:
                del self._region_of[node], self._at[node]
        self._regions.append(region)
        start = [self._at[node] for node in members]
        annealed = anneal(self._problem(members, region), start, _CARD_BUDGET, 1)
        for node, position in zip(members, annealed, strict=True):
            self._put(node, region, position)

    def _add_isolated(self, node: int) -> None:
        """Add a node to a list of isolated nodes, extending it or starting one if need be."""
        listings = [region for region in self._regions if region.lists_isolated]
        if any(self._place_in_list(node, listing) for listing in listings):
            return
        for listing in listings:
            wide_enough = listing.room.width > self._glyphs[node].label_width + 60
            extended = wide_enough and listing.extend_down(ROW_HEIGHT, self._regions, self._gap)
            if extended and self._place_in_list(node, listing):
                return
        new_list = IsolatedList.of([self._glyphs[node]], self._graph.level)
        width = max(new_list.min_width + 40, self._width)
        box = self._free_box(width, new_list.height_at(width) + 2)
        self._regions.append(EditableRegion(box=box, title_size=new_list.heading.size(width, 0)))
        self._place_in_list(node, self._regions[-1])

    def _place_in_list(self, node: int, listing: EditableRegion) -> bool:
        glyph = self._glyphs[node]
        for centre, label in listing.free_entries(glyph):
            if listing.fits(node, _circle(centre, glyph), label):
                own = next(self._numbers)
                place = PlacedNode(self._graph.nodes[node], *centre, glyph.radius, label, own, None)
                listing.put(node, place)
                return True
        return False

    def _free_box(self, width: float, height: float) -> Box:
        taken = [region.box for region in self._regions]
        return free_box(taken, width, height, self._width, self._gap)


def _circle(centre: Point, glyph: Glyph) -> Box:
    return box_around(centre, 2 * glyph.radius, 2 * glyph.radius)
