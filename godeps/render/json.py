"""Write a graph as the JSON that graph.schema.json describes."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import islice

from godeps.analysis.communities.detection import Community, find_communities
from godeps.graph import Edge, Graph, Node

SCHEMA_VERSION = 1
_ITEMS_AT_ONCE = 200

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def render_json(graph: Graph) -> str:
    """Write each node and edge on a line of its own, so that the text suits grep and diff."""
    return json_bytes(graph, lambda: find_communities(graph)).decode()


def json_bytes(graph: Graph, get_communities: Callable[[], Sequence[Community]]) -> bytearray:
    """Return that text in UTF-8. It may be hundreds of megabytes, so it is never held twice.

    The communities are asked for as late as possible, since a worker may still be finding them.
    """
    encoded = _Encoded()
    nodes = [_node_fields(node, encoded) for node in graph.nodes]
    text = _array("edges", _edges(graph.edges, encoded))
    communities = get_communities()
    community_of = {member: c.id for c in communities for member in c.members}
    with_community = (
        f'{{{fields}, "community": {community_of[node.id]}}}'
        for node, fields in zip(graph.nodes, nodes, strict=True)
    )
    head = {"schema": SCHEMA_VERSION, "level": graph.level, "generator": "godeps"}
    opening = json.dumps(head, indent=2).removesuffix("\n}").encode()
    text[:0] = opening + _array("nodes", with_community)
    text += _array("communities", (_encode({"id": c.id, "name": c.name}) for c in communities))
    text += _array("diagnostics", (_encode(asdict(found)) for found in graph.diagnostics))
    text += b"\n}\n"
    return text


def _array(key: str, items: Iterator[str]) -> bytearray:
    """Return a comma, and then a key and its array, which has each item on a line of its own."""
    text, comma = bytearray(f',\n  "{key}": ['.encode()), ""
    while lines := ",\n    ".join(islice(items, _ITEMS_AT_ONCE)):
        text += f"{comma}\n    {lines}".encode(errors="backslashreplace")
        comma = ","
    text += b"\n  ]" if comma else b"]"
    return text


class _Encoded(dict[object, str]):
    """Encodes each value once. This is faster than `functools.cache`."""

    def __missing__(self, value: object) -> str:
        self[value] = text = _encode(value)
        return text


def _node_fields(node: Node, encoded: _Encoded) -> str:
    """Return the JSON of `Node.as_json` without its braces, in a third of the time."""
    fields = (
        f'"id": {encoded[node.id]}, "name": {_encode(node.name)}, '
        f'"package": {encoded[node.package]}, "package_name": {encoded[node.package_name]}, '
        f'"kind": {encoded[node.kind]}, "external": {encoded[node.external]}, '
        f'"generated": {encoded[node.generated]}, "file": {encoded[node.file]}, '
        f'"line": {node.line or "null"}, "size": {node.size}'
    ) + ', "abstract": true' * node.abstract
    return f"{fields}, {_encode(more)[1:-1]}" if (more := node.description()) else fields


def _edges(edges: Iterable[Edge], encoded: _Encoded) -> Iterator[str]:
    """Yield each edge as JSON. Sites are many and repeat their strings."""
    for edge in edges:
        sites = []
        for file, line, kind, member in edge.sites:
            sites.append(
                f'{{"file": {encoded[file]}, "line": {line or "null"}, '
                f'"kind": {encoded[kind]}, "member": {encoded[member]}}}'
            )
        yield (
            f'{{"source": {encoded[edge.source]}, "target": {encoded[edge.target]}, '
            f'"kinds": {encoded[edge.kinds]}, "weight": {edge.weight}, '
            f'"sites": [{", ".join(sites)}]}}'
        )
