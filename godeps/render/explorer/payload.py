"""Pack a graph into the compact JSON that `page/model.js` unpacks."""

import html
import json
from collections.abc import Callable, Iterator

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.graph import EDGE_KINDS, Graph, Node
from godeps.layout.labels import display_name, printable
from godeps.render.explorer.box_layouts import lay_out_boxes
from godeps.render.explorer.nesting import NestedBox, nest
from godeps.render.explorer.package_labels import package_names
from godeps.render.xml_escaping import class_name
from godeps.wording import counted, isolated_title, noun


def payload(graph: Graph, source_url: str | None, *, prefers_map: bool) -> str:
    """Return JSON that is safe inside a script element.

    To save space, nodes and edges hold indexes into the list `texts` in place of strings. If
    `prefers_map`, a large graph opens on its map.
    """
    texts: dict[str, int] = {}

    def text(value: str | None) -> int:
        return texts.setdefault(value or "", len(texts))

    index = {node.id: number for number, node in enumerate(graph.nodes)}
    cyclic = cyclic_pairs(graph)
    nodes = [
        [
            html.unescape(class_name(node.id)).removeprefix("id_"),
            text(display_name(node)),
            *map(text, (node.package, node.package_name, node.kind, node.file)),
            node.line or 0,
            int(node.external),
            int(node.generated),
            *_description(node, text),
        ]
        for node in graph.nodes
    ]
    edges = [
        [
            index[edge.source],
            index[edge.target],
            [text(kind) for kind in edge.kinds],
            int((edge.source, edge.target) in cyclic),
            [[text(s.file), s.line, text(s.kind), text(s.member)] for s in edge.sites],
        ]
        for edge in graph.edges
    ]
    packages = [[*map(text, (path, *names))] for path, names in package_names(graph).items()]
    kinds = {kind for edge in graph.edges for kind in edge.kinds}
    content = {
        "level": graph.level,
        "nouns": [noun(graph.level), counted(2, graph.level).removeprefix("2 ")],
        "isolatedTitle": isolated_title(graph.level),
        "sourceUrl": source_url,
        "kinds": [
            *(kind for kind in EDGE_KINDS if kind in kinds),
            *map(printable, sorted(kinds.difference(EDGE_KINDS))),
        ],
        "texts": [printable(value) for value in texts],
        "nodes": nodes,
        "edges": edges,
        "packages": packages,
        "communities": [
            [printable(community.name), [index[member] for member in community.members]]
            for community in find_communities(graph)
        ],
        "boxes": [*_boxes(graph, root)] if (root := nest(graph)) else [],
        "prefersMap": prefers_map,
        "diagnostics": [[found.severity, printable(str(found))] for found in graph.diagnostics],
    }
    # With no `<`, nothing in a name can end the element or open a comment.
    return json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")


def _description(node: Node, text: Callable[[str | None], int]) -> list[object]:
    """Return what `--members` has added to a node, if anything."""
    members = [
        [*map(text, (member.name, member.kind, member.type, member.file)), member.line or 0]
        for member in node.members or ()
    ]
    texts = (node.doc, node.type_parameters, node.definition)
    return [*map(text, texts), members] if members or any(texts) else []


def _boxes(graph: Graph, root: NestedBox) -> Iterator[list[object]]:
    """Yield the boxes that hold others, with the places and arrows of their children.

    A child is given by its node's index, or else by the complement of its index in this list.
    """
    layouts = lay_out_boxes(graph, root)
    number = {box: ~index for index, box in enumerate(layouts)}
    for box, inside in layouts.items():
        children = [
            [
                number.get(child, child.node),
                printable(child.name),
                *map(round, (place.left, place.top, place.width, place.height)),
            ]
            for child, place in zip(box.children, inside.places, strict=True)
        ]
        arrows = [
            [
                link.source,
                link.target,
                int(link.upward),
                [[round(x), round(y)] for x, y in line or ()],
                label and [*map(round, label.centre)],
            ]
            for link, line, label in inside.arrows
            if link.routed or link.upward
        ]
        yield [printable(box.key), box.kind, children, arrows]
