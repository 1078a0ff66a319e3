"""The rule: new = cyclic edges now - cyclic edges accepted, up to renames."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.gate.baseline import Entry, Remark
from godeps.gate.coverage import Coverage
from godeps.gate.finding import Finding, Rename
from godeps.gate.pruning import Pruned, prune
from godeps.gate.record import Record, base_record, baseline_record
from godeps.gate.rule import Cycles, Policy, find_cycles
from godeps.gate.snapshot import LevelView, Snapshot

Bases = Sequence[Callable[[], Snapshot]]
"""The merge base, then other revisions whose cycles count as old, read only if that is needed."""


class Judgement(NamedTuple):
    """Of one level."""

    cycles: Cycles
    new: set[Pair]
    old_names: Mapping[str, str]
    pruned: Pruned
    base: LevelView | None

    @property
    def new_entries(self) -> list[Entry]:
        return [Entry(self.cycles.view.level, *pair) for pair in sorted(self.new)]

    @property
    def renames(self) -> list[Rename]:
        return sorted(
            Rename(self.cycles.view.level, old, new) for new, old in self.old_names.items()
        )

    def findings(self, generated: frozenset[str]) -> list[Finding]:
        if not self.new:
            return []
        from godeps.gate.explain import Change, explain

        view = self.cycles.view
        change = Change(self.base, view, self.old_names) if self.base else None
        offending = [
            tangle for tangle in self.cycles.tangles if not self.new.isdisjoint(tangle.edges)
        ]
        return explain(view, offending, self.cycles.pairs - self.new, change, generated)


def judge(
    view: LevelView,
    policy: Policy,
    entries: Mapping[Entry, Remark],
    coverage: Coverage,
    bases: Bases,
) -> Judgement:
    cycles = find_cycles(view, policy)
    remarks = {(e.source, e.target): r for e, r in entries.items() if e.level == view.level}
    record = baseline_record(remarks, cycles, coverage)
    pruned = prune(remarks, record, cycles, coverage)
    base = bases[0]().levels[view.level] if bases else None
    if base:  # It knows more than a baseline does about the nodes that it has.
        names = record.old_names.items()
        record = Record(remarks, {n: o for n, o in names if not (base.node(n) or base.node(o))})
    new, old_names = cycles.unexcused - record.accepted(), dict(record.old_names)
    for revision in bases:
        if new:
            record = base_record(revision().levels[view.level], cycles, coverage)
            new -= record.accepted()
            old_names.update(record.old_names)
    return Judgement(cycles, new, old_names, pruned, base)
