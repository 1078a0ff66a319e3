"""Write a graph as the JSON that graph.schema.json describes."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Edge, Graph, Node

SCHEMA_VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def render_json(graph: Graph) -> str:
    """Write each node and edge on a line of its own, so that the text suits grep and diff."""
    communities = find_communities(graph)
    community_of = {member: c.id for c in communities for member in c.members}
    parts = {
        "schema": _encode(SCHEMA_VERSION),
        "level": _encode(graph.level),
        "generator": _encode("godeps"),
        "nodes": _lines(_node(node, community_of[node.id]) for node in graph.nodes),
        "edges": _lines(map(_edge, graph.edges)),
        "communities": _lines({"id": c.id, "name": c.name} for c in communities),
        "diagnostics": _lines(map(asdict, graph.diagnostics)),
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in parts.items()) + "\n}\n"


def _lines(items: Iterable[object]) -> str:
    body = ",\n    ".join(map(_encode, items))
    return f"[\n    {body}\n  ]" if body else "[]"


def _node(node: Node, community: int) -> dict[str, object]:
    return {**node.as_json(), "community": community}


def _edge(edge: Edge) -> dict[str, object]:
    return {
        "source": edge.source,
        "target": edge.target,
        "kinds": edge.kinds,
        "weight": edge.weight,
        "sites": [site.as_json() for site in edge.sites],
    }
