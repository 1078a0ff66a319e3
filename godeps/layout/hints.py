"""What a picture is to bring out, besides the graph and its groups."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import OVERVIEW_LEVELS, Edge, Graph

CHANGES = ("added", "removed", "renamed")


@dataclass(frozen=True, slots=True, kw_only=True)
class LayoutHints:
    """The style of a picture, and what it should emphasise."""

    layout: str = "board"
    """The value of `--layout`: `board` for godeps' own engines, or an engine of Graphviz."""
    gephi: bool = False
    """Whether the picture is for the gephi theme, which has a geometry of its own."""
    groups_given: bool = False
    """Whether the groups are a fact, such as packages, rather than communities that were found."""
    focus: frozenset[str] = frozenset()
    changes: Mapping[str | Pair, str] = field(default_factory=dict)
    """One of `CHANGES`, by node id or by source and target."""
    cyclic: frozenset[Pair] | None = None
    """The edges on cycles, where the picture holds too little of the graph to tell."""

    def change_of(self, edge: Edge) -> str | None:
        return self.changes.get((edge.source, edge.target))


def is_overview(graph: Graph) -> bool:
    """Whether each node stands for many, and each edge's weight for the edges between them."""
    return graph.level in OVERVIEW_LEVELS or any(node.size != 1 for node in graph.nodes)
