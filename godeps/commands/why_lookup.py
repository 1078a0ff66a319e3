"""Finds what FROM and TO of `godeps why` stand for, even if the graph has no node of theirs."""

from functools import cached_property

from godeps.analysis.package_lookup import Endpoint, find_endpoint
from godeps.architecture.components import Components
from godeps.architecture.selector_lookup import find_selected
from godeps.commands.current_folder import from_here
from godeps.commands.graph_input import GraphInput
from godeps.config import options
from godeps.errors import GodepsError
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import LEVELS_IN_PACKAGES, Graph
from godeps.progress_listener import Listener
from godeps.wording import noun


class EndpointFinder:
    """A declared component comes first, then a node or a package, then any other selector."""

    def __init__(self, source: GraphInput, graph: Graph, listener: Listener) -> None:
        self._source, self._graph, self._listener = source, graph, listener
        external = source.settings[options.EXTERNAL]
        self._filter = f"--external {external}" if external != "all" else None
        """What may have taken outside nodes out of the graph, as a message names it."""
        if source.saved:
            self._filter = "the saved graph"

    @cached_property
    def packages(self) -> Graph:
        """The graph of imports. It is empty if there is no source, or nothing new to learn."""
        source = self._source
        if not source.program or self._graph.level not in LEVELS_IN_PACKAGES:
            return Graph(nodes=(), edges=(), level="package")

        from godeps.golang.graphs.import_graphs import package_graph

        return package_graph(source.program, source.settings[options.EXTERNAL])

    def find(self, name: str) -> Endpoint:
        """Raise GodepsError if the name is unknown or ambiguous."""
        graph, name = self._graph, from_here(name, self._source.program)
        if name in Components.of_graph(graph).declared and (end := self._selected(name)):
            return end
        try:
            end = find_endpoint(graph, name)
        except GodepsError:
            if other := self._otherwise(name):
                return other
            raise
        if end.passed_over:
            note = f"{name!r} is taken as a package, not as {end.passed_over}"
            self._listener.message(note, "note")
        return end

    def _otherwise(self, name: str) -> Endpoint | None:
        """Resolve a name that is neither a node nor the package of one."""
        if paths := _packages_without_nodes(self._graph, name, self.packages):
            return Endpoint(paths, packages=paths)
        if not _is_unused_standard_name(self._graph, name):
            return self._selected(name)
        if self._filter:
            raise GodepsError(f"{name} is in the standard library, and {self._filter} lacks it")
        return Endpoint((name,))

    def _selected(self, name: str) -> Endpoint | None:
        """Resolve a component or a selector. One that has no node lies on no chain."""
        if not (end := find_selected(self._graph, name)) or end.ids:
            return end
        if self._filter:
            nodes = noun(self._graph.level)
            raise GodepsError(f"no {nodes} is in {name!r}, or {self._filter} lacks it")
        return end._replace(ids=(name,))


def _packages_without_nodes(graph: Graph, name: str, packages: Graph) -> tuple[str, ...]:
    """Resolve a name to packages that the graph lacks, such as those that declare no type."""
    try:
        if name == ".":
            paths = tuple(n.id for n in packages.nodes if n.file and "/" not in n.file)
        else:
            paths = find_endpoint(packages, name).ids
    except GodepsError:
        return ()
    is_ambiguous = any(node.package in paths or node.name == name for node in graph.nodes)
    return () if is_ambiguous else paths


def _is_unused_standard_name(graph: Graph, name: str) -> bool:
    """Tell a name like `sync.Mutex`, which is valid even if nothing in the graph uses it."""
    path, _, type_name = name.rpartition(".")
    package = standard_package(path or name)
    is_known = package is not None and (not path or type_name in package.types)
    return is_known and not any(node.name == name for node in graph.nodes)
