"""One revision of the code, as the gate sees it: a graph for each level and build."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from godeps.analysis.cycles.tangles import Pair
from godeps.architecture.components.lazy import Components
from godeps.golang.graphs.cyclic import cyclic_subgraph
from godeps.golang.graphs.levels import build_graph
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic, Graph, Node
from godeps.sources.tree import AbsentSubmoduleError

if TYPE_CHECKING:
    from godeps.golang.graphs.member_index import MemberIndex


class LevelGraphs:
    """The graphs of one level, by platform."""

    def __init__(
        self,
        level: str,
        kinds: Collection[str],
        programs: Sequence[Program],
        components: Components | None = None,
    ) -> None:
        self._components = components if level == "component" else None
        self.level = level
        self.programs = programs
        self._kinds = kinds
        self.cyclic = (
            {p.selection.target.platform: cyclic_subgraph(p, level, kinds) for p in programs}
            if self._components is None
            else self._graphs
        )
        """Enough of each graph to hold its cycles, which is all that most runs need."""
        self._cyclic_nodes = {n.id: n for graph in self.cyclic.values() for n in graph.nodes}

    def node(self, node_id: str) -> Node | None:
        return self._cyclic_nodes.get(node_id) or self._nodes.get(node_id)

    def traits(self, node_id: str) -> frozenset[str]:
        """Return what a rename keeps: the node's members, and its kind if they do not imply it."""
        members, node = self.member_index.members(node_id), self.node(node_id)
        if node and self.level == "type" and not (members and node.kind in ("struct", "interface")):
            return members | {f"({node.kind})"}
        return members

    @cached_property
    def member_index(self) -> "MemberIndex":
        from godeps.golang.graphs.member_index import MemberIndex

        return MemberIndex(self.programs, self.level, self._components)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The type that each `type Old = New` names."""
        names = self.member_index.aliases() if self.level == "type" else {}
        pairs = self.pairs if names else ()
        return dict(sorted((a, b) for a, b in pairs if names.get(a) == b.rpartition(".")[2]))

    @cached_property
    def pairs(self) -> set[Pair]:
        return set().union(*self.pairs_by_platform.values())

    @cached_property
    def pairs_by_platform(self) -> dict[str, set[Pair]]:
        return {p: {(e.source, e.target) for e in graph.edges} for p, graph in self._graphs.items()}

    @cached_property
    def _graphs(self) -> dict[str, Graph]:
        return {p.selection.target.platform: self._whole_graph(p) for p in self.programs}

    def _whole_graph(self, program: Program) -> Graph:
        if self._components is None:
            return build_graph(program, self.level, self._kinds, "none")
        from godeps.architecture.components.graph import component_graph

        return component_graph(program, self._components)

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        return {node.id: node for graph in self._graphs.values() for node in graph.nodes}


class Snapshot:
    """The programs of one revision, one for each platform, and their graphs."""

    def __init__(
        self,
        programs: Sequence[Program],
        kinds: Collection[str],
        components: Components | None = None,
    ) -> None:
        self.components = components
        """It is set only if the level `component` is checked."""
        self.programs, self._kinds = programs, kinds
        self.levels: dict[str, LevelGraphs] = {}
        self._with_tests: Snapshot | None = None

    def at(self, level: str) -> LevelGraphs:
        """Return the graphs of a level."""
        if level not in self.levels:
            self.levels[level] = LevelGraphs(level, self._kinds, self.programs, self.components)
        return self.levels[level]

    def with_tests(self) -> "Snapshot":
        """Return this revision with its test files, which a rule may ask for."""
        if all(program.selection.tests for program in self.programs):
            return self
        if not self._with_tests:
            self._with_tests = Snapshot([p.with_tests() for p in self.programs], self._kinds)
        return self._with_tests

    def _loaded_programs(self) -> list[Program]:
        return [*self.programs, *(self._with_tests.programs if self._with_tests else ())]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Return the errors and warnings, but not those about names that cannot be resolved.

        Such a name is declared outside the selection, so it can close no cycle in it.
        """
        found = (d for p in self._loaded_programs() for d in p.log.diagnostics())
        return [d for d in dict.fromkeys(found) if d.severity != "note" and d.code != "unresolved"]

    @property
    def is_broken(self) -> bool:
        """Tell whether source that was asked for is unread, which may hide any edge."""
        return any(found.severity == "error" for found in self.diagnostics)

    @property
    def absent_submodules(self) -> dict[str, AbsentSubmoduleError]:
        """Return the submodules that were not read, by folder. All platforms have the same."""
        return self.programs[0].absent_submodules

    @cached_property
    def generated_files(self) -> frozenset[str]:
        return frozenset(file for program in self.programs for file in program.generated_files)

    @property
    def file_count(self) -> int:
        return len({file.path for p in self._loaded_programs() for _, file in p.selected_files()})
