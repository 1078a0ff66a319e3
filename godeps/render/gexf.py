"""The graph as GEXF, so that Gephi opens it looking like the SVG.

Places and colours are taken from the SVG itself, so the two agree under every theme and layout.
"""

from collections.abc import Iterator, Mapping
from xml.etree import ElementTree

from godeps.analysis.communities.detection import find_communities
from godeps.graph import Graph, Node
from godeps.render.columns import EDGE_COLUMNS, NODE_COLUMNS, Cells, edge_cells, node_cells, xml_id
from godeps.render.diagram import strokes
from godeps.render.markup import class_name, escape, number

# networkx and every release of Gephi read this version.
_NAMESPACE = "http://www.gexf.net/1.2draft"


def render_gexf(graph: Graph, svg: str) -> str:
    """`svg` is what godeps drew of the same graph."""
    picture = ElementTree.fromstring(svg)
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<gexf xmlns="{_NAMESPACE}" xmlns:viz="{_NAMESPACE}/viz" version="1.2">',
            "<meta><creator>godeps</creator></meta>",
            '<graph defaultedgetype="directed" mode="static">',
            *_declarations("node", NODE_COLUMNS),
            *_declarations("edge", EDGE_COLUMNS),
            "<nodes>",
            *_nodes(graph, picture),
            "</nodes>",
            "<edges>",
            *_edges(graph, picture),
            "</edges>",
            "</graph>",
            "</gexf>\n",
        ]
    )


def _declarations(owner: str, columns: Mapping[str, str]) -> Iterator[str]:
    yield f'<attributes class="{owner}">'
    for name, type_name in columns.items():
        yield f'<attribute id="{name}" title="{name}" type="{type_name}"/>'
    yield "</attributes>"


def _nodes(graph: Graph, picture: ElementTree.Element) -> Iterator[str]:
    circles, labels = _marks(picture, "nodes", "circle"), _marks(picture, "node-labels", "text")
    community_of = {member: c.id for c in find_communities(graph) for member in c.members}
    for node in graph.nodes:
        circle, label = circles[class_name(node.id)].attrib, labels[class_name(node.id)]
        # Gephi's y axis points up.
        x, y = circle["cx"], number(-float(circle["cy"]))
        yield (
            f'<node id="{xml_id(node.id)}" label="{escape(label.text or "")}">'
            f"{_values(node_cells(node, community_of[node.id]))}{_colour(_paint(node, circle))}"
            f'<viz:position x="{x}" y="{y}" z="0"/><viz:size value="{circle["r"]}"/></node>'
        )


def _edges(graph: Graph, picture: ElementTree.Element) -> Iterator[str]:
    lines = _marks(picture, "edges", "path")
    for index, (edge, cyclic, *_) in enumerate(strokes(graph)):
        line = lines[f"{class_name(edge.source)} {class_name(edge.target)}"]
        yield (
            f'<edge id="{index}" source="{xml_id(edge.source)}" target="{xml_id(edge.target)}"'
            f' weight="{edge.weight}">'
            f"{_values(edge_cells(edge, cyclic))}{_colour(line.attrib['stroke'])}</edge>"
        )


def _marks(picture: ElementTree.Element, group: str, tag: str) -> dict[str, ElementTree.Element]:
    """A group's elements by their class, spelled as `class_name` gives it."""
    elements = picture.iterfind(f"{{*}}g[@id='{group}']//{{*}}{tag}")
    return {escape(element.get("class", "")): element for element in elements}


def _paint(node: Node, circle: Mapping[str, str]) -> str:
    """Gephi has no rings, so an interface is filled with its ring's colour."""
    outline = circle.get("stroke", "#000000")
    is_ring = node.kind == "interface" and not node.external and outline != "#000000"
    return outline if is_ring else circle["fill"]


def _values(cells: Cells) -> str:
    values = "".join(f'<attvalue for="{name}" value="{value}"/>' for name, value in cells)
    return f"<attvalues>{values}</attvalues>"


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:7])
    return f'<viz:color r="{red}" g="{green}" b="{blue}"/>'
