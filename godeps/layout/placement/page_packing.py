"""The page: tiled cards on top, shelves of small islands under them, and the roster last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum, sqrt

from godeps.layout.geometry import Box
from godeps.layout.indexed_graph import Link
from godeps.layout.placement.cards import Card
from godeps.layout.placement.isolated_nodes import Roster
from godeps.layout.placement.treemap import Plan, fit_tiles, natural_width, plan_tiles, shelve

# What a 1400 × 900 window leaves for the scene, beside the margins, heading and legend.
_WINDOW_WIDTH = 1344
_WINDOW_HEIGHT = 756
_ASPECT = _WINDOW_WIDTH / _WINDOW_HEIGHT
_MIN_WIDTH = 360.0
_SHELF_GAP = 14.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    width: float
    height: float
    pixel: float
    gap: float
    cards: tuple[Card, ...]
    """As given, but with headings sized for this page."""
    boxes: tuple[Box, ...]
    roster: Roster | None
    roster_box: Box


def compose_page(
    tiled: Sequence[Card], links: Mapping[Link, int], shelved: Sequence[Card], roster: Roster | None
) -> Page:
    """Fit everything on a landscape page. `links` joins tiled cards by their numbers."""
    area = fsum(natural_width(c) * c.height_at(natural_width(c)) for c in (*tiled, *shelved))
    width = sqrt(1.15 * (area + (roster.area if roster else 0)) * _ASPECT)
    pixel = first_pixel = max(1.0, width / _WINDOW_WIDTH)
    plan = plan_tiles([_seen_at(card, pixel) for card in tiled], links, width) if tiled else None
    # Titles are sized for the page and the page grows with its titles, so this takes some rounds,
    # and a limit on how far the two may drive each other.
    for _ in range(5):
        page = _fill(plan, tiled, shelved, roster, width, min(pixel, 1.6 * first_pixel))
        width = sqrt(page.width * sqrt(page.width * page.height * _ASPECT))
        pixel = page.pixel
    return page


def pixel_for(width: float, height: float) -> float:
    """The length that covers one screen pixel when a page of this size fits the window."""
    return round(max(1.0, width / _WINDOW_WIDTH, height / _WINDOW_HEIGHT), 3)


def gap_for(pixel: float) -> float:
    return 10 + 4 * pixel


def _seen_at(card: Card, pixel: float) -> Card:
    return replace(card, heading=replace(card.heading, pixel=pixel))


def _fill(
    plan: Plan | None,
    tiled: Sequence[Card],
    shelved: Sequence[Card],
    roster: Roster | None,
    width: float,
    pixel: float,
) -> Page:
    cards = tuple(_seen_at(card, pixel) for card in (*tiled, *shelved))
    if roster:
        roster = replace(roster, heading=replace(roster.heading, pixel=pixel))
    width = max(width, _MIN_WIDTH, roster.min_width if roster else 0, *(c.min_width for c in cards))
    gap = gap_for(pixel)
    boxes = [] if plan is None else fit_tiles(plan, cards[: len(tiled)], width, gap)
    width = max([width, *(box.right for box in boxes)])
    top = max((box.bottom + gap for box in boxes), default=0.0)
    shelf, roster_box = _lower_part(cards[len(tiled) :], roster, width, top, gap)
    boxes += shelf
    height = max([roster_box.bottom if roster else 0, *(box.bottom for box in boxes)])
    return Page(
        width=round(width, 1),
        height=round(height, 1),
        pixel=pixel_for(width, height),
        gap=gap,
        cards=cards,
        boxes=tuple(box.rounded() for box in boxes),
        roster=roster,
        roster_box=roster_box.rounded(),
    )


def _lower_part(
    shelved: Sequence[Card], roster: Roster | None, width: float, top: float, gap: float
) -> tuple[list[Box], Box]:
    """The boxes of the shelved cards and of the roster: side by side if both are small."""
    short = fsum(1.15 * natural_width(card) + gap for card in shelved)
    if roster and shelved and short + gap < min(0.55 * width, width - roster.min_width):
        boxes = shelve(shelved, short, top, gap)
        left, needed = boxes[-1].right + gap, roster.height_at(width - short - gap)
        if boxes[-1].top == top and needed < 4 * boxes[-1].height:
            bottom = max(boxes[-1].bottom, top + needed)
            return [box._replace(bottom=bottom) for box in boxes], Box(left, top, width, bottom)
    boxes = shelve(shelved, width, top, _SHELF_GAP)
    top = boxes[-1].bottom + gap if boxes else top
    return boxes, Box(0, top, width, top + (roster.height_at(width) if roster else 0))
