"""Compares what implements what in two programs."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from godeps.analysis.diff.difference import EdgeChanges, edge_changes, renamed, renames
from godeps.analysis.metrics import dependencies
from godeps.golang.facts import Detail
from godeps.golang.graphs.member_index import MemberIndex
from godeps.golang.graphs.nodes import own_types
from godeps.golang.graphs.type_graph import type_graph
from godeps.golang.load.program import Program
from godeps.golang.types.identity import Types
from godeps.golang.types.implements import may_implement
from godeps.golang.types.method_sets import MethodSets
from godeps.golang.types.scopes import Scopes
from godeps.graph import DECLARED_KINDS, Edge, Graph


class Implementations(NamedTuple):
    """How the implementations changed."""

    changes: EdgeChanges
    broken: list[Edge]
    """These are the lost ones whose type and interface both still exist."""
    renamed_types: Mapping[str, str]


def compare_implementations(
    old: Program | None, new: Program | None, external: str, moves: Mapping[str, str]
) -> Implementations:
    """Read the signature of every method on both sides. `moves` has the new paths of packages."""
    old, new = (p.with_detail(Detail.SIGNATURES) if p else None for p in (old, new))
    kinds, nothing = (*DECLARED_KINDS, "implements"), Graph(nodes=(), edges=())
    before, after = (type_graph(p, kinds, external) if p else nothing for p in (old, new))
    was, now = (MemberIndex([p] if p else [], "type").members for p in (old, new))
    new_id = renames(dependencies(before), dependencies(after), (was, now), moves)
    before = renamed(before, new_id)
    both = {node.id for node in before.nodes} & {node.id for node in after.nodes}
    found = edge_changes(_only_implements(before, both), _only_implements(after, both))
    gained, lost = tuple(_absent(found.added, old, new_id)), tuple(_absent(found.removed, new, {}))
    broken = [edge for edge in lost if edge.source in both and edge.target in both]
    return Implementations(EdgeChanges(gained, lost), broken, new_id)


def _only_implements(graph: Graph, on_both_sides: set[str]) -> Graph:
    """An outside interface is in a graph only while it is named, so that alone is no change."""
    unknown = {node.id for node in graph.nodes if node.external} - on_both_sides
    edges = (
        Edge.from_sites(e.source, e.target, (s for s in e.sites if s.kind == "implements"))
        for e in graph.edges
        if "implements" in e.kinds and e.target not in unknown
    )
    return replace(graph, edges=tuple(edges))


def _absent(
    edges: Iterable[Edge], program: Program | None, new_id: Mapping[str, str]
) -> Iterator[Edge]:
    """Yield the edges that surely do not hold in a program whose graph lacks them.

    A graph also lacks those of aliases and generic types, and those that absent source hides.
    """
    if not program:
        yield from edges
        return
    own = {new_id.get(key, key): name for key, name in own_types(program).items()}
    types = Types(Scopes(program))
    method_sets = MethodSets(types)
    for edge in edges:
        source, target = own.get(edge.source), own.get(edge.target)
        if not (source and target and may_implement(method_sets, types, source, target)):
            yield edge
