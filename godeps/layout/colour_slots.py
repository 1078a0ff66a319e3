"""The choice of a colour slot for each group. A slot is an index into the theme's palette."""

from collections.abc import Sequence

from godeps.layout.geometry import Box, overlapping_pairs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.scene import COLOUR_SLOTS


def slots_by_adjacency(boxes: Sequence[Box], gap: float, fixed: Sequence[int] = ()) -> list[int]:
    """Give each box a slot that differs, if possible, from those of the boxes within `gap` of it.

    The least used slot wins a tie. The first boxes keep the slots that `fixed` lists.
    """
    touching: list[list[int]] = [[] for _ in boxes]
    for a, b in overlapping_pairs([box.grown(0.6 * gap) for box in boxes]):
        touching[max(a, b)].append(min(a, b))
    slots = list(fixed)
    uses = [slots.count(slot) for slot in range(COLOUR_SLOTS)]
    for earlier in touching[len(slots) :]:
        taken = [slots[other] for other in earlier]
        slots.append(min(range(COLOUR_SLOTS), key=lambda slot: (taken.count(slot), uses[slot])))
        uses[slots[-1]] += 1
    return slots


def slots_by_size(indexed: IndexedGraph, hints: LayoutHints) -> list[int | None]:
    """Give the largest groups a slot each and the others None, for a picture without cards.

    An isolated node gets no slot, unless the groups were given or there is only one.
    """
    slots: list[int | None] = [None] * len(indexed.groups)
    linked = [
        group
        for group, members in enumerate(indexed.groups)
        if hints.groups_given or len(slots) == 1 or indexed.neighbours[members[0]]
    ]
    for slot, group in enumerate(linked[:COLOUR_SLOTS]):
        slots[group] = slot
    return slots
