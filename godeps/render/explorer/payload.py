"""Pack a graph and its map into the data that `page/model.js` and `page/boxes.js` unpack."""

import html
from collections.abc import Iterator, Mapping

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.graph import EDGE_KINDS, INFERRED_KINDS, MAP_LEVELS, Context, Edge, Graph, Node
from godeps.layout.labels import display_name, printable
from godeps.render.explorer.box_layouts import Inside, lay_out_boxes
from godeps.render.explorer.imports import Imports
from godeps.render.explorer.nesting import NestedBox
from godeps.render.explorer.package_labels import package_names, root_prefix
from godeps.render.explorer.packing import Texts, pack
from godeps.render.picture import Picture
from godeps.render.style import Style
from godeps.render.xml_escaping import class_name
from godeps.wording import isolated_title, noun, plural


def payload(
    graph: Graph,
    picture: Picture,
    root: NestedBox | None,
    imports: Imports | None,
    style: Style,
) -> str:
    """Return the packed graph. The picture may show only a part of it."""
    texts = Texts()
    index = {node.id: number for number, node in enumerate(graph.nodes)}
    cyclic = cyclic_pairs(graph) if style.cyclic is None else style.cyclic
    are_imports = graph.level in MAP_LEVELS
    context = Context.of(graph) if imports else None
    above = imports.packages if imports and root and not are_imports else Graph(nodes=(), edges=())
    names = package_names(graph, above.nodes)
    outside = {node.package for node in (*graph.nodes, *above.nodes) if node.external}
    outside -= {node.package for node in (*graph.nodes, *above.nodes) if not node.external}
    number = {path: rank for rank, path in enumerate(names)}

    def edge(found: Edge, ends: Mapping[str, int], weight: int = 1) -> list[object]:
        return [
            ends[found.source],
            ends[found.target],
            [texts[kind] for kind in found.kinds],
            int((found.source, found.target) in cyclic),
            weight,
            *texts.sites(found.sites),
        ]

    loops = [loop for loop in context.loops if loop.source in index] if context else []
    kinds = {kind for found in (*graph.edges, *loops) for kind in found.kinds}
    content: dict[str, object] = {
        "level": graph.level,
        "nouns": [noun(graph.level), plural(graph.level)],
        "isolatedTitle": isolated_title(graph.level),
        "sourceUrl": style.source_url,
        "kinds": [
            *(kind for kind in EDGE_KINDS if kind in kinds),
            *map(printable, sorted(kinds.difference(EDGE_KINDS))),
        ],
        "inferredKinds": sorted(INFERRED_KINDS),
        "nodes": [_node(node, texts) for node in graph.nodes],
        "edges": [edge(e, index, e.weight if are_imports else 1) for e in graph.edges],
        "areEdgesImports": are_imports,
        "loops": [edge(loop, index) for loop in loops],
        "packages": [
            [texts[path], texts[shown], texts[word], int(path in outside)]
            for path, (shown, word) in names.items()
        ],
        "imports": [edge(e, number, e.weight) for e in above.edges] if above.nodes else None,
        "communities": [
            [printable(community.name), [index[member] for member in community.members]]
            for community in picture.communities()
        ],
        "leftOut": [index[node.id] for node in picture.graph.left_out],
        "rootPrefix": printable(root_prefix([*graph.nodes, *above.nodes])),
        "boxes": [*_boxes(graph, root, imports, texts)] if root else [],
        "prefersMap": _prefers_map(picture),
        "diagnostics": [[found.severity, printable(str(found))] for found in graph.diagnostics],
    }
    return pack(content, texts)


def _prefers_map(picture: Picture) -> bool:
    """Tell whether a large graph opens on its map.

    Whoever has chosen how the picture looks wants to see it. Ops are known by their scopes.
    """
    hints = picture.hints
    is_chosen = hints.groups_given or hints.layout != "board" or hints.gephi or hints.focus
    return not is_chosen or picture.graph.level == "op"


def _node(node: Node, texts: Texts) -> list[object]:
    """The key is that of the picture's class, and is left out where it is `<package>.<name>`."""
    key, name = html.unescape(class_name(node.id)).removeprefix("id_"), display_name(node)
    return [
        0 if key == f"{node.package}.{name}" else key,
        *(texts[text] for text in (name, node.package, node.package_name, node.kind, node.file)),
        node.line or 0,
        int(node.external),
        int(node.generated),
    ]


def _boxes(
    graph: Graph, root: NestedBox, imports: Imports | None, texts: Texts
) -> Iterator[list[object]]:
    """Yield the boxes that are not nodes, with the places and arrows of their children.

    A child is given by its node's index, or else by the complement of its index in this list.
    """
    layouts = lay_out_boxes(graph, root, imports)
    holders = [box for box in root.walk() if box.node is None]
    number = {box: ~index for index, box in enumerate(holders)}
    for box in holders:
        inside = layouts.get(box, Inside((), ()))
        children = [
            [
                number.get(child, child.node),
                texts[child.name],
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
                texts[link.kind],
            ]
            for link, line, label in inside.arrows
            if link.routed or link.upward
        ]
        caption = imports.captions.get(box.key) if imports and box.kind == "component" else None
        key, path = texts[box.key], texts[box.path]
        yield [key, box.kind, path, int(box.is_package), texts[caption], children, arrows]
