"""The imports between the folders or components of one revision, and which of them point up.

An import is a pair of packages, and an edge is a pair of folders or components.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.layering import upward_edges
from godeps.analysis.node_lookup import matches_any
from godeps.architecture.components import Components
from godeps.architecture.map_order import Grouping, declared_layers
from godeps.architecture.model import Architecture
from godeps.gate.snapshot import Snapshot
from godeps.golang.graphs.build_tangles import BuildTangle, TangleFinder
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.program import Program
from godeps.graph import Edge, is_test_file
from godeps.sources.tree import ancestors

Cut = list[tuple[BuildTangle, Pair, list[Edge]]]
"""Edges that point up, each with a tangle that it closes and its imports in that tangle's build."""


class GroupedImports:
    """The imports of a revision at one level, for all its programs."""

    def __init__(
        self,
        level: str,
        architecture: Architecture,
        allow: Iterable[Collection[str]],
        snapshot: Snapshot,
    ) -> None:
        self.level, self.snapshot, self.architecture = level, snapshot, architecture
        self._allow = allow
        self._programs = [_Imports(level, program, snapshot) for program in snapshot.programs]
        self.edge_of = {pair: edge for p in self._programs for pair, edge in p.edge_of.items()}
        """The edge that each import belongs to."""

    @cached_property
    def tangles(self) -> list[BuildTangle]:
        return [tangle for program in self._programs for tangle in program.tangles(())]

    @cached_property
    def cyclic(self) -> set[Pair]:
        """Return the imports that lie on a cycle in some build, and that the config forbids to."""
        return {
            (found.source, found.target)
            for program in self._programs
            for tangle in self.tangles
            if tangle.finder is program.finder
            for edge in tangle.edges
            if not self._is_allowed(edge)
            for found in program.of(edge, tangle, ())
        }

    def cut(self, accepted: Collection[Pair], old: Collection[Pair] | None = None) -> Cut:
        """Return few imports whose removal, with that of the accepted ones, leaves no cycle.

        The usual build comes first and gets the map's own choice. If the `old` imports are known,
        an edge that has none of them is chosen before any other.
        """
        taken, found = set(accepted), []
        for program in self._programs:
            on_the_map = None
            while tangles := self._forbidden(program.tangles(taken)):
                if on_the_map is None:
                    on_the_map = program.upward_on_the_map(self._layers, taken)
                known = {self.edge_of[pair] for pair in taken if pair in self.edge_of}
                usual = [t for t in tangles if t.build is program.finder.search.usual]
                for tangle in _disjoint(usual or tangles):
                    imports = {edge: program.of(edge, tangle, taken) for edge in tangle.edges}
                    edges = on_the_map.intersection(imports)
                    if old is not None or not edges or any(map(self._is_allowed, imports)):
                        down = program.usual_weights.keys() - on_the_map
                        edges = self._cheapest(imports, known, down, old or ())
                    for edge in sorted(edges):
                        found.append((tangle, edge, imports[edge]))
                        taken.update((e.source, e.target) for e in imports[edge])
        return found

    def _forbidden(self, tangles: list[BuildTangle]) -> list[BuildTangle]:
        return [tangle for tangle in tangles if not all(map(self._is_allowed, tangle.edges))]

    def _is_allowed(self, edge: Pair) -> bool:
        return any(all(matches_any(end, globs) for end in edge) for globs in self._allow)

    def _cheapest(
        self,
        imports: Mapping[Pair, list[Edge]],
        known: Collection[Pair],
        down: Collection[Pair],
        old: Collection[Pair],
    ) -> set[Pair]:
        """Choose the edges to cut in one tangle. The `known` ones have accepted imports already.

        What is spared comes in this order: allowed edges, old ones, those that point `down` on the
        map, those that are not known, and those with many imports.
        """
        weights = {edge: sum(found.weight for found in its) for edge, its in imports.items()}
        base = sum(weights.values()) + 1

        def cost(edge: Pair) -> int:
            is_old = any((found.source, found.target) in old for found in imports[edge])
            total = 0
            for reason in self._is_allowed(edge), is_old, edge in down, edge not in known:
                total = (total + reason) * base
            return total + weights[edge]

        unwanted = [edge for edge in imports if not self._is_allowed(edge)]
        return set(feedback_arc_set({edge: cost(edge) for edge in imports}, unwanted))

    @cached_property
    def _layers(self) -> Mapping[str, int]:
        if not any(rule.form == "layers" for rule in self.architecture.rules):
            return {}
        programs, components = self.snapshot.programs, self.snapshot.components
        components = components or Components.of_programs(
            programs, self.architecture, validate=False
        )
        nodes = {end for edge in self.edge_of.values() for end in edge}

        def node_of(path: str) -> str | None:
            candidates = [components.get(path)] if self.level == "component" else ancestors(path)
            return next((node for node in candidates if node in nodes), None)

        return declared_layers(components.matcher, node_of)


def _disjoint(tangles: Iterable[BuildTangle]) -> Iterator[BuildTangle]:
    """Yield tangles that share no member, since cutting one may also clear those that do."""
    seen: set[str] = set()
    for tangle in tangles:
        if seen.isdisjoint(tangle.members):
            seen.update(tangle.members)
            yield tangle


class _Imports:
    """The imports of one program, by the edge that they belong to."""

    def __init__(self, level: str, program: Program, snapshot: Snapshot) -> None:
        self.finder = TangleFinder(program, level)
        self.edge_of: dict[Pair, Pair] = {}
        self._by_edge: dict[Pair, list[Edge]] = defaultdict(list)
        grouping = Grouping.of(level, program, snapshot.components)
        for found in package_graph(program, "none").edges:
            if edge := grouping.edge_of(found.source, found.target):
                self.edge_of[found.source, found.target] = edge
                self._by_edge[edge].append(found)

    def tangles(self, without: Collection[Pair]) -> list[BuildTangle]:
        left = ((edge, self._without(edge, without)) for edge in self._by_edge)
        return self.finder.tangles(Edge.merged(*edge, imports) for edge, imports in left if imports)

    def of(self, edge: Pair, tangle: BuildTangle, without: Collection[Pair]) -> list[Edge]:
        """Return an edge's imports in the build of a tangle."""
        built = (self.finder.in_build(e, tangle.build) for e in self._without(edge, without))
        return list(filter(None, built))

    @cached_property
    def usual_weights(self) -> dict[Pair, int]:
        """Return the edges that the map draws, with their weights."""
        weights = {edge: sum(map(self._usual_weight, its)) for edge, its in self._by_edge.items()}
        return {edge: weight for edge, weight in weights.items() if weight}

    def upward_on_the_map(self, layers: Mapping[str, int], accepted: set[Pair]) -> set[Pair]:
        weights = {
            edge: sum(self._usual_weight(e) for e in its if (e.source, e.target) in accepted)
            for edge, its in self._by_edge.items()
        }
        return upward_edges(self.usual_weights, layers, {e: w for e, w in weights.items() if w})

    def _usual_weight(self, found: Edge) -> int:
        files = (self.finder.files[site.file][1] for site in found.sites)
        return sum(file.is_usual and not is_test_file(file.path) for file in files)

    def _without(self, edge: Pair, without: Collection[Pair]) -> list[Edge]:
        return [e for e in self._by_edge[edge] if (e.source, e.target) not in without]
