"""The attributes of nodes and edges that GEXF and GraphML carry, as Gephi's tables show them."""

from collections.abc import Iterable, Mapping

from godeps.graph import Edge, Node
from godeps.render.markup import escape

NODE_COLUMNS = {
    "name": "string",
    "package": "string",
    "kind": "string",
    "external": "boolean",
    "generated": "boolean",
    "file": "string",
    "line": "long",
    "size": "long",
    "community": "long",
}
EDGE_COLUMNS = {"kinds": "string", "cyclic": "boolean"}

Cells = Iterable[tuple[str, str]]
"""Each column that has a value, with that value ready for XML."""


def node_cells(node: Node, community: int) -> Cells:
    return _cells({c: community if c == "community" else getattr(node, c) for c in NODE_COLUMNS})


def edge_cells(edge: Edge, cyclic: bool) -> Cells:
    return _cells({"kinds": ",".join(edge.kinds), "cyclic": cyclic})


def xml_id(node_id: str) -> str:
    """What XML cannot hold is spelled as Python does, so that different ids stay different."""
    return escape("".join(c if c.isprintable() else ascii(c)[1:-1] for c in node_id))


def _cells(values: Mapping[str, object]) -> Cells:
    for column, value in values.items():
        if value is not None:
            yield column, str(value).lower() if isinstance(value, bool) else escape(str(value))
