"""Save a scene in its SVG and read it back, so that the next layout can start from it.

Committed pictures hold this format, and later releases must go on reading it. Positions are read
from the shapes themselves. Only the page's size, and the community and colour slot of each region
and node, and the node of each box on a map, need attributes of their own.
"""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from godeps.graph import Graph, Node
from godeps.layout.geometry import Box, Curve, overlapping_pairs
from godeps.layout.routing.strokes import DEFAULT_OPACITY, DEFAULT_WIDTH
from godeps.layout.scene import (
    COLOUR_SLOTS,
    GEPHI_COLOUR_SLOTS,
    NodeBox,
    PlacedNode,
    Region,
    Route,
    Scene,
    TextLine,
)
from godeps.render.xml_escaping import class_name, escape, number

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_VERSION = "1"
_ROOT_ATTRIBUTE = "data-godeps-layout"
_SVG = "{http://www.w3.org/2000/svg}"
_MAX_LENGTH = 200_000
_MAX_SIZE = 2_000
# A picture that drew its generated types would keep a gap for each that is now left out.
_MOST_GAPS = 0.1
_POINT = re.compile(r"([^\sMLC,]+),([^\sMLC,]+)")


def layout_attribute(scene: Scene, variant: str) -> str:
    """Return the root's attribute, which holds the picture's variant and the page's size."""
    page = f"{number(scene.width)} {number(scene.height)} {number(scene.pixel, 3)}"
    return f' {_ROOT_ATTRIBUTE}="{_VERSION} {escape(variant)} {page}"'


def group_attributes(community: int | None, slot: int | None) -> str:
    """Return the attributes of a region or a node. A node in a region needs no slot of its own."""
    return ("" if community is None else f' data-community="{community}"') + (
        "" if slot is None else f' data-slot="{slot}"'
    )


def box_attribute(node: Node) -> str:
    """Return the attribute that ties a box to its node, whose class only four elements may have."""
    return f' data-node="{class_name(node.id)}"'


def read_scene(svg: str, graph: Graph, variant: str) -> Scene | None:
    """Read the scene of an SVG, and keep the nodes that are still in `graph` with their edges.

    Return None if the SVG is damaged, is not from godeps or is of another variant, if fewer than
    half of the nodes are in both the SVG and the graph, or if it has many that are now left out.
    """
    from defusedxml.ElementTree import ParseError, fromstring

    try:
        return _scene(fromstring(svg.lstrip("\ufeff \r\n\t")), graph, variant)
    except (ParseError, ValueError, LookupError):
        return None


def _scene(root: "Element", graph: Graph, variant: str) -> Scene | None:
    version, found_variant, width, height, pixel = root.attrib[_ROOT_ATTRIBUTE].split()
    if (version, found_variant) != (_VERSION, variant):
        return None
    nodes = {class_name(node.id): node for node in graph.nodes}
    circles = _by_class(root, "nodes", "circle")
    if not circles or 2 * len(circles.keys() & nodes) < max(len(circles), len(nodes)):
        return None
    if _MOST_GAPS * len(circles) < sum(class_name(node.id) in circles for node in graph.left_out):
        return None
    page = Box(0, 0, _length(width, 1), _length(height, 1))
    regions = tuple(_regions(root, page))
    slots = {region.community: region.slot for region in regions}
    slot_count = GEPHI_COLOUR_SLOTS if variant.startswith("gephi") else COLOUR_SLOTS
    labels = _by_class(root, "node-labels", "text")
    places = tuple(
        _place(node, circles[name], labels[name], slots, slot_count)
        for name, node in nodes.items()
        if name in circles and name in labels
    )
    if not places:
        return None
    boxes = {escape(r.get("data-node", "")): r for r in _elements(root, "boxes", "rect")}
    if boxes:
        frames = (NodeBox(_box(boxes[class_name(p.node.id)])) for p in places)
        places = tuple(p._replace(frame=frame) for p, frame in zip(places, frames, strict=True))
    routes = tuple(_routes(root, nodes))
    return Scene(page.right, page.bottom, places, routes, regions, _length(pixel, 1, _MAX_SIZE))


