"""The boxes and arrows of a class diagram, before they have a place or a format."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from godeps.analysis.classes.compartments import Compartment, compartments_of
from godeps.analysis.classes.go_text import shortened
from godeps.analysis.classes.relations import (
    MEANINGS,
    Meaning,
    Relation,
    members_behind,
    relations_of,
)
from godeps.analysis.communities.given_groups import package_groups
from godeps.analysis.layering import layering_of
from godeps.analysis.views import neighbourhood
from godeps.errors import GodepsError
from godeps.graph import Graph, Member, Node
from godeps.wording import counted

MOST_BOXES = 60
MOST_ARROWS = 200
_ARROWS_ALWAYS_SHOWN = 12
_BOXES_IN_A_ROW = 5
_LONGEST_TYPE_PARAMETERS = 64
# Where edges form a cycle, the loosest relation is the one that points up.
_CLOSENESS = {"embeds": 8, "implements": 6, "holds": 4, "uses": 1}


@dataclass(frozen=True, slots=True)
class ClassBox:
    """What the box of one type says."""

    node: Node
    package: str
    """The package's short name. It is empty for the diagram's only own package."""
    type_parameters: str
    compartments: tuple[Compartment, ...]
    in_focus: bool

    @property
    def title(self) -> str:
        return f"{self.package}." * bool(self.package) + self.node.name + self.type_parameters


@dataclass(frozen=True, slots=True)
class ClassDiagram:
    """The boxes are in the order of the graph's nodes."""

    boxes: tuple[ClassBox, ...]
    relations: tuple[Relation, ...]
    """One for each edge, in the graph's order, and then the second arrows."""
    is_broad: bool
    """Whether so many boxes share a row that a format which cannot wrap rows should use columns."""

    @property
    def arrows(self) -> list[Relation]:
        return [relation for relation in self.relations if not relation.hidden]

    def legend(self) -> dict[Meaning, str]:
        """Return the words for each kind of arrow that the diagram has."""
        words = dict(MEANINGS)
        if any(r.meaning == "uses" and "body" in r.edge.kinds for r in self.relations):
            words["uses"] += " or body"
        if hidden := len(self.relations) - len(self.arrows):
            words["uses"] += f" ({hidden:,} implied left out)"
        used = {relation.meaning for relation in self.relations}
        return {meaning: text for meaning, text in words.items() if meaning in used}


def class_diagram(graph: Graph, *, all_edges: bool = False) -> ClassDiagram:
    """Decide what to show. Raises GodepsError if the diagram would be too large to read."""
    _check_limit(graph, len(graph.nodes), MOST_BOXES, graph.level)
    nodes = {node.id: node for node in graph.nodes}
    relations, depths = _relations(graph, nodes, all_edges)
    _check_limit(graph, sum(not r.hidden for r in relations), MOST_ARROWS, "arrow")
    focus = nodes.keys() & graph.focus
    ties = _ties(graph, nodes, relations)
    important = {nodes[node].name for node in focus}
    own = {node.package for node in graph.nodes if not node.external}
    packages = {node: group.title for group in package_groups(graph) for node in group.members}
    boxes = (
        ClassBox(
            node,
            "" if own == {node.package} and not node.external else packages[node.id],
            shortened(node.type_parameters, _LONGEST_TYPE_PARAMETERS),
            compartments_of(
                node,
                is_neighbour=bool(focus) and node.id not in focus,
                ties=ties[node.id],
                important=important,
            ),
            node.id in focus,
        )
        for node in graph.nodes
    )
    rows = Counter(depths.values())
    is_broad = max(rows.values(), default=0) > max(_BOXES_IN_A_ROW, len(rows))
    return ClassDiagram(tuple(boxes), tuple(relations), is_broad)


def _relations(
    graph: Graph, nodes: Mapping[str, Node], all_edges: bool
) -> tuple[list[Relation], Mapping[str, int]]:
    """Return the relations, and the row of each box if users lie above what they use."""
    found = [r for e in graph.edges for r in relations_of(e, nodes[e.source], nodes[e.target])]
    found.sort(key=lambda relation: relation.is_second)
    weighted = (replace(r.edge, weight=_CLOSENESS[r.meaning]) for r in found if not r.is_second)
    layering = layering_of(replace(graph, edges=tuple(weighted)))
    is_crowded = len(found) > _ARROWS_ALWAYS_SHOWN
    # When a whole package is in focus, sparing its arrows would spare nearly all.
    spared = set(graph.focus) if 2 * len(graph.focus) <= len(graph.nodes) else set()

    def marked(relation: Relation) -> Relation:
        pair = relation.edge.source, relation.edge.target
        # A field or an embedding is a fact of its own, whatever other arrows there are.
        may_go = is_crowded and relation.meaning == "uses" and spared.isdisjoint(pair)
        implied = may_go and pair in layering.implied
        upward = pair in layering.upward
        return replace(relation, upward=upward, implied=implied, hidden=implied and not all_edges)

    return list(map(marked, found)), layering.depths


def _ties(
    graph: Graph, nodes: Mapping[str, Node], relations: Sequence[Relation]
) -> dict[str, dict[Member, int]]:
    """Rank the members of each type that make an arrow: 2 if it touches the focus, or else 1."""
    ties: dict[str, dict[Member, int]] = defaultdict(dict)
    embeddings = replace(graph, edges=tuple(r.edge for r in relations if r.meaning == "embeds"))
    for relation in relations:
        edge, source = relation.edge, nodes[relation.edge.source]
        rank = 1 + (edge.source in graph.focus or edge.target in graph.focus)
        members = members_behind(edge, source)
        if "implements" in edge.kinds:
            parts = neighbourhood(embeddings, [edge.target], len(nodes), "out")
            required = [m for n in parts for m in nodes[n].members or () if m.kind == "method"]
            names = {method.name for method in required}
            members += (m for m in source.members or () if m.name in names)
        for member in members:
            ties[source.id][member] = max(rank, ties[source.id].get(member, 0))
    return ties


def _check_limit(graph: Graph, count: int, limit: int, unit: str) -> None:
    if count > limit:
        less = "--focus NAME or --package PATTERN"
        if graph.focus:
            less = "--direction out, a lower --depth, --exported or --hide PATTERN"
        raise GodepsError(
            f"a class diagram has at most {counted(limit, unit)}, so that it can be read, and this "
            f"one has {count:,}; choose a smaller view with {less}, or draw it with --members none"
        )
