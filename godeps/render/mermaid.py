"""Write a graph as a Mermaid flowchart, for GitHub and the other sites that draw one.

The text gets committed and should give small diffs. So each line depends on little but its own node
or edge, and there are no positions or communities. Only a map has a `linkStyle` statement.
"""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from godeps.errors import GodepsError
from godeps.graph import LEVELS_IN_PACKAGES, OVERVIEW_LEVELS, Graph, Node
from godeps.layout.labels import printable, short_labels
from godeps.render.own_output import MARK
from godeps.render.themes import LIGHT
from godeps.render.visual_traits import (
    EdgeTraits,
    box_labels,
    declared_layers,
    edge_traits,
    flow_boxes,
    map_box_labels,
    map_edge_traits,
    node_category,
)
from godeps.wording import path_tail

MAX_EDGES = 500
MAX_CHARACTERS = 50_000

_BLUE, _GREEN = LIGHT.palette[0], LIGHT.palette[2]
# The fills are translucent and the text keeps the page's colour, to suit light and dark alike.
CLASS_STYLES = {
    "concrete": f"fill:{_BLUE}22,stroke:{_BLUE}",
    "interface": f"fill:{_GREEN}22,stroke:{_GREEN}",
    "outside": f"fill:{LIGHT.neutral}11,stroke:{LIGHT.neutral},stroke-dasharray:3 3",
    "package": f"fill:{LIGHT.neutral}14,stroke:{LIGHT.neutral}66",
}
_FOCUS = "stroke-width:3px,font-weight:bold"
_LEVELS_ABOVE_PACKAGES = ("package", "dir", "module", "component", *OVERVIEW_LEVELS)
# Mermaid's own spacing makes a dozen types fill a screen.
_CONFIG = "config: {flowchart: {nodeSpacing: 26, rankSpacing: 45, padding: 8}}"
# Mermaid reads a label as Markdown and HTML, and obeys `direction TB` even inside a label.
_SPECIAL = re.compile(r"[^\w ./+-]|(?<![^\W_])_|_(?![^\W_])|(?<=direction) |\A\W|(?<=[0-9]\.) ")


def render_mermaid(
    graph: Graph, *, title: str | None = None, as_map: bool = False, all_edges: bool = False
) -> str:
    """Return the flowchart, or raise GodepsError if it is too large for Mermaid to draw."""
    edges = list(map_edge_traits(graph, all_edges=all_edges) if as_map else edge_traits(graph))
    _check_limit(graph, len(edges), MAX_EDGES, "edges")
    kind = "flowchart TB" if as_map else "flowchart LR"
    return document(graph, title, _CONFIG, kind, _statements(graph, edges, as_map))


def render_mermaid_flow(graph: Graph, *, title: str | None) -> str:
    """Return a flow, with each function's calls in the order of the source."""
    from godeps.analysis.flows.cards import calls_in_order
    from godeps.analysis.flows.edges import is_dispatch

    _check_limit(graph, len(graph.edges), MAX_EDGES, "edges")
    ids, lines = identifiers([node.id for node in graph.nodes], ""), [f"%% {MARK}"]
    lines += (_node(node, ids[node.id], *rows) for node, rows in flow_boxes(graph).values())
    for _, edges in sorted(calls_in_order(graph).items()):
        lines += (
            f"{ids[e.source]} {'-.->' if is_dispatch(e) else '-->'} {ids[e.target]}" for e in edges
        )
    return document(graph, title, _CONFIG, "flowchart TB", [*lines, *_styles(graph, ids)])


