"""What the work tree is compared with: the baseline's entries and the merge bases."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from godeps.baseline.format import Comment, Entry
from godeps.gate.checks.base import Check
from godeps.gate.result import CheckResult, RunDescription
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

    def if_unchanged(self, check: Check) -> CheckResult | None:
        """Return the result if the baseline lists just what the check needs, as it mostly does.

        With a merge base, such entries may yet have lapsed.
        """
        name, exempt = check.name, check.exempt()
        needed = ((pair, its) for pair, its in check.marks.items() if pair not in exempt)
        lines = {(name, *pair, marks) for pair, its in needed for marks in its}
        entries = self.entries.get(name, {})
        if self.run.against is None and entries.keys() == lines:
            return CheckResult(self.run, kept=entries, accepted=len(check.flagged))
        return None


def unrenewed(entries: Mapping[Entry, Comment], then: Mapping[Entry, Comment]) -> list[Entry]:
    """Return the entries that an earlier baseline had too.

    A new reason beside an entry renews it, or else nothing could accept a stale one's edge again.
    """
    return [e for e in entries if e in then and then[e].beside == entries[e].beside]


def entries_by_check(entries: Mapping[Entry, Comment]) -> EntriesByCheck:
    """Sort a baseline's entries once, so that many rules need not each go through them all."""
    found: dict[str, dict[Entry, Comment]] = defaultdict(dict)
    for entry, comment in entries.items():
        found[entry.check][entry] = comment
    return found
