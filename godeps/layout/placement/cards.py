"""The size and the heading of a card, which is the titled box that a community is drawn on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from godeps.analysis.communities.naming import guest_packages
from godeps.graph import LEVELS_OF_SOURCE, Node
from godeps.layout.geometry import Box, tenths
from godeps.layout.glyphs import Glyph
from godeps.layout.labels import short_title, text_width
from godeps.layout.scene import TextLine
from godeps.wording import counted

CARD_ASPECT = 1.25
"""The preferred ratio of a card's width to its height."""
_PADDING = 10.0
_HEADING_EMS = 2.1
_SMALLEST_TITLE = 14.0
_LARGEST_CAPTION_SHARE = 0.8
_MUCH_LEFT_OUT = 0.1
# These two are in screen pixels, when the whole picture fits the window.
_READABLE_TITLE = 11.0
_LARGEST_TITLE = 18.0


class CardHeading(NamedTuple):
    """A title, and a caption beside it if there is room."""

    title: str
    captions: tuple[str, ...]
    """The captions to choose from, the most informative first."""
    pixel: float = 1
    """The length that covers one screen pixel, as in `Scene.pixel`."""
    prominent: bool = False
    """Whether the card widens to keep the title readable in the whole picture."""
    quiet: bool = False
    """Whether the title stays small however large the card is."""
    needs_caption: bool = False
    """Whether the title alone would mislead, so that the card widens for the last caption."""

    @property
    def min_width(self) -> float:
        return self._least_size * self._ems

    @property
    def _least_size(self) -> float:
        return max(_SMALLEST_TITLE, _READABLE_TITLE * self.pixel if self.prominent else 0)

    @property
    def _ems(self) -> float:
        """The width that the heading needs, in units of the title's font size."""
        ems = text_width(self.title, 1.01) + 1.8
        if self.needs_caption:
            ems += 0.7 + text_width(self.captions[-1], _LARGEST_CAPTION_SHARE)
        return ems

    def size(self, width: float, area: float) -> float:
        """Return the title's font size on a card of this width and area."""
        wanted = min(_LARGEST_TITLE * self.pixel, 8 * self.pixel + sqrt(area) / 32)
        if self.quiet:
            wanted = min(wanted, _READABLE_TITLE * self.pixel)
        if not self.prominent:
            wanted = min(wanted, sqrt(area) / 8)
        return tenths(max(self._least_size, min(wanted, width / self._ems)))

    def height(self, width: float, area: float) -> float:
        return _HEADING_EMS * self.size(width, area)

    def texts(self, box: Box, area: float) -> tuple[TextLine, TextLine | None]:
        return self.texts_of_size(box, self.size(box.width, area))

    def fitting_size(self, size: float, width: float) -> float:
        """Return the font size `size`, reduced if the heading would not fit in `width`."""
        fits = size * self._ems <= width + 0.06 * self._ems
        return size if fits else int(10 * width / self._ems) / 10

    def texts_of_size(self, box: Box, size: float) -> tuple[TextLine, TextLine | None]:
        """Position the title at the top of `box`, and the first caption that fits beside it."""
        left, baseline = box.left + 0.9 * size, box.top + 1.55 * size
        width = text_width(self.title, size)
        title = TextLine(self.title, left + width / 2, baseline, size)
        left += width + 0.7 * size
        caption_size = round(max(11.0, 0.62 * size), 1)
        if self.needs_caption:
            caption_size = min(caption_size, int(10 * _LARGEST_CAPTION_SHARE * size) / 10)
        for caption in self.captions:
            width = text_width(caption, caption_size)
            if left + width <= box.right - 0.7 * size:
                return title, TextLine(caption, left + width / 2, baseline, caption_size)
        return title, None


class Card(NamedTuple):
    """The space that a community needs. It can take any width from `min_width` up."""

    heading: CardHeading
    area: float
    """The area of the glyphs and the padding between them."""
    widest: float
    tallest: float
    mean_width: float
    padding_factor: float

    @classmethod
    def holding(
        cls, glyphs: Sequence[Glyph], heading: CardHeading, padding_factor: float
    ) -> "Card":
        """Return a card whose area is `padding_factor` times the glyphs' footprints."""
        widths = [glyph.width for glyph in glyphs]
        return cls(
            heading=heading,
            area=padding_factor * fsum([glyph.footprint for glyph in glyphs]),
            widest=max(widths),
            tallest=max([glyph.height for glyph in glyphs]),
            mean_width=fsum(widths) / len(glyphs),
            padding_factor=padding_factor,
        )

    def with_glyphs(self, glyphs: Sequence[Glyph]) -> "Card":
        return Card.holding(glyphs, self.heading, self.padding_factor)

    @property
    def min_width(self) -> float:
        return max(self.heading.min_width, self.widest + 2 * _PADDING + 8)

    @property
    def natural_width(self) -> float:
        """The width that gives the card about its preferred shape."""
        return max(self.min_width, sqrt(self.area * CARD_ASPECT))

    def height_at(self, width: float) -> float:
        """Return the height that the card needs at this width."""
        # The ends of rows are ragged, which costs a narrow card more than a wide one.
        usable = width - 2 * _PADDING - self.mean_width / 5
        content = max(self.area / usable, 2 * self.tallest + 22)
        return self.heading.height(width, self.area) + content + _PADDING

    def content_box(self, box: Box) -> Box:
        return box_under_title(self.heading.size(box.width, self.area), box)


