"""Decides what is new for any check: what it flags now, less what is accepted, up to renames."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.gate.acceptance import accepted_by_base, accepted_by_baseline
from godeps.gate.additions import Additions
from godeps.gate.baseline import Comment, Entry
from godeps.gate.checks.base import Check, CheckFactory
from godeps.gate.pruning import prune
from godeps.gate.result import CheckResult, RenamedNode, RunDescription
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import Snapshot


class Comparison(NamedTuple):
    """All that the work tree is compared with."""

    run: RunDescription
    scope: RunScope
    entries: Mapping[str, Mapping[Pair, Comment]]
    """The baseline's entries, by the name of their check."""
    bases: Callable[[], Iterator[Snapshot]]
    """Yields the merge base, then other revisions that count as old, and reads each only then."""

    def evaluate(self, check: Check, apply: CheckFactory, explain: bool, warn: bool) -> CheckResult:
        """Compare a check on the work tree with the same check on the bases, made by `apply`.

        Without `explain`, the result has the new edges but no findings. With `warn`, they do not
        fail the gate.
        """
        name, graphs = check.name, check.graphs
        comments = self.entries.get(name, {})
        needed = check.flagged - check.exempt()
        accepted = accepted_by_baseline(comments, check, self.scope)
        kept, stale = prune(comments, accepted, needed, check.undecided(comments, self.scope))

        base = next(map(check.graphs_in, self.bases()), None)
        if base:  # A node that the merge base has did not get or lose its name in this change.
            accepted = accepted.without_renames_of(base.node)
        new, old_names = needed - accepted.pairs(), dict(accepted.old_names)
        renames = set(accepted.removed_aliases.items())
        revisions = self.bases()
        while new and (revision := next(revisions, None)):
            accepted = accepted_by_base(apply(revision), check, self.scope)
            new -= accepted.pairs()
            old_names.update(accepted.old_names)
            renames.update(accepted.removed_aliases.items())
        renames.update((old, name) for name, old in old_names.items())

        additions = Additions(base, graphs, old_names) if base else None
        findings = check.findings(new, additions) if new and explain else []
        return CheckResult(
            self.run,
            findings=tuple(finding._replace(is_warning=warn) for finding in findings),
            new=tuple(Entry(name, *pair) for pair in sorted(new)),
            kept={Entry(name, *pair): comment for pair, comment in kept.items()},
            stale=tuple(Entry(name, *pair) for pair in stale),
            renames=tuple(sorted(RenamedNode(graphs.level, *both) for both in renames)),
            accepted=len(check.flagged - new),
            fails=bool(new) and not warn,
        )


def entries_by_check(entries: Mapping[Entry, Comment]) -> dict[str, dict[Pair, Comment]]:
    """Sort a baseline's entries once, so that many rules need not each go through them all."""
    found: dict[str, dict[Pair, Comment]] = defaultdict(dict)
    for (check, source, target), comment in entries.items():
        found[check][source, target] = comment
    return found
