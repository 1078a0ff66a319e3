"""Decides what is new for any check: what it flags now, less what is accepted, up to renames."""

from collections.abc import Iterable, Mapping
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.architecture.rules.marks import UNMARKED, Marks, is_covered
from godeps.baseline.format import Comment, Entry
from godeps.gate.acceptance import Accepted, accepted_by_base, accepted_by_baseline
from godeps.gate.additions import Additions
from godeps.gate.checks.base import Check, CheckFactory, MarksByPair
from godeps.gate.comparison import BaseComparison, unrenewed
from godeps.gate.pruning import prune
from godeps.gate.result import CheckResult, RenamedNode
from godeps.gate.snapshot import Snapshot


def evaluate(
    comparison: BaseComparison, check: Check, apply: CheckFactory, explain: bool, warn: bool
) -> CheckResult:
    """Compare a check on the work tree with the same check on the bases, made by `apply`.

    Without `explain`, the result has the new edges but no findings. With `warn`, they do not
    fail the gate.
    """
    name, graphs, apply = check.name, check.graphs, cache(apply)
    entries, exempt = check.as_written_today(comparison.entries.get(name, {})), check.exempt()
    needed = {pair: marks for pair, marks in check.marks.items() if pair not in exempt}
    listed = _marks_by_pair(entries)
    accepted = accepted_by_baseline(listed, check, comparison.scope)
    kept, stale = prune(name, entries, accepted, needed, check.undecided(listed, comparison.scope))

    merge_base = next(comparison.bases(), None)
    base = check.graphs_in(merge_base) if merge_base else None
    lapsed: set[Entry] = set()
    if merge_base and accepted.origins:
        lapsed = _stale_at(comparison, merge_base, check, apply, entries)
    if lapsed:
        listed = _marks_by_pair(entries.keys() - lapsed)
        accepted = accepted_by_baseline(listed, check, comparison.scope)
    if base:  # A node that the merge base has did not get or lose its name in this change.
        accepted = accepted.without_renames_of(base.node)
    new = _not_accepted(dict.fromkeys(needed, ()), needed, accepted, listed)
    for entry in comparison.elsewhere(name) if new else ():
        new.pop(entry.pair, None)
    old_names = dict(accepted.old_names)
    renames = set(accepted.removed_aliases.items())
    revisions = comparison.bases()
    while new and (revision := next(revisions, None)):
        accepted = accepted_by_base(apply(revision), check, comparison.scope)
        new = _not_accepted(new, needed, accepted, apply(revision).marks)
        old_names.update(accepted.old_names)
        renames.update(accepted.removed_aliases.items())
    renames.update((old, name) for name, old in old_names.items())

    additions = Additions(base, graphs, old_names) if base else None
    findings = check.findings(new, additions) if new and explain else []
    return CheckResult(
        comparison.run,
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
    comparison: BaseComparison,
    base: Snapshot,
    check: Check,
    apply: CheckFactory,
    entries: Mapping[Entry, Comment],
) -> set[Entry]:
    """Return the entries that the merge base had too, but did not need as they stand."""
    then = check.as_written_today(comparison.entries_at(base).get(check.name, {}))
    if not (inherited := unrenewed(entries, then)):
        return set()
    before = apply(base)
    if base.is_broken:
        return set()
    unused = {e for e in inherited if not is_covered(e.marks, before.marks.get(e.pair, ()))}
    scope = comparison.scope.over(base.programs)
    undecided = before.undecided({entry.pair for entry in unused}, scope) if unused else ()
    return {entry for entry in unused if entry.pair not in undecided}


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
    return dict(multimap((entry.pair, entry.marks) for entry in entries))
