"""One revision of the code, as the gate sees it: a graph for each level and build."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from godeps.analysis.cycles import Pair
from godeps.golang.levels import build_graph
from godeps.golang.program import Program
from godeps.graph import Diagnostic, Graph, Node


class LevelView:
    """The graphs of one level, on each platform."""

    def __init__(self, level: str, kinds: Collection[str], programs: Sequence[Program]) -> None:
        self.level = level
        self.programs = programs
        self.graphs: dict[str, Graph] = {
            program.selection.target.platform: build_graph(program, level, kinds, external="none")
            for program in programs
        }

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {node.id: node for graph in self.graphs.values() for node in graph.nodes}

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
        self.levels = {level: LevelView(level, kinds, programs) for level in levels}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        found = (d for program in self.programs for d in program.log.diagnostics())
        return list(dict.fromkeys(found))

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
