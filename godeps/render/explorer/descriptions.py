"""Pack what `--members` adds to the nodes, with the uses of each member, for `page/members.js`.

This is most of a page's data, and the first screen needs none of it.
"""

from collections.abc import Iterable
from itertools import starmap

from godeps.graph import Context, Graph, Member, Node, Site
from godeps.render.explorer.packing import Texts, pack


def descriptions(graph: Graph) -> str:
    """Return the packed descriptions, in the order of the nodes."""
    texts = Texts()
    context = Context.of(graph) if any(node.members for node in graph.nodes) else None
    found = context.member_uses() if context and context.member_uses else None
    users = found.users if found else {}

    def user(path: str, package: str, name: str, sites: Iterable[tuple[str, int, str]]) -> object:
        places = texts.sites(Site(*site, None) for site in sites)
        return [texts[path], texts[package], texts[name], *places]

    def member(node: Node, own: Member) -> list[object]:
        uses = starmap(user, users.get(f"{node.id}.{own.name}", ())) if users else ()
        name, kind, line = texts[own.name], texts[own.kind], own.line or 0
        return [name, kind, texts[own.type], texts[own.file], line, *uses]

    def described(node: Node) -> list[object]:
        own = (node.doc, node.type_parameters, node.definition)
        if not (node.members or any(own)):
            return []
        return [*(texts[text] for text in own), *(member(node, m) for m in node.members or ())]

    content: dict[str, object] = {
        "nodes": [*map(described, graph.nodes)],
        "uses": "listed" if found else "too large" if context and context.member_uses else "",
        "hasUnknownUses": bool(found and found.has_unknown),
    }
    return pack(content, texts)
