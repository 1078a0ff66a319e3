"""Puts nodes and sites together into a graph, in the same way at every level."""

from functools import partial

from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""This maps the ids of an edge's source and target to the places that cause the edge."""

new_site = partial(tuple.__new__, Site)
"""This makes a site from a tuple, in half the time of `Site(...)`. A graph may have a million."""


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    """Return the graph, with its nodes and edges sorted and the program's diagnostics attached."""
    generated = (file.path for _, file in program.selected_files() if file.facts.generated)
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(_edge(pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
        generated_files=tuple(map(program.project.shown, generated)),
    )


def _edge(pair: tuple[str, str], sites: list[Site]) -> Edge:
    """Return what `Edge.from_sites` would. Most edges have one kind and member, and need less."""
    _, _, kind, member = sites[0]
    if len(sites) == 1:
        return Edge(source=pair[0], target=pair[1], kinds=(kind,), sites=(sites[0],))
    for site in sites:
        if site.kind != kind or site.member != member:
            return Edge.from_sites(*pair, sites)
    ordered = tuple(sorted(sites))
    return Edge(source=pair[0], target=pair[1], kinds=(kind,), weight=len(sites), sites=ordered)


def is_shown(is_standard: bool, external: str) -> bool:
    """Tell whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)
