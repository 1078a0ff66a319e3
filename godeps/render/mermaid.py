"""The graph as a Mermaid flowchart, for GitHub and the other sites that draw one.

The text gets committed, so a line depends on little but its own node or edge: no positions, no
`linkStyle`, no communities.
"""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from godeps.errors import GodepsError
from godeps.graph import LEVELS_IN_PACKAGES, OVERVIEW_LEVELS, Graph, Node
from godeps.layout.labels import printable, short_labels
from godeps.render.diagram import Stroke, captions, strokes
from godeps.render.own_output import MARK
from godeps.render.svg_marks import look_of
from godeps.render.themes import LIGHT
from godeps.wording import path_tail

MAX_EDGES = 500
MAX_CHARACTERS = 50_000

_BLUE, _GREEN = LIGHT.palette[0], LIGHT.palette[2]
# The fills are translucent and the text keeps the page's colour, to suit light and dark alike.
_CLASSES = {
    "concrete": f"fill:{_BLUE}22,stroke:{_BLUE}",
    "interface": f"fill:{_GREEN}22,stroke:{_GREEN}",
    "outside": f"fill:{LIGHT.neutral}11,stroke:{LIGHT.neutral},stroke-dasharray:3 3",
    "package": f"fill:{LIGHT.neutral}14,stroke:{LIGHT.neutral}66",
}
_FOCUS = "stroke-width:3px,font-weight:bold"
_LEVELS_ABOVE_PACKAGES = ("package", "dir", "module", *OVERVIEW_LEVELS)
# Mermaid's own spacing makes a dozen types fill a screen.
_CONFIG = "config: {flowchart: {nodeSpacing: 26, rankSpacing: 45, padding: 8}}"
# A label is read as Markdown and HTML, and any line with `direction TB` in it as that statement.
_SPECIAL = re.compile(r"[^\w ./+-]|(?<![^\W_])_|_(?![^\W_])|(?<=direction) |\A\W|(?<=[0-9]\.) ")


def render_mermaid(graph: Graph, *, title: str | None = None) -> str:
    """Raises GodepsError for a graph that Mermaid would refuse to draw."""
    _check_limit(graph, len(graph.edges), MAX_EDGES, "edges")
    heading = ["---", *([f"title: {_yaml_string(title)}"] if title else []), _CONFIG, "---"]
    text = "\n".join([*heading, "flowchart LR", *(f"  {line}" for line in _statements(graph)), ""])
    _check_limit(graph, len(text.encode("utf-16-le")) // 2, MAX_CHARACTERS, "characters")
    return text


def _check_limit(graph: Graph, count: int, limit: int, unit: str) -> None:
    if count > limit:
        collapse = " or --collapse package" if graph.level in LEVELS_IN_PACKAGES else ""
        raise GodepsError(
            f"Mermaid draws at most {limit:,} {unit}, and this diagram has {count:,}; draw it with "
            "--output NAME.svg, or choose a smaller view with --focus NAME or "
            f"--package PATTERN{collapse}"
        )


def _statements(graph: Graph) -> Iterator[str]:
    yield f"%% {MARK}"
    ids = _identifiers([node.id for node in graph.nodes], "")
    boxed = _boxed_packages(graph)
    members = defaultdict(list)
    labels = captions(graph)
    for node in graph.nodes:
        if node.package in boxed:
            members[node.package].append(_node(node, ids[node.id], node.name))
        else:
            yield _node(node, ids[node.id], labels[node.id])
    for package, box in _identifiers(boxed, "in_").items():
        yield f"subgraph {box}[{_quoted(boxed[package])}]"
        yield from (f"  {line}" for line in members[package])
        yield "end"
        yield f"class {box} package"
    for stroke in strokes(graph):
        yield f"{ids[stroke.edge.source]} {_arrow(stroke)} {ids[stroke.edge.target]}"
    yield from (f"style {ids[node_id]} {_FOCUS}" for node_id in graph.focus if node_id in ids)
    yield from (f"classDef {name} {style}" for name, style in _CLASSES.items())


def _boxed_packages(graph: Graph) -> dict[str, str]:
    """The title of each package that gets a box. A project's only package needs none."""
    own = {node.package for node in graph.nodes if not node.external}
    if len(own) < 2 or graph.level in _LEVELS_ABOVE_PACKAGES:
        return {}
    paths = sorted(own - {""})
    packages = [
        Node(id=path, name=path_tail(path), package=path, package_name="", kind="package")
        for path in paths
    ]
    return dict(zip(paths, short_labels(packages), strict=True))


def _identifiers(names: Collection[str], prefix: str) -> dict[str, str]:
    """A word that reads well in a diff, and a hash that keeps it from keywords and namesakes."""

    def identifier(name: str, digits: int) -> str:
        words = re.findall(r"[A-Za-z0-9_]+", name.removesuffix(".go")) or ["node"]
        digest = hashlib.sha256((prefix + name).encode(errors="surrogatepass")).hexdigest()
        return f"{prefix}{words[-1][:24]}_{digest[:digits]}"

    short = {name: identifier(name, 4) for name in names}
    uses = Counter(short.values())
    return {name: word if uses[word] == 1 else identifier(name, 16) for name, word in short.items()}


def _node(node: Node, identifier: str, label: str) -> str:
    shape = "([{}])" if node.kind == "interface" else "[{}]"
    return f"{identifier}{shape.format(_quoted(label))}:::{look_of(node)}"


def _arrow(stroke: Stroke) -> str:
    arrow = "-.->" if stroke.indirect else "==>" if stroke.cyclic else "-->"
    return f"{arrow}|{stroke.tally}|" if stroke.tally else arrow


def _quoted(label: str) -> str:
    return '"' + _SPECIAL.sub(lambda found: f"#{ord(found[0])};", printable(label) or " ") + '"'


def _yaml_string(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)
