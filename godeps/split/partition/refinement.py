"""Improve a division by moving blocks from part to part, without ever making a cycle."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from godeps.analysis.cycles.tangles import on_cycles
from godeps.split.partition.affinity import REFERENCE
from godeps.split.partition.blocks import Blocks, Limits, Load

# The unit of all prices is affinity.
_IMPORTS_WORTH_ALL_AFFINITY = 700
_FORBIDDING_PRICE = 1000 * REFERENCE
_MOST_PASSES = 4
_MOST_DRAGGED = 12

Imports = Counter[tuple[int, int]]


class Division:
    """Its cost is the affinity between parts, less what chance would put there, plus prices."""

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
        part_of = self.part_of
        between = sum(
            weight
            for block, links in enumerate(self._blocks.links)
            for other, weight in links.items()
            if part_of[block] < part_of[other]
        )
        imports = sum(a != b and count > 0 for (a, b), count in self._imports.items())
        strays = max(
            len(self._loads) - self._limits.most, self._limits.fewest - len(self._loads), 0
        )
        prices = imports * self._import_price + strays * _FORBIDDING_PRICE
        return between + prices + sum(map(self._price, self._loads))

    def improve(self) -> None:
        waiting = set(range(len(self._blocks)))
        for _ in range(_MOST_PASSES):
            moved = [other for block in sorted(waiting) for other in self._move_if_better(block)]
            waiting = {other for block in moved for other in self._blocks.links[block]}

    def _price(self, load: Load) -> int:
        limits = self._limits
        faults = max(load.declarations - limits.largest, 0) + limits.is_dust(load)
        return load.volume**2 // (2 * limits.volume) + faults * _FORBIDDING_PRICE

    def _rise(self, part: int, load: Load) -> int:
        return self._price(self._loads[part].plus(load)) - self._price(self._loads[part])

    def _move_if_better(self, block: int) -> Collection[int]:
        """Returns the blocks that moved."""
        home = self.part_of[block]
        is_crowded = self._loads[home].declarations > self._limits.largest
        for crew in self._crews(block):
            pull, load = self._pull(crew), Load()
            for member in crew:
                load = load.plus(self._blocks.loads[member])
            rest = self._loads[home].plus(load, -1)
            if not rest.declarations:
                continue
            staying = pull.pop(home, 0)
            leaving = self._price(rest) - self._price(self._loads[home]) + staying
            # A move that costs a little may still pay, by ending an import.
            hopeful = sorted(
                (cost, part)
                for part, weight in pull.items()
                if leaving - weight < self._import_price
                # Nothing joins strangers just to even out the sizes, unless its part is too large.
                and (2 * weight >= staying or is_crowded)
                and (cost := leaving - weight + self._rise(part, load)) < self._import_price
            )
            for cost, part in hopeful:
                if self._try(crew, part, cost):
                    self._loads[home], self._loads[part] = rest, self._loads[part].plus(load)
                    return crew
            if len(crew) == 1 and not hopeful:
                break
        return ()

    def _crews(self, block: int) -> Iterator[set[int]]:
        """The block alone; then with what it needs in its part, and with what needs it."""
        yield {block}
        for neighbours in self._blocks.needs, self._blocks.needed_by:
            crew, waiting = {block}, [block]
            while waiting and len(crew) <= _MOST_DRAGGED:
                near = neighbours[waiting.pop()] - crew
                found = [other for other in near if self.part_of[other] == self.part_of[block]]
                crew.update(found)
                waiting += found
            if 1 < len(crew) <= _MOST_DRAGGED:
                yield crew

    def _pull(self, crew: set[int]) -> dict[int, int]:
        pull: dict[int, int] = {}
        part_of = self.part_of
        for block in crew:
            for other, weight in self._blocks.links[block].items():
                if other not in crew:
                    pull[part_of[other]] = pull.get(part_of[other], 0) + weight
        return pull

    def _try(self, crew: set[int], part: int, cost: int) -> bool:
        """Move the crew if pins and cycles allow it, and it pays once imports are priced."""
        blocks, part_of, imports = self._blocks, self.part_of, self._imports
        if any(part_of[other] == part for block in crew for other in blocks.shuns[block]):
            return False
        home = part_of[min(crew)]
        change: Imports = Counter()
        for block in crew:
            for other in blocks.needs[block] - crew:
                change[home, part_of[other]] -= 1
                change[part, part_of[other]] += 1
            for other in blocks.needed_by[block] - crew:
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
        for block in crew:
            part_of[block] = part
        return True


def _has_cycle(imports: set[tuple[int, int]]) -> bool:
    return any((b, a) in imports for a, b in imports if a != b) or bool(
        on_cycles([(str(a), str(b)) for a, b in imports if a != b])
    )
