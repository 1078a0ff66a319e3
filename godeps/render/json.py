"""Write a graph as the JSON that graph.schema.json describes."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Edge, Graph, Node

SCHEMA_VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def render_json(graph: Graph) -> str:
    """Write each node and edge on a line of its own, so that the text suits grep and diff."""
    communities = find_communities(graph)
    community_of = {member: c.id for c in communities for member in c.members}
    parts = {
        "schema": [_encode(SCHEMA_VERSION)],
        "level": [_encode(graph.level)],
        "generator": [_encode("godeps")],
        "nodes": _array(_encode(_node(node, community_of[node.id])) for node in graph.nodes),
        "edges": _array(_edges(graph.edges)),
        "communities": _array(_encode({"id": c.id, "name": c.name}) for c in communities),
        "diagnostics": _array(_encode(asdict(found)) for found in graph.diagnostics),
    }
    # The text may be hundreds of megabytes, so it is joined only once.
    pieces: list[str] = []
    for key, value in parts.items():
        pieces += [f'{"," if pieces else "{"}\n  "{key}": ', *value]
    return "".join([*pieces, "\n}\n"])


def _array(items: Iterable[str]) -> list[str]:
    """Return the pieces of an array that has each item on a line of its own."""
    pieces = [piece for item in items for piece in (",\n    ", item)]
    return ["[\n    ", *pieces[1:], "\n  ]"] if pieces else ["[]"]


def _node(node: Node, community: int) -> dict[str, object]:
    return {**node.as_json(), "community": community}


def _edges(edges: Iterable[Edge]) -> Iterator[str]:
    """Yield each edge as JSON. Sites are many and repeat their strings, which are encoded once."""
    encode = cache(_encode)
    for edge in edges:
        sites = [
            f'{{"file": {encode(file)}, "line": {line or "null"}, '
            f'"kind": {encode(kind)}, "member": {encode(member)}}}'
            for file, line, kind, member in edge.sites
        ]
        yield (
            f'{{"source": {encode(edge.source)}, "target": {encode(edge.target)}, '
            f'"kinds": {encode(edge.kinds)}, "weight": {edge.weight}, '
            f'"sites": [{", ".join(sites)}]}}'
        )
