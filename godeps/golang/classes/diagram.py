"""Chooses the boxes and arrows of a class diagram, and how much each of them says."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.analysis.class_diagram import (
    ClassBox,
    ClassDiagram,
    Relation,
)
from godeps.analysis.communities.given_groups import package_groups
from godeps.analysis.layering import layering_of
from godeps.analysis.views import neighbourhood
from godeps.errors import GodepsError
from godeps.golang.classes.compartments import Role, compartments_of
from godeps.golang.classes.go_text import has_name, shortened
from godeps.golang.classes.holding import Holdings
from godeps.golang.classes.relations import loop_of, members_behind, relations_of
from godeps.graph import Graph, Member, Node
from godeps.wording import counted

MOST_BOXES = 60
MOST_ARROWS = 200
_ARROWS_ALWAYS_SHOWN = 12
_MOST_SUBJECTS = 3
# With more neighbours, their members and the arrows among them would bury the focus.
_MOST_NEIGHBOURS_IN_FULL = 12
_MOST_SEPARATE_LINES = 5
_BOXES_IN_A_ROW = 5
_LONGEST_TYPE_PARAMETERS = 64
# Where edges form a cycle, the loosest relation is the one that points up.
_CLOSENESS = {"embeds": 8, "implements": 6, "holds": 4, "uses": 1}


def class_diagram(graph: Graph, *, all_edges: bool = False) -> ClassDiagram:
    """Decide what to show. Raises GodepsError if the diagram would be too large to read."""
    _check_limit(graph, len(graph.nodes), MOST_BOXES, graph.level)
    graph = _with_subjects_in_full(graph)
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
            compartments_of(node, _role(node, graph), ties=ties[node.id], important=important),
            node.id in focus,
        )
        for node in graph.nodes
    )
    rows = Counter(depths.values())
    is_broad = max(rows.values(), default=0) > max(_BOXES_IN_A_ROW, len(rows))
    return ClassDiagram(tuple(boxes), tuple(relations), is_broad)


def unexported_facts(graph: Graph) -> Iterator[object]:
    """Yield what the diagram shows of the members that `--members exported` has left out.

    A declared diagram is stale when this changes. An ordinary unexported field yields nothing.
    """
    holdings, nodes = Holdings(graph), {node.id: node for node in graph.nodes}
    for node, drawn in zip(graph.nodes, _with_subjects_in_full(graph).nodes, strict=True):
        if drawn.members != node.members:
            yield [[member.name, member.kind, member.type] for member in node.all_members]
        elif node.all_members and not node.members and _role(node, graph) == "subject":
            yield len(node.all_members)
        if node.all_members and loop_of(node, holdings):
            yield node.id
    for edge in graph.edges:
        if nodes[edge.source].all_members and "field" in edge.kinds:
            relation = next(relations_of(edge, nodes[edge.source], nodes[edge.target], holdings))
            if relation.meaning == "uses":
                yield [edge.source, edge.target]


def _role(node: Node, graph: Graph) -> Role:
    if node.id in graph.focus:
        return "subject" if len(graph.focus) <= _MOST_SUBJECTS else "part"
    if not graph.focus:
        return "part"
    is_one_of_many = len(graph.nodes) - len(graph.focus) > _MOST_NEIGHBOURS_IN_FULL
    return "one of many" if is_one_of_many else "neighbour"


def _with_subjects_in_full(graph: Graph) -> Graph:
    """An unexported type has no API to tell from the rest, so in focus it lists every member."""

    def in_full(node: Node) -> Node:
        is_asked_for = _role(node, graph) == "subject" and not node.name[:1].isupper()
        return (
            replace(node, members=node.all_members) if is_asked_for and node.all_members else node
        )

    return replace(graph, nodes=tuple(map(in_full, graph.nodes)))


def _relations(
    graph: Graph, nodes: Mapping[str, Node], all_edges: bool
) -> tuple[list[Relation], Mapping[str, int]]:
    """Return the relations, and the row of each box if users lie above what they use."""
    holdings = Holdings(graph)
    found = [
        relation
        for edge in graph.edges
        for relation in relations_of(edge, nodes[edge.source], nodes[edge.target], holdings)
    ]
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
        is_aside = may_go and all(_role(nodes[end], graph) == "one of many" for end in pair)
        hidden = (implied or is_aside) and not all_edges
        return replace(relation, upward=upward, implied=implied, hidden=hidden)

    loops = filter(None, (loop_of(node, holdings) for node in graph.nodes))
    return [*_with_fans(list(map(marked, found))), *loops], layering.depths


def _with_fans(relations: Sequence[Relation]) -> Iterator[Relation]:
    down = Counter((r.edge.source, r.meaning) for r in relations if not (r.hidden or r.upward))
    for relation in relations:
        is_one_of_many = down[relation.edge.source, relation.meaning] > _MOST_SEPARATE_LINES
        yield replace(relation, fans_out=is_one_of_many and not relation.upward)


def _ties(
    graph: Graph, nodes: Mapping[str, Node], relations: Sequence[Relation]
) -> dict[str, dict[Member, int]]:
    """Rank the members of each type that make an arrow: 2 if it touches the focus, or else 1."""
    ties: dict[str, dict[Member, int]] = defaultdict(dict)
    embeddings = replace(graph, edges=tuple(r.edge for r in relations if r.meaning == "embeds"))
    for relation in relations:
        edge, source = relation.edge, nodes[relation.edge.source]
        rank = 1 + (edge.source in graph.focus or edge.target in graph.focus)
        if edge.source == edge.target:
            members = [
                m
                for m in source.members or ()
                if m.kind != "method" and has_name(m.type, source.name)
            ]
        else:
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
