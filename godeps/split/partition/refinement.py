"""Refines a partition by moving blocks from part to part, without ever making a cycle."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from math import inf

from godeps.analysis.cycles.tangles import on_cycles
from godeps.split.partition.affinity import REFERENCE
from godeps.split.partition.blocks import Blocks, Limits, Load

# All prices are on the scale of affinity.
_IMPORTS_WORTH_ALL_AFFINITY = 700
_FORBIDDING_PRICE = 1000 * REFERENCE
_MOST_PASSES = 4
_MOST_MOVED_TOGETHER = 12

Imports = Counter[tuple[int, int]]
"""How many dependencies between blocks lead from one part to another."""


class Partition:
    """An assignment of blocks to parts, which `refine` improves in place."""

    def __init__(self, blocks: Blocks, part_of: Sequence[int], limits: Limits) -> None:
        self.part_of = list(part_of)
        self._blocks = blocks
        self._limits = limits
        self._import_price = max(REFERENCE, limits.volume // _IMPORTS_WORTH_ALL_AFFINITY)
        self._loads = [Load()] * (max(part_of) + 1)
        self._imports: Imports = Counter()
        for block, part in enumerate(part_of):
            self._loads[part] = self._loads[part].plus(blocks.loads[block])
            self._imports.update((part, part_of[other]) for other in blocks.needs[block])

    def cost(self) -> int:
        """Return the figure that the search minimises.

        It is the affinity between parts, plus a term for each part's volume as in modularity, plus
        a price for each import and a forbidding one for each broken limit.
        """
        part_of = self.part_of
        between = sum(
            weight
            for block, links in enumerate(self._blocks.links)
            for other, weight in links.items()
            if part_of[block] < part_of[other]
        )
        imports = sum(a != b and count > 0 for (a, b), count in self._imports.items())
        count_error = max(
            len(self._loads) - self._limits.max_parts, self._limits.min_parts - len(self._loads), 0
        )
        prices = imports * self._import_price + count_error * _FORBIDDING_PRICE
        return between + prices + sum(map(self._price, self._loads))

    def refine(self) -> None:
        """Make each move that lowers the cost, then look again around the blocks that moved."""
        waiting = set(range(len(self._blocks)))
        for _ in range(_MOST_PASSES):
            moved = [other for block in sorted(waiting) for other in self._move_if_better(block)]
            waiting = {other for block in moved for other in self._blocks.links[block]}

    def force(self, group: set[int], homes: Iterable[int]) -> None:
        """Move blocks of one part to the first of `homes` that cycles, pins and limits allow."""
        load, home = self._load_of(group), self.part_of[min(group)]
        others = {part for part, held in enumerate(self._loads) if held.declarations} - {home}
        for part in homes:
            self._loads += [Load()] * (part == len(self._loads))
            count = len(others | {part}) + (self._loads[home] != load)
            fits = self._loads[part].plus(load).declarations <= self._limits.max_decls
            is_allowed = self._limits.min_parts <= count <= self._limits.max_parts
            if fits and is_allowed and self._try_move(group, part, -inf):
                return

    def homes_for(self, group: set[int]) -> list[int]:
        """Return a new part or, for too small a group, those that it has references with."""
        if not self._limits.is_too_small(self._load_of(group)):
            return [len(self._loads)]
        blocks, affinity = self._blocks, self._affinity_by_part(group)
        near = (other for block in group for other in blocks.needs[block] | blocks.needed_by[block])
        parts = {self.part_of[other] for other in near} - {self.part_of[min(group)]}
        return sorted(parts, key=lambda part: (-affinity.get(part, 0), part))

    def _load_of(self, group: set[int]) -> Load:
        return reduce(Load.plus, (self._blocks.loads[block] for block in group))

    def _price(self, load: Load) -> int:
        limits = self._limits
        violations = max(load.declarations - limits.max_decls, 0) + limits.is_too_small(load)
        return load.volume**2 // (2 * limits.volume) + violations * _FORBIDDING_PRICE

    def _added_price(self, part: int, load: Load) -> int:
        return self._price(self._loads[part].plus(load)) - self._price(self._loads[part])

    def _move_if_better(self, block: int) -> Collection[int]:
        """Move the block, alone or with others, if that pays. Return the blocks that moved."""
        home = self.part_of[block]
        is_too_large = self._loads[home].declarations > self._limits.max_decls
        for group in self._groups_to_move(block):
            affinity, load = self._affinity_by_part(group), self._load_of(group)
            rest = self._loads[home].plus(load, -1)
            if not rest.declarations:
                continue
            staying = affinity.pop(home, 0)
            leaving = self._price(rest) - self._price(self._loads[home]) + staying
            # A move that costs a little may still pay, by ending an import.
            candidates = sorted(
                (cost, part)
                for part, weight in affinity.items()
                if leaving - weight < self._import_price
                # A group leaves for a much less related part only if its own is too large.
                and (2 * weight >= staying or is_too_large)
                and (cost := leaving - weight + self._added_price(part, load)) < self._import_price
            )
            for cost, part in candidates:
                if self._try_move(group, part, cost):
                    return group
            if len(group) == 1 and not candidates:
                break
        return ()

    def _groups_to_move(self, block: int) -> Iterator[set[int]]:
        """Yield the sets of blocks that are worth moving together, each with this block in it.

        The first is the block alone. Moving it alone may close a cycle, so the second adds all in
        its part that it depends on, and the third all in its part that depends on it.
        """
        yield {block}
        for neighbours in self._blocks.needs, self._blocks.needed_by:
            group, waiting = {block}, [block]
            while waiting and len(group) <= _MOST_MOVED_TOGETHER:
                near = neighbours[waiting.pop()] - group
                found = [other for other in near if self.part_of[other] == self.part_of[block]]
                group.update(found)
                waiting += found
            if 1 < len(group) <= _MOST_MOVED_TOGETHER:
                yield group

    def _affinity_by_part(self, group: set[int]) -> dict[int, int]:
        affinity: dict[int, int] = {}
        part_of = self.part_of
        for block in group:
            for other, weight in self._blocks.links[block].items():
                if other not in group:
                    affinity[part_of[other]] = affinity.get(part_of[other], 0) + weight
        return affinity

    def _try_move(self, group: set[int], part: int, cost: float) -> bool:
        """Move the group to the part, unless that breaks a pin, closes a cycle or gains nothing.

        `cost` is the change of the partition's cost, apart from the imports that begin or end.
        """
        blocks, part_of, imports = self._blocks, self.part_of, self._imports
        if any(part_of[other] == part for block in group for other in blocks.cannot_link[block]):
            return False
        home = part_of[min(group)]
        change: Imports = Counter()
        for block in group:
            for other in blocks.needs[block] - group:
                change[home, part_of[other]] -= 1
                change[part, part_of[other]] += 1
            for other in blocks.needed_by[block] - group:
                change[part_of[other], home] -= 1
                change[part_of[other], part] += 1
        crossing = [(pair, count) for pair, count in change.items() if count and pair[0] != pair[1]]
        begun = {pair for pair, _ in crossing if not imports[pair]}
        ended = {pair for pair, count in crossing if imports[pair] == -count}
        if cost + self._import_price * (len(begun) - len(ended)) >= 0:
            return False
        if begun and _has_cycle({pair for pair, n in imports.items() if n} - ended | begun):
            return False
        imports.update(change)
        load = self._load_of(group)
        self._loads[home] = self._loads[home].plus(load, -1)
        self._loads[part] = self._loads[part].plus(load)
        for block in group:
            part_of[block] = part
        return True


def _has_cycle(imports: set[tuple[int, int]]) -> bool:
    """Tell whether these imports between parts form a cycle."""
    return any((b, a) in imports for a, b in imports if a != b) or bool(
        on_cycles([(str(a), str(b)) for a, b in imports if a != b])
    )
