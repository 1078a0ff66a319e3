"""Chooses the graph builder for each `--level`."""

from collections.abc import Collection

from godeps.golang.graphs.import_graphs import dir_graph, module_graph, package_graph
from godeps.golang.load.program import Program
from godeps.graph import Graph


def build_graph(program: Program, level: str, kinds: Collection[str], external: str) -> Graph:
    """Build the graph at one level."""
    match level:
        case "decl":
            from godeps.golang.graphs.decl_graph import decl_graph

            return decl_graph(program, external, implements="implements" in kinds)
        case "symbol":
            from godeps.golang.graphs.symbol_graph import symbol_graph

            return symbol_graph(program, kinds, external)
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
