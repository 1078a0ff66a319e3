"""Chooses the graph builder for each `--level`, and the facts that it needs."""

from collections.abc import Collection

from godeps.golang.facts import Detail
from godeps.golang.graphs.import_graphs import dir_graph, module_graph, package_graph
from godeps.golang.load.program import Program
from godeps.graph import Graph


def detail_for(levels: Collection[str], kinds: Collection[str]) -> Detail:
    """Return the least detail that the facts must have for graphs of these levels and kinds."""
    detail = Detail.NAMES
    if "decl" in levels or "file" in levels:
        detail |= Detail.BODIES
    elif "type" in levels and "body" in kinds:
        detail |= Detail.METHOD_BODIES
    if "implements" in kinds and ("type" in levels or "decl" in levels):
        detail |= Detail.SIGNATURES
    return detail


def build_graph(program: Program, level: str, kinds: Collection[str], external: str) -> Graph:
    """Build the graph at one level. The program must have the detail that `detail_for` gives."""
    match level:
        case "decl":
            from godeps.golang.graphs.decl_graph import decl_graph

            return decl_graph(program, external, implements="implements" in kinds)
        case "file":
            from godeps.golang.graphs.file_graph import file_graph

            return file_graph(program, external)
        case "package":
            return package_graph(program, external)
        case "dir":
            return dir_graph(program)
        case "module":
            return module_graph(program)
    from godeps.golang.graphs.type_graph import type_graph

    return type_graph(program, kinds, external)
