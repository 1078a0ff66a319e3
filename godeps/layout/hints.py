"""The layout hints, which are all that the layout is told besides the graph and its groups."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import INFERRED_KINDS, MAP_LEVELS, OVERVIEW_LEVELS, Annotations, Edge, Graph

if TYPE_CHECKING:
    from godeps.analysis.class_diagram import ClassDiagram
    from godeps.analysis.flows.cards import Flow

CHANGES = ("added", "removed", "renamed")
"""The ways in which a node or an edge can have changed in a diff."""

_INDIRECT_KINDS = {*INFERRED_KINDS, "control"}
_MOST_OWN_ON_A_MAP = 40
_MOST_OUTSIDE_ON_A_MAP = 60


class LayoutHints(NamedTuple):
    """The style of a picture, and what it should emphasise."""

    layout: str = "board"
    """The value of `--layout`: `board`, `layers`, or an engine of Graphviz.

    It may also be `classes` or `flow`, which no option can name.
    """
    gephi: bool = False
    """Whether the picture is for the gephi theme, which has a geometry of its own."""
    groups_given: bool = False
    """Whether the groups were given, as packages are, rather than detected as communities."""
    focus: frozenset[str] = frozenset()
    """The ids of the nodes to emphasise."""
    changes: Mapping[str | Pair, str] = {}
    """In a diff, one of `CHANGES` for each changed node id and each changed (source, target)."""
    cyclic: frozenset[Pair] | None = None
    """The edges on cycles, if the picture shows too little of the graph to compute them."""
    all_edges: bool = False
    """Whether a map draws an arrow for every edge."""
    annotations: Annotations = Annotations()
    classes: "ClassDiagram | None" = None
    """What the boxes and arrows say, if the picture is a class diagram."""
    flow: "Flow | None" = None
    """What the cards say, if the picture is a flow."""
    jobs: int = 1
    """How many processes may share the work. The picture is the same with any number."""

    def change_of(self, edge: Edge) -> str | None:
        """Return how the edge changed in a diff, or None if it did not."""
        return self.changes.get((edge.source, edge.target))


def is_indirect(edge: Edge) -> bool:
    """Tell whether the source depends on the target without naming it."""
    return _INDIRECT_KINDS.issuperset(edge.kinds)


def is_overview(graph: Graph) -> bool:
    """Tell whether each node stands for many nodes, and each edge's weight for many edges."""
    return graph.level in OVERVIEW_LEVELS or any(node.size != 1 for node in graph.nodes)


def default_layout(graph: Graph) -> str:
    """Choose the map for the coarse levels, unless it would have too many boxes to be read."""
    outside = sum(node.external for node in graph.nodes)
    fits = len(graph.nodes) - outside <= _MOST_OWN_ON_A_MAP and outside <= _MOST_OUTSIDE_ON_A_MAP
    return (
        "layers" if graph.level in MAP_LEVELS and (fits or graph.level == "component") else "board"
    )
