"""Colour slots for regions, so that neighbours differ."""

from collections.abc import Sequence

from godeps.layout.geometry import Box, overlapping_pairs
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Network
from godeps.layout.scene import COLOUR_SLOTS


def assign_slots(boxes: Sequence[Box], gap: float, settled: Sequence[int] = ()) -> list[int]:
    """Give each box the least used slot that no box within `gap` of it has.

    The first boxes keep the slots in `settled`.
    """
    touching: list[list[int]] = [[] for _ in boxes]
    for a, b in overlapping_pairs([box.grown(0.6 * gap) for box in boxes]):
        touching[max(a, b)].append(min(a, b))
    slots = list(settled)
    uses = [slots.count(slot) for slot in range(COLOUR_SLOTS)]
    for earlier in touching[len(slots) :]:
        taken = [slots[other] for other in earlier]
        slots.append(min(range(COLOUR_SLOTS), key=lambda slot: (taken.count(slot), uses[slot])))
        uses[slots[-1]] += 1
    return slots


def ranked_slots(network: Network, hints: LayoutHints) -> list[int | None]:
    """Each group's slot where no card tells groups apart: the largest get one each."""
    slots: list[int | None] = [None] * len(network.groups)
    linked = [
        group
        for group, members in enumerate(network.groups)
        if hints.groups_given or len(slots) == 1 or network.neighbours[members[0]]
    ]
    for slot, group in enumerate(linked[:COLOUR_SLOTS]):
        slots[group] = slot
    return slots
