"""Apply the rule at every level: for a verdict, or for the next baseline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from godeps.analysis.cycles import Pair, on_cycles
from godeps.gate.baseline import Baseline, Build, Entry, Remark, merge_remarks
from godeps.gate.coverage import Coverage, Reach
from godeps.gate.finding import Finding, Rename
from godeps.gate.rule import (
    Recorded,
    by_design,
    find_tangles,
    recorded_in_base,
    recorded_in_baseline,
)
from godeps.gate.snapshot import LevelView, Snapshot


@dataclass(frozen=True)
class Policy:
    allow: Sequence[Collection[str]] = ()
    """Each item is the globs of nodes that may refer to each other in circles."""
    allow_generated: bool = True


class Judgement:
    def __init__(
        self,
        now: Snapshot,
        policy: Policy,
        builds: Collection[Build],
        baseline: Baseline | None = None,
        home: str = "",
        base: Snapshot | None = None,
    ) -> None:
        """`home` is the folder that the baseline speaks for, and `base` the merge base."""
        self._now = now
        self._policy = policy
        self._builds = builds
        self._entries = baseline.entries if baseline else {}
        self._coverage = Coverage(now.programs, home)
        self._base = base
        self.unread_builds = sorted(
            old
            for old in (baseline.builds if baseline else ())
            if not any(b.covers(old) for b in builds)
        )
        """The baseline's builds that this run lacks. With any, no entry counts as stale."""
        self.findings: list[Finding] = []
        self.renames: set[Rename] = set()
        self.new: list[Entry] = []
        self.stale: list[Entry] = []
        self.kept: dict[Entry, Remark] = {}
        """The entries that are needed, or that this run cannot judge, in today's names."""
        self.accepted = 0
        for view in now.levels.values():
            self._judge(view)

    def next_baseline(self, settings: Baseline, accept_new: bool) -> Baseline:
        """`settings` gives all but the entries."""
        if not accept_new:
            return replace(settings, entries=self.kept)
        return replace(
            settings,
            builds=frozenset([*self._builds, *self.unread_builds]),
            entries=dict.fromkeys(self.new, Remark()) | self.kept,
        )

    def _judge(self, view: LevelView) -> None:
        tangles = find_tangles(view)
        generated = self._now.generated_files
        cyclic = {pair for tangle in tangles for pair in tangle.edges}
        needed: set[Pair] = set()
        for tangle in tangles:
            exempt = generated if self._policy.allow_generated else ()
            needed |= tangle.edges.keys() - by_design(tangle, view, self._policy.allow, exempt)
        recorded = self._apply_baseline(view, cyclic, needed)
        base = self._base.levels[view.level] if self._base else None
        new = needed
        if base:  # It knows more about renames than a baseline does.
            new = {pair for pair in needed if Entry(view.level, *pair) not in self._entries}
            recorded = recorded_in_base(base, view, cyclic)
        new = new - recorded.pairs
        self.renames.update(Rename(view.level, was, now) for now, was in recorded.old_names.items())
        self.accepted += len(cyclic) - len(new)
        self.new += (Entry(view.level, *pair) for pair in sorted(new))
        if new:
            from godeps.gate.explain import Change, explain

            change = Change(base, view, recorded.old_names) if base else None
            offending = [tangle for tangle in tangles if not new.isdisjoint(tangle.edges)]
            self.findings += explain(view, offending, cyclic - new, change, generated)

    def _apply_baseline(self, view: LevelView, cyclic: set[Pair], needed: set[Pair]) -> Recorded:
        """What the baseline accepts. Its entries are sorted into kept and stale."""
        level = view.level
        remarks = {(e.source, e.target): r for e, r in self._entries.items() if e.level == level}
        reach = {
            end: self._coverage.reach(level, end) for end in {e for pair in remarks for e in pair}
        }
        elsewhere = {end for end in reach if reach[end] is Reach.ELSEWHERE}
        recorded = recorded_in_baseline(remarks, elsewhere, view, cyclic)
        new_names = {old: new for new, old in recorded.old_names.items()}
        # An edge that was read may lie on a cycle through code that was not.
        unjudged = {
            (new_names.get(a, a), new_names.get(b, b))
            for a, b in remarks
            if any(reach[end] is not Reach.READ and end not in new_names for end in (a, b))
        }
        if unjudged:
            unjudged |= on_cycles(view.pairs | unjudged) - (cyclic - needed)
        successors: dict[Pair, list[Pair]] = {}
        for pair in sorted(needed & recorded.pairs):
            source, target = (recorded.old_names.get(end, end) for end in pair)
            successors.setdefault((source, target), []).append(pair)
            self.kept[Entry(level, *pair)] = Remark()
        for (source, target), remark in sorted(remarks.items()):
            renamed = new_names.get(source, source), new_names.get(target, target)
            heirs = successors.get((source, target), [])
            if not heirs and (self.unread_builds or renamed in unjudged):
                heirs = [renamed]
            for entry in (Entry(level, *pair) for pair in heirs):
                self.kept[entry] = merge_remarks([self.kept.get(entry, Remark()), remark])
            if not heirs:
                self.stale.append(Entry(level, source, target))
        return recorded
