"""Pack a graph into the compact JSON that `page/model.js` unpacks."""

import html
import json

from godeps.analysis.communities.detection import find_communities
from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.graph import EDGE_KINDS, Graph
from godeps.layout.labels import display_name, printable
from godeps.render.explorer.package_names import package_names
from godeps.render.markup import class_name
from godeps.wording import counted, noun


def payload(graph: Graph, source_url: str | None) -> str:
    """Return JSON that is safe inside a script element.

    To save space, nodes and edges hold indexes into the list `texts` in place of strings.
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
        "diagnostics": [[found.severity, printable(str(found))] for found in graph.diagnostics],
    }
    # With no `<`, nothing in a name can end the element or open a comment.
    return json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
