"""The levels at which a program can be seen as a graph."""

from collections.abc import Collection

from godeps.golang.facts import Detail
from godeps.golang.graphs.import_graphs import dir_graph, module_graph, package_graph
from godeps.golang.graphs.type_graph import type_graph
from godeps.golang.load.program import Program
from godeps.graph import Graph


def detail_for(levels: Collection[str], kinds: Collection[str]) -> Detail:
    """The least that the facts must hold for these graphs."""
    detail = Detail.NAMES
    if "decl" in levels or "file" in levels:
        detail |= Detail.BODIES
    elif "type" in levels and "body" in kinds:
        detail |= Detail.METHOD_BODIES
    if "implements" in kinds and ("type" in levels or "decl" in levels):
        detail |= Detail.SIGNATURES
    return detail


def build_graph(program: Program, level: str, kinds: Collection[str], external: str) -> Graph:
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
    return type_graph(program, kinds, external)
