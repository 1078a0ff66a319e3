"""Works out what changed between two graphs. The sites and number of mentions are ignored."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

from godeps.analysis.cycles.cuts import tangle_edges
from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.metrics import dependencies
from godeps.analysis.renames.correspondence import Strictness, correspondence
from godeps.analysis.renames.side import Members, Side
from godeps.graph import Edge, Graph, Node

KindOfChange = Literal["made", "grown", "tightened", "shrunk", "untied"]

_WORST_FIRST = get_args(KindOfChange)


@dataclass(frozen=True, slots=True)
class Rename:
    """The old and the new id of a node that was renamed or moved."""

    old: str
    new: str


@dataclass(frozen=True, slots=True)
class TangleChange:
    """How one tangle changed. It is `tightened` if it gained edges but no members."""

    change: KindOfChange
    members: tuple[str, ...]
    """The members in the new graph or, if it shrank or was untied, in the old one."""
    joined: tuple[str, ...]
    """The members that lay on no cycle before."""
    freed: tuple[str, ...]
    """The members that lie on no cycle now."""
    sizes_before: tuple[int, ...]
    sizes_after: tuple[int, ...]
    causes: tuple[Edge, ...]
    """The edges that were added inside it or, if it shrank or was untied, removed."""


@dataclass(frozen=True)
class Difference:
    """All that changed. Except in `Rename.old`, a renamed node goes by its new id."""

    level: str
    tangles: tuple[TangleChange, ...]
    added_nodes: tuple[Node, ...]
    removed_nodes: tuple[Node, ...]
    renamed_nodes: tuple[Rename, ...]
    added_edges: tuple[Edge, ...]
    removed_edges: tuple[Edge, ...]


@dataclass(frozen=True, slots=True)
class EdgeChanges:
    """The edges that came and went."""

    added: tuple[Edge, ...] = ()
    removed: tuple[Edge, ...] = ()


Apart = tuple[Collection[Pair], Collection[Pair]]
"""The edges of the old and of the new graph that close cycles only with those of other builds."""


def difference(
    old: Graph,
    new: Graph,
    members: tuple[Members, Members] | None = None,
    moves: Mapping[str, str] | None = None,
    apart: Apart = ((), ()),
) -> Difference:
    """Compare two graphs of one level.

    `members`, for the old and the new, helps find renames. `moves` has the new paths of packages.
    """
    new_id = renames(old, new, members, moves or {})
    before, after = (
        replace(graph, edges=tuple(e for e in graph.edges if (e.source, e.target) not in pairs))
        for graph, pairs in zip((old, new), apart, strict=True)
    )
    changes = _tangle_changes(dependencies(renamed(before, new_id)), dependencies(after))
    old = renamed(old, new_id)
    edges = edge_changes(old, new)
    own_before, own_after = ({n.id: n for n in g.nodes if not n.external} for g in (old, new))
    # A node that the other graph has as an external node was neither added nor removed.
    ids_before, ids_after = ({node.id for node in graph.nodes} for graph in (old, new))
    return Difference(
        level=new.level,
        tangles=tuple(sorted(changes, key=lambda found: _WORST_FIRST.index(found.change))),
        added_nodes=tuple(own_after[key] for key in own_after if key not in ids_before),
        removed_nodes=tuple(own_before[key] for key in own_before if key not in ids_after),
        renamed_nodes=tuple(Rename(*both) for both in sorted(new_id.items())),
        added_edges=edges.added,
        removed_edges=edges.removed,
    )


def renames(
    old: Graph, new: Graph, members: tuple[Members, Members] | None, moves: Mapping[str, str]
) -> dict[str, str]:
    """Map old ids to new ones. What keeps its name in a package that moved needs no evidence."""
    had, has = members or (None, None)
    sides = _side(old, new, had), _side(new, old, has)
    found = correspondence(*sides, new.level, Strictness.FACT, moves=moves)
    return {was: now for now, was in found.items()}


def _side(graph: Graph, other: Graph, members: Members | None) -> Side:
    """Without `members`, those that the edges' sites mention are used, which is weaker evidence."""
    seen = defaultdict(set)
    for edge in () if members else graph.edges:
        for site in edge.sites:
            if member := site.file.rpartition("/")[2] if site.kind == "import" else site.member:
                seen[edge.source].add(member.lower())
    nodes = {node.id: node for node in graph.nodes}
    changed = nodes.keys() - {node.id for node in other.nodes}
    return Side(_edges(graph), changed, members or (lambda node: frozenset(seen[node])), nodes)


def edge_changes(old: Graph, new: Graph) -> EdgeChanges:
    """Compare the edges by the ids of their ends."""
    before, after = _edges(old), _edges(new)
    return EdgeChanges(
        added=tuple(after[pair] for pair in after if pair not in before),
        removed=tuple(before[pair] for pair in before if pair not in after),
    )


def _edges(graph: Graph) -> dict[Pair, Edge]:
    return {(edge.source, edge.target): edge for edge in graph.edges}


def renamed(graph: Graph, new_id: Mapping[str, str]) -> Graph:
    """Give nodes other ids."""
    if not new_id:
        return graph
    nodes = (replace(n, id=new_id[n.id]) if n.id in new_id else n for n in graph.nodes)
    edges = (
        replace(e, source=new_id.get(e.source, e.source), target=new_id.get(e.target, e.target))
        for e in graph.edges
    )
    return replace(
        graph,
        nodes=tuple(sorted(nodes, key=lambda node: node.id)),
        edges=tuple(sorted(edges, key=lambda edge: (edge.source, edge.target))),
    )


def _tangle_changes(old: Graph, new: Graph) -> Iterator[TangleChange]:
    """Yield the changes. A tangle that both gained and lost is reported once, as a gain."""
    before, after = tangle_edges(old), tangle_edges(new)
    old_tangles, new_tangles = list(before), list(after)
    was_in = {node: index for index, tangle in enumerate(old_tangles) for node in tangle}
    is_in = {node: index for index, tangle in enumerate(new_tangles) for node in tangle}
    old_edges, new_edges = _edges(old), _edges(new)
    freed = [tuple(node for node in tangle if node not in is_in) for tangle in old_tangles]
    reported: set[int] = set()
    for members, edges in after.items():
        if not (causes := tuple(edge for pair, edge in edges.items() if pair not in old_edges)):
            continue
        olds = sorted({was_in[node] for node in members if node in was_in})
        joined = tuple(node for node in members if node not in was_in)
        change: KindOfChange = "grown" if joined or olds[1:] else "tightened"
        yield TangleChange(
            change=change if olds else "made",
            members=members,
            joined=joined,
            freed=tuple(node for i in olds if i not in reported for node in freed[i]),
            sizes_before=tuple(len(old_tangles[i]) for i in olds),
            sizes_after=(len(members),),
            causes=causes,
        )
        reported.update(olds)
    for index, (members, edges) in enumerate(before.items()):
        news = sorted({is_in[node] for node in members if node in is_in})
        if index not in reported and members not in after:
            yield TangleChange(
                change="shrunk" if news else "untied",
                members=members,
                joined=(),
                freed=freed[index],
                sizes_before=(len(members),),
                sizes_after=tuple(len(new_tangles[i]) for i in news),
                causes=tuple(edge for pair, edge in edges.items() if pair not in new_edges),
            )
