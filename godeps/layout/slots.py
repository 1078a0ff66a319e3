"""Colour slots for regions, so that neighbours differ."""

from collections.abc import Sequence

from godeps.layout.geometry import Box
from godeps.layout.scene import COLOUR_SLOTS


def assign_slots(boxes: Sequence[Box], gap: float) -> list[int]:
    """Give each box the least used slot that no box within `gap` of it has."""
    touching = _touching([box.grown(0.6 * gap) for box in boxes])
    slots: dict[int, int] = {}
    uses = [0] * COLOUR_SLOTS
    for box, near in enumerate(touching):
        taken = [slots[other] for other in near if other in slots]
        slots[box] = min(range(COLOUR_SLOTS), key=lambda slot: (taken.count(slot), uses[slot]))
        uses[slots[box]] += 1
    return list(slots.values())


def _touching(boxes: Sequence[Box]) -> list[list[int]]:
    touching: list[list[int]] = [[] for _ in boxes]
    within_reach: list[int] = []
    for index in sorted(range(len(boxes)), key=lambda i: boxes[i].top):
        box = boxes[index]
        within_reach = [other for other in within_reach if boxes[other].bottom > box.top]
        for other in within_reach:
            if box.overlaps(boxes[other]):
                touching[index].append(other)
                touching[other].append(index)
        within_reach.append(index)
    return touching
