"""Read an SVG that godeps or Gephi drew.

Both put their shapes in the groups `edges`, `arrows`, `nodes` and `node-labels`. A node's shape has
the class `id_<node>`, and an edge's has `id_<source> id_<target>`. godeps adds `data-` attributes
for the rest of what it knows. Before version 0.9.2, Gephi wrote the ids without `id_`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from posixpath import basename
from urllib.parse import unquote
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from godeps.errors import GodepsError
from godeps.graph import LEVELS_OF_NAMES, Diagnostic, Edge, Graph, Node
from godeps.readers.builder import FormatError, GraphBuilder, excerpt, node_at_path, with_location

_GROUPS = ("edges", "arrows", "nodes", "node-labels")
_MEMBERS = "members"
_SHAPES = (("edges", "path"), ("arrows", "polyline"), ("nodes", "circle"), ("node-labels", "text"))
_DEEPEST = 200
_MOST_ELEMENTS = 2_000_000
_NO_CLASS = 'this {} has no class="id_...", which would say what it stands for'
_PARTIAL = "this picture left out generated types; save JSON, or draw it with --all-generated"
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
# A name that ends in `.go` is a file's.
_TYPE_ID = re.compile(r"(?P<package>.+)\.(?P<name>(?!go\Z)[^\W\d]\w*)")
_LOCATION = re.compile(r"(?P<file>.+?)(?::(?P<line>[0-9]{1,9}))?")


@dataclass(slots=True)
class _Element:
    """An element that draws a node, an edge, an arrow or a label."""

    ids: list[str]
    data: dict[str, str]
    line: int
    has_prefix: bool
    """Without the prefix `id_`, the one item of `ids` is the whole class."""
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
        self.is_partial = False
        self.elements: dict[str, list[_Element]] = {}
        self.members: list[_Element] = []
        """The lines of text in the boxes of a class diagram."""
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
        self.is_partial = self.is_partial or "data-left-out" in attributes
        group, element = self._open[-1]
        if tag == "g" and attributes.get("id") in _GROUPS:
            group = attributes["id"]
            self.elements.setdefault(group, [])
        elif tag == "g" and attributes.get("id") == _MEMBERS:
            group = _MEMBERS
        elif group == _MEMBERS:
            if tag == "text":
                self.members.append(element := _Element([], {}, self.line(), has_prefix=False))
        elif group and not element and (element := self._element(group, tag, attributes)):
            self.elements[group].append(element)
        self._open.append((group, element))

    def _element(self, group: str, tag: str, attributes: dict[str, str]) -> _Element | None:
        """Return None for an element that is only decoration."""
        classes = attributes.get("class", "")
        if ids := _ids(classes):
            data = {key[5:]: text for key, text in attributes.items() if key.startswith("data-")}
            return _Element(ids, data, self.line(), has_prefix=True)
        if classes and not self.level and (group, tag) in _SHAPES:
            return _Element([classes], {}, self.line(), has_prefix=False)
        # Gephi draws the border of a translucent node as a second circle, which has no fill.
        is_node = (group, tag) == ("nodes", "circle") and attributes.get("fill") != "none"
        if is_node or (group, tag) == ("edges", "path"):
            raise FormatError(_NO_CLASS.format(f"<{tag}>"))
        return None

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
    has_prefix = any(element.has_prefix for element in elements["nodes"])
    for element in elements["nodes"]:
        with with_location(shown, element.find_line):
            if has_prefix and not element.has_prefix:
                raise FormatError(_NO_CLASS.format("<circle>"))
            builder.add_node(_node(element, labels.get(element.ids[0], ""), level))
    for element in elements["edges"] if collector.level else _gephi_edges(elements):
        with with_location(shown, element.find_line):
            builder.add_edge(_edge(element))
    gap = Diagnostic(severity="warning", code="left-out", message=_PARTIAL, file=shown)
    return builder.build(level, [gap] * collector.is_partial)


def _gephi_edges(elements: Mapping[str, list[_Element]]) -> list[_Element]:
    """Return an element with two ids for each edge.

    Gephi gives a self-loop only one id, and draws only the arrow of a curved edge between nodes
    that overlap.
    """
    nodes = {element.ids[0] for element in elements["nodes"]}
    lengths = set(map(len, nodes))

    def with_both_ends(element: _Element) -> _Element:
        whole = element.ids[0]
        if not element.has_prefix:
            # An id may hold spaces here, so the class is split where both halves are nodes.
            halves = ([whole[:at], whole[at + 1 :]] for at in lengths if whole[at : at + 1] == " ")
            readings = list(filter(nodes.issuperset, [*halves, [whole, whole]]))
            return replace(element, ids=readings[0] if len(readings) == 1 else [])
        return replace(element, ids=[whole, whole]) if len(element.ids) == 1 else element

    edges = list(map(with_both_ends, elements["edges"]))
    drawn = {tuple(edge.ids) for edge in edges}
    arrows = (arrow for arrow in map(with_both_ends, elements["arrows"]) if len(arrow.ids) == 2)
    return edges + [a for a in arrows if tuple(a.ids) not in drawn and nodes.issuperset(a.ids)]


def drawn_elements(text: str) -> dict[str, list[list[str]]]:
    """Return what each group shows, without geometry: each element's ids, and a text's words."""
    collector, with_words = _parse(text, ""), ("node-labels", _MEMBERS)
    return {
        group: sorted(e.ids + (_words(e, group) if group in with_words else []) for e in elements)
        for group, elements in (collector.elements | {_MEMBERS: collector.members}).items()
        if elements
    }


def _words(element: _Element, group: str) -> list[str]:
    """A formatter may add white space between the spans of a member, so none of it counts there."""
    words = element.text.split()
    return ["".join(words)] if group == _MEMBERS else words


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
    if level in LEVELS_OF_NAMES and (parts := _TYPE_ID.fullmatch(node_id)):
        node = replace(node, name=parts["name"], package=parts["package"])
    elif level in ("package", "dir", "module"):
        node = replace(node, package=node_id)
    elif level == "node" and label and not _abbreviates(label, node_id):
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
        abstract=data.get("abstract") == "true",
        file=location["file"] if location else None,
        line=int(location["line"]) if location and location["line"] else None,
        size=element.amount("size"),
    )


def _abbreviates(label: str, node_id: str) -> bool:
    """Tell whether a label is the end of the id, or the id as Gephi shortens it with dots."""
    start = label.removesuffix("...").replace(" ", "_")
    is_shortened = label.endswith("...") and node_id.replace(" ", "_").startswith(start)
    return is_shortened or node_id.endswith(label)


def _edge(element: _Element) -> Edge:
    if len(element.ids) != 2:
        raise FormatError('an edge needs class="id_<source> id_<target>"')
    kinds = tuple(element.data.get("kinds", "").replace(",", " ").split()) or ("reference",)
    source, target = element.ids
    return Edge(source=source, target=target, kinds=kinds, weight=element.amount("weight"))
