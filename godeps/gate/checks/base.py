"""What a check must provide, so that baselines, merge bases and all formats work with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames.correspondence import Strictness
from godeps.gate.additions import Additions
from godeps.gate.result import Finding
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot


class Check(ABC):
    """One check, applied to one revision of the code."""

    name: str
    """The words that start its lines in a baseline."""
    graphs: LevelGraphs
    """The graphs whose nodes its edges join. Renames are matched among these nodes."""
    flagged: set[Pair]
    """The source and target of each edge that it objects to."""
    strictness = Strictness.CYCLE
    """How much evidence it takes for an accepted edge to follow a rename."""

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
    def findings(self, new: set[Pair], additions: Additions | None) -> list[Finding]:
        """Explain the flagged edges that nothing accepts. `additions` needs a merge base."""


CheckFactory = Callable[[Snapshot], Check]
"""Applies a configured check to the work tree, or to a merge base."""
