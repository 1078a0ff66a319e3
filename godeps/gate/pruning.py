"""Sort a baseline's entries into those that stay, in today's names, and those that are stale."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, on_cycles
from godeps.gate.baseline import Entry, Remark, merge_remarks
from godeps.gate.coverage import Coverage, Reach
from godeps.gate.record import Record, ends
from godeps.gate.rule import Cycles


class Pruned(NamedTuple):
    kept: dict[Entry, Remark]
    stale: list[Entry]


def prune(
    remarks: Mapping[Pair, Remark], record: Record, cycles: Cycles, coverage: Coverage
) -> Pruned:
    """An entry that this run cannot judge stays as it is."""
    level = cycles.view.level
    unread = {end for end in ends(remarks) if coverage.reach(level, end) is not Reach.READ}
    unjudged = {pair for pair in remarks if coverage.unread_builds or not unread.isdisjoint(pair)}
    if unjudged:  # An edge that was read may lie on a cycle through code that was not.
        unjudged |= on_cycles(cycles.view.pairs | unjudged) - cycles.pairs
    heirs: dict[Pair, list[Pair]] = defaultdict(list)
    for pair in sorted(cycles.unexcused & record.accepted()):
        source, target = (record.old_names.get(end, end) for end in pair)
        heirs[source, target].append(pair)
    kept = {Entry(level, *pair): Remark() for pairs in heirs.values() for pair in pairs}
    stale = []
    for pair, remark in sorted(remarks.items()):
        if not (successors := heirs[pair] + [pair] * (pair in unjudged)):
            stale.append(Entry(level, *pair))
        for entry in (Entry(level, *successor) for successor in successors):
            kept[entry] = merge_remarks(kept.get(entry, Remark()), remark)
    return Pruned(kept, stale)
