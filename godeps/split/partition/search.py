"""Divide the units: merge them into ever larger blocks, then move blocks of each size in turn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from godeps.analysis.cycles.tangles import Pair
from godeps.split.model.package import PackageModel, is_exported
from godeps.split.partition.blocks import Blocks, Limits, Load
from godeps.split.partition.coarsening import Merger
from godeps.split.partition.condensation import Units
from godeps.split.partition.dominators import retinues
from godeps.split.partition.postprocessing import tidy
from godeps.split.partition.refinement import Division
from godeps.split.plan import LARGEST_SHARE

_MOST_PARTS = 15
_DECLARATIONS_FOR_THREE_PARTS = 30
_LINES_OF_DUST = 150
# Resolutions fall, so that the closest pairs merge first. Each stage gives one size of blocks.
_FIRST_STAGE = (512, 256, 128, 128)
_STAGES = ((64, 32, 16), (8, 4, 4), (2, 2, 1, 1, 1))
_MOST_TRIES = 15
_LINKS_FOR_ALL_TRIES = 100_000


def divide(
    model: PackageModel, units: Units, affinity: Mapping[Pair, int], wanted: int | None
) -> list[list[str]]:
    """The members of each part, bottom layer first."""
    blocks = _blocks(model, units, affinity)
    limits = _limits(blocks, model.total_lines, wanted)
    is_private = [not any(map(is_exported, unit)) for unit in units.members]
    retinue_of = retinues(blocks, is_private, limits)
    found = _search(blocks.grouped(retinue_of), limits)
    part_of = tidy(model, units, blocks, [found[group] for group in retinue_of], limits)
    parts: dict[int, list[str]] = {part: [] for part in blocks.grouped(part_of).bottom_up()}
    for members, part in zip(units.members, part_of, strict=True):
        parts[part] += members
    return list(parts.values())


def _search(blocks: Blocks, limits: Limits) -> list[int]:
    # The closest pairs are not in doubt, so all tries share them.
    merger = Merger(blocks, limits)
    for resolution in _FIRST_STAGE:
        merger.merge_close(resolution, Random(resolution))
    grouping = merger.grouping()
    coarse = _best_of_tries(blocks.grouped(grouping), limits)
    best = Division(blocks, [coarse.part_of[group] for group in grouping], limits)
    best.improve()
    return best.part_of


def _best_of_tries(blocks: Blocks, limits: Limits) -> Division:
    size = len(blocks) + sum(map(len, blocks.links)) // 2
    tries = max(2, min(_MOST_TRIES, _LINKS_FOR_ALL_TRIES // size))
    best = min((_descend(blocks, limits, Random(seed)) for seed in range(tries)), key=Division.cost)
    for seed in range(tries // 3):
        best = min(best, _descend(blocks, limits, Random(seed), best.part_of), key=Division.cost)
    return best


def _descend(
    blocks: Blocks, limits: Limits, random: Random, start: Sequence[int] | None = None
) -> Division:
    """From a division `start`, blocks form inside its parts, and are moved from there."""
    merger = Merger(blocks, limits)
    groupings = [list(range(len(blocks)))]
    for stage in _STAGES[:-1] if start else _STAGES:
        for resolution in stage:
            merger.merge_close(resolution, random, start)
        groupings.append(merger.grouping())
    if start is None:
        merger.merge_weak()
    part_of = start or merger.grouping()
    for grouping in reversed(groupings):
        coarse = dict(sorted(zip(grouping, part_of, strict=True)))
        division = Division(blocks.grouped(grouping), list(coarse.values()), limits)
        division.improve()
        part_of = [division.part_of[group] for group in grouping]
    return _tidied(blocks, division, limits, random)


def _tidied(blocks: Blocks, division: Division, limits: Limits, random: Random) -> Division:
    """The moves may have weakened a part, or cleared the way between two that belong together."""
    merger = Merger(blocks.grouped(division.part_of), limits)
    merger.merge_close(1, random)
    merger.merge_weak()
    merged = merger.grouping()
    if len(set(merged)) < len(merged):
        division = Division(blocks, [merged[part] for part in division.part_of], limits)
        division.improve()
    return division


def _blocks(model: PackageModel, units: Units, affinity: Mapping[Pair, int]) -> Blocks:
    index = units.index
    volume: Counter[int] = Counter()
    for (a, b), weight in affinity.items():
        volume[index[a]] += weight
        volume[index[b]] += weight
    blocks = Blocks.unconnected(
        [Load(len(unit), model.bulk_of(unit), volume[i]) for i, unit in enumerate(units.members)]
    )
    for (a, b), weight in affinity.items():
        if index[a] != index[b]:
            blocks.links[index[a]][index[b]] += weight
            blocks.links[index[b]][index[a]] += weight
    for edge in (*model.references, *units.ties):
        if (source := index[edge.source]) != (target := index[edge.target]):
            blocks.needs[source].add(target)
            blocks.needed_by[target].add(source)
    for one, other in units.apart:
        blocks.shuns[one].add(other)
        blocks.shuns[other].add(one)
    return blocks


def _limits(blocks: Blocks, lines: int, wanted: int | None) -> Limits:
    count, bulk, volume = map(sum, zip(*blocks.loads, strict=True))
    largest = int(LARGEST_SHARE * count)
    if (knot := max(load.declarations for load in blocks.loads)) > largest:
        largest = knot + (count - knot) // 3  # Room for what only the knot uses.
    most = wanted or _MOST_PARTS
    fewest = wanted or (3 if count >= _DECLARATIONS_FOR_THREE_PARTS else 2)
    dust = max(bulk // (4 * most), bulk * _LINES_OF_DUST // max(lines, 1))
    return Limits(
        fewest=fewest,
        most=most,
        largest=largest,
        least_bulk=min(dust, bulk // (4 * fewest)),
        least_declarations=min(3, count // (wanted or 2)),
        volume=max(volume, 1),
    )
