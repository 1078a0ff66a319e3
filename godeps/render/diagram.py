"""What each box and line must tell, in the formats that another program lays out."""

from collections.abc import Iterator
from typing import NamedTuple

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.graph import Edge, Graph, Node
from godeps.layout.labels import short_labels

_INDIRECT_KINDS = {"implements", "control"}


class Stroke(NamedTuple):
    edge: Edge
    cyclic: bool
    indirect: bool
    """Whether the source depends on the target without naming it."""
    tally: int | None
    """The weight, where it is worth a label: between collapsed groups."""


def strokes(graph: Graph) -> Iterator[Stroke]:
    # Communities are not units of code, so a cycle among them is no finding.
    cyclic = frozenset() if graph.level == "community" else cyclic_pairs(graph)
    collapsed = any(node.size > 1 for node in graph.nodes)
    for edge in graph.edges:
        tally = edge.weight if collapsed and edge.weight > 1 else None
        yield Stroke(edge, (edge.source, edge.target) in cyclic, is_indirect(edge), tally)


def captions(graph: Graph) -> dict[str, str]:
    """By id, the SVG's short label, with what else the SVG would tell by size or tooltip."""

    def caption(node: Node, label: str) -> str:
        if node.external and node.id == f"{node.package}.{label}":
            label = f"{node.package_name or node.package}.{label}"
        return f"{label} ({node.size:,})" if node.size > 1 else label

    labels = zip(graph.nodes, short_labels(graph.nodes), strict=True)
    return {node.id: caption(node, label) for node, label in labels}


def is_indirect(edge: Edge) -> bool:
    return _INDIRECT_KINDS.issuperset(edge.kinds)
