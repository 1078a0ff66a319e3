"""Coarsens the graph of blocks by merging them in pairs, while keeping it acyclic.

If A needs B and B needs C, then A and C may not merge without B: the merged block and B would need
each other.
"""

from collections.abc import Iterable, Sequence
from random import Random

from godeps.split.partition.blocks import Blocks, Limits, renumbered

_WEAK_LINK_DIVISOR = 4
_SMALL_SIZE_FACTOR = 3
_MOST_OUTWARD_PERCENT = 35


class Coarsener:
    """Merges blocks into groups. A group goes by the number of one of its blocks."""

    def __init__(self, blocks: Blocks, limits: Limits) -> None:
        self._limits = limits
        self._groups = blocks.grouped(range(len(blocks)))
        self._merged_into = list(range(len(blocks)))
        self._active = dict.fromkeys(range(len(blocks)))
        self._active_bits = (1 << len(blocks)) - 1
        self._large_enough = sum(not limits.is_too_small(load) for load in blocks.loads)
        order = blocks.bottom_up()
        self._below = _reach(order, blocks.needs)
        self._above = _reach(order[::-1], blocks.needed_by)

    def grouping(self) -> list[int]:
        """Return the group of each block."""
        into = self._merged_into
        for block in range(len(into)):
            while into[into[block]] != into[block]:
                into[block] = into[into[block]]
        return renumbered(into)

    def merge_private(self, is_private: Sequence[bool]) -> None:
        """Merge each small unexported group into its user, if it has just one."""
        groups, limits = self._groups, self._limits
        waiting = groups.bottom_up()[::-1]
        while waiting:
            users = groups.needed_by[group := waiting.pop()]
            is_small = groups.loads[group].size < limits.min_size
            # The search needs some groups to spare, or it would have no choice left.
            may_go = group in self._active and len(self._active) > 2 * limits.min_parts
            if may_go and is_small and is_private[group] and len(users) == 1:
                (user,) = users
                if not groups.cannot_link[group] and self._may_merge(user, group, limits.max_decls):
                    waiting += sorted(groups.needs[group] & groups.needs[user])
                    self._merge(user, group)

    def merge_by_modularity(self, resolution: int, random: Random) -> None:
        """Merge each group with a neighbour, if that raises modularity at this resolution."""
        loads, volume = self._groups.loads, self._limits.volume
        for group in sorted(self._active, key=lambda _: random.random()):
            if group not in self._active:
                continue
            expected, links = resolution * loads[group].volume, self._groups.links[group]
            # Modularity alone would pair barely related groups, merely because both are small.
            weakest = max(links.values(), default=0) // _WEAK_LINK_DIVISOR
            gains = sorted(
                (-gain, other)
                for other, weight in links.items()
                if weight >= weakest
                and (gain := weight * volume - expected * loads[other].volume) > 0
            )
            # If the best partner is not allowed yet, waiting beats taking a much weaker one.
            good = (other for gain, other in gains if 2 * gain <= gains[0][0])
            self._join_first(group, good, self._limits.max_decls)

    def merge_weak(self) -> None:
        """Merge each small or loose group into another, then more until `max_parts` holds."""
        limits, loads = self._limits, self._groups.loads
        everything = sum(loads[group].declarations for group in self._active)
        for max_decls in limits.max_decls, everything:
            before = 0
            while before != (before := len(self._active)):
                for group in sorted(self._active, key=lambda group: loads[group].size):
                    if group in self._active and self._is_weak(group) and max_decls < everything:
                        self._join_any(group, max_decls)
            while len(self._active) > limits.max_parts:
                by_size = sorted(self._active, key=lambda group: loads[group].size)
                if not any(self._join_any(group, max_decls) for group in by_size):
                    break

    def _is_weak(self, group: int) -> bool:
        load, outward = self._groups.loads[group], self._groups.links[group].total()
        is_small = load.size < _SMALL_SIZE_FACTOR * self._limits.min_size
        is_loose = 100 * outward > _MOST_OUTWARD_PERCENT * load.volume
        return self._limits.is_too_small(load) or (is_small and is_loose)

    def _join_any(self, group: int, max_decls: int) -> bool:
        loads, links = self._groups.loads, self._groups.links[group]

        def distance(other: int) -> tuple[int, int, int]:
            return -links[other], loads[other].size, other

        return self._join_first(group, sorted(links, key=distance), max_decls) or self._join_first(
            group, sorted(self._active.keys() - {group}, key=distance), max_decls
        )

    def _join_first(self, group: int, candidates: Iterable[int], max_decls: int) -> bool:
        for other in candidates:
            if self._may_merge(group, other, max_decls):
                self._merge(*sorted((group, other), key=lambda g: -len(self._groups.links[g])))
                return True
        return False

    def _may_merge(self, a: int, b: int, max_decls: int) -> bool:
        limits, loads = self._limits, self._groups.loads
        between = self._below[a] & self._above[b] | self._below[b] & self._above[a]
        # A group that is too small will be merged away, so it does not count as a part.
        has_small = limits.is_too_small(loads[a]) or limits.is_too_small(loads[b])
        return (
            not between & self._active_bits
            and b not in self._groups.cannot_link[a]
            and loads[a].declarations + loads[b].declarations <= max_decls
            and (len(self._active) if has_small else self._large_enough) > limits.min_parts
        )

    def _merge(self, kept: int, gone: int) -> None:
        groups = self._groups
        loads = groups.loads
        self._large_enough -= sum(not self._limits.is_too_small(loads[g]) for g in (kept, gone))
        loads[kept] = loads[kept].plus(loads[gone])
        self._large_enough += not self._limits.is_too_small(loads[kept])
        self._merged_into[gone] = kept
        del self._active[gone]
        self._active_bits ^= 1 << gone
        for other, weight in groups.links[gone].items():
            del groups.links[other][gone]
            if other != kept:
                groups.links[kept][other] += weight
                groups.links[other][kept] += weight
        mirrors = groups.needed_by, groups.needs, groups.cannot_link
        for relation, mirror in zip(groups.relations, mirrors, strict=True):
            for other in relation[gone]:
                mirror[other].remove(gone)
                if other != kept:
                    relation[kept].add(other)
                    mirror[other].add(kept)
        self._update_reach(self._below, kept, gone, groups.needed_by)
        self._update_reach(self._above, kept, gone, groups.needs)

    def _update_reach(self, reach: list[int], kept: int, gone: int, onward: list[set[int]]) -> None:
        """Record that whatever reached either merged group now reaches all that both did."""
        bits = (reach[kept] | reach[gone] | 1 << kept) & self._active_bits
        reach[kept] = bits ^ 1 << kept
        waiting = list(onward[kept])
        while waiting:
            if reach[group := waiting.pop()] & bits != bits:
                reach[group] |= bits
                waiting += onward[group]


def _reach(order: Sequence[int], neighbours: Sequence[set[int]]) -> list[int]:
    """For each block, return the set of blocks that it leads to, as the bits of an integer."""
    reach = [0] * len(order)
    for block in order:
        for other in neighbours[block]:
            reach[block] |= reach[other] | 1 << other
    return reach
