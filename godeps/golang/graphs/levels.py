"""Chooses the graph builder for each `--level`, and the facts that it needs."""

from collections.abc import Collection

from godeps.golang.facts import Detail
from godeps.golang.graphs.import_graphs import dir_graph, module_graph, package_graph
from godeps.golang.load.program import Program
from godeps.graph import LEVELS_OF_NAMES, Graph


def detail_for(levels: Collection[str], kinds: Collection[str]) -> Detail:
    """Return the least detail that the facts must have for graphs of these levels and kinds."""
    has_types = any(level in levels for level in LEVELS_OF_NAMES)
    return Detail.SIGNATURES if has_types and "implements" in kinds else Detail.NAMES


def build_graph(program: Program, level: str, kinds: Collection[str], external: str) -> Graph:
    """Build the graph at one level. The program must have the detail that `detail_for` gives."""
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
