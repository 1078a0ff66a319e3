"""The regions of a previous scene, in a form that nodes can be added to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from godeps.layout.geometry import Box, Point
from godeps.layout.glyphs import Glyph, circle_box, glyph_of, label_box
from godeps.layout.placement.cards import box_under_title
from godeps.layout.placement.isolated import ROW_HEIGHT, column_of, list_entry
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from godeps.layout.scene import PlacedNode, TextLine


@dataclass(eq=False)
class EditableRegion:
    """A card, a list of isolated nodes, or the whole page of a picture that has neither."""

    box: Box
    community: int | None = None
    name: str = ""
    title_size: float = 0
    slot: int | None = None
    places: dict[int, PlacedNode] = field(default_factory=dict)
    _grid: OccupancyGrid | None = None

    @property
    def lists_isolated(self) -> bool:
        return self.community is None and self.title_size > 0

    @property
    def room(self) -> Box:
        """The part of the box that nodes may take."""
        return box_under_title(self.title_size, self.box)

    @property
    def grid(self) -> OccupancyGrid:
        """The free space, which is computed on first use."""
        if not self._grid:
            self._grid = OccupancyGrid(self.room)
            for place in self.places.values():
                self._occupy(place)
        return self._grid

    def put(self, node: int, place: PlacedNode) -> None:
        if node in self.places:
            self._grid = None
        self.places[node] = place
        self._occupy(place)

    def fits(self, node: int, circle: Box, label: TextLine) -> bool:
        """Tell whether a node's circle and label would be inside, and clear of all others."""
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

    def extend_down(self, by: float, others: Sequence["EditableRegion"], gap: float) -> bool:
        """Move the bottom down unless another region is in the way, and tell whether it moved."""
        left, _, right, bottom = self.box
        below = Box(left, bottom, right, bottom + by + gap - 1)
        if any(other is not self and other.box.overlaps(below) for other in others):
            return False
        self.box, self._grid = self.box._replace(bottom=bottom + by).rounded(), None
        return True

    def free_entries(self, glyph: Glyph) -> Iterator[tuple[Point, TextLine]]:
        """Yield the empty rows of a list of isolated nodes, then those of one more column."""
        room, places = self.room, self.places.values()
        columns = sorted({column_of(place.x) for place in places}) or [room.left + 4]
        columns += [max(label_box(place.label).right for place in places) + 40] if places else []
        first = min((place.y for place in places), default=room.top + ROW_HEIGHT / 2)
        taken = {(column_of(place.x), round((place.y - first) / ROW_HEIGHT)) for place in places}
        for left in columns:
            for row in range(int((room.bottom - first) / ROW_HEIGHT) + 1):
                if (left, row) not in taken:
                    yield list_entry(glyph, left, first + row * ROW_HEIGHT)

    def _occupy(self, place: PlacedNode) -> None:
        if self._grid:
            glyph, position = glyph_of(place)
            self._grid.occupy(glyph.box_at(position))


def free_box(taken: Sequence[Box], width: float, height: float, page: float, gap: float) -> Box:
    """Return the topmost free box of this size that lines up with one of the boxes `taken`.

    `page` is the width of the page, and `gap` the distance to keep between boxes.
    """
    corners = [(0.0, 0.0), *((box.top, box.right + gap) for box in taken)]
    corners += [(box.bottom + gap, left) for box in taken for left in (0.0, box.left)]
    boxes = (Box(left, top, left + width, top + height).rounded() for top, left in sorted(corners))

    def is_free(box: Box) -> bool:
        return (box.right <= page or not box.left) and not any(
            map(box.grown(gap - 1).overlaps, taken)
        )

    box = next(filter(is_free, boxes))
    # Cards in a row look tidier if their bottoms line up.
    level = [box._replace(bottom=other.bottom) for other in taken if other.top == box.top]
    return next((b for b in level if height <= b.height <= 2.5 * height and is_free(b)), box)
