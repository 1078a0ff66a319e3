"""Puts nodes and sites together into a graph, in the same way at every level."""

from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""This maps the ids of an edge's source and target to the places that cause the edge."""


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    """Return the graph, with its nodes and edges sorted and the program's diagnostics attached."""
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(_edge(pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
    )


def _edge(pair: tuple[str, str], sites: list[Site]) -> Edge:
    if len(sites) == 1:  # Most edges have nothing to sort.
        return Edge(source=pair[0], target=pair[1], kinds=(sites[0].kind,), sites=(sites[0],))
    return Edge.from_sites(*pair, sites)


def is_shown(is_standard: bool, external: str) -> bool:
    """Tell whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)
