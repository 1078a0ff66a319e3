"""Decide what sets each node and edge apart from the others, whichever format shows it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.analysis.layering import layering_of
from godeps.graph import Annotations, Edge, Graph, Node
from godeps.layout.hints import is_indirect
from godeps.layout.labels import band_title, map_labels, short_labels

NodeCategory = Literal["concrete", "interface", "outside"]


class EdgeTraits(NamedTuple):
    """An edge, with the facts that choose its line style and its label."""

    edge: Edge
    cyclic: bool
    indirect: bool
    shown_weight: int | None
    """An edge is labelled with its weight only if that is over 1 and the nodes are collapsed.

    On a map, only upward edges and breaches are.
    """
    upward: bool = False
    implied: bool = False
    breach: str | None = None

    @property
    def label(self) -> str:
        count = f"{self.shown_weight or ''}"
        return f"{count}, breaks {self.breach}" if self.breach else count


def node_category(node: Node) -> NodeCategory:
    """Return the category that chooses a node's shape."""
    if node.external:
        return "outside"
    return "interface" if node.kind == "interface" else "concrete"


def edge_traits(graph: Graph) -> Iterator[EdgeTraits]:
    """Yield the traits of each edge, in the graph's order."""
    # Communities are not units of code, so a cycle among them is no finding.
    cyclic = frozenset() if graph.level == "community" else cyclic_pairs(graph)
    collapsed = any(node.size > 1 for node in graph.nodes)
    for edge in graph.edges:
        weight = edge.weight if collapsed and edge.weight > 1 else None
        yield EdgeTraits(edge, (edge.source, edge.target) in cyclic, is_indirect(edge), weight)


def map_edge_traits(graph: Graph, *, all_edges: bool) -> Iterator[EdgeTraits]:
    """Yield the traits of a map's edges. Between components, implied ones need `all_edges`."""
    annotations = Annotations.of(graph)
    layering, broken = layering_of(graph, annotations), annotations.rules_broken()
    for edge in graph.edges:
        pair = edge.source, edge.target
        upward, breach = pair in layering.upward, broken.get(pair)
        implied = pair in layering.implied and not breach
        if all_edges or not implied or graph.level != "component":
            weight = edge.weight if upward or breach else None
            yield EdgeTraits(edge, False, is_indirect(edge), weight, upward, implied, breach)


def map_box_labels(graph: Graph) -> dict[str, str]:
    """Return each node's name on a map by its id, with a component's number of packages."""
    labels = zip(graph.nodes, map_labels(graph), strict=True)
    return {node.id: f"{name} ({node.size:,})" if node.size > 1 else name for node, name in labels}


def declared_layers(graph: Graph) -> dict[str, list[Node]]:
    """Return the nodes of each layer that a rule declares, by its title and from the top.

    A layer whose title would only repeat the name of its one box is left out.
    """
    annotations = Annotations.of(graph)
    names = dict(zip((node.id for node in graph.nodes), map_labels(graph), strict=True))
    layers = {}
    for layer, selectors in enumerate(annotations.layers):
        nodes = [node for node in graph.nodes if annotations.layer_of.get(node.id) == layer]
        if nodes[1:] or (nodes and band_title(selectors, [names[nodes[0].id]])):
            layers[", ".join(selectors)] = nodes
    return layers


def box_labels(graph: Graph) -> dict[str, str]:
    """Return each node's label by its id, for the formats that draw nodes as boxes.

    It is the SVG's short label, with an outside node's package and a collapsed node's number of
    members, which the SVG shows by a tooltip and by size.
    """

    def box_label(node: Node, label: str) -> str:
        if node.external and node.id == f"{node.package}.{label}":
            label = f"{node.package_name or node.package}.{label}"
        return f"{label} ({node.size:,})" if node.size > 1 else label

    labels = zip(graph.nodes, short_labels(graph.nodes), strict=True)
    return {node.id: box_label(node, label) for node, label in labels}


def flow_boxes(graph: Graph) -> dict[str, tuple[Node, list[str]]]:
    """Return the node whose shape each box of a flow takes, and the lines of its label, by id."""
    from godeps.analysis.flows.cards import own_name, qualifiers
    from godeps.analysis.flows.edges import interface_methods

    before, abstract = qualifiers(graph), interface_methods(graph)
    return {
        node.id: (
            replace(node, kind="interface") if node.id in abstract else node,
            [*filter(None, (before[node.id].removesuffix("."), own_name(node)))],
        )
        for node in graph.nodes
    }
