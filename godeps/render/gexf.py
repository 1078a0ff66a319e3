"""Write a graph as GEXF, which Gephi opens with the positions and colours of the SVG."""

from collections.abc import Iterator, Mapping

from godeps.render.picture import Picture
from godeps.render.visual_traits import edge_traits
from godeps.render.xml_attributes import EDGE_TYPES, NODE_TYPES, Values, edge_values, node_values
from godeps.render.xml_escaping import escape, number, xml_id

# networkx and every release of Gephi read this version.
_NAMESPACE = "http://www.gexf.net/1.2draft"


def render_gexf(picture: Picture) -> str:
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<gexf xmlns="{_NAMESPACE}" xmlns:viz="{_NAMESPACE}/viz" version="1.2">',
            "<meta><creator>godeps</creator></meta>",
            '<graph defaultedgetype="directed" mode="static">',
            *_declarations("node", NODE_TYPES),
            *_declarations("edge", EDGE_TYPES),
            "<nodes>",
            *_nodes(picture),
            "</nodes>",
            "<edges>",
            *_edges(picture),
            "</edges>",
            "</graph>",
            "</gexf>\n",
        ]
    )


def _declarations(owner: str, attributes: Mapping[str, str]) -> Iterator[str]:
    yield f'<attributes class="{owner}">'
    for name, type_name in attributes.items():
        yield f'<attribute id="{name}" title="{name}" type="{type_name}"/>'
    yield "</attributes>"


def _nodes(picture: Picture) -> Iterator[str]:
    community_of = {member: c.id for c in picture.communities() for member in c.members}
    colours = picture.node_colours()
    for place in picture.scene.places:
        node, colour = place.node, colours[place.node.id]
        # Gephi has no outlines, so an interface is a disc. An outside node keeps its pale fill.
        if node.external and not picture.hints.gephi:
            colour = picture.theme.outside_fill(colour)
        # Gephi's y axis points up.
        x, y, size = number(place.x), number(-place.y), number(place.radius, 6)
        yield (
            f'<node id="{xml_id(node.id)}" label="{escape(place.label.text)}">'
            f"{_values(node_values(node, community_of[node.id]))}{_colour(colour)}"
            f'<viz:position x="{x}" y="{y}" z="0"/><viz:size value="{size}"/></node>'
        )


def _edges(picture: Picture) -> Iterator[str]:
    colours = picture.edge_colours()
    for index, (edge, cyclic, *_) in enumerate(edge_traits(picture.graph)):
        yield (
            f'<edge id="{index}" source="{xml_id(edge.source)}" target="{xml_id(edge.target)}"'
            f' weight="{edge.weight}">'
            f"{_values(edge_values(edge, cyclic))}{_colour(colours[index])}</edge>"
        )


def _values(values: Values) -> str:
    elements = "".join(f'<attvalue for="{name}" value="{value}"/>' for name, value in values)
    return f"<attvalues>{elements}</attvalues>"


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:7])
    return f'<viz:color r="{red}" g="{green}" b="{blue}"/>'
