"""Searches for a good partition by the multilevel method.

Small unexported blocks first join their only users. Coarsening then merges blocks into ever larger
ones until they are parts, and refinement moves the blocks of each level between the parts, the
coarsest level first. The best of several seeded tries wins, so the same source gives the same plan.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random

from godeps.analysis.cycles.tangles import Pair
from godeps.split.model.package import PackageModel, is_exported
from godeps.split.partition.blocks import Blocks, Limits, Load
from godeps.split.partition.coarsening import Coarsener
from godeps.split.partition.condensation import Condensation
from godeps.split.partition.postprocessing import postprocess
from godeps.split.partition.refinement import Partition
from godeps.split.plan import LARGEST_SHARE

_MOST_PARTS = 15
_DECLARATIONS_FOR_THREE_PARTS = 30
_LEAST_LINES = 150
# The resolution falls, so the closest pairs merge first. Each stage gives one level of blocks.
_STAGES = ((512, 256, 128, 128), (64, 32, 16), (8, 4, 4), (2, 2, 1, 1, 1))
_MOST_TRIES = 15
_LINKS_FOR_ALL_TRIES = 100_000


def find_partition(
    model: PackageModel, sccs: Condensation, affinity: Mapping[Pair, int], wanted: int | None
) -> list[list[str]]:
    """Return the members of each part, the bottom layer first. `wanted` is a number of parts."""
    blocks = _blocks(model, sccs, affinity)
    limits = _limits(blocks, model.total_lines, wanted)
    coarsener = Coarsener(blocks, limits)
    coarsener.merge_private([not any(map(is_exported, scc)) for scc in sccs.members])
    group_of = coarsener.grouping()
    found = _best_of_tries(blocks.grouped(group_of), limits).part_of
    partition = Partition(blocks, [found[group] for group in group_of], limits)
    part_of = postprocess(model, sccs, partition)
    parts: dict[int, list[str]] = {part: [] for part in blocks.grouped(part_of).bottom_up()}
    for members, part in zip(sccs.members, part_of, strict=True):
        parts[part] += members
    return list(parts.values())


def _best_of_tries(blocks: Blocks, limits: Limits) -> Partition:
    work = len(blocks) + sum(map(len, blocks.links)) // 2
    tries = max(2, min(_MOST_TRIES, _LINKS_FOR_ALL_TRIES // work))
    tried = (_multilevel(blocks, limits, Random(seed)) for seed in range(tries))
    return min(tried, key=Partition.cost)


def _multilevel(blocks: Blocks, limits: Limits, random: Random) -> Partition:
    """Make one try."""
    coarsener = Coarsener(blocks, limits)
    groupings = [list(range(len(blocks)))]
    for stage in _STAGES:
        for resolution in stage:
            coarsener.merge_by_modularity(resolution, random)
        groupings.append(coarsener.grouping())
    coarsener.merge_weak()
    part_of = coarsener.grouping()
    for grouping in reversed(groupings):
        coarse = dict(sorted(zip(grouping, part_of, strict=True)))
        partition = Partition(blocks.grouped(grouping), list(coarse.values()), limits)
        partition.refine()
        part_of = [partition.part_of[group] for group in grouping]
    return _merge_parts(blocks, partition, limits, random)


def _merge_parts(blocks: Blocks, partition: Partition, limits: Limits, random: Random) -> Partition:
    """Merge once more, since refinement may have weakened a part or unblocked a merge."""
    coarsener = Coarsener(blocks.grouped(partition.part_of), limits)
    coarsener.merge_by_modularity(1, random)
    coarsener.merge_weak()
    merged = coarsener.grouping()
    if len(set(merged)) < len(merged):
        partition = Partition(blocks, [merged[part] for part in partition.part_of], limits)
        partition.refine()
    return partition


def _blocks(model: PackageModel, sccs: Condensation, affinity: Mapping[Pair, int]) -> Blocks:
    scc_of = sccs.scc_of
    volume: Counter[int] = Counter()
    for (a, b), weight in affinity.items():
        volume[scc_of[a]] += weight
        volume[scc_of[b]] += weight
    blocks = Blocks.unconnected(
        [Load(len(scc), model.size_of(scc), volume[i]) for i, scc in enumerate(sccs.members)]
    )
    for (a, b), weight in affinity.items():
        if scc_of[a] != scc_of[b]:
            blocks.links[scc_of[a]][scc_of[b]] += weight
            blocks.links[scc_of[b]][scc_of[a]] += weight
    blocks.add_needs(sccs.pairs([*model.references, *sccs.constraints]))
    for one, other in sccs.cannot_link:
        blocks.cannot_link[one].add(other)
        blocks.cannot_link[other].add(one)
    return blocks


def _limits(blocks: Blocks, lines: int, wanted: int | None) -> Limits:
    count, size, volume = map(sum, zip(*blocks.loads, strict=True))
    max_decls = int(LARGEST_SHARE * count)
    if (knot := max(load.declarations for load in blocks.loads)) > max_decls:
        max_decls = knot + (count - knot) // 3  # Room for what only the knot uses.
    max_parts = wanted or _MOST_PARTS
    min_parts = wanted or (3 if count >= _DECLARATIONS_FOR_THREE_PARTS else 2)
    min_size = max(size // (4 * max_parts), size * _LEAST_LINES // max(lines, 1))
    return Limits(
        min_parts=min_parts,
        max_parts=max_parts,
        max_decls=max_decls,
        min_size=min(min_size, size // (4 * min_parts)),
        min_decls=min(3, count // (wanted or 2)),
        volume=max(volume, 1),
    )
