"""Write the `data-*` attributes from which `readers/svg.py` reads the graph back.

A value is left out if the reader would assume it, or can tell it from the id.
"""

from godeps.graph import LEVELS, LEVELS_OF_NAMES, Edge, Node
from godeps.layout.scene import MapEdge
from godeps.render.xml_escaping import class_name, escape


def node_attributes(node: Node, level: str) -> str:
    name, package = _told_by_id(node.id, level)
    last = node.package.rpartition("/")[2]
    return (
        (f' data-kind="{escape(node.kind)}"' if node.kind != "unknown" else "")
        + (f' data-name="{escape(node.name)}"' if node.name != name else "")
        + (f' data-package="{escape(node.package)}"' if node.package != package else "")
        + (f' data-package-name="{escape(node.package_name)}"' if node.package_name != last else "")
        + (f' data-size="{node.size}"' if node.size != 1 else "")
        + ' data-external="true"' * node.external
        + ' data-generated="true"' * node.generated
        + ' data-abstract="true"' * node.abstract
    )


def _told_by_id(node_id: str, level: str) -> tuple[str | None, str | None]:
    """Return the name and the package that the reader would assume, where that is certain."""
    if level in LEVELS_OF_NAMES:
        package, _, name = node_id.rpartition(".")
        return (name, package) if package and name.isidentifier() and name != "go" else (None, None)
    folder, _, name = node_id.rpartition("/")
    is_folder = level in ("package", "dir", "module")
    return name if level in LEVELS else None, node_id if is_folder else folder


def edge_class(edge: Edge) -> str:
    return f"{class_name(edge.source)} {class_name(edge.target)}"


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
