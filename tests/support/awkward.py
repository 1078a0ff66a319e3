"""Graphs that try every format: names that are keywords, quotes or markup, and an overview."""

from dataclasses import replace

from godeps.graph import Edge, Graph, Node
from tests.support.pictures import node

NAMES = [
    *"end subgraph graph node class style default click call o x ʘBinaryOp āOp 世界 𠮷".split(),
    *['say "hi"', "it's", "<b>bold</b>", "<x>", "a&amp;b", "a & b", "#35;", "50%", "%%c", "a;b"],
    *["back\\slash", "tail\\", "\\N", '\\"', "host:port", "`code`", "_under_", "**star**", "a|b"],
    *["direction TB", "fa:fa-car", "$$x$$", "1. one", "- dash", "a-->b", "a-b", "a_b", "[x]{y}(z)"],
    *["www.example.com", "^caret"],
]


def awkward_graph():
    """A ring of the names, in two packages, with every field and kind of edge in use."""
    packages = ("example.com/my-shop/end", 'example.com/my-shop/"é"')
    nodes = [
        node(name, packages[i % 2], file="é/a&b.go", line=i + 1) for i, name in enumerate(NAMES)
    ]
    nodes[0] = replace(nodes[0], kind="interface", generated=True)
    edges = [
        Edge(source=a.id, target=b.id, kinds=("field", "method"), weight=3)
        for a, b in zip(nodes, [*nodes[1:], nodes[0]], strict=True)
    ]
    nodes.append(node("Outsider", "other.org/lib", external=True))
    edges.append(Edge(source=nodes[1].id, target=nodes[-1].id, kinds=("implements",)))
    return Graph(
        nodes=tuple(sorted(nodes, key=lambda n: n.id)),
        edges=tuple(sorted(edges, key=lambda e: (e.source, e.target))),
    )


def overview():
    """Communities, as `--collapse` gives them."""
    sizes = {"(unconnected)": 2, "api": 12, "store": 3}
    nodes = tuple(
        Node(id=name, name=name, package=f"m/{name}", package_name="", kind="community", size=size)
        for name, size in sizes.items()
    )
    edges = (
        Edge(source="api", target="store", kinds=("field",), weight=7),
        Edge(source="store", target="api", kinds=("field",)),
    )
    return Graph(nodes=nodes, edges=edges, level="community")
