"""A slicing treemap, which tiles a rectangle with cards and keeps strongly linked ones close."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from godeps.layout.geometry import Box, Point, distance
from godeps.layout.indexed_graph import Arc, adjacency
from godeps.layout.placement.barycentric import barycentric
from godeps.layout.placement.cards import CARD_ASPECT, Card

_MAX_STRETCH = 2.5
_SEARCH_BUDGET = 6_000
# Titles and main labels grow with the page, so a page that widened freely for them would run away.
_MOST_OVERFLOW = 1.1


class DividedRectangle(NamedTuple):
    """A rectangle divided in two. A part that is not divided again is a card's index."""

    side_by_side: bool
    first: "SlicingTree"
    second: "SlicingTree"


SlicingTree = DividedRectangle | int
_Tile = tuple[float, float, float, float]
"""The left, top, width and height of a rectangle."""


def plan_treemap(cards: Sequence[Card], weights: Mapping[Arc, int], width: float) -> SlicingTree:
    """Search by annealing for a slicing tree that gives short edges and well-shaped cards."""
    count = len(cards)
    areas = [card.natural_width * card.height_at(card.natural_width) for card in cards]
    min_widths = [card.min_width for card in cards]
    total = fsum(areas)
    frame = (0.0, 0.0, width, total / width)
    strongest = sorted(weights.items(), key=lambda item: (-item[1], item[0]))[: 3 * count]
    length_scale = sqrt(total * count) * max(1, sum(weight for _, weight in strongest)) / count

    def evaluate(points: list[Point]) -> tuple[float, SlicingTree]:
        tiles: list[_Tile] = [frame] * count
        axes = [x for x, _ in points], [y for _, y in points]
        tree = _divide(list(range(count)), frame, total, axes, areas, tiles)
        centres = [(left + wide / 2, top + high / 2) for left, top, wide, high in tiles]
        length = fsum([weight * distance(centres[a], centres[b]) for (a, b), weight in strongest])
        return length / length_scale + fsum(map(_shape_cost, tiles, min_widths)) / sqrt(count), tree

    neighbours = adjacency(count, (pair for pair, _ in strongest))
    points = barycentric(neighbours, areas, rows=sqrt(count), rounds=12)
    cost, tree = best = evaluate(points)
    random = Random(0).random
    trials = min(12 * count * count, _SEARCH_BUDGET // count)
    for remaining in range(trials, 0, -1):
        trial = points.copy()
        a, b = int(random() * count), int(random() * count)
        if random() < 0.5:
            trial[a], trial[b] = trial[b], trial[a]
        else:
            trial[a] = (2 * random() - 1, 2 * random() - 1)
        trial_cost, tree = evaluate(trial)
        if trial_cost <= cost + 0.3 / count * remaining / trials:
            points, cost = trial, trial_cost
            if cost < best[0]:
                best = cost, tree
    return best[1]


def fit_treemap(tree: SlicingTree, cards: Sequence[Card], width: float, gap: float) -> list[Box]:
    """Return each card's box. From (0, 0), they span `width`, or more if they must."""
    widths = [card.natural_width for card in cards]
    heights = [card.height_at(w) for card, w in zip(cards, widths, strict=True)]
    min_widths = [card.min_width for card in cards]
    lefts = [0.0] * len(cards)
    boxes = [Box(0, 0, 0, 0)] * len(cards)

    def area(part: SlicingTree) -> float:
        if isinstance(part, int):
            return (widths[part] + gap) * (heights[part] + gap)
        return area(part.first) + area(part.second)

    def extent(part: SlicingTree, sizes: list[float], sideways: bool) -> float:
        if isinstance(part, int):
            return sizes[part] + gap
        first, second = extent(part.first, sizes, sideways), extent(part.second, sizes, sideways)
        return first + second if part.side_by_side == sideways else max(first, second)

    def widest(part: SlicingTree) -> float:
        if isinstance(part, int):
            return min_widths[part] + gap
        return max(widest(part.first), widest(part.second))

    def stacked(part: SlicingTree, room: float) -> SlicingTree:
        """Put cards above one another where they are too wide to lie side by side."""
        if isinstance(part, int) or extent(part, min_widths, True) <= room:
            return part
        least, most = widest(part.first), room - widest(part.second)
        if not part.side_by_side or least > most:
            return DividedRectangle(False, stacked(part.first, room), stacked(part.second, room))
        share = min(max(room * area(part.first) / area(part), least), most)
        first = stacked(part.first, share)
        rest = room - extent(first, min_widths, True)
        return DividedRectangle(True, first, stacked(part.second, rest))

    def share_width(part: SlicingTree, left: float, room: float) -> None:
        if isinstance(part, int):
            lefts[part], widths[part] = left, room - gap
            heights[part] = cards[part].height_at(room - gap)
        elif part.side_by_side:
            first = max(room * area(part.first) / area(part), extent(part.first, min_widths, True))
            first = min(first, room - extent(part.second, min_widths, True))
            share_width(part.first, left, first)
            share_width(part.second, left + first, room - first)
        else:
            share_width(part.first, left, room)
            share_width(part.second, left, room)

    def share_height(part: SlicingTree, top: float, room: float) -> None:
        if isinstance(part, int):
            boxes[part] = Box(lefts[part], top, lefts[part] + widths[part], top + room - gap)
        elif part.side_by_side:
            share_height(part.first, top, room)
            share_height(part.second, top, room)
        else:
            first = room * extent(part.first, heights, False) / extent(part, heights, False)
            share_height(part.first, top, first)
            share_height(part.second, top + first, room - first)

    tree = stacked(tree, _MOST_OVERFLOW * (width + gap))
    share_width(tree, 0, max(width + gap, extent(tree, min_widths, True)))
    share_height(tree, 0, extent(tree, heights, False))
    return boxes


def pack_shelves(cards: Sequence[Card], width: float, top: float, gap: float) -> list[Box]:
    """Set the cards in order, in rows of about equal length that are stretched to `width`."""
    widths = [card.natural_width + gap for card in cards]
    boxes: list[Box] = []
    remaining = fsum(widths)
    while len(boxes) < len(cards):
        start = end = len(boxes)
        goal = remaining / (int(remaining / (width + gap)) + 1)
        used = 0.0
        while end < len(cards) and (
            end == start or (used < goal and used + widths[end] <= width + gap)
        ):
            used += widths[end]
            end += 1
        remaining = max(remaining - used, 1.0)
        stretch = min((width + gap) / used, _MAX_STRETCH)
        row = [(cards[i], widths[i] * stretch - gap) for i in range(start, end)]
        bottom = top + max(card.height_at(card_width) for card, card_width in row)
        left = 0.0
        for _, card_width in row:
            boxes.append(Box(left, top, left + card_width, bottom))
            left += card_width + gap
        top = bottom + gap
    return boxes


def _shape_cost(tile: _Tile, min_width: float) -> float:
    """Return the cost of a tile that is too narrow or far from the preferred shape."""
    _, _, width, height = tile
    aspect = width / height / CARD_ASPECT
    too_narrow = 3 * (min_width / width - 1) if width < min_width else 0
    return 0.4 * (aspect + 1 / aspect - 2) + too_narrow


def _divide(
    members: list[int],
    tile: _Tile,
    total: float,
    axes: tuple[list[float], list[float]],
    areas: list[float],
    tiles: list[_Tile],
) -> SlicingTree:
    """Halve `tile` again and again, in the order along `axes`, and note the parts in `tiles`."""
    if len(members) == 1:
        tiles[members[0]] = tile
        return members[0]
    left, top, width, height = tile
    side_by_side = width > CARD_ASPECT * height
    members.sort(key=axes[not side_by_side].__getitem__)
    count, passed = 1, areas[members[0]]
    if len(members) > 2:
        largest = max(members, key=areas.__getitem__)
        if areas[largest] > 0.4 * total:
            # A small card left alone beside a large one would become a sliver.
            position = members.index(largest)
            del members[position]
            members.insert(0 if 2 * position < len(members) else len(members), largest)
            passed = areas[members[0]]
        for card in members[1:-1]:
            if 2 * passed + areas[card] >= total:
                break
            passed += areas[card]
            count += 1
    if side_by_side:
        part = width * passed / total
        first, second = (left, top, part, height), (left + part, top, width - part, height)
    else:
        part = height * passed / total
        first, second = (left, top, width, part), (left, top + part, width, height - part)
    return DividedRectangle(
        side_by_side,
        _divide(members[:count], first, passed, axes, areas, tiles),
        _divide(members[count:], second, total - passed, axes, areas, tiles),
    )