def box_under_title(title_size: float, box: Box) -> Box:
    """Return the part of a card that its members may take."""
    top = box.top + _HEADING_EMS * title_size
    return Box(box.left + _PADDING, top, box.right - _PADDING, box.bottom - _PADDING)


def card_heading(
    name: str, members: Sequence[Node], level: str, left_out: int, *, prominent: bool
) -> CardHeading:
    """Return a card's heading, whose captions count the members and name their packages.

    `left_out` is the number of generated nodes that would be on the card if all were drawn.
    """
    guests = guest_packages(name, members) if level in LEVELS_OF_SOURCE else []
    size = counted(len(members), level)
    captions = _guest_captions(size, guests) if guests else _captions(size, name, members, level)
    # A few among many are counted only if there is room. The subtitle has them in any case.
    is_much = _MUCH_LEFT_OUT * len(members) < left_out
    if left_out:
        word = "more" if all(node.generated or node.external for node in members) else "generated"
        note = f"{left_out:,} {word} left out"
        noted = (*(f"{caption}, {note}" for caption in captions), *[note] * (not guests))
        captions = noted if is_much else (*noted, *captions)
    needs_caption = bool(guests) or is_much
    return CardHeading(
        short_title(name), captions, prominent=prominent, needs_caption=needs_caption
    )


def left_out_counts(cards: Sequence[Sequence[Node]], left_out: Sequence[Node]) -> list[int]:
    """Count the generated nodes that are left out, on the card that has most of their package.

    A card with generated ones comes first. A package that is on no card is counted on none.
    """
    shares: dict[str, Counter[tuple[bool, int]]] = defaultdict(Counter)
    missing = Counter(node.package for node in left_out if not node.external)
    for card, members in enumerate(cards):
        for node in members:
            if node.package in missing:
                shares[node.package][node.generated, card] += 1
    counts = [0] * len(cards)
    for package, count in missing.items():
        if ranked := [place for place, _ in shares[package].most_common()]:
            counts[max(ranked, key=lambda place: place[0])[1]] += count
    return counts


def _guest_captions(size: str, guests: Sequence[str]) -> tuple[str, ...]:
    """Return captions that all say that some members are not of the package in the title."""
    notes = [
        f"with {', '.join(map(short_title, guests[:n]))}{' and others' if guests[n:] else ''}"
        for n in range(min(3, len(guests)), 0, -1)
    ]
    shortest = min(notes[-1], "with others", key=len)
    return (*(f"{size}, {note}" for note in notes), notes[-1], f"{size}, {shortest}", shortest)


def _captions(size: str, name: str, members: Sequence[Node], level: str) -> tuple[str, ...]:
    """Return captions that give the size, and the main packages that the name does not show."""
    packages = Counter(node.package_name for node in members if not node.external)
    del packages[""], packages["main"]
    named = name.rpartition(" ")[2].rpartition("/")[2].partition(".")[0]
    others = [p for p, count in packages.most_common(4) if p != named and count * 12 > len(members)]
    lead = "with" if named in packages else "in"
    # A small card can be taken in at a glance, and a long caption would only be in its edges' way.
    # A card of one folder, such as a component, has no guests to tell of.
    is_folder = all(f"/{name}/" in f"/{n.package}/" for n in members if not n.external)
    worth_it = not is_folder and len(packages) > 1 and len(members) >= 16 and level != "op"
    lengths = range(min(3, len(others)), 0, -1) if worth_it else ()
    captions = []
    for listed in (others[:n] for n in lengths):
        is_partial = lead == "in" and 2 * sum(packages[p] for p in listed) < packages.total()
        captions.append(f"{size}, {lead} {', '.join(listed)}{' and others' * is_partial}")
    return (*captions, size)
