"""Chooses which of their members the nodes of a graph keep."""

from dataclasses import replace

from godeps.graph import Graph, Node


def keep_members(graph: Graph, which: str) -> Graph:
    """Apply a value of `--members` to a graph whose members were read.

    Under `exported` a class diagram still needs the others, to tell what their arrows mean. The
    value `api` is like it, but keeps no trace of them.
    """

    def filtered(node: Node) -> Node:
        if which == "none":
            return replace(
                node, members=None, all_members=(), doc="", type_parameters="", definition=""
            )
        exported = tuple(member for member in node.members or () if member.exported)
        if not node.members or len(exported) == len(node.members):
            return node
        return replace(node, members=exported, all_members=node.members * (which != "api"))

    return graph if which == "all" else replace(graph, nodes=tuple(map(filtered, graph.nodes)))
