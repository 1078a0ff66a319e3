"""Places for new nodes in a picture where nothing else may move."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.colour_slots import assign_slots
from godeps.layout.geometry import Box, Point, box_around, centroid
from godeps.layout.glyphs import SIDES, Glyph, Spot, glyph_at
from godeps.layout.hints import LayoutHints
from godeps.layout.incremental.regions import Ground, vacancy
from godeps.layout.indexed_graph import Link, Network
from godeps.layout.labels import short_title
from godeps.layout.placement.annealing import anneal
from godeps.layout.placement.card_annealing import interior_of
from godeps.layout.placement.cards import Card, Heading
from godeps.layout.placement.cost_model import Arrangement, Interior
from godeps.layout.placement.isolated_nodes import LINE, Roster, fits_roster, roster_heading
from godeps.layout.placement.page_packing import gap_for
from godeps.layout.placement.treemap import natural_width
from godeps.layout.scene import COLOUR_SLOTS, Place, Scene

_FEWEST_FOR_OWN_CARD = 5
# A new card has room for those that come after.
_AIR = 2.2
_MOST_TRIALS = 80
_TRIAL_BUDGET = 400_000
_CARD_BUDGET = 100_000


class Usher:
    """Shows nodes to free places on `grounds`, and adds to those when they are full."""

    def __init__(
        self,
        graph: Graph,
        communities: Sequence[Community],
        network: Network,
        glyphs: Sequence[Glyph],
        hints: LayoutHints,
        previous: Scene,
        grounds: list[Ground],
    ) -> None:
        self._graph, self._communities, self._network = graph, communities, network
        self._given, self._grounds = hints.groups_given, grounds
        self._width, self._pixel = previous.width, previous.pixel
        self._gap = gap_for(previous.pixel)
        self._open = None if previous.regions else grounds[0]
        self._homes = {node: ground for ground in grounds for node in ground.places}
        self._glyphs = list(glyphs)
        self._spots: dict[int, Spot] = {}
        for node, ground in self._homes.items():
            self._glyphs[node], self._spots[node] = glyph_at(ground.places[node])
        self._arcs: list[list[Link]] = [[] for _ in glyphs]
        for source, target in network.arcs:
            if source != target:
                self._arcs[source].append((source, target))
                self._arcs[target].append((source, target))
        numbers = [place.community for place in previous.places]
        numbers += [region.community or 0 for region in previous.regions]
        self._numbers = count(max(numbers) + 1)
        self._waiting = [node for node in range(len(glyphs)) if node not in self._homes]

    def seat_everyone(self) -> None:
        hubs_first = sorted(self._waiting, key=lambda node: -len(self._arcs[node]))
        if not self._open and not self._given:
            for members in self._by_group(hubs_first):
                whole = self._network.groups[self._network.group_of[members[0]]]
                if len(members) >= _FEWEST_FOR_OWN_CARD and 2 * len(members) > len(whole):
                    self._new_card(members)
        # Each takes a seat as soon as a neighbour has one, and then its own neighbours may.
        queue = hubs_first.copy()
        for node in queue:
            if node not in self._homes and self._join(node):
                queue += self._network.neighbours[node]
        left = [node for node in hubs_first if node not in self._homes]
        if self._open:
            for node in left:
                self._seat_or_deepen(node, self._open)
            return
        lone = [
            node
            for node in left
            if not (self._given or self._network.neighbours[node])
            and fits_roster(self._glyphs[node])
        ]
        for members in self._by_group(sorted(set(left) - set(lone))):
            self._new_card(members)
        for node in lone:
            self._enlist(node)

    def _by_group(self, nodes: Iterable[int]) -> Iterable[list[int]]:
        groups = defaultdict(list)
        for node in nodes:
            groups[self._network.group_of[node]].append(node)
        return groups.values()

    def _join(self, node: int) -> bool:
        """Seat a node in a card where it belongs, if one has room."""
        if self._given and not self._open:
            name = self._communities[self._network.group_of[node]].name
            homes = [ground for ground in self._grounds if ground.name == name]
        else:
            homes = list(dict.fromkeys(self._homes[other] for other in self._allies(node)))
        return any(self._seat(node, home) for home in homes) or any(
            self._seat_or_deepen(node, home) for home in homes
        )

    def _allies(self, node: int) -> list[int]:
        """The neighbours that have a place, with those of the best represented community first."""
        group_of = self._network.group_of
        seated = {
            other: self._homes[other].places[other].community
            for other in self._network.neighbours[node]
            if other in self._homes and not self._homes[other].is_roster
        }
        votes: Counter[int] = Counter()
        for other, community in seated.items():
            votes[community] += 3 if group_of[other] == group_of[node] else 2
        return sorted(seated, key=lambda other: -votes[seated[other]])

    def _seat_or_deepen(self, node: int, ground: Ground) -> bool:
        glyph = self._glyphs[node]
        if ground is self._open and ground.room.width < glyph.width + 8:
            ground.box = ground.box._replace(right=round(glyph.width + 30, 1))
            ground.deepen(0, (), 0)
        if ground.room.width < glyph.width + 4:
            return False
        while not self._seat(node, ground):
            if not ground.deepen(glyph.height + 12, self._grounds, self._gap):
                return False
        return True

    def _seat(self, node: int, ground: Ground) -> bool:
        trials = _TRIAL_BUDGET // (len(self._waiting) * (len(ground.places) + 10))
        spots = self._free_spots(node, ground, min(trials, _MOST_TRIALS))
        if not spots:
            return False
        self._spots[node] = best = spots[0]
        if trials:
            members = [*ground.places, node]
            state = Arrangement(self._interior(members, ground), [self._spots[n] for n in members])
            best = min(spots, key=lambda spot: state.cost(len(members) - 1, spot))
        self._put(node, ground, best)
        return True

    def _free_spots(self, node: int, ground: Ground, trials: int) -> list[Spot]:
        """Spots around the node's neighbours, with the label on each side."""
        glyph, room, random = self._glyphs[node], ground.room, Random(0).random
        near = [self._spots[n][:2] for n in self._network.neighbours[node] if n in self._homes]
        x, y = room.nearest(centroid(near)) if near else (room.left, room.bottom)
        spots: dict[Spot, None] = {}
        for trial in range(max(trials, len(SIDES))):
            side, reach = SIDES[trial % len(SIDES)], 3 * trial
            dx, dy, half_width, half_height = glyph.extent(side)
            wish = x + dx + reach * (2 * random() - 1), y + dy + reach * (2 * random() - 1)
            if centre := ground.floor.nearest(wish, 2 * half_width, 2 * half_height):
                spots[Spot(centre[0] - dx, centre[1] - dy, side)] = None
        return list(spots)

    def _interior(self, members: Sequence[int], ground: Ground) -> Interior:
        touching = dict.fromkeys(arc for node in members for arc in self._arcs[node])
        arcs = [(a, b) for a, b in touching if a in self._spots and b in self._spots]
        return interior_of(members, arcs, self._glyphs, self._spots, ground.room, unbundled=True)

    def _put(self, node: int, ground: Ground, spot: Spot) -> None:
        colour = self._colour(node) if ground.community is None else (ground.community, ground.slot)
        ground.put(node, self._glyphs[node].place(self._graph.nodes[node], spot, *colour))
        self._homes[node], self._spots[node] = ground, spot

    def _colour(self, node: int) -> tuple[int, int | None]:
        """The community and the slot of a node that no card decides for."""
        assert self._open
        places, group = self._open.places, self._network.groups[self._network.group_of[node]]
        for other in group if self._given else self._allies(node):
            if other in places:
                return places[other].community, places[other].slot
        unused = sorted(set(range(COLOUR_SLOTS)) - {place.slot for place in places.values()})
        return next(self._numbers), unused[0] if unused and self._given else None

    def _new_card(self, members: Sequence[int]) -> None:
        group = self._communities[self._network.group_of[members[0]]]
        heading = Heading(
            title=short_title(group.title), captions=(), pixel=self._pixel, prominent=False
        )
        card = Card.holding([self._glyphs[node] for node in members], heading, _AIR)
        width = max(card.min_width, min(1.7 * natural_width(card), self._width))
        height = card.height_at(width)
        cards = [ground for ground in self._grounds if ground.slot is not None]
        while True:
            box = self._vacancy(width, height)
            boxes, slots = [c.box for c in cards], [c.slot or 0 for c in cards]
            # A group that has outgrown its card goes on in the same colour.
            inherited = [c.slot for c in cards if self._given and c.name == group.name]
            ground = Ground(
                box=box,
                community=next(self._numbers),
                name=group.name if self._given else "",
                title_size=heading.size(width, card.area),
                slot=(inherited or assign_slots([*boxes, box], self._gap, slots))[-1],
            )
            if all(self._seat(node, ground) for node in members):
                break
            height *= 1.3
            for node in ground.places:
                del self._homes[node], self._spots[node]
        self._grounds.append(ground)
        start = [self._spots[node] for node in members]
        polished = anneal(self._interior(members, ground), start, _CARD_BUDGET, 1)
        for node, spot in zip(members, polished, strict=True):
            self._put(node, ground, spot)

    def _enlist(self, node: int) -> None:
        """Give a node without edges a line in a roster."""
        rosters = [ground for ground in self._grounds if ground.is_roster]
        if any(self._take_line(node, roster) for roster in rosters):
            return
        for roster in rosters:
            wide_enough = roster.room.width > self._glyphs[node].label_width + 60
            deepened = wide_enough and roster.deepen(LINE, self._grounds, self._gap)
            if deepened and self._take_line(node, roster):
                return
        heading = roster_heading(1, self._graph.level)
        plan = Roster(heading, [self._glyphs[node]])
        width = max(plan.min_width + 40, self._width)
        box = self._vacancy(width, plan.height_at(width) + 2)
        self._grounds.append(Ground(box=box, title_size=heading.size(width, 0)))
        self._take_line(node, self._grounds[-1])

    def _take_line(self, node: int, roster: Ground) -> bool:
        glyph = self._glyphs[node]
        for centre, label in roster.free_entries(glyph):
            if roster.fits(node, _circle(centre, glyph), label):
                own = next(self._numbers)
                place = Place(self._graph.nodes[node], *centre, glyph.radius, label, own, None)
                roster.put(node, place)
                return True
        return False

    def _vacancy(self, width: float, height: float) -> Box:
        taken = [ground.box for ground in self._grounds]
        return vacancy(taken, width, height, self._width, self._gap)


def _circle(centre: Point, glyph: Glyph) -> Box:
    return box_around(centre, 2 * glyph.radius, 2 * glyph.radius)
