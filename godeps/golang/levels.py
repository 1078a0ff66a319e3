"""The levels at which a program can be seen as a graph."""

from collections.abc import Collection

from godeps.golang.facts import Detail
from godeps.golang.importgraph import dir_graph, module_graph, package_graph
from godeps.golang.program import Program
from godeps.golang.typegraph import type_graph
from godeps.graph import Graph


def detail_for(levels: Collection[str], kinds: Collection[str]) -> Detail:
    """The least that the facts must hold for these graphs."""
    return Detail.NAMES


def build_graph(program: Program, level: str, kinds: Collection[str], external: str) -> Graph:
    match level:
        case "package":
            return package_graph(program, external)
        case "dir":
            return dir_graph(program)
        case "module":
            return module_graph(program)
    return type_graph(program, kinds, external)
