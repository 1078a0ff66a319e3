"""Puts nodes and sites together into a graph, in the same way at every level."""

from dataclasses import field, fields, make_dataclass
from functools import partial
from typing import cast

from godeps.golang.load.program import Program
from godeps.graph import Edge, Graph, Node, Site

Sites = dict[tuple[str, str], list[Site]]
"""This maps the ids of an edge's source and target to the places that cause the edge."""

new_site = partial(tuple.__new__, Site)
"""This makes a site from a tuple, in half the time of `Site(...)`. A graph may have a million."""

new_node = cast(
    type[Node],
    make_dataclass(
        "Node",
        [(f.name, f.type, field(default=f.default)) for f in fields(Node)],
        namespace={"__post_init__": lambda node: setattr(node, "__class__", Node)},
        repr=False,
        eq=False,
        slots=True,
    ),
)
"""A frozen class is slow to fill, so this sets the fields before the object becomes a Node."""


def assemble(program: Program, level: str, nodes: dict[str, Node], sites: Sites) -> Graph:
    """Return the graph, with its nodes and edges sorted and the program's diagnostics attached."""
    return Graph(
        nodes=tuple(nodes[key] for key in sorted(nodes)),
        edges=tuple(Edge.from_sites(*pair, sites[pair]) for pair in sorted(sites)),
        diagnostics=program.log.diagnostics(),
        level=level,
        generated_files=program.generated_files,
    )


def is_shown(is_standard: bool, external: str) -> bool:
    """Tell whether `--external` shows something from outside the selection."""
    return external == "all" or (external == "modules" and not is_standard)
