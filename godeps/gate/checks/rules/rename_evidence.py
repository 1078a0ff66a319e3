"""Tells the rename matcher about the packages or declarations that a rule joins."""

from collections.abc import Collection

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.model import Rule
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.gate.checks.base import Check
from godeps.gate.checks.rules.api_graphs import ApiGraphs
from godeps.gate.run_scope import RunScope
from godeps.gate.snapshot import LevelGraphs, Snapshot


class RuleNodes(Check):
    """The part of a rule's check that knows its nodes."""

    edges_show_renames = False

    def __init__(self, rule: Rule, index: PackageIndex, snapshot: Snapshot) -> None:
        self._rule, self._index = rule, index
        self.graphs = self.graphs_in(snapshot)

    def graphs_in(self, snapshot: Snapshot) -> LevelGraphs:
        snapshot = snapshot.with_tests() if self._rule.tests else snapshot
        return ApiGraphs(snapshot.programs) if self._rule.api else snapshot.at("package")

    def outside_nodes(self, pairs: Collection[Pair]) -> set[str]:
        # If the source is not the project's either, then the module's path has changed.
        if self._rule.names:  # They are no packages. `symbol_moves.py` follows them.
            return {b for _, b in pairs}
        return {b for a, b in pairs if self._is_own(a) and not self._is_own(b)}

    def is_gone(self, node: str, scope: RunScope) -> bool:
        level, scope = "decl" if self._rule.api else "package", scope.over(self.graphs.programs)
        return not self.graphs.node(node) and not scope.is_left_out(level, node)

    def _package_of(self, node: str) -> str:
        return node.rpartition(".")[0] if self._rule.api else node

    def _is_own(self, node: str) -> bool:
        return self._index.is_own(self._package_of(node))
