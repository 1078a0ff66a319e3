"""Merge blocks two at a time, and never two between which a third lies: that would be a cycle."""

from collections.abc import Iterable, Sequence
from random import Random

from godeps.split.partition.blocks import Blocks, Limits, renumbered

_STRANGER = 4
_SMALL = 3
_LEAK_PERCENT = 35


class Merger:
    """A merged group goes by the number of one of its blocks."""

    def __init__(self, blocks: Blocks, limits: Limits) -> None:
        self._limits = limits
        self._groups = blocks.grouped(range(len(blocks)))
        self._merged_into = list(range(len(blocks)))
        self._living = dict.fromkeys(range(len(blocks)))
        self._living_bits = (1 << len(blocks)) - 1
        self._solid = sum(not limits.is_dust(load) for load in blocks.loads)
        order = blocks.bottom_up()
        self._below = _reach(order, blocks.needs)
        self._above = _reach(order[::-1], blocks.needed_by)

    def grouping(self) -> list[int]:
        """The group of each block."""
        into = self._merged_into
        for block in range(len(into)):
            while into[into[block]] != into[block]:
                into[block] = into[into[block]]
        return renumbered(into)

    def merge_close(
        self, resolution: int, random: Random, side: Sequence[int] | None = None
    ) -> None:
        """Let each group join a neighbour, if that adds modularity and both are on one side."""
        loads, volume = self._groups.loads, self._limits.volume
        for group in sorted(self._living, key=lambda _: random.random()):
            if group not in self._living:
                continue
            pull, links = resolution * loads[group].volume, self._groups.links[group]
            # Modularity alone would pair small strangers, merely because both are small.
            weakest = max(links.values(), default=0) // _STRANGER
            gains = sorted(
                (-gain, other)
                for other, weight in links.items()
                if weight >= weakest
                and (gain := weight * volume - pull * loads[other].volume) > 0
                and (side is None or side[other] == side[group])
            )
            # A much weaker partner is a poor substitute for one that is out of reach for now.
            good = (other for gain, other in gains if 2 * gain <= gains[0][0])
            self._join_first(group, good, self._limits.largest)

    def merge_weak(self) -> None:
        """Merge away dust and small groups that hardly cohere, then more until few enough."""
        limits, loads = self._limits, self._groups.loads
        everything = sum(loads[group].declarations for group in self._living)
        for largest in limits.largest, everything:
            before = 0
            while before != (before := len(self._living)):
                for group in sorted(self._living, key=lambda group: loads[group].bulk):
                    if group in self._living and self._is_weak(group) and largest < everything:
                        self._join_any(group, largest)
            while len(self._living) > limits.most:
                by_size = sorted(self._living, key=lambda group: loads[group].bulk)
                if not any(self._join_any(group, largest) for group in by_size):
                    break

    def _is_weak(self, group: int) -> bool:
        load, outward = self._groups.loads[group], self._groups.links[group].total()
        is_small = load.bulk < _SMALL * self._limits.least_bulk
        leaks = 100 * outward > _LEAK_PERCENT * load.volume
        return self._limits.is_dust(load) or (is_small and leaks)

    def _join_any(self, group: int, largest: int) -> bool:
        loads, links = self._groups.loads, self._groups.links[group]

        def distance(other: int) -> tuple[int, int, int]:
            return -links[other], loads[other].bulk, other

        return self._join_first(group, sorted(links, key=distance), largest) or self._join_first(
            group, sorted(self._living.keys() - {group}, key=distance), largest
        )

    def _join_first(self, group: int, candidates: Iterable[int], largest: int) -> bool:
        for other in candidates:
            if self._may_merge(group, other, largest):
                self._merge(*sorted((group, other), key=lambda g: -len(self._groups.links[g])))
                return True
        return False

    def _may_merge(self, a: int, b: int, largest: int) -> bool:
        limits, loads = self._limits, self._groups.loads
        between = self._below[a] & self._above[b] | self._below[b] & self._above[a]
        # Dust will not last, so it does not count towards the parts that are wanted.
        has_dust = limits.is_dust(loads[a]) or limits.is_dust(loads[b])
        return (
            not between & self._living_bits
            and b not in self._groups.shuns[a]
            and loads[a].declarations + loads[b].declarations <= largest
            and (len(self._living) if has_dust else self._solid) > limits.fewest
        )

    def _merge(self, kept: int, gone: int) -> None:
        groups = self._groups
        loads = groups.loads
        self._solid -= sum(not self._limits.is_dust(loads[group]) for group in (kept, gone))
        loads[kept] = loads[kept].plus(loads[gone])
        self._solid += not self._limits.is_dust(loads[kept])
        self._merged_into[gone] = kept
        del self._living[gone]
        self._living_bits ^= 1 << gone
        for other, weight in groups.links[gone].items():
            del groups.links[other][gone]
            if other != kept:
                groups.links[kept][other] += weight
                groups.links[other][kept] += weight
        mirrors = groups.needed_by, groups.needs, groups.shuns
        for relation, mirror in zip(groups.relations, mirrors, strict=True):
            for other in relation[gone]:
                mirror[other].remove(gone)
                if other != kept:
                    relation[kept].add(other)
                    mirror[other].add(kept)
        self._spread(self._below, kept, gone, groups.needed_by)
        self._spread(self._above, kept, gone, groups.needs)

    def _spread(self, reach: list[int], kept: int, gone: int, onward: list[set[int]]) -> None:
        """Whatever reached either group now reaches all that both did."""
        bits = (reach[kept] | reach[gone] | 1 << kept) & self._living_bits
        reach[kept] = bits ^ 1 << kept
        waiting = list(onward[kept])
        while waiting:
            if reach[group := waiting.pop()] & bits != bits:
                reach[group] |= bits
                waiting += onward[group]


def _reach(order: Sequence[int], neighbours: Sequence[set[int]]) -> list[int]:
    """For each block, the set of those that it leads to, as the bits of an integer."""
    reach = [0] * len(order)
    for block in order:
        for other in neighbours[block]:
            reach[block] |= reach[other] | 1 << other
    return reach