def _elements(root: "Element", group: str, tag: str) -> "list[Element]":
    return root.findall(f"{_SVG}g[@id='{group}']//{_SVG}{tag}")


def _by_class(root: "Element", group: str, tag: str) -> "dict[str, Element]":
    return {escape(element.attrib["class"]): element for element in _elements(root, group, tag)}


def _regions(root: "Element", page: Box) -> list[Region]:
    titles = [text for text in _elements(root, "region-titles", "text") if text.get("font-weight")]
    regions = []
    for rect, title in zip(_elements(root, "regions", "rect"), titles, strict=True):
        community = int(rect.attrib["data-community"]) if "data-community" in rect.attrib else None
        name, slot = rect.findtext(f"{_SVG}title", ""), _slot(rect, COLOUR_SLOTS)
        regions.append(Region(community, name, _box(rect), _text(title), None, slot))
    boxes = [region.box.grown(-1) for region in regions]
    numbers = [region.community for region in regions if region.community is not None]
    if any(overlapping_pairs(boxes)) or not all(map(page.holds, boxes)):
        raise ValueError("regions out of place")
    if len(set(numbers)) < len(numbers):
        raise ValueError("two regions for one community")
    return regions


def _place(
    node: Node,
    circle: "Element",
    label: "Element",
    region_slots: Mapping[int | None, int | None],
    slot_count: int,
) -> PlacedNode:
    x, y = _length(circle.attrib["cx"]), _length(circle.attrib["cy"])
    radius = _length(circle.attrib["r"], 1, _MAX_SIZE)
    community = int(circle.attrib["data-community"])
    slot = region_slots.get(community) if region_slots else _slot(circle, slot_count)
    return PlacedNode(node, x, y, radius, _text(label), community, slot)


def _routes(root: "Element", nodes: Mapping[str, Node]) -> Iterator[Route]:
    arrows = _by_class(root, "arrows", "polyline")
    for name, line in _by_class(root, "edges", "path").items():
        source, target = name.split(" ")
        if source in nodes and target in nodes and name in arrows:
            points = _points(line.attrib["d"])
            # A hollow head ends with its tip again.
            tip, left, right, *_ = _points(arrows[name].attrib["points"])
            if len(points) == 2 or (len(points) % 3 == 1 and len(points) > 1):
                yield Route(
                    nodes[source].id,
                    nodes[target].id,
                    points,
                    (tip, left, right),
                    _length(line.get("stroke-width", DEFAULT_WIDTH), 0),
                    "data-cyclic" in line.attrib,
                    _length(line.get("stroke-opacity", DEFAULT_OPACITY), 0, 1),
                )


def _box(rect: "Element") -> Box:
    left, top = _length(rect.attrib["x"]), _length(rect.attrib["y"])
    width, height = _length(rect.attrib["width"], 1), _length(rect.attrib["height"], 1)
    return Box(left, top, left + width, top + height).rounded()


def _text(element: "Element") -> TextLine:
    x, y = _length(element.attrib["x"]), _length(element.attrib["y"])
    return TextLine(element.text or "", x, y, _length(element.attrib["font-size"], 1, _MAX_SIZE))


def _points(text: str) -> Curve:
    return tuple((_length(x), _length(y)) for x, y in _POINT.findall(text))


def _slot(element: "Element", count: int) -> int | None:
    slot = element.get("data-slot")
    return None if slot is None else range(count).index(int(slot))


def _length(text: str | float, least: float = -_MAX_LENGTH, most: float = _MAX_LENGTH) -> float:
    if not least <= (length := float(text)) <= most:
        raise ValueError(f"{length} is out of range")
    return length
