"""The `data-*` attributes from which a picture's graph can be read again.

What a reader can tell from a node's id is left out.
"""

from godeps.graph import LEVELS, Edge, Node
from godeps.render.markup import escape


def node_data(node: Node, level: str) -> str:
    folder, _, last = node.id.rpartition("/")
    facts: dict[str, str | None] = {"name": last, "package": folder}
    if level in ("type", "decl"):
        package, _, name = node.id.rpartition(".")
        plain = package and name.isidentifier() and name != "go"
        facts = {"name": name, "package": package} if plain else {}
    elif level in ("package", "dir", "module"):
        facts["package"] = node.id
    elif level not in LEVELS:
        del facts["name"]
    facts |= {"package-name": node.package.rpartition("/")[2], "kind": "unknown", "size": "1"}
    values = {
        "kind": node.kind,
        "name": node.name,
        "package": node.package,
        "package-name": node.package_name,
        "size": str(node.size),
        "external": "true" if node.external else None,
        "generated": "true" if node.generated else None,
    }
    return "".join(
        f' data-{key}="{escape(value)}"'
        for key, value in values.items()
        if value is not None and value != facts.get(key)
    )


def edge_data(edge: Edge) -> str:
    weight = f' data-weight="{edge.weight}"' if edge.weight != 1 else ""
    return f' data-kinds="{" ".join(map(escape, edge.kinds))}"{weight}'
