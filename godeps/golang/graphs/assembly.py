"""Puts nodes and sites together into a graph, in the same way at every level."""

from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""By the ids of an edge's ends."""


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
    )


def is_shown(is_standard: bool, external: str) -> bool:
    """Whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)