def document(graph: Graph, title: str | None, config: str, kind: str, lines: Iterable[str]) -> str:
    """Join the parts of any kind of diagram, or raise GodepsError if the text is too long."""
    heading = ["---", *([f"title: {_title(title)}"] if title else []), config, "---"]
    text = "\n".join([*heading, kind, *(f"  {line}" for line in lines), ""])
    _check_limit(graph, len(text.encode("utf-16-le")) // 2, MAX_CHARACTERS, "characters")
    return text


def _check_limit(graph: Graph, count: int, limit: int, unit: str) -> None:
    if count > limit:
        collapse = " or --collapse package" if graph.level in LEVELS_IN_PACKAGES else ""
        narrower = "a lower --depth" if graph.level == "symbol" and graph.focus else "--focus NAME"
        raise GodepsError(
            f"Mermaid draws at most {limit:,} {unit}, and this diagram has {count:,}; draw it with "
            f"--output NAME.svg, or choose a smaller view with {narrower} or "
            f"--package PATTERN{collapse}"
        )


def _statements(graph: Graph, edges: Sequence[EdgeTraits], as_map: bool) -> Iterator[str]:
    yield f"%% {MARK}"
    ids = identifiers([node.id for node in graph.nodes], "")
    boxed = _boxed_packages(graph)
    members = defaultdict(list)
    labels = map_box_labels(graph) if as_map else box_labels(graph)
    layers = declared_layers(graph) if as_map else {}
    layer_of = {node.id: title for title, held in layers.items() for node in held}
    boxed |= {title: title for title in layers}
    # Mermaid breaks cycles by a search that starts from the first node, so users must come first.
    nodes = _users_first(graph, edges) if as_map else graph.nodes
    for node in nodes:
        if node.id in layer_of:
            yield _node(node, ids[node.id], labels[node.id])
            members[layer_of[node.id]].append(ids[node.id])
        elif node.package in boxed and not layers:
            members[node.package].append(_node(node, ids[node.id], node.name))
        else:
            yield _node(node, ids[node.id], labels[node.id])
    for package, box in identifiers(boxed, "in_").items():
        yield f"subgraph {box}[{_quoted(boxed[package])}]"
        yield from (f"  {line}" for line in members[package])
        yield "end"
        yield f"class {box} package"
    if as_map:
        # That search should also take the longest way down, and meet the upward edges last.
        rank = {node.id: number for number, node in enumerate(nodes)}
        edges = sorted(edges, key=lambda t: (t.upward, rank[t.edge.source], rank[t.edge.target]))
    for traits in edges:
        yield f"{ids[traits.edge.source]} {_arrow(traits)} {ids[traits.edge.target]}"
    if debts := [str(number) for number, t in enumerate(edges) if t.upward or t.breach]:
        yield f"linkStyle {','.join(debts)} stroke:{LIGHT.cycle}"
    yield from _styles(graph, ids)


def _styles(graph: Graph, ids: Mapping[str, str]) -> Iterator[str]:
    yield from (f"style {ids[node_id]} {_FOCUS}" for node_id in graph.focus if node_id in ids)
    yield from (f"classDef {name} {style}" for name, style in CLASS_STYLES.items())


def _users_first(graph: Graph, edges: Sequence[EdgeTraits]) -> list[Node]:
    """Order the nodes by the length of the longest way down from each."""
    nodes = {node.id: node for node in graph.nodes}
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(nodes, ()))
    for traits in edges:
        if not traits.upward and traits.edge.source != traits.edge.target:
            sorter.add(traits.edge.source, traits.edge.target)
    return [nodes[node] for node in sorter.static_order()][::-1]


def _boxed_packages(graph: Graph) -> dict[str, str]:
    """Return the title of each package that gets a box. A project's only package gets none."""
    own = {node.package for node in graph.nodes if not node.external}
    if len(own) < 2 or graph.level in _LEVELS_ABOVE_PACKAGES:
        return {}
    paths = sorted(own - {""})
    packages = [
        Node(id=path, name=path_tail(path), package=path, package_name="", kind="package")
        for path in paths
    ]
    return dict(zip(paths, short_labels(packages), strict=True))


def identifiers(names: Collection[str], prefix: str) -> dict[str, str]:
    """Map each name to an identifier that does not depend on its position in the graph.

    It is a word that reads well in a diff, with a hash that sets it apart from keywords and from
    other nodes of that word.
    """

    def identifier(name: str, digits: int) -> str:
        words = re.findall(r"[A-Za-z0-9_]+", name.removesuffix(".go")) or ["node"]
        digest = hashlib.sha256((prefix + name).encode(errors="surrogatepass")).hexdigest()
        return f"{prefix}{words[-1][:24]}_{digest[:digits]}"

    short = {name: identifier(name, 4) for name in names}
    uses = Counter(short.values())
    return {name: word if uses[word] == 1 else identifier(name, 16) for name, word in short.items()}


def _node(node: Node, identifier: str, *label: str) -> str:
    shape = "([{}])" if node.kind == "interface" else "[{}]"
    return f"{identifier}{shape.format(_quoted(*label))}:::{node_category(node)}"


def _arrow(traits: EdgeTraits) -> str:
    is_heavy = traits.cyclic or traits.upward or traits.breach
    arrow = "-.->" if traits.indirect else "==>" if is_heavy else "-->"
    if traits.breach:
        return f"{arrow}|{_quoted(traits.label)}|"
    return f"{arrow}|{traits.shown_weight}|" if traits.shown_weight else arrow


def _quoted(*lines: str) -> str:
    escaped = (_SPECIAL.sub(lambda at: f"#{ord(at[0])};", printable(line) or " ") for line in lines)
    return f'"{"<br>".join(escaped)}"'


def _title(text: str) -> str:
    """Mermaid reads tags, entities and `\\n` in a title, and no escape works in every version.

    So angle brackets become look-alikes, and an invisible word joiner breaks up the rest.
    """
    text = text.replace("<", "\u2039").replace(">", "\u203a") if "<" in text else text
    text = re.sub(r"(?<=\\)(?=n)|(?<=&)(?=#?\w+;)", "\u2060", printable(text))
    return json.dumps(text, ensure_ascii=False)
