"""Reads what `godeps show` needs, and no more of the source than that takes."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property

from godeps.analysis.cycles.tangles import cyclic_pairs, tangles
from godeps.architecture.components.lazy import Components
from godeps.commands.show.nearby_types import packages_around
from godeps.config import options
from godeps.config.settings import Settings
from godeps.extract import graph_of
from godeps.golang.graphs.build_tangles import TangleFinder
from godeps.golang.graphs.type_graph import type_graph
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.program import Program
from godeps.golang.search.symbols import SymbolSearch
from godeps.graph import DECLARED_KINDS, Edge, Graph, Node
from godeps.sources.workers import meanwhile

_PACKAGES_WORTH_A_WORKER = 200


class ShowSource:
    """The project with the files of every build, unless the settings name one."""

    def __init__(self, program: Program, settings: Settings) -> None:
        self.program, self.settings = program, settings
        self.notes: list[str] = []
        self.rests_on_more = False
        """This is set once a file has been read that the program lacks, such as a test."""
        self.graph = cache(self._graph)
        self.packages = self.graph("package")
        self.components = Components.of_graph(self.packages)

    @contextmanager
    def inferring_components(self) -> Iterator[None]:
        """Let a worker infer them. In a large tree, that takes half as long as a whole search."""
        program, own = self.program, self.components
        if own.declared:
            len(own)  # This reports what is wrong with them.
            yield
            return
        is_large = len(program.packages) >= _PACKAGES_WORTH_A_WORKER
        with meanwhile(lambda: dict(own), program.jobs > 1 and is_large) as inferred:
            architecture = self.settings.architecture(program.project.top)
            self.components = Components(architecture, lambda: own.matcher, lambda _: inferred())
            self.packages = replace(self.packages, components=self.components)
            yield

    @cached_property
    def search(self) -> SymbolSearch:
        return SymbolSearch(self.program)

    def build_of(self, node: Node) -> Program:
        """Return the program of one build that declares a node: the usual one, if it does."""
        builds = BuildSearch(self.program)
        declaring = self.search.declaring(self.search.symbol(node))
        declaring.sort(key=lambda pair: not pair[1].is_usual)
        found = next(filter(None, (builds.with_file(*pair) for pair in declaring)), builds.usual)
        return self.program.in_build(found)

    def tangle(self, node_id: str, edges: Iterable[Edge], level: str) -> tuple[str, ...]:
        """Return the tangle that holds a node in some build: the usual one, if it has any."""
        graph = Graph(nodes=(), edges=tuple(edges), level=level)
        members = next(({*one} for one in tangles(cyclic_pairs(graph)) if node_id in one), set())
        inside = [edge for edge in graph.edges if members >= {edge.source, edge.target}]
        in_builds = TangleFinder(self.program, level).tangles(inside)
        return next((found.members for found in in_builds if node_id in found.members), ())

    def _graph(self, level: str, kinds: Collection[str] = DECLARED_KINDS) -> Graph:
        settings = self.settings.overriding({options.LEVEL: level, options.EDGES: kinds})
        is_shared = level != "package" and not self.components.declared
        return graph_of(self.program, settings, self.components if is_shared else None)

    def graph_of_declarations(self, level: str, about: Node | None) -> Graph:
        """Build the graph with the kinds of edges that were asked for, but not `implements`.

        With `about`, it has all the nodes, but may lack edges that tell nothing of that one.
        """
        settings = self.settings
        kinds = tuple(kind for kind in settings[options.EDGES] if kind != "implements")
        is_plain = not settings[options.API] and settings[options.MEMBERS] == "none"
        if about and is_plain and level == "type" and {*kinds} == {*DECLARED_KINDS}:
            return type_graph(self.program, kinds, "all", packages_around(self.program, about))
        return self.graph(level, kinds)
