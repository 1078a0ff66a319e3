"""One revision of the code, as the gate sees it: a graph for each level and build."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from godeps.analysis.cycles import Pair
from godeps.golang.levels import build_graph
from godeps.golang.program import Program
from godeps.golang.tangled import tangled_graph
from godeps.graph import Diagnostic, Graph, Node


class LevelView:
    """The graphs of one level, on each platform."""

    def __init__(self, level: str, kinds: Collection[str], programs: Sequence[Program]) -> None:
        self.level = level
        self.programs = programs
        self._kinds = kinds
        self.tangled = {
            program.selection.target.platform: tangled_graph(program, level, kinds)
            for program in programs
        }
        """Enough of each graph to hold its cycles, which is all that most runs need."""

    @cached_property
    def graphs(self) -> dict[str, Graph]:
        return {
            program.selection.target.platform: build_graph(program, self.level, self._kinds, "none")
            for program in self.programs
        }

    @cached_property
    def tangled_nodes(self) -> dict[str, Node]:
        return {node.id: node for graph in self.tangled.values() for node in graph.nodes}

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        return {node.id: node for graph in self.graphs.values() for node in graph.nodes}

    def node(self, node_id: str) -> Node | None:
        return self.tangled_nodes.get(node_id) or self._nodes.get(node_id)

    @cached_property
    def pairs(self) -> set[Pair]:
        return set().union(*self.pairs_by_platform.values())

    @cached_property
    def pairs_by_platform(self) -> dict[str, set[Pair]]:
        return {p: {(e.source, e.target) for e in graph.edges} for p, graph in self.graphs.items()}

    def members(self, node_id: str) -> frozenset[str]:
        """What a node holds, by name: the evidence that it is the same under another name."""
        return frozenset(self._members.get(node_id, ()))

    @cached_property
    def _members(self) -> dict[str, set[str]]:
        members = defaultdict(set)
        for node_id, member in self._memberships():
            members[node_id].add(member.lower())
        return members

    def _memberships(self) -> Iterator[tuple[str, str]]:
        if self.level != "type":
            for edge in (edge for graph in self.graphs.values() for edge in graph.edges):
                for site in edge.sites:
                    yield edge.source, site.member or site.file.rpartition("/")[2]
            return
        for program in self.programs:
            for package, file in program.selected_files():
                owned = [(spec.name, spec.mentions) for spec in file.facts.types]
                owned += [(methods.receiver, methods.mentions) for methods in file.facts.methods]
                for name, mentions in owned:
                    for member in {mention[4] for mention in mentions}:
                        if member:
                            yield f"{package.path}.{name}", member


class Snapshot:
    def __init__(
        self, programs: Sequence[Program], levels: Collection[str], kinds: Collection[str]
    ) -> None:
        self.programs = programs
        found = (d for program in programs for d in program.log.diagnostics())
        self.diagnostics: list[Diagnostic] = list(dict.fromkeys(found))
        """Those of reading. A name that cannot be resolved is no type of the selection."""
        self.levels = {level: LevelView(level, kinds, programs) for level in levels}

    @cached_property
    def generated_files(self) -> frozenset[str]:
        return frozenset(
            program.project.shown(file.path)
            for program in self.programs
            for _, file in program.selected_files()
            if file.facts.generated
        )

    @property
    def file_count(self) -> int:
        return len({file.path for p in self.programs for _, file in p.selected_files()})
