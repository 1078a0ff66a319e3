"""A saved graph in the place of Go source."""

import os
from dataclasses import replace
from pathlib import Path

from godeps import options
from godeps.errors import GodepsError
from godeps.golang.stdlib import is_standard_package
from godeps.graph import Graph
from godeps.readers import MAX_GRAPH_BYTES, read_graph
from godeps.settings import Layer

_ONLY_FOR_SOURCE = (
    options.PACKAGE, options.EXCLUDE, options.PLATFORM,
    options.TAGS, options.TESTS, options.GENERATED
)  # fmt: skip


def is_saved_graph(path: str) -> bool:
    return os.path.exists(path) and not os.path.isdir(path) and not path.endswith((".go", "go.mod"))


def load_saved(path: Path, flags: Layer) -> Graph:
    """The graph is read whole: only flags thin it, never a default or the config."""
    try:
        with path.open("rb") as file:
            graph = read_graph(file.read(MAX_GRAPH_BYTES + 1), str(path))
    except OSError as error:
        raise GodepsError(f"{path}: cannot be read: {error.strerror}") from None
    for option in _ONLY_FOR_SOURCE:
        if option in flags.values:
            raise GodepsError(f"--{option.name} chooses Go source, and {path} is a saved graph")
    if flags.values.get(options.LEVEL, graph.level) != graph.level:
        raise GodepsError(f"{path} was saved at level {graph.level}; try --collapse package")
    if options.EDGES in flags.values:
        graph = _with_kinds(graph, flags.values[options.EDGES])
    return _with_external(graph, flags.values.get(options.EXTERNAL, "all"))


def _with_kinds(graph: Graph, kinds: tuple[str, ...]) -> Graph:
    edges = []
    for edge in graph.edges:
        if kept := tuple(kind for kind in edge.kinds if kind in kinds):
            sites = tuple(site for site in edge.sites if site.kind in kinds)
            edges.append(replace(edge, kinds=kept, sites=sites, weight=len(sites) or edge.weight))
    return replace(graph, edges=tuple(edges))


def _with_external(graph: Graph, external: str) -> Graph:
    from godeps.analysis.views import subgraph

    hidden = {
        node.id
        for node in graph.nodes
        if node.external
        and (external == "none" or (external == "modules" and is_standard_package(node.package)))
    }
    return subgraph(graph, {node.id for node in graph.nodes} - hidden)
