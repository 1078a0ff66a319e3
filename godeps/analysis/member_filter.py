"""Chooses which of their members the nodes of a graph keep."""

from dataclasses import replace

from godeps.graph import Graph, Node


def keep_members(graph: Graph, which: str) -> Graph:
    """Apply a value of `--members` to a graph whose members were read."""

    def filtered(node: Node) -> Node:
        if which == "none":
            return replace(node, members=None, doc="", type_parameters="", definition="")
        if not node.members:
            return node
        return replace(node, members=tuple(member for member in node.members if member.exported))

    return graph if which == "all" else replace(graph, nodes=tuple(map(filtered, graph.nodes)))
