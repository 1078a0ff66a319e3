"""The card that holds a community: the room it needs, and its heading."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

from godeps.analysis.communities.naming import guest_packages
from godeps.graph import Node
from godeps.layout.geometry import Box
from godeps.layout.glyphs import Glyph
from godeps.layout.labels import short_title, text_width
from godeps.layout.scene import Text
from godeps.wording import counted

_PADDING = 10.0
_HEADING_EMS = 2.1
_SMALLEST_TITLE = 14.0
_LARGEST_CAPTION_SHARE = 0.8
# In screen pixels, with the whole picture in the window.
_READABLE_TITLE = 11.0
_LARGEST_TITLE = 18.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    """A title, and a caption beside it if there is room."""

    title: str
    captions: tuple[str, ...]
    """The fullest first."""
    pixel: float
    prominent: bool
    """Whether the card widens to keep the title readable in the whole picture."""
    needs_caption: bool = False
    """Whether the title alone would mislead, so that the card widens for the last caption."""

    @property
    def min_width(self) -> float:
        size = max(_SMALLEST_TITLE, _READABLE_TITLE * self.pixel if self.prominent else 0)
        return size * self._ems

    @property
    def _ems(self) -> float:
        ems = text_width(self.title, 1.01) + 1.8
        if self.needs_caption:
            ems += 0.7 + text_width(self.captions[-1], _LARGEST_CAPTION_SHARE)
        return ems

    def size(self, width: float, area: float) -> float:
        wanted = min(_LARGEST_TITLE * self.pixel, 8 * self.pixel + sqrt(area) / 32)
        if not self.prominent:
            wanted = min(wanted, sqrt(area) / 8)
        least = self.min_width / self._ems
        return round(max(least, min(wanted, width / self._ems)), 1)

    def height(self, width: float, area: float) -> float:
        return _HEADING_EMS * self.size(width, area)

    def texts(self, box: Box, area: float) -> tuple[Text, Text | None]:
        return self.texts_of_size(box, self.size(box.width, area))

    def fitting_size(self, size: float, width: float) -> float:
        return (
            size
            if size * self._ems <= width + 0.06 * self._ems
            else int(10 * width / self._ems) / 10
        )

    def texts_of_size(self, box: Box, size: float) -> tuple[Text, Text | None]:
        left, baseline = box.left + 0.9 * size, box.top + 1.55 * size
        width = text_width(self.title, size)
        title = Text(self.title, left + width / 2, baseline, size)
        left += width + 0.7 * size
        caption_size = round(max(11.0, 0.62 * size), 1)
        if self.needs_caption:
            caption_size = min(caption_size, int(10 * _LARGEST_CAPTION_SHARE * size) / 10)
        for caption in self.captions:
            width = text_width(caption, caption_size)
            if left + width <= box.right - 0.7 * size:
                return title, Text(caption, left + width / 2, baseline, caption_size)
        return title, None


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """A card of any width from `min_width` on, which is the higher the narrower it is."""

    heading: Heading
    area: float
    """The room for the glyphs and the air between them."""
    widest: float
    tallest: float
    mean_width: float

    @classmethod
    def holding(cls, glyphs: Sequence[Glyph], heading: Heading, air: float) -> "Card":
        return cls(
            heading=heading,
            area=air * fsum(map(footprint, glyphs)),
            widest=max(glyph.width for glyph in glyphs),
            tallest=max(glyph.height for glyph in glyphs),
            mean_width=fsum(glyph.width for glyph in glyphs) / len(glyphs),
        )

    @property
    def min_width(self) -> float:
        return max(self.heading.min_width, self.widest + 2 * _PADDING + 8)

    def height_at(self, width: float) -> float:
        # The ends of rows are ragged, which costs a narrow card more than a wide one.
        usable = width - 2 * _PADDING - self.mean_width / 5
        content = max(self.area / usable, 2 * self.tallest + 22)
        return self.heading.height(width, self.area) + content + _PADDING

    def content_box(self, box: Box) -> Box:
        return room_under(self.heading.size(box.width, self.area), box)


def room_under(title_size: float, box: Box) -> Box:
    """The part of a card that its members may take."""
    top = box.top + _HEADING_EMS * title_size
    return Box(box.left + _PADDING, top, box.right - _PADDING, box.bottom - _PADDING)


def footprint(glyph: Glyph) -> float:
    """A glyph's area, with room beside it for an edge to be seen."""
    return (glyph.width + 16) * (glyph.height + 4)


def card_heading(name: str, members: Sequence[Node], level: str, *, prominent: bool) -> Heading:
    guests = guest_packages(name, members) if level in ("type", "decl", "file") else []
    size = counted(len(members), level)
    return Heading(
        title=short_title(name),
        captions=_guest_captions(size, guests) if guests else _captions(size, name, members, level),
        pixel=1,
        prominent=prominent,
        needs_caption=bool(guests),
    )


def _guest_captions(size: str, guests: Sequence[str]) -> tuple[str, ...]:
    """Each says that not all of the members are of the package in the title."""
    notes = [
        f"with {', '.join(map(short_title, guests[:n]))}{' and others' if guests[n:] else ''}"
        for n in range(min(3, len(guests)), 0, -1)
    ]
    shortest = min(notes[-1], "with others", key=len)
    return (*(f"{size}, {note}" for note in notes), notes[-1], f"{size}, {shortest}", shortest)


def _captions(size: str, name: str, members: Sequence[Node], level: str) -> tuple[str, ...]:
    """The size of a community, with the main packages that its name does not give away."""
    packages = Counter(node.package_name for node in members if not node.external)
    del packages[""], packages["main"]
    named = name.rpartition("/")[2].partition(".")[0]
    others = [p for p, count in packages.most_common(4) if p != named and count * 12 > len(members)]
    lead = "with" if named in packages else "in"
    # A small card can be taken in at a glance, and a long caption would only be in its edges' way.
    worth_it = len(packages) > 1 and len(members) >= 16 and level != "op"
    lengths = range(min(3, len(others)), 0, -1) if worth_it else ()
    return (*(f"{size}, {lead} {', '.join(others[:n])}" for n in lengths), size)
