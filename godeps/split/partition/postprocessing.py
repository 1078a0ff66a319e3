"""Corrects two results that score well in the search but that a maintainer would not accept.

One is a modest file divided between two parts. The other is a part made of unrelated groups.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from godeps.split.model.name_words import descriptive_words
from godeps.split.model.package import PackageModel
from godeps.split.model.unrelated_groups import unrelated_groups
from godeps.split.partition.blocks import Blocks, Limits, Load, renumbered
from godeps.split.partition.condensation import Condensation
from godeps.split.partition.refinement import Imports, has_cycle

# A file that is over a quarter of the package needs dividing itself, so it is not reunited.
_LARGE_FILE_DIVISOR = 4


def postprocess(
    model: PackageModel, sccs: Condensation, blocks: Blocks, part_of: Sequence[int], limits: Limits
) -> list[int]:
    """Return the corrected part of each component. `blocks` has one block for each component."""
    postprocessor = _Postprocessor(model, sccs, blocks, part_of, limits)
    for step in postprocessor.reunite_file, postprocessor.disperse_unrelated:
        for part in sorted(set(postprocessor.part_of)):
            step(part)
    return renumbered(postprocessor.part_of)


class _Postprocessor:
    """Moves blocks between parts. It tracks each part's size and imports, to keep moves quick."""

    def __init__(
        self,
        model: PackageModel,
        sccs: Condensation,
        blocks: Blocks,
        part_of: Sequence[int],
        limits: Limits,
    ) -> None:
        self._model, self._sccs, self._blocks, self._limits = model, sccs, blocks, limits
        self.part_of = list(part_of)
        self._declarations: Counter[int] = Counter()
        self._imports: Imports = Counter()
        for block, part in enumerate(part_of):
            self._declarations[part] += blocks.loads[block].declarations
            self._imports.update((part, part_of[other]) for other in blocks.needs[block])

    def reunite_file(self, part: int) -> None:
        """Join two parts that both come mostly from one file of modest size."""
        files = self._model.size_by_stem(self._model.decls)
        stem = self._main_stem(part)
        if descriptive_words(stem) and _LARGE_FILE_DIVISOR * files[stem] <= files.total():
            others = sorted(self._declarations.keys() - {part})
            self._move(self._blocks_in(part), (p for p in others if self._main_stem(p) == stem))

    def disperse_unrelated(self, part: int) -> None:
        """Give each unrelated group its own part or, if too small, move it to a related one."""
        groups = unrelated_groups(self._model, self._members(part))
        for group in groups:
            moving = {self._sccs.scc_of[name] for name in group}
            if self._is_too_small(moving):
                self._move(moving, self._neighbours(moving, by_reference=True))
            elif len(self._declarations) < self._limits.max_parts:
                self._move(moving, [max(self._declarations) + 1])
        if groups and (rest := self._blocks_in(part)) and self._is_too_small(rest):
            self._move(rest, self._neighbours(rest, by_reference=False))

    def _blocks_in(self, part: int) -> set[int]:
        return {block for block, home in enumerate(self.part_of) if home == part}

    def _members(self, part: int) -> list[str]:
        return [name for b in sorted(self._blocks_in(part)) for name in self._sccs.members[b]]

    def _main_stem(self, part: int) -> str:
        stems = self._model.size_by_stem(self._members(part))
        return next((stem for stem, size in stems.items() if 2 * size > stems.total()), "")

    def _is_too_small(self, moving: set[int]) -> bool:
        return self._limits.is_too_small(reduce(Load.plus, (self._blocks.loads[b] for b in moving)))

    def _neighbours(self, moving: set[int], by_reference: bool) -> Iterator[int]:
        """Yield the other parts to which these blocks have affinity, the closest first."""
        blocks, part_of = self._blocks, self.part_of
        affinity: Counter[int] = Counter()
        for block in sorted(moving):
            for other, weight in blocks.links[block].items():
                is_named = other in blocks.needs[block] or other in blocks.needed_by[block]
                if part_of[other] != part_of[block] and (is_named or not by_reference):
                    affinity[part_of[other]] += weight
        yield from sorted(affinity, key=lambda part: (-affinity[part], part))

    def _move(self, moving: set[int], homes: Iterable[int]) -> None:
        """Move the blocks to the first of `homes` that cycles, pins and limits allow, if any."""
        blocks, part_of = self._blocks, self.part_of
        leaving: Counter[int] = Counter()
        for block in moving:
            leaving[part_of[block]] += blocks.loads[block].declarations
        arcs = {(block, far) for block in moving for far in blocks.needs[block]}
        arcs |= {(far, block) for block in moving for far in blocks.needed_by[block]}
        other_imports = self._imports - Counter((part_of[a], part_of[b]) for a, b in arcs)
        kept_apart = {far for block in moving for far in blocks.cannot_link[block]}
        for home in homes:
            moved = dict.fromkeys(moving, home)
            declarations = self._declarations - leaving + Counter({home: leaving.total()})
            imports = other_imports + Counter(
                (moved.get(a, part_of[a]), moved.get(b, part_of[b])) for a, b in arcs
            )
            if (
                len(declarations) >= self._limits.min_parts
                and declarations[home] <= self._limits.max_decls
                and all(moved.get(far, part_of[far]) != home for far in kept_apart)
                and not has_cycle(set(imports))
            ):
                self._declarations, self._imports = declarations, imports
                for block in moving:
                    part_of[block] = home
                return
