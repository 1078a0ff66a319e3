"""Read an SVG that godeps or Gephi drew.

Both put their shapes in the groups `edges`, `arrows`, `nodes` and `node-labels`. A node's shape has
the class `id_<node>`, and an edge's has `id_<source> id_<target>`. godeps adds `data-` attributes
for the rest of what it knows.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from posixpath import basename
from urllib.parse import unquote
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from godeps.errors import GodepsError
from godeps.graph import Edge, Graph, Node
from godeps.readers.builder import FormatError, GraphBuilder, excerpt, node_at_path, with_location

_GROUPS = ("edges", "arrows", "nodes", "node-labels")
_DEEPEST = 200
_MOST_ELEMENTS = 2_000_000
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
# A name that ends in `.go` is a file's.
_TYPE_ID = re.compile(r"(?P<package>.+)\.(?P<name>(?!go\Z)[^\W\d]\w*)")
_LOCATION = re.compile(r"(?P<file>.+?)(?::(?P<line>[0-9]{1,9}))?")


@dataclass(slots=True)
class _Element:
    """An element with `id_` classes, which draws a node, an edge, an arrow or a label."""

    ids: list[str]
    data: dict[str, str]
    line: int
    chunks: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Return a label's words, or a circle's title."""
        return "".join(self.chunks).strip()

    def amount(self, key: str) -> int:
        """Return the number in a `data-` attribute, or 1 if there is none."""
        text = self.data.get(key, "1")
        if not re.fullmatch(r"[0-9]{1,15}", text):
            raise FormatError(f"data-{key} must be a whole number, not {excerpt(text)}")
        return int(text)

    def find_line(self) -> int:
        return self.line


class _ElementCollector:
    """Receives the XML parser's events, and keeps only the elements that draw the graph."""

    def __init__(self) -> None:
        self.root = ""
        self.level: str | None = None
        self.elements: dict[str, list[_Element]] = {}
        self.parser = DefusedXMLParser(target=self)
        self._count = 0
        self._expat = self.parser.parser
        self._open: list[tuple[str | None, _Element | None]] = [(None, None)]

    def line(self) -> int:
        return int(self._expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise FormatError(f"elements are nested more than {_DEEPEST} deep")
        self._count += 1
        if self._count > _MOST_ELEMENTS:
            raise FormatError(f"more than {_MOST_ELEMENTS:,} elements, the limit for an SVG")
        tag = tag.rpartition("}")[2]
        self.root = self.root or tag
        self.level = self.level or attributes.get("data-level")
        group, element = self._open[-1]
        if tag == "g" and attributes.get("id") in _GROUPS:
            group = attributes["id"]
            self.elements.setdefault(group, [])
        elif group and not element and (ids := _ids(attributes.get("class", ""))):
            data = {key[5:]: text for key, text in attributes.items() if key.startswith("data-")}
            element = _Element(ids, data, self.line())
            self.elements[group].append(element)
        elif not element and (group, tag) in (("nodes", "circle"), ("edges", "path")):
            raise FormatError(
                f'this <{tag}> has no class="id_...", which would say what it stands for'
            )
        self._open.append((group, element))

    def data(self, text: str) -> None:
        if element := self._open[-1][1]:
            element.chunks.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()


def read_svg(text: str, shown: str) -> Graph:
    """Return the graph, or raise a GodepsError that calls the file `shown`."""
    collector = _parse(text, shown)
    if collector.root != "svg":
        raise GodepsError(f"{shown}: <{collector.root[:40]}> is not SVG, the only XML that is read")
    if "nodes" not in collector.elements:
        raise GodepsError(f'{shown}: not a graph from godeps or Gephi: it has no <g id="nodes">')
    elements = defaultdict(list, collector.elements)
    labels = {element.ids[0]: " ".join(element.text.split()) for element in elements["node-labels"]}
    all_types = all(_TYPE_ID.fullmatch(element.ids[0]) for element in elements["nodes"])
    level = collector.level or ("type" if all_types else "node")
    builder = GraphBuilder()
    for element in elements["nodes"]:
        with with_location(shown, element.find_line):
            builder.add_node(_node(element, labels.get(element.ids[0], ""), level))
    for element in elements["edges"]:
        with with_location(shown, element.find_line):
            builder.add_edge(_edge(element))
    return builder.build(level)


def drawn_elements(text: str) -> dict[str, list[list[str]]]:
    """Return what each group shows, without geometry: each element's ids, and a label's words."""
    return {
        group: sorted(e.ids + (e.text.split() if group == "node-labels" else []) for e in elements)
        for group, elements in _parse(text, "").elements.items()
        if elements
    }


def _parse(text: str, shown: str) -> _ElementCollector:
    collector = _ElementCollector()
    # The text is decoded already, and XML allows not even a blank line above the declaration.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    with with_location(shown, collector.line):
        try:
            collector.parser.feed(text)
            collector.parser.close()
        except ParseError as error:
            problem = f"not valid XML: {ErrorString(error.code)}"
            raise GodepsError(f"{shown}:{error.position[0]}: {problem}") from None
        except DefusedXmlException:
            problem = "XML entities are not read; export the picture as plain SVG"
            raise FormatError(problem) from None
    return collector


def _ids(classes: str) -> list[str]:
    names = (name for name in classes.split(" ") if name.startswith("id_"))
    return [unquote(name[3:], errors="surrogateescape") for name in names]


def _node(element: _Element, label: str, level: str) -> Node:
    node_id, data = element.ids[0], element.data
    node = node_at_path(node_id, data.get("kind", "unknown"))
    if level in ("type", "decl") and (parts := _TYPE_ID.fullmatch(node_id)):
        node = replace(node, name=parts["name"], package=parts["package"])
    elif level in ("package", "dir", "module"):
        node = replace(node, package=node_id)
    elif level == "node" and label and not node_id.endswith(label):
        # Gephi numbers the nodes that people add, and only the label names them.
        node = replace(node, name=label)
    package = data.get("package", node.package)
    location = _LOCATION.fullmatch(element.text.partition("\n")[2].partition("\n")[0].strip())
    return replace(
        node,
        name=data.get("name", node.name),
        package=package,
        package_name=data.get("package-name", basename(package)),
        external=data.get("external") == "true",
        generated=data.get("generated") == "true",
        file=location["file"] if location else None,
        line=int(location["line"]) if location and location["line"] else None,
        size=element.amount("size"),
    )


def _edge(element: _Element) -> Edge:
    if len(element.ids) != 2:
        raise FormatError('an edge needs class="id_<source> id_<target>"')
    kinds = tuple(element.data.get("kinds", "").replace(",", " ").split()) or ("reference",)
    source, target = element.ids
    return Edge(source=source, target=target, kinds=kinds, weight=element.amount("weight"))
