"""The parts of a page that is already drawn, and how each makes room for one more node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, circle_box, glyph_at, label_box
from godeps.layout.placement.cards import room_under
from godeps.layout.placement.isolated_nodes import LINE, column_of, entry
from godeps.layout.placement.occupancy_grid import Floor
from godeps.layout.scene import Place, Text


@dataclass(eq=False, kw_only=True)
class Ground:
    """A card, a roster, or the whole page of a picture that has neither."""

    box: Box
    community: int | None = None
    name: str = ""
    title_size: float = 0
    slot: int | None = None
    places: dict[int, Place] = field(default_factory=dict)
    _floor: Floor | None = None

    @property
    def is_roster(self) -> bool:
        return self.community is None and self.title_size > 0

    @property
    def room(self) -> Box:
        return room_under(self.title_size, self.box)

    @property
    def floor(self) -> Floor:
        if not self._floor:
            self._floor = Floor(self.room)
            for place in self.places.values():
                self._occupy(place)
        return self._floor

    def put(self, node: int, place: Place) -> None:
        if node in self.places:
            self._floor = None
        self.places[node] = place
        self._occupy(place)

    def fits(self, node: int, circle: Box, label: Text) -> bool:
        """Whether a node's circle and label would be inside, and clear of all others."""
        text = label_box(label)
        own = (circle.grown(1), text._replace(left=text.left - 4, right=text.right + 4))
        inside = self.room.grown(6)._replace(top=self.room.top)
        return all(map(inside.holds, own)) and not any(
            box.overlaps(taken)
            for other, place in self.places.items()
            if other != node
            for taken in (circle_box(place), label_box(place.label))
            for box in own
        )

    def deepen(self, by: float, others: Sequence["Ground"], gap: float) -> bool:
        """Move the lower side down, if nothing is in the way."""
        left, _, right, bottom = self.box
        below = Box(left, bottom, right, bottom + by + gap - 1)
        if any(other is not self and other.box.overlaps(below) for other in others):
            return False
        self.box, self._floor = self.box._replace(bottom=bottom + by).rounded(), None
        return True

    def free_entries(self, glyph: Glyph) -> Iterator[tuple[Point, Text]]:
        """In a roster, the empty lines of its columns, then those of one more column."""
        room, places = self.room, self.places.values()
        columns = sorted({column_of(place.x) for place in places}) or [room.left + 4]
        columns += [max(label_box(place.label).right for place in places) + 40] if places else []
        first = min((place.y for place in places), default=room.top + LINE / 2)
        taken = {(column_of(place.x), round((place.y - first) / LINE)) for place in places}
        for left in columns:
            for row in range(int((room.bottom - first) / LINE) + 1):
                if (left, row) not in taken:
                    yield entry(glyph, left, first + row * LINE)

    def _occupy(self, place: Place) -> None:
        if self._floor:
            glyph, spot = glyph_at(place)
            self._floor.occupy(glyph.box_at(spot))


def vacancy(taken: Sequence[Box], width: float, height: float, page: float, gap: float) -> Box:
    """The highest free box of this size that lines up with a neighbour, on a page of that width."""
    corners = [(0.0, 0.0), *((box.top, box.right + gap) for box in taken)]
    corners += [(box.bottom + gap, left) for box in taken for left in (0.0, box.left)]
    boxes = (Box(left, top, left + width, top + height).rounded() for top, left in sorted(corners))

    def is_free(box: Box) -> bool:
        return (box.right <= page or not box.left) and not any(
            map(box.grown(gap - 1).overlaps, taken)
        )

    box = next(filter(is_free, boxes))
    # Cards in a row look the calmer for ending level.
    level = [box._replace(bottom=other.bottom) for other in taken if other.top == box.top]
    return next((b for b in level if height <= b.height <= 2.5 * height and is_free(b)), box)
