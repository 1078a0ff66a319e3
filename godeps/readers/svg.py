"""An SVG in the class scheme, drawn by godeps or by Gephi."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from urllib.parse import unquote
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from godeps.errors import GodepsError
from godeps.graph import Edge, Graph, Node
from godeps.readers.builder import Damage, GraphBuilder, excerpt, located, node_at_path, tail

_GROUPS = ("edges", "arrows", "nodes", "node-labels")
_DEEPEST = 200
_MOST_ELEMENTS = 2_000_000
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
# A name that ends in `.go` is a file's.
_TYPE_ID = re.compile(r"(?P<package>.+)\.(?P<name>(?!go\Z)[^\W\d]\w*)")
_PLACE = re.compile(r"(?P<file>.+?)(?::(?P<line>[0-9]{1,9}))?")


@dataclass(slots=True)
class _Mark:
    """An element with `id_` classes."""

    ids: list[str]
    data: dict[str, str]
    line: int
    chunks: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """A label's words, or a circle's title."""
        return "".join(self.chunks).strip()

    def amount(self, key: str) -> int:
        text = self.data.get(key, "1")
        if not re.fullmatch(r"[0-9]{1,15}", text):
            raise Damage(f"data-{key} must be a whole number, not {excerpt(text)}")
        return int(text)

    def find_line(self) -> int:
        return self.line


class _Picture:
    """Takes the parser's events, and keeps only the marks in the scheme's groups."""

    def __init__(self) -> None:
        self.root = ""
        self.level: str | None = None
        self.marks: dict[str, list[_Mark]] = {}
        self.parser = DefusedXMLParser(target=self)
        self._elements = 0
        self._expat = self.parser.parser
        self._open: list[tuple[str | None, _Mark | None]] = [(None, None)]

    def line(self) -> int:
        return int(self._expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _DEEPEST:
            raise Damage(f"elements are nested more than {_DEEPEST} deep")
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            raise Damage(f"more than {_MOST_ELEMENTS:,} elements, the limit for an SVG")
        tag = tag.rpartition("}")[2]
        self.root = self.root or tag
        self.level = self.level or attributes.get("data-level")
        group, mark = self._open[-1]
        if tag == "g" and attributes.get("id") in _GROUPS:
            group = attributes["id"]
            self.marks.setdefault(group, [])
        elif group and not mark and (ids := _ids(attributes.get("class", ""))):
            data = {key[5:]: text for key, text in attributes.items() if key.startswith("data-")}
            mark = _Mark(ids, data, self.line())
            self.marks[group].append(mark)
        elif not mark and (group, tag) in (("nodes", "circle"), ("edges", "path")):
            raise Damage(f'this <{tag}> has no class="id_...", which would say what it stands for')
        self._open.append((group, mark))

    def data(self, text: str) -> None:
        if mark := self._open[-1][1]:
            mark.chunks.append(text)

    def end(self, tag: str) -> None:
        self._open.pop()

    def close(self) -> None:
        pass


def read_svg(text: str, shown: str) -> Graph:
    picture = _parse(text, shown)
    if picture.root != "svg":
        raise GodepsError(f"{shown}: <{picture.root[:40]}> is not SVG, the only XML that is read")
    if "nodes" not in picture.marks:
        raise GodepsError(f'{shown}: not a graph from godeps or Gephi: it has no <g id="nodes">')
    marks = defaultdict(list, picture.marks)
    labels = {mark.ids[0]: " ".join(mark.text.split()) for mark in marks["node-labels"]}
    all_types = all(_TYPE_ID.fullmatch(mark.ids[0]) for mark in marks["nodes"])
    level = picture.level or ("type" if all_types else "node")
    builder = GraphBuilder()
    for mark in marks["nodes"]:
        with located(shown, mark.find_line):
            builder.add_node(_node(mark, labels.get(mark.ids[0], ""), level))
    for mark in marks["edges"]:
        with located(shown, mark.find_line):
            builder.add_edge(_edge(mark))
    return builder.build(level)


def read_marks(text: str) -> dict[str, list[list[str]]]:
    """What each group shows, without its geometry: the ids of each mark, and a label's words."""
    return {
        group: sorted(m.ids + (m.text.split() if group == "node-labels" else []) for m in marks)
        for group, marks in _parse(text, "").marks.items()
        if marks
    }


def _parse(text: str, shown: str) -> _Picture:
    picture = _Picture()
    # The text is decoded already, and XML allows not even a blank line above the declaration.
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text)
    with located(shown, picture.line):
        try:
            picture.parser.feed(text)
            picture.parser.close()
        except ParseError as error:
            problem = f"not valid XML: {ErrorString(error.code)}"
            raise GodepsError(f"{shown}:{error.position[0]}: {problem}") from None
        except DefusedXmlException:
            raise Damage("XML entities are not read; export the picture as plain SVG") from None
    return picture


def _ids(classes: str) -> list[str]:
    names = (name for name in classes.split(" ") if name.startswith("id_"))
    return [unquote(name[3:], errors="surrogateescape") for name in names]


def _node(mark: _Mark, label: str, level: str) -> Node:
    node_id, data = mark.ids[0], mark.data
    node = node_at_path(node_id, data.get("kind", "unknown"))
    if level in ("type", "decl") and (parts := _TYPE_ID.fullmatch(node_id)):
        node = replace(node, name=parts["name"], package=parts["package"])
    elif level in ("package", "dir", "module"):
        node = replace(node, package=node_id)
    elif level == "node" and label and not node_id.endswith(label):
        # Gephi numbers the nodes that people add, and only the label names them.
        node = replace(node, name=label)
    package = data.get("package", node.package)
    place = _PLACE.fullmatch(mark.text.partition("\n")[2].partition("\n")[0].strip())
    return replace(
        node,
        name=data.get("name", node.name),
        package=package,
        package_name=data.get("package-name", tail(package)),
        external=data.get("external") == "true",
        generated=data.get("generated") == "true",
        file=place["file"] if place else None,
        line=int(place["line"]) if place and place["line"] else None,
        size=mark.amount("size"),
    )


def _edge(mark: _Mark) -> Edge:
    if len(mark.ids) != 2:
        raise Damage('an edge needs class="id_<source> id_<target>"')
    kinds = tuple(mark.data.get("kinds", "").replace(",", " ").split()) or ("reference",)
    return Edge(source=mark.ids[0], target=mark.ids[1], kinds=kinds, weight=mark.amount("weight"))
