"""The imports between the folders or components of one revision, and which of them point up.

An import joins two packages, and an edge joins two folders or components.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from godeps.analysis.cycles.tangles import Pair, on_cycles
from godeps.analysis.id_globs import matches_any
from godeps.analysis.layering import upward_edges
from godeps.architecture.components.lazy import Components
from godeps.architecture.map.order import Grouping, declared_layers, import_cost
from godeps.architecture.model import Architecture
from godeps.gate.snapshot import Snapshot
from godeps.golang.graphs.build_tangles import BuildTangle, TangleFinder
from godeps.golang.graphs.import_graphs import package_graph
from godeps.golang.load.program import Program
from godeps.graph import Edge, is_test_file
from godeps.sources.tree import ancestors


class PackageImports(NamedTuple):
    """All the imports of one package by the production code of another, or by its tests."""

    source: str
    target: str
    is_test: bool = False

    @property
    def pair(self) -> Pair:
        return self.source, self.target

    def is_covered(self, accepted: Collection["PackageImports"]) -> bool:
        """What is accepted for production code is so for its tests, but not the reverse."""
        return self in accepted or (self.is_test and PackageImports(*self.pair) in accepted)


class Upward(NamedTuple):
    """An edge that points up, with a tangle that it closes and its imports in that build."""

    edge: Pair
    tangle: BuildTangle
    imports: Mapping[PackageImports, Edge]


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
        self.edge_of = {
            found: edge
            for program in self._programs
            for edge, imports in program.by_edge.items()
            for found in imports
        }
        """The edge that each import belongs to."""

    @cached_property
    def cyclic(self) -> set[PackageImports]:
        """Return the imports whose edge is on a cycle in some build, unless that is allowed."""
        tangles = (tangle for program in self._programs for tangle in program.tangles(()))
        edges = {edge for tangle in tangles for edge in tangle.edges if not self._is_allowed(edge)}
        return {found for found, edge in self.edge_of.items() if edge in edges}

    def cut(
        self,
        accepted: Collection[PackageImports],
        old: Collection[PackageImports] | None = None,
        suspects: Collection[Pair] = (),
    ) -> list[Upward]:
        """Return few imports whose removal, with that of the accepted ones, leaves no cycle.

        The usual build comes first and gets the map's own choice. But if the `old` imports are
        known, an edge that has none of them is chosen before any other, and so are the `suspects`.
        """
        taken, found = set(accepted), []
        known = {self.edge_of[one] for one in taken if one in self.edge_of}.union(suspects)
        for program in self._programs:
            red = None
            while tangles := self._forbidden(program.tangles(taken)):
                red = program.upward_on_the_map(self._layers, taken) if red is None else red
                down = program.usual_costs.keys() - red - set(suspects)
                for tangle in sorted(tangles, key=lambda t: t.build != t.finder.search.usual):
                    # An earlier cut may have taken some of this tangle too.
                    left = {edge: program.of(edge, tangle, taken) for edge in tangle.edges}
                    left = {e: left[e] for e in sorted(on_cycles([e for e in left if left[e]]))}
                    edges = red.intersection(left)
                    if old is not None or suspects or not edges or any(map(self._is_allowed, left)):
                        edges = self._cheapest(left, known, down, old or ())
                    rest = tangle._replace(edges={edge: _merged(edge, left[edge]) for edge in left})
                    for edge in sorted(edges):
                        found.append(Upward(edge, rest, left[edge]))
                        taken.update(left[edge])
                        known.add(edge)
        return found

    def _forbidden(self, tangles: list[BuildTangle]) -> list[BuildTangle]:
        return [tangle for tangle in tangles if not all(map(self._is_allowed, tangle.edges))]

    def _is_allowed(self, edge: Pair) -> bool:
        return any(all(matches_any(end, globs) for end in edge) for globs in self._allow)

    def _cheapest(
        self,
        imports: Mapping[Pair, Mapping[PackageImports, Edge]],
        known: Collection[Pair],
        down: Collection[Pair],
        old: Collection[PackageImports],
    ) -> set[Pair]:
        """Choose the edges to cut in one tangle. The `known` ones have accepted imports already.

        What is spared comes in this order: allowed edges, old ones, those that point `down` on the
        map, those that are not known, and those with many imports.
        """
        costs = {e: sum(import_cost(i.weight) for i in its.values()) for e, its in imports.items()}
        base = sum(costs.values()) + 1

        def cost(edge: Pair) -> int:
            is_old = any(found in old for found in imports[edge])
            total = 0
            for reason in self._is_allowed(edge), is_old, edge in down, edge not in known:
                total = (total + reason) * base
            return total + costs[edge]

        unwanted = [edge for edge in imports if not self._is_allowed(edge)]
        return set(feedback_arc_set({edge: cost(edge) for edge in imports}, unwanted))

    @cached_property
    def _layers(self) -> Mapping[str, int]:
        if not any(rule.form == "layers" for rule in self.architecture.rules):
            return {}
        programs, components = self.snapshot.programs, self.snapshot.components
        if components is None:
            components = Components.of_programs(programs, self.architecture, validate=False)
        nodes = {end for edge in self.edge_of.values() for end in edge}

        def node_of(path: str) -> str | None:
            candidates = [components.get(path)] if self.level == "component" else ancestors(path)
            return next((node for node in candidates if node in nodes), None)

        return declared_layers(components.matcher, node_of)


def _merged(edge: Pair, imports: Mapping[PackageImports, Edge]) -> Edge:
    return Edge.merged(*edge, list(imports.values()))


class _Imports:
    """The imports of one program, by the edge that they belong to."""

    def __init__(self, level: str, program: Program, snapshot: Snapshot) -> None:
        self._finder = TangleFinder(program, level)
        grouping = Grouping.of(level, program, snapshot.components)
        sites = defaultdict(list)
        for found in package_graph(program, "none").edges:
            if edge := grouping.edge_of(found.source, found.target):
                for site in found.sites:
                    is_test = is_test_file(site.file)
                    source = found.source.removesuffix("_test") if is_test else found.source
                    sites[edge, PackageImports(source, found.target, is_test)].append(site)
        self.by_edge: dict[Pair, dict[PackageImports, Edge]] = defaultdict(dict)
        for (edge, one), its in sites.items():
            self.by_edge[edge][one] = Edge.from_sites(*one.pair, its)

    def tangles(self, without: Collection[PackageImports]) -> list[BuildTangle]:
        left = ((edge, self._without(edge, without)) for edge in self.by_edge)
        return self._finder.tangles(_merged(edge, imports) for edge, imports in left if imports)

    def of(
        self, edge: Pair, tangle: BuildTangle, without: Collection[PackageImports]
    ) -> dict[PackageImports, Edge]:
        """Return an edge's imports in the build of a tangle."""
        left = self._without(edge, without).items()
        return {one: built for one, e in left if (built := self._finder.in_build(e, tangle.build))}

    @cached_property
    def usual_costs(self) -> dict[Pair, int]:
        """Return the edges that the map draws, with what it would cost to turn each."""
        return self._usual_costs(None)

    def upward_on_the_map(
        self, layers: Mapping[str, int], accepted: set[PackageImports]
    ) -> set[Pair]:
        return upward_edges(self.usual_costs, layers, self._usual_costs(accepted))

    def _usual_costs(self, only: Collection[PackageImports] | None) -> dict[Pair, int]:
        costs: dict[Pair, int] = defaultdict(int)
        for edge, imports in self.by_edge.items():
            for one, found in imports.items():
                if not one.is_test and (only is None or one in only):
                    files = sum(self._finder.files[site.file][1].is_usual for site in found.sites)
                    costs[edge] += import_cost(files) if files else 0
        return {edge: cost for edge, cost in costs.items() if cost}

    def _without(
        self, edge: Pair, without: Collection[PackageImports]
    ) -> dict[PackageImports, Edge]:
        return {one: e for one, e in self.by_edge[edge].items() if not one.is_covered(without)}
