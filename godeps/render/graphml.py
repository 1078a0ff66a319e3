"""The graph as GraphML: its structure and attributes, with no layout."""

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Graph
from godeps.layout.labels import short_labels
from godeps.render.columns import EDGE_COLUMNS, NODE_COLUMNS, Cells, edge_cells, node_cells, xml_id
from godeps.render.diagram import strokes
from godeps.render.markup import escape
from godeps.render.own_output import MARK

_KEYS = {
    "graph": {"level": "string"},
    "node": {"label": "string", **NODE_COLUMNS},
    "edge": {"weight": "long", **EDGE_COLUMNS},
}


def render_graphml(graph: Graph) -> str:
    community_of = {member: c.id for c in find_communities(graph) for member in c.members}
    ids = {node.id: xml_id(node.id) for node in graph.nodes}
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        f"<!-- {MARK} -->",
        *(
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{type_name}"/>'
            for owner, columns in _KEYS.items()
            for name, type_name in columns.items()
        ),
        '<graph edgedefault="directed">',
        _data([("level", escape(graph.level))]),
    ]
    for node, label in zip(graph.nodes, short_labels(graph.nodes), strict=True):
        data = _data([("label", escape(label)), *node_cells(node, community_of[node.id])])
        lines.append(f'<node id="{ids[node.id]}">{data}</node>')
    for edge, cyclic, *_ in strokes(graph):
        data = _data([("weight", str(edge.weight)), *edge_cells(edge, cyclic)])
        lines.append(f'<edge source="{ids[edge.source]}" target="{ids[edge.target]}">{data}</edge>')
    return "\n".join([*lines, "</graph>", "</graphml>", ""])


def _data(cells: Cells) -> str:
    return "".join(f'<data key="{name}">{value}</data>' for name, value in cells)
