"""The graph that the search works on: numbered blocks of declarations, with no cycle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Load(NamedTuple):
    """What a block or part holds."""

    declarations: int = 0
    bulk: int = 0
    volume: int = 0
    """The affinity of its members, inward and outward."""

    def plus(self, other: "Load", sign: int = 1) -> "Load":
        return Load(self[0] + sign * other[0], self[1] + sign * other[1], self[2] + sign * other[2])


@dataclass(frozen=True)
class Limits:
    fewest: int
    most: int
    """Parts."""
    largest: int
    """Declarations in a part."""
    least_bulk: int
    least_declarations: int
    volume: int
    """That of the whole package."""

    def is_dust(self, load: Load) -> bool:
        return load.bulk < self.least_bulk or load.declarations < self.least_declarations


@dataclass(frozen=True)
class Blocks:
    loads: list[Load]
    links: list[Counter[int]]
    """The affinity to each other block."""
    needs: list[set[int]]
    needed_by: list[set[int]]
    shuns: list[set[int]]
    """The blocks that each is pinned apart from."""

    @classmethod
    def unconnected(cls, loads: Sequence[Load]) -> "Blocks":
        def sets() -> list[set[int]]:
            return [set() for _ in loads]

        return cls(list(loads), [Counter() for _ in loads], sets(), sets(), sets())

    def __len__(self) -> int:
        return len(self.loads)

    def grouped(self, group_of: Sequence[int]) -> "Blocks":
        """One block for each group. Groups are numbered from 0, with no gap."""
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
        return self.needs, self.needed_by, self.shuns

    def bottom_up(self) -> list[int]:
        """Each block after all that it needs, layer by layer."""
        waiting = [len(needs) for needs in self.needs]
        order = [block for block, count in enumerate(waiting) if not count]
        for block in order:
            for user in sorted(self.needed_by[block]):
                waiting[user] -= 1
                if not waiting[user]:
                    order.append(user)
        return order


def renumbered(labels: Sequence[int]) -> list[int]:
    numbers: dict[int, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]
