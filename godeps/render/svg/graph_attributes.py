"""Write the `data-*` attributes from which `readers/svg.py` reads the graph back.

A value is left out if the reader would assume it, or can tell it from the id.
"""

from godeps.graph import LEVELS, LEVELS_OF_NAMES, Edge, Node
from godeps.layout.scene import MapEdge
from godeps.render.xml_escaping import escape


def node_attributes(node: Node, level: str) -> str:
    folder, _, last = node.id.rpartition("/")
    assumed: dict[str, str | None] = {"name": last, "package": folder}
    if level in LEVELS_OF_NAMES:
        package, _, name = node.id.rpartition(".")
        is_qualified = package and name.isidentifier() and name != "go"
        assumed = {"name": name, "package": package} if is_qualified else {}
    elif level in ("package", "dir", "module"):
        assumed["package"] = node.id
    elif level not in LEVELS:
        del assumed["name"]
    assumed |= {"package-name": node.package.rpartition("/")[2], "kind": "unknown", "size": "1"}
    values = {
        "kind": node.kind,
        "name": node.name,
        "package": node.package,
        "package-name": node.package_name,
        "size": str(node.size),
        "external": "true" if node.external else None,
        "generated": "true" if node.generated else None,
        "abstract": "true" if node.abstract else None,
    }
    return "".join(
        f' data-{key}="{escape(value)}"'
        for key, value in values.items()
        if value is not None and value != assumed.get(key)
    )


def edge_attributes(edge: Edge) -> str:
    weight = f' data-weight="{edge.weight}"' if edge.weight != 1 else ""
    return f' data-kinds="{" ".join(map(escape, edge.kinds))}"{weight}'


def map_attributes(marks: MapEdge | None) -> str:
    """Return what a map adds to an edge's line and to its arrowhead."""
    if not marks:
        return ""
    return (
        ' data-upward="true"' * marks.upward
        + ' data-implied="true"' * marks.implied
        + (f' data-breach="{escape(marks.breach)}"' if marks.breach else "")
        + ' display="none"' * marks.hidden
    )
