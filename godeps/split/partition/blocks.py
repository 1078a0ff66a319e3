"""The acyclic graph that the search works on, and the limits that a partition must keep.

A block is a set of declarations that move together. It starts as one component of the condensation,
and coarsening merges blocks into larger ones.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Load(NamedTuple):
    """How much a block or a part holds."""

    declarations: int = 0
    size: int = 0
    """The measure of `PackageModel.size_of`, which weighs declarations and lines equally."""
    volume: int = 0
    """The sum of its members' affinities, to each other and to the rest."""

    def plus(self, other: "Load", sign: int = 1) -> "Load":
        return Load(self[0] + sign * other[0], self[1] + sign * other[1], self[2] + sign * other[2])


@dataclass(frozen=True)
class Limits:
    """The bounds on the number of parts and on how much each may hold."""

    min_parts: int
    max_parts: int
    max_decls: int
    min_size: int
    min_decls: int
    volume: int
    """The volume of the whole package."""

    def is_too_small(self, load: Load) -> bool:
        """Tell whether this is too little for a part of its own."""
        return load.size < self.min_size or load.declarations < self.min_decls


@dataclass(frozen=True)
class Blocks:
    """A graph of numbered blocks. Each list has one entry for each block."""

    loads: list[Load]
    links: list[Counter[int]]
    """The block's affinity to each other block."""
    needs: list[set[int]]
    """The blocks that it refers to, which must be in its part or in a lower one."""
    needed_by: list[set[int]]
    cannot_link: list[set[int]]
    """The blocks that must be in a different part from it."""

    @classmethod
    def unconnected(cls, loads: Sequence[Load]) -> "Blocks":
        def sets() -> list[set[int]]:
            return [set() for _ in loads]

        return cls(list(loads), [Counter() for _ in loads], sets(), sets(), sets())

    def __len__(self) -> int:
        return len(self.loads)

    def add_needs(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Record that the first block of each pair refers to the second."""
        for source, target in pairs:
            self.needs[source].add(target)
            self.needed_by[target].add(source)

    def grouped(self, group_of: Sequence[int]) -> "Blocks":
        """Return the graph with one block for each group. Groups count from 0, with no gap."""
        coarse = Blocks.unconnected([Load()] * (max(group_of) + 1))
        for block, group in enumerate(group_of):
            coarse.loads[group] = coarse.loads[group].plus(self.loads[block])
            links = coarse.links[group]
            for other, weight in self.links[block].items():
                if (far := group_of[other]) != group:
                    links[far] = links.get(far, 0) + weight
            for fine, merged in zip(self.relations, coarse.relations, strict=True):
                merged[group].update(group_of[other] for other in fine[block])
                merged[group].discard(group)
        return coarse

    @property
    def relations(self) -> tuple[list[set[int]], ...]:
        return self.needs, self.needed_by, self.cannot_link

    def bottom_up(self) -> list[int]:
        """Sort topologically, each block after all that it needs. A cycle leaves blocks out."""
        waiting = [len(needs) for needs in self.needs]
        order = [block for block, count in enumerate(waiting) if not count]
        for block in order:
            for user in sorted(self.needed_by[block]):
                waiting[user] -= 1
                if not waiting[user]:
                    order.append(user)
        return order


def renumbered(labels: Sequence[int]) -> list[int]:
    """Replace the labels by 0, 1, 2 and so on, in the order in which they first appear."""
    numbers: dict[int, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
