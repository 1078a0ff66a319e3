"""The page: tiled cards on top, shelves of small islands under them, and the roster last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum, sqrt

from godeps.layout.cards import Card
from godeps.layout.geometry import Box
from godeps.layout.network import Link
from godeps.layout.roster import Roster
from godeps.layout.tiling import Plan, fit_tiles, natural_width, plan_tiles, shelve

# What a 1400 × 900 window leaves for the scene, beside the margins, heading and legend.
_WINDOW_WIDTH = 1344
_WINDOW_HEIGHT = 756
_ASPECT = _WINDOW_WIDTH / _WINDOW_HEIGHT
_MIN_WIDTH = 360.0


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
    pixel = max(1.0, width / _WINDOW_WIDTH)
    plan = plan_tiles([_seen_at(card, pixel) for card in tiled], links, width) if tiled else None
    # Titles are sized for the page and the page grows with its titles, so this takes some rounds.
    for _ in range(5):
        page = _fill(plan, tiled, shelved, roster, width, pixel)
        width = sqrt(page.width * sqrt(page.width * page.height * _ASPECT))
        pixel = max(1.0, page.width / _WINDOW_WIDTH, page.height / _WINDOW_HEIGHT)
        pixel = min(pixel, max(1.0, 1.3 * width / _WINDOW_WIDTH))
    return page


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
    gap = 10 + 4 * pixel
    boxes = [] if plan is None else fit_tiles(plan, cards[: len(tiled)], width, gap)
    width = max([width, *(box.right for box in boxes)])
    top = max((box.bottom + gap for box in boxes), default=0.0)
    shelf = cards[len(tiled) :]
    shelf_width = fsum(1.15 * natural_width(card) + gap for card in shelf)
    beside = roster is not None and shelf_width < min(0.55 * width, width - roster.min_width)
    boxes += shelve(shelf, shelf_width - gap if beside else width, top, gap if beside else 14)
    bottom = max((box.bottom for box in boxes), default=0.0)
    roster_box = Box(0, bottom, width, bottom)
    if roster and beside and (not shelf or roster.height_at(width) < 2 * (bottom - top)):
        bottom = max(bottom, top + roster.height_at(width - shelf_width))
        boxes[len(tiled) :] = [box._replace(bottom=bottom) for box in boxes[len(tiled) :]]
        roster_box = Box(shelf_width, top, width, bottom)
    elif roster:
        roster_box = Box(0, bottom + gap, width, bottom + gap + roster.height_at(width))
    return Page(
        width=width,
        height=roster_box.bottom,
        pixel=pixel,
        gap=gap,
        cards=cards,
        boxes=tuple(boxes),
        roster=roster,
        roster_box=roster_box,
    )
