"""Finds the tangles of single builds. A cycle counts only if all its edges are compiled together.

A graph of every build has the edges of them all. Its tangles are first cut down to the usual
build. For each edge that is then on no cycle, a search looks for a build in which it is on one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from itertools import count
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, by_tangle, cyclic_pairs_by_tests, on_cycles
from godeps.golang.build.conditions import (
    ALWAYS,
    Condition,
    TooManyTermsError,
    all_of,
    any_of,
    negated,
)
from godeps.golang.build.target import Target
from godeps.golang.load.build_search import MOST_CHOICES, BuildSearch, Step
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.graph import Edge, Site, is_test_file
from godeps.sources.tree import parent


class BuildTangle(NamedTuple):
    """A tangle in the graph of one build, with the edges inside it."""

    finder: "TangleFinder"
    build: Target
    members: tuple[str, ...]
    edges: dict[Pair, Edge]


class TangleFinder:
    """Finds tangles among the edges that one program's files make at one level."""

    def __init__(self, program: Program, level: str) -> None:
        self.program, self.search, self._level = program, BuildSearch(program), level
        self._edges: dict[Pair, Edge] = {}
        self._condition = cache(self._find_condition)

    def tangles(self, edges: Iterable[Edge]) -> list[BuildTangle]:
        """Return enough tangles to hold each edge that is on a cycle in any build.

        They are those without tests, and those with each folder's tests in turn.
        """
        by_pair = {(edge.source, edge.target): edge for edge in edges}
        self._edges |= by_pair
        found: dict[object, BuildTangle] = {}
        for tests, cyclic in cyclic_pairs_by_tests(by_pair.values(), self._is_in_all_builds):
            for members, inside in by_tangle({pair: by_pair[pair] for pair in cyclic}).items():
                for tangle in self._in_builds(members, inside, tests):
                    found.setdefault(tuple(tangle.edges), tangle)
        return list(found.values())

    def self_imports(self) -> Iterator[BuildTangle]:
        """Yield a tangle of one for each package that imports itself, as no graph has that edge."""
        sites = defaultdict(list)
        builds: dict[str, Target] = {}
        for package, file, line in self.program.self_imports:
            if build := self.search.with_file(package, file):
                builds.setdefault(package.path, build)
                shown = self.program.project.shown(file.path)
                sites[package.path].append(Site(shown, line, "import", None))
        for path, found in sites.items():
            edges = {(path, path): Edge.from_sites(path, path, found)}
            yield BuildTangle(self, builds[path], (path,), edges)

    def in_build(self, edge: Edge, build: Target) -> Edge | None:
        """Return an edge with only the sites that a build has, or None if it has none."""
        has, source = self.search.has, edge.source
        sites = [site for site in edge.sites if has(build, self._condition(source, site.file))]
        if len(sites) == len(edge.sites):
            return edge
        return Edge.from_sites(source, edge.target, sites) if sites else None

    def all_builds_have(self, tangle: BuildTangle, pairs: Collection[Pair]) -> bool:
        """Tell whether these edges of a tangle are on cycles whatever the build."""
        certain = set()
        for pair, in_build in tangle.edges.items():
            edge = self._edges.get(pair, in_build)
            with suppress(TooManyTermsError):
                if not negated(any_of(self._condition(edge.source, s.file) for s in edge.sites)):
                    certain.add(pair)
        return (certain if len(tangle.members) == 1 else on_cycles(certain)).issuperset(pairs)

    def _in_builds(
        self, members: tuple[str, ...], edges: dict[Pair, Edge], tests: str | None
    ) -> Iterator[BuildTangle]:
        """Yield the tangles of single builds, until each edge is seen or is ruled out."""
        search, unseen = self.search, set(edges)
        if all(self._is_in_all_builds(site) for edge in edges.values() for site in edge.sites):
            yield BuildTangle(self, search.usual, members, edges)
            return
        steps = {pair: self._steps(edges[pair], tests) for pair in sorted(edges)}
        build: Target | None = search.usual
        for tries in count():
            if build:
                cyclic = on_cycles([pair for pair in steps if search.has_any(build, steps[pair])])
                for its_members, pairs in by_tangle(dict.fromkeys(cyclic)).items():
                    if build == search.usual or not unseen.isdisjoint(pairs):
                        built = {p: self.in_build(edges[p], build) or edges[p] for p in pairs}
                        yield BuildTangle(self, build, its_members, built)
                unseen -= cyclic
            if not unseen:
                return
            # A cycle that the usual build lacks has a conditional edge, so those are tried first.
            pair = min(unseen, key=lambda p: (any(s.condition is ALWAYS for s in steps[p]), p))
            build = self._with_cycle(pair, steps) if tries < MOST_CHOICES else search.every
            if not build:
                steps = {pair: steps[pair] for pair in sorted(on_cycles(steps.keys() - {pair}))}
                unseen &= steps.keys()

    def _with_cycle(self, through: Pair, steps: Mapping[Pair, list[Step]]) -> Target | None:
        leaving: dict[str, list[Step]] = defaultdict(list)
        for (source, _), its in steps.items():
            leaving[source] += its
        return self.search.with_chain(steps[through], leaving.__getitem__, through[0])

    def _steps(self, edge: Edge, tests: str | None) -> list[Step]:
        """Return the distinct ways in which an edge is made, with the tests of one folder."""
        steps = (
            Step(edge.target, self._condition(edge.source, file), self.files[file][0], is_test)
            for file in dict.fromkeys([site.file for site in edge.sites])
            if not (is_test := is_test_file(file)) or parent(file) == tests
        )
        return list(dict.fromkeys(steps))

    def _find_condition(self, source: str, shown: str) -> Condition:
        """Return the builds in which a file's mentions belong to this node."""
        package, file = self.files[shown]
        # Methods that are declared on an alias go to whatever type it names in each build.
        if self._level == "type" and package.redeclared:
            name = source.rpartition(".")[2]
            if all(spec.name != name for spec in file.facts.types):
                owners = (found for m in file.facts.methods for found in package.owners(m.receiver))
                with suppress(TooManyTermsError):
                    builds = any_of(builds for owner, builds in owners if owner == name)
                    return all_of([file.condition, builds or ALWAYS])
        return file.condition

    def _is_in_all_builds(self, site: Site) -> bool:
        package, file = self.files[site.file]
        return file.condition is ALWAYS and not (self._level == "type" and package.redeclared)

    @cached_property
    def packages(self) -> dict[str, Package]:
        return {package.path: package for package in self.program.packages}

    @cached_property
    def files(self) -> dict[str, tuple[Package, SourceFile]]:
        """Return the selected files by their names in sites."""
        shown = self.program.project.shown
        return {shown(file.path): (pkg, file) for pkg, file in self.program.selected_files()}
