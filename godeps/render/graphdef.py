"""Write a graph as GraphDef text, for TensorBoard and Netron.

A node's inputs are the targets of its edges. TensorBoard's upload parser reads line by line, so
each field has its own line, and there are no comments.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from godeps.analysis.multimap import multimap
from godeps.graph import Edge, Graph, Node
from godeps.layout.hints import is_indirect
from godeps.render.xml_escaping import original_bytes

_INVALID_IN_NAME = re.compile(r"[^A-Za-z0-9_./]")
_ESCAPED_IN_STRING = re.compile(rb'[^ -~]|["\\]')


def render_graphdef(graph: Graph, *, root: str = "") -> str:
    """Return the text. Name scopes start at the last element of the import path `root`."""
    names = _names(graph.nodes, root)
    # Control inputs must come last.
    outgoing = multimap((edge.source, edge) for edge in sorted(graph.edges, key=is_indirect))
    lines = []
    for node in graph.nodes:
        lines += _block("node", _fields(node, outgoing[node.id], names, graph.level))
    return "\n".join([*lines, *_block("versions", ["producer: 27"]), ""])


def _names(nodes: Iterable[Node], root: str) -> dict[str, str]:
    """Map each node id to a unique name, made of the characters that GraphDef allows."""
    # Each level of `github.com/owner/` would be one more box to open.
    above_root = posixpath.dirname(re.sub(r"/v[0-9]+\Z", "", root)) + "/"
    names = {}
    uses: dict[str, int] = {}
    for node in nodes:
        is_member = node.id == f"{node.package}.{node.name}"
        path = f"{node.package}/{node.name}" if is_member else node.id
        name = base = _valid_name(path if node.external else path.removeprefix(above_root))
        while name in uses:
            uses[base] += 1
            name = f"{base}_{uses[base]}"
        uses[name] = 1
        names[node.id] = name
    return names


def _valid_name(path: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", path) if not unicodedata.combining(c))
    name = "/".join(filter(None, _INVALID_IN_NAME.sub("_", plain).split("/")))
    return name if name[:1] not in ("", "_") else f".{name}"


def _fields(node: Node, edges: list[Edge], names: Mapping[str, str], level: str) -> Iterator[str]:
    yield f"name: {_string(names[node.id])}"
    yield f"op: {_string(node.kind)}"
    for edge in edges:
        yield f"input: {_string(('^' if is_indirect(edge) else '') + names[edge.target])}"
    package, _, name = node.id.rpartition(".")
    # A value is left out if the reader would assume it, because the format is slow to parse.
    texts = {
        "id": (node.id, None),
        "name": (node.name, name),
        "package": (node.package, package),
        "package_name": (node.package_name, posixpath.basename(node.package)),
        "file": (node.file, None),
        "level": (level, "type"),
    }
    for key, (text, assumed) in texts.items():
        if text is not None and text != assumed:
            yield from _attribute(key, [f"s: {_string(text)}"])
    if node.line:
        yield from _attribute("line", [f"i: {node.line}"])
    if node.size > 1:
        yield from _attribute("size", [f"i: {node.size}"])
    for key in "external", "generated", "abstract":
        if getattr(node, key):
            yield from _attribute(key, ["b: true"])
    if edges:
        yield from _attribute(
            "kinds", _block("list", (f"s: {_string(','.join(e.kinds))}" for e in edges))
        )
    if any(edge.weight > 1 for edge in edges):
        yield from _attribute("weights", _block("list", (f"i: {edge.weight}" for edge in edges)))


def _attribute(key: str, value: list[str]) -> list[str]:
    return _block("attr", [f'key: "godeps_{key}"', *_block("value", value)])


def _block(name: str, lines: Iterable[str]) -> list[str]:
    return [f"{name} {{", *(f"  {line}" for line in lines), "}"]


def _string(text: str) -> str:
    escaped = _ESCAPED_IN_STRING.sub(lambda found: b"\\%03o" % found[0][0], original_bytes(text))
    return f'"{escaped.decode()}"'
