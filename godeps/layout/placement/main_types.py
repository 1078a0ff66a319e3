"""Enlarges the labels of each large card's main types, so that they can be read without zooming."""

from collections.abc import Sequence
from math import ceil, fsum

from godeps.layout.glyphs import Glyph, quiet_nodes
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.indexed_graph import IndexedGraph

# A README shows a picture 900 pixels wide, of which the margins take about 30.
_SHOWN_WIDTH = 870
_READABLE_SIZE = 9
# A large card has this share of the page, and this many members.
_LARGE_SHARE = 0.02
_LEAST_MEMBERS = 8
_MOST_IN_A_CARD = 5
_TIMES_THE_MEDIAN = 2
_SHARE_OF_THE_BEST = 0.3
# The large labels may add this share to a card's area. More would shrink all the others.
_MOST_GROWTH = 0.45


class MainLabels:
    """Knows the main types of a picture, and sizes their labels for a page of any width."""

    def __init__(self, indexed: IndexedGraph, glyphs: Sequence[Glyph], hints: LayoutHints) -> None:
        self._glyphs = glyphs
        areas = [fsum([glyphs[node].footprint for node in members]) for members in indexed.groups]
        if hints.focus or hints.changes or is_overview(indexed.graph):
            areas = []  # These emphasise other nodes.
        least_area, quiet = _LARGE_SHARE * fsum(areas), quiet_nodes(indexed.graph, hints)
        self._large_cards = [
            (area, _main_types(indexed, group, quiet))
            for group, area in enumerate(areas)
            if area >= least_area and len(indexed.groups[group]) >= _LEAST_MEMBERS
        ]

    def glyphs_for(self, page_width: float) -> list[Glyph]:
        enlarged, size = list(self._glyphs), ceil(_READABLE_SIZE * page_width / _SHOWN_WIDTH)
        for area, main_types in self._large_cards:
            allowance = _MOST_GROWTH * area
            for rank, node in enumerate(main_types):
                old = enlarged[node]
                new = Glyph.of(old.label, old.radius, max(size, old.font_size), old.gap)
                growth = new.footprint - old.footprint
                if rank == 0 or growth <= allowance:
                    enlarged[node], allowance = new, allowance - growth
        return enlarged


def _main_types(indexed: IndexedGraph, group: int, quiet: set[str]) -> list[int]:
    """Return the best linked written member, and the others that stand out as it does.

    Links count in both directions, since a server or a store names many types and is named by few.
    A user counts once more, and so does a link within the card, which makes it the card's own hub.
    """
    nodes, members = indexed.graph.nodes, indexed.groups[group]
    inside = set(members)
    links = {
        node: indexed.in_degree[node] + len(near) + len(inside.intersection(near))
        for node in members
        if (near := indexed.neighbours[node])
        and not (nodes[node].external or nodes[node].id in quiet)
    }
    if not links:
        return []
    first, *rest = sorted(links, key=links.__getitem__, reverse=True)[:_MOST_IN_A_CARD]
    ranked = sorted(links.values())
    median = (ranked[len(ranked) // 2] + ranked[(len(ranked) - 1) // 2]) / 2
    bar = max(_TIMES_THE_MEDIAN * median, _SHARE_OF_THE_BEST * links[first])
    return [first, *(node for node in rest if links[node] >= bar)]
