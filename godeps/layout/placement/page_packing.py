"""Packs the cards on a landscape page.

The main cards form a treemap at the top. Small unconnected cards go in rows below it, called
shelves, and the list of isolated nodes comes last.
"""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from typing import NamedTuple

from godeps.layout.geometry import Box
from godeps.layout.indexed_graph import Arc
from godeps.layout.placement.cards import Card
from godeps.layout.placement.isolated import IsolatedList
from godeps.layout.placement.treemap import SlicingTree, fit_treemap, pack_shelves, plan_treemap

# This is what a 1400 × 900 window leaves for the scene, beside the margins, heading and legend.
_WINDOW_WIDTH = 1344
_WINDOW_HEIGHT = 756
_ASPECT = _WINDOW_WIDTH / _WINDOW_HEIGHT
_MIN_WIDTH = 360.0
_SHELF_GAP = 14.0


class PackedPage(NamedTuple):
    """The size of the page, and a box for each card and for the list of isolated nodes."""

    width: float
    height: float
    pixel: float
    gap: float
    cards: tuple[Card, ...]
    """The tiled cards and then the shelved ones, with headings sized for this page."""
    boxes: tuple[Box, ...]
    listing: IsolatedList | None
    listing_box: Box


class PagePlan(NamedTuple):
    """What lies where on a page. The search for it is slow, so it serves while the cards grow."""

    tree: SlicingTree | None
    tiled: int
    """This many cards are in the tree, and the rest are shelved."""
    listing: IsolatedList | None


def plan_page(
    cards: Sequence[Card], tiled: int, weights: Mapping[Arc, int], listing: IsolatedList | None
) -> PagePlan:
    """Arrange the first `tiled` cards. `weights` counts the edges between them, by index."""
    width = least_width(cards, listing)
    scaled = [_scaled(card, max(1.0, width / _WINDOW_WIDTH)) for card in cards[:tiled]]
    return PagePlan(plan_treemap(scaled, weights, width) if tiled else None, tiled, listing)


def pack_page(plan: PagePlan, cards: Sequence[Card]) -> PackedPage:
    """Fit everything on a page."""
    width = least_width(cards, plan.listing)
    pixel = first_pixel = max(1.0, width / _WINDOW_WIDTH)
    # Titles are sized for the page, and the page grows with its titles. A few rounds settle both,
    # and the cap on `pixel` keeps them from growing without end.
    for _ in range(5):
        page = _fill(plan, cards, width, min(pixel, 1.6 * first_pixel))
        width = sqrt(page.width * sqrt(page.width * page.height * _ASPECT))
        pixel = page.pixel
    return page


def least_width(cards: Sequence[Card], listing: IsolatedList | None) -> float:
    """Estimate the width of the page, before the titles have grown with it."""
    area = fsum(card.natural_width * card.height_at(card.natural_width) for card in cards)
    return sqrt(1.15 * (area + (listing.area if listing else 0)) * _ASPECT)


def pixel_for(width: float, height: float) -> float:
    """Return the length that covers one screen pixel when a page of this size fits the window."""
    return round(max(1.0, width / _WINDOW_WIDTH, height / _WINDOW_HEIGHT), 3)


def gap_for(pixel: float) -> float:
    """Return the distance between cards on a page where a screen pixel has this length."""
    return 10 + 4 * pixel


def _scaled(card: Card, pixel: float) -> Card:
    return card._replace(heading=card.heading._replace(pixel=pixel))


def _fill(plan: PagePlan, cards: Sequence[Card], width: float, pixel: float) -> PackedPage:
    """Pack the page once, for a given width and length of a screen pixel."""
    tree, tiled, listing = plan
    cards = tuple(_scaled(card, pixel) for card in cards)
    if listing:
        listing = listing._replace(heading=listing.heading._replace(pixel=pixel))
        width = max(width, listing.min_width)
    width = max(width, _MIN_WIDTH, *(c.min_width for c in cards))
    gap = gap_for(pixel)
    boxes = [] if tree is None else fit_treemap(tree, cards[:tiled], width, gap)
    width = max([width, *(box.right for box in boxes)])
    top = max((box.bottom + gap for box in boxes), default=0.0)
    shelf, listing_box = _lower_part(cards[tiled:], listing, width, top, gap)
    boxes += shelf
    height = max([listing_box.bottom if listing else 0, *(box.bottom for box in boxes)])
    return PackedPage(
        width=round(width, 1),
        height=round(height, 1),
        pixel=pixel_for(width, height),
        gap=gap,
        cards=cards,
        boxes=tuple(box.rounded() for box in boxes),
        listing=listing,
        listing_box=listing_box.rounded(),
    )


def _lower_part(
    shelved: Sequence[Card], listing: IsolatedList | None, width: float, top: float, gap: float
) -> tuple[list[Box], Box]:
    """Return the boxes of the shelved cards and of the list, side by side if both are small."""
    short = fsum(1.15 * card.natural_width + gap for card in shelved)
    if listing and shelved and short + gap < min(0.55 * width, width - listing.min_width):
        boxes = pack_shelves(shelved, short, top, gap)
        left, needed = boxes[-1].right + gap, listing.height_at(width - short - gap)
        if boxes[-1].top == top and needed < 4 * boxes[-1].height:
            bottom = max(boxes[-1].bottom, top + needed)
            return [box._replace(bottom=bottom) for box in boxes], Box(left, top, width, bottom)
    boxes = pack_shelves(shelved, width, top, _SHELF_GAP)
    top = boxes[-1].bottom + gap if boxes else top
    return boxes, Box(0, top, width, top + (listing.height_at(width) if listing else 0))
