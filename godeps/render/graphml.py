"""Write a graph as GraphML, with its attributes but without a layout."""

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Graph
from godeps.layout.labels import short_labels
from godeps.render.own_output import MARK
from godeps.render.visual_traits import edge_traits
from godeps.render.xml_attributes import EDGE_TYPES, NODE_TYPES, Values, edge_values, node_values
from godeps.render.xml_escaping import escape, xml_id

_KEYS = {
    "graph": {"level": "string"},
    "node": {"label": "string", **NODE_TYPES},
    "edge": {"weight": "long", **EDGE_TYPES},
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
            for owner, attributes in _KEYS.items()
            for name, type_name in attributes.items()
        ),
        '<graph edgedefault="directed">',
        _data([("level", escape(graph.level))]),
    ]
    for node, label in zip(graph.nodes, short_labels(graph.nodes), strict=True):
        data = _data([("label", escape(label)), *node_values(node, community_of[node.id])])
        lines.append(f'<node id="{ids[node.id]}">{data}</node>')
    for edge, cyclic, *_ in edge_traits(graph):
        data = _data([("weight", str(edge.weight)), *edge_values(edge, cyclic)])
        lines.append(f'<edge source="{ids[edge.source]}" target="{ids[edge.target]}">{data}</edge>')
    return "\n".join([*lines, "</graph>", "</graphml>", ""])


def _data(values: Values) -> str:
    return "".join(f'<data key="{name}">{value}</data>' for name, value in values)
