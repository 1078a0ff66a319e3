"""Pack what `--members` adds to the nodes, with the uses of each member, for `page/members.js`.

This is most of a page's data, and the first screen needs none of it.
"""

from collections import defaultdict

from godeps.graph import Context, Edge, Graph, Member, Node
from godeps.render.explorer.packing import Texts, pack


def descriptions(graph: Graph) -> str:
    """Return the packed descriptions, in the order of the nodes."""
    texts = Texts()
    context = Context.of(graph) if any(node.members for node in graph.nodes) else None
    symbols = context.member_uses() if context and context.member_uses else None
    users = {node.id: node for node in symbols.nodes} if symbols else {}
    arriving: dict[str, list[Edge]] = defaultdict(list)
    for edge in symbols.edges if symbols else ():
        arriving[edge.target].append(edge)

    def use(edge: Edge) -> list[int]:
        user = users[edge.source]
        sites = (site._replace(member=None) for site in edge.sites)
        return [
            texts[user.package],
            texts[user.package_name],
            texts[user.name],
            *texts.sites(sites),
        ]

    def member(node: Node, found: Member) -> list[object]:
        uses = map(use, arriving.get(f"{node.id}.{found.name}", ())) if arriving else ()
        name, kind, line = texts[found.name], texts[found.kind], found.line or 0
        return [name, kind, texts[found.type], texts[found.file], line, *uses]

    def described(node: Node) -> list[object]:
        own = (node.doc, node.type_parameters, node.definition)
        if not (node.members or any(own)):
            return []
        return [*(texts[text] for text in own), *(member(node, m) for m in node.members or ())]

    gaps = [d for d in symbols.diagnostics if d.code == "unknown-type"] if symbols else []
    content: dict[str, object] = {
        "nodes": [*map(described, graph.nodes)],
        "uses": "listed" if symbols else "too large" if context and context.member_uses else "",
        "hasUnknownUses": bool(gaps),
    }
    return pack(content, texts)
