"""Corrects two results that score well in the search but that a maintainer would not accept.

One is a modest file divided between two parts. The other is a part made of unrelated groups.
"""

from godeps.split.model.name_words import descriptive_words
from godeps.split.model.package import PackageModel
from godeps.split.model.unrelated_groups import unrelated_groups
from godeps.split.partition.blocks import renumbered
from godeps.split.partition.condensation import Condensation
from godeps.split.partition.refinement import Partition

# A file that is over a quarter of the package needs dividing itself, so it is not reunited.
_LARGE_FILE_DIVISOR = 4


def postprocess(model: PackageModel, sccs: Condensation, partition: Partition) -> list[int]:
    """Return the corrected part of each component. `partition` has a block for each of them."""
    part_of, files = partition.part_of, model.size_by_stem(model.decls)

    def members(part: int) -> list[str]:
        return [name for name in model.decls if part_of[sccs.scc_of[name]] == part]

    def blocks(names: list[str], part: int) -> set[int]:
        return {sccs.scc_of[name] for name in names if part_of[sccs.scc_of[name]] == part}

    def main_stem(part: int) -> str:
        stems = model.size_by_stem(members(part))
        return next((stem for stem, size in stems.items() if 2 * size > stems.total()), "")

    for part in (parts := sorted(set(part_of))):
        stem = main_stem(part)
        if descriptive_words(stem) and _LARGE_FILE_DIVISOR * files[stem] <= files.total():
            others = (other for other in parts if other != part and main_stem(other) == stem)
            partition.force(blocks(members(part), part), others)
    for part in parts:
        for group in unrelated_groups(model, members(part)):
            if moving := blocks(group, part):
                partition.force(moving, partition.homes_for(moving))
    return renumbered(part_of)
