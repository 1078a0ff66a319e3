"""Puts nodes and sites together into a graph, in the same way at every level."""

from functools import partial
from typing import Any

from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""This maps the ids of an edge's source and target to the places that cause the edge."""

new_site = partial(tuple.__new__, Site)
"""This makes a site from a tuple, in half the time of `Site(...)`. A graph may have a million."""


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    """Return the graph, with its nodes and edges sorted and the program's diagnostics attached."""
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(_edge(pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
        generated_files=program.generated_files,
    )


def _edge(pair: tuple[str, str], sites: list[Site]) -> Edge:
    """Return what `Edge.from_sites` would, in less than half the time."""
    # A frozen class is slow to fill, so the fields are set before the object becomes one.
    edge: Any = _Unfrozen()
    edge.source, edge.target = pair
    if len(sites) == 1:
        edge.kinds = (sites[0][2],)
    else:
        edge.kinds = tuple(sorted({site[2] for site in sites}))
        try:
            sites.sort()
        except TypeError:  # A member is None.
            return Edge.from_sites(*pair, sites)
    edge.weight, edge.sites = len(sites), tuple(sites)
    edge.__class__ = Edge
    return edge  # type: ignore[no-any-return]


class _Unfrozen:
    __slots__ = Edge.__slots__


def is_shown(is_standard: bool, external: str) -> bool:
    """Tell whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)
