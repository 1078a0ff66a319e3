"""Adds the declarations that exist for tests to the parts that were planned without them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from godeps.split.model.name_words import file_stem
from godeps.split.model.package import PackageModel
from godeps.split.partition.blocks import Blocks, Load
from godeps.split.partition.condensation import Condensation


def with_helpers(
    model: PackageModel, sccs: Condensation, parts: Sequence[Sequence[str]]
) -> list[list[str]]:
    """Put each remaining declaration in the highest part that it needs, so that no cycle arises.

    One that needs no part goes to the lowest of its users, or else to the rest of its file.
    """
    blocks = Blocks.unconnected([Load()] * len(sccs.members))
    blocks.add_needs(sccs.pairs(model.references))
    part_of = {sccs.scc_of[name]: part for part, names in enumerate(parts) for name in names}
    planned = set(part_of)
    order = [block for block in blocks.bottom_up() if block not in planned]
    for block in order:
        if needed := [part_of[other] for other in blocks.needs[block] if other in part_of]:
            part_of[block] = max(needed)
    homes: dict[str, Counter[int]] = defaultdict(Counter)
    for name, node in model.decls.items():
        if (block := sccs.scc_of[name]) in part_of:
            homes[file_stem(node.file).removesuffix("_test")][part_of[block]] += 1
    for block in reversed(order):
        if block not in part_of:
            near = homes[file_stem(model.decls[sccs.members[block][0]].file).removesuffix("_test")]
            home = max(near, key=near.__getitem__, default=len(parts) - 1)
            part_of[block] = min((part_of[u] for u in blocks.needed_by[block]), default=home)
    groups = [list(names) for names in parts]
    for block in order:
        groups[part_of[block]] += sccs.members[block]
    return groups
