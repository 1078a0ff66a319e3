"""The attributes of nodes and edges that GEXF and GraphML carry, as Gephi's tables show them."""

from collections.abc import Iterable, Mapping

from godeps.graph import Edge, Node
from godeps.render.xml_escaping import escape

# These tables give the type of each attribute.
NODE_TYPES = {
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
EDGE_TYPES = {"kinds": "string", "cyclic": "boolean"}

Values = Iterable[tuple[str, str]]
"""Each pair holds the name of an attribute, and its value escaped for XML."""


def node_values(node: Node, community: int) -> Values:
    return _values({a: community if a == "community" else getattr(node, a) for a in NODE_TYPES})


def edge_values(edge: Edge, cyclic: bool) -> Values:
    return _values({"kinds": ",".join(edge.kinds), "cyclic": cyclic})


def _values(values: Mapping[str, object]) -> Values:
    for name, value in values.items():
        if value is not None:
            yield name, str(value).lower() if isinstance(value, bool) else escape(str(value))
