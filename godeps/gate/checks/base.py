"""What a check must provide, so that baselines, merge bases and all formats work with it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.rules.marks import UNMARKED, Marks
from godeps.baseline.format import Comment, Entry
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot

if TYPE_CHECKING:
    from godeps.gate.additions import Additions
    from godeps.gate.finding import Finding

MarksByPair = Mapping[Pair, Collection[Marks]]


class Check(ABC):
    """One check, applied to one revision of the code."""

    name: str
    """The words that start its lines in a baseline."""
    graphs: LevelGraphs
    """The graphs whose nodes its edges join. Renames are matched among these nodes."""
    flagged: set[Pair]
    """The source and target of each edge that it objects to."""
    edges_show_renames = True
    """Whether a node that has the edges of one that is gone may be taken for it."""

    @cached_property
    def marks(self) -> MarksByPair:
        """The worst ways in which each flagged edge occurs, such as only in a test."""
        return dict.fromkeys(self.flagged, UNMARKED)

    def as_written_today(self, entries: Mapping[Entry, Comment]) -> Mapping[Entry, Comment]:
        """Return the entries that mean the same, where a baseline may have other spellings."""
        return entries

    def graphs_in(self, snapshot: Snapshot) -> LevelGraphs:
        """Return the same kind of graphs as `graphs`, for another revision."""
        return snapshot.at(self.graphs.level)

    def exempt(self) -> set[Pair]:
        """Return the flagged edges that pass without being in a baseline or a merge base."""
        return set()

    def outside_nodes(self, pairs: Collection[Pair]) -> set[str]:
        """Return the ends of these edges that are not the project's, which no change renames."""
        return set()

    def is_gone(self, node: str, scope: RunScope) -> bool:
        """Tell whether an old node is nowhere in the project, so that it may have a new name."""
        return not scope.is_left_out(self.graphs.level, node) and not self.graphs.node(node)

    @abstractmethod
    def undecided(self, accepted: Collection[Pair], scope: RunScope) -> set[Pair]:
        """Return the accepted edges that code outside the scope of this run may still need."""

    @abstractmethod
    def findings(self, new: MarksByPair, additions: Additions | None) -> list[Finding]:
        """Explain the flagged edges that nothing accepts. `additions` needs a merge base.

        Each edge comes with the weaker ways in which it is accepted.
        """


CheckFactory = Callable[[Snapshot], Check]
"""Applies a configured check to the work tree, or to a merge base."""
