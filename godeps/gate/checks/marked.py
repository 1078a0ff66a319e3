"""What a check must add if some of its findings are worse than others with the same ends."""

from abc import abstractmethod
from collections.abc import Collection, Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.rules.marks import UNMARKED, Marks
from godeps.baseline.format import Entry
from godeps.gate.additions import Additions
from godeps.gate.checks.base import Check
from godeps.gate.result import Finding

MarksByPair = Mapping[Pair, Collection[Marks]]


class MarkedCheck(Check):
    """A check whose entries may end in `(chain)` or `(test)`."""

    marks: MarksByPair
    """The worst ways in which each flagged edge occurs."""

    @abstractmethod
    def as_written_today(self, entry: Entry) -> Entry:
        """Return the entry that means the same, if format 1 had another spelling for it."""

    @abstractmethod
    def findings_beyond(self, new: MarksByPair, additions: Additions | None) -> list[Finding]:
        """Explain these edges. Each comes with the weaker ways in which it is accepted."""

    def findings(self, new: set[Pair], additions: Additions | None) -> list[Finding]:
        return self.findings_beyond(dict.fromkeys(new, ()), additions)


def marks_of(check: Check) -> MarksByPair:
    """Return the worst ways in which each flagged edge of any check occurs."""
    return check.marks if isinstance(check, MarkedCheck) else dict.fromkeys(check.flagged, UNMARKED)
