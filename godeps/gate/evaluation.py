"""Decides what is new for any check: what it flags now, less what is accepted, up to renames."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.rules.marks import UNMARKED, Marks, is_covered
from godeps.baseline.format import Comment, Entry, merge_comments
from godeps.baseline.rewriting import without_weaker
from godeps.gate.acceptance import Accepted, accepted_by_base, accepted_by_baseline
from godeps.gate.additions import Additions
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.checks.marked import MarkedCheck, MarksByPair, marks_of
from godeps.gate.pruning import by_pair, prune
from godeps.gate.result import CheckResult, RenamedNode, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot

EntriesByCheck = Mapping[str, Mapping[Entry, Comment]]


class BaseComparison(NamedTuple):
    """All that the work tree is compared with."""

    run: RunDescription
    scope: RunScope
    entries: EntriesByCheck
    """The baseline's entries. `run.baseline_version` is their format."""
    bases: Callable[[], Iterator[Snapshot]]
    """Yields the merge base, then other revisions that count as old, and reads each only then."""
    entries_at: Callable[[Snapshot], EntriesByCheck]
    """Gives the entries that the baseline had at a merge base."""
    elsewhere: Callable[[str], Collection[Entry]]
    """Gives the cycles at a level that the baselines of the run's other configs accept."""

    def evaluate(self, check: Check, apply: CheckFactory, explain: bool, warn: bool) -> CheckResult:
        """Compare a check on the work tree with the same check on the bases, made by `apply`.

        Without `explain`, the result has the new edges but no findings. With `warn`, they do not
        fail the gate.
        """
        name, graphs, apply = check.name, check.graphs, cache(apply)
        entries, exempt = _entries_of(check, self.entries), check.exempt()
        needed = {pair: marks for pair, marks in marks_of(check).items() if pair not in exempt}
        listed = _marks_by_pair(entries)
        accepted = accepted_by_baseline(listed, check, self.scope)
        kept, stale = prune(name, entries, accepted, needed, check.undecided(listed, self.scope))

        merge_base = next(self.bases(), None)
        base = check.graphs_in(merge_base) if merge_base else None
        lapsed: set[Entry] = set()
        if merge_base and accepted.origins:
            lapsed = self._stale_at(merge_base, check, apply, entries)
        if lapsed:
            listed = _marks_by_pair(entries.keys() - lapsed)
            accepted = accepted_by_baseline(listed, check, self.scope)
        if base:  # A node that the merge base has did not get or lose its name in this change.
            accepted = accepted.without_renames_of(base.node)
        new = _not_accepted(dict.fromkeys(needed, ()), needed, accepted, listed)
        for entry in self.elsewhere(name) if new else ():
            new.pop(entry.pair, None)
        old_names = dict(accepted.old_names)
        renames = set(accepted.removed_aliases.items())
        revisions = self.bases()
        while new and (revision := next(revisions, None)):
            accepted = accepted_by_base(apply(revision), check, self.scope)
            new = _not_accepted(new, needed, accepted, marks_of(apply(revision)))
            old_names.update(accepted.old_names)
            renames.update(accepted.removed_aliases.items())
        renames.update((old, name) for name, old in old_names.items())

        additions = Additions(base, graphs, old_names) if base else None
        findings = []
        if new and explain:
            findings = (
                check.findings_beyond(new, additions)
                if isinstance(check, MarkedCheck)
                else check.findings(set(new), additions)
            )
        return CheckResult(
            self.run,
            findings=tuple(finding._replace(is_warning=warn) for finding in findings),
            new=tuple(
                Entry(name, *pair, marks)
                for pair in sorted(new)
                for marks in sorted(needed[pair])
                if not is_covered(marks, new[pair])
            ),
            kept=kept,
            stale={entry: entries[entry] for entry in stale},
            lapsed=tuple(sorted(entry for entry in lapsed if entry.pair in new)),
            renames=tuple(sorted(RenamedNode(graphs.level, *both) for both in renames)),
            accepted=len(check.flagged - new.keys()),
            fails=bool(new) and not warn,
        )

    def _stale_at(
        self, base: Snapshot, check: Check, apply: CheckFactory, entries: Mapping[Entry, Comment]
    ) -> set[Entry]:
        """Return the entries that the merge base had too, but did not need as they stand."""
        if not (inherited := unrenewed(entries, _entries_of(check, self.entries_at(base)))):
            return set()
        before = apply(base)
        if base.is_broken:
            return set()
        marks = marks_of(before)
        unused = {e for e in inherited if not is_covered(e.marks, marks.get(e.pair, ()))}
        scope = self.scope.over(base.programs)
        undecided = before.undecided({entry.pair for entry in unused}, scope) if unused else ()
        return {entry for entry in unused if entry.pair not in undecided}


def unrenewed(entries: Mapping[Entry, Comment], then: Mapping[Entry, Comment]) -> list[Entry]:
    """Return the entries that an earlier baseline had too.

    A new reason beside an entry renews it, or else nothing could accept a stale one's edge again.
    """
    return [e for e in entries if e in then and then[e].beside == entries[e].beside]


def _not_accepted(
    left: MarksByPair, needed: MarksByPair, accepted: Accepted, old: MarksByPair
) -> dict[Pair, tuple[Marks, ...]]:
    """Return the edges that still fail, each with the weaker ways in which it is accepted."""
    found = {}
    for pair, granted in left.items():
        if (origins := accepted.origins.get(pair)) is not None:
            inherited = [marks for origin in origins for marks in old[origin]]
            granted = (*granted, *(inherited or UNMARKED))
        if not all(is_covered(marks, granted) for marks in needed[pair]):
            found[pair] = tuple(granted)
    return found


def _marks_by_pair(entries: Iterable[Entry]) -> dict[Pair, list[Marks]]:
    return {pair: [entry.marks for entry in its] for pair, its in by_pair(entries).items()}


def _entries_of(check: Check, entries: EntriesByCheck) -> Mapping[Entry, Comment]:
    written = entries.get(check.name, {})
    if not isinstance(check, MarkedCheck):
        return written
    found: dict[Entry, Comment] = {}
    for entry, comment in written.items():
        today = check.as_written_today(entry)
        found[today] = merge_comments(found.get(today, Comment()), comment)
    return without_weaker(found)


def entries_by_check(entries: Mapping[Entry, Comment]) -> EntriesByCheck:
    """Sort a baseline's entries once, so that many rules need not each go through them all."""
    found: dict[str, dict[Entry, Comment]] = defaultdict(dict)
    for entry, comment in entries.items():
        found[entry.check][entry] = comment
    return found
