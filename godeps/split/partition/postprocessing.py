"""Mend what the search's arithmetic allows and a maintainer would not."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from godeps.split.model.name_words import telling_words
from godeps.split.model.package import PackageModel
from godeps.split.model.unrelated_groups import loose_groups
from godeps.split.partition.blocks import Blocks, Limits, Load, renumbered
from godeps.split.partition.condensation import Units

# A file with more of the package than one in so many is itself in need of division.
_LARGE_FILE = 4


def tidy(
    model: PackageModel, units: Units, blocks: Blocks, part_of: Sequence[int], limits: Limits
) -> list[int]:
    """The part of each unit. `blocks` has one block for each."""
    tidier = _Tidier(model, units, blocks, list(part_of), limits)
    for step in tidier.reunite_file, tidier.disperse_leftovers:
        for part in sorted(set(tidier.part_of)):
            step(part)
    return renumbered(tidier.part_of)


class _Tidier:
    def __init__(
        self, model: PackageModel, units: Units, blocks: Blocks, part_of: list[int], limits: Limits
    ) -> None:
        self._subject = model
        self._units = units
        self._blocks = blocks
        self._limits = limits
        self.part_of = part_of

    def reunite_file(self, part: int) -> None:
        """Join two parts that both come mostly from one file of modest size."""
        files = self._subject.bulk_by_stem(self._subject.decls)
        stem = self._main_stem(part)
        if telling_words(stem) and _LARGE_FILE * files[stem] <= files.total():
            others = sorted(set(self.part_of) - {part})
            self._move(self._crew(part), (p for p in others if self._main_stem(p) == stem))

    def disperse_leftovers(self, part: int) -> None:
        """Give each loose group a part of its own, or move it to a user or to what it uses."""
        groups = loose_groups(self._subject, self._members(part))
        for group in groups:
            crew = {self._units.index[name] for name in group}
            if self._is_dust(crew):
                self._move(crew, self._neighbours(crew, by_reference=True))
            elif len(set(self.part_of)) < self._limits.most:
                self._move(crew, [max(self.part_of) + 1])
        if groups and (rest := self._crew(part)) and self._is_dust(rest):
            self._move(rest, self._neighbours(rest, by_reference=False))

    def _crew(self, part: int) -> set[int]:
        return {block for block, home in enumerate(self.part_of) if home == part}

    def _members(self, part: int) -> list[str]:
        return [name for block in sorted(self._crew(part)) for name in self._units.members[block]]

    def _main_stem(self, part: int) -> str:
        stems = self._subject.bulk_by_stem(self._members(part))
        return next((stem for stem, bulk in stems.items() if 2 * bulk > stems.total()), "")

    def _is_dust(self, crew: set[int]) -> bool:
        return self._limits.is_dust(reduce(Load.plus, (self._blocks.loads[b] for b in crew)))

    def _neighbours(self, crew: set[int], by_reference: bool) -> Iterator[int]:
        """The other parts that the crew has affinity to, the closest first."""
        blocks, part_of = self._blocks, self.part_of
        pull: Counter[int] = Counter()
        for block in sorted(crew):
            for other, weight in blocks.links[block].items():
                is_named = other in blocks.needs[block] or other in blocks.needed_by[block]
                if part_of[other] != part_of[block] and (is_named or not by_reference):
                    pull[part_of[other]] += weight
        yield from sorted(pull, key=lambda part: (-pull[part], part))

    def _move(self, crew: set[int], homes: Iterable[int]) -> None:
        """To the first home that cycles, pins and limits allow, if there is one."""
        for home in homes:
            trial = [home if block in crew else part for block, part in enumerate(self.part_of)]
            numbers = renumbered(trial)
            parts, grown = self._blocks.grouped(numbers), numbers[min(crew)]
            if (
                len(parts.bottom_up()) == len(parts) >= self._limits.fewest
                and parts.loads[grown].declarations <= self._limits.largest
                and all(trial[other] != home for b in crew for other in self._blocks.shuns[b])
            ):
                self.part_of = trial
                return
