"""Finds tangles: the strongly connected components of a graph that have two or more nodes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from math import inf
from typing import TypeVar

from godeps.analysis.multimap import multimap
from godeps.analysis.search import reached
from godeps.graph import Edge, Graph, Site, is_test_file

T = TypeVar("T")

Pair = tuple[str, str]
"""The ids of an edge's source and target."""


def cyclic_pairs(graph: Graph) -> frozenset[Pair]:
    """Return each edge that lies on a cycle. An edge that is only inferred never counts."""
    return frozenset(pair for _, pairs in cyclic_pairs_by_tests(graph.edges) for pair in pairs)


def cyclic_pairs_by_tests(
    edges: Collection[Edge], is_certain: Callable[[Site], bool] = bool
) -> Iterator[tuple[str | None, set[Pair]]]:
    """Yield None and the cyclic edges without tests, then each folder and those with its tests.

    Go compiles one package's tests at a time, so no cycle runs through the tests of two. A tangle
    that a folder's tests do not lead to is not repeated for that folder. A test adds nothing to an
    edge that has a site in other code, provided that this site `is_certain`.
    """
    candidates = on_cycles([(e.source, e.target) for e in edges if not e.is_inferred])
    sources = {source for source, _ in candidates}
    untested = []
    tested = defaultdict(list)
    for edge in edges:
        if edge.source in sources and (pair := (edge.source, edge.target)) in candidates:
            tests = [site.file for site in edge.sites if is_test_file(site.file)]
            if not tests or len(tests) < len(edge.sites):
                untested.append(pair)
            if tests and not any(is_certain(s) for s in edge.sites if not is_test_file(s.file)):
                for folder in {file.rpartition("/")[0] for file in tests}:
                    tested[folder].append(pair)
    yield None, on_cycles(untested) if tested else candidates
    successors = multimap(untested if tested else ())
    for folder in sorted(tested):
        below = reached([target for _, target in tested[folder]], successors.__getitem__)
        yield folder, on_cycles([(a, b) for a in below for b in successors[a]] + tested[folder])


def on_cycles(pairs: Collection[Pair]) -> set[Pair]:
    """Return those of the given edges that lie on a cycle."""
    tangle_of = {node: index for index, tangle in enumerate(tangles(pairs)) for node in tangle}
    return {(a, b) for a, b in pairs if a in tangle_of and tangle_of[a] == tangle_of.get(b)}


def by_tangle(cyclic: Mapping[Pair, T]) -> dict[tuple[str, ...], dict[Pair, T]]:
    """Sort edges that lie on cycles by the members of their tangle, with the largest first."""
    found: dict[tuple[str, ...], dict[Pair, T]] = {tuple(t): {} for t in tangles(cyclic)}
    around = {member: edges for members, edges in found.items() for member in members}
    for pair in sorted(cyclic):
        around[pair[0]][pair] = cyclic[pair]
    return found


def tangles(pairs: Iterable[Pair]) -> list[list[str]]:
    """Return the sorted members of each tangle, with the largest tangle first."""
    successors = multimap(pairs)
    # This is Gabow's path-based search. Importing networkx would cost more than running it.
    found, waiting = [], list[str]()
    place: dict[str, float] = {}  # It is in `waiting`, or infinite once the node is in a component.
    stack, starts = [(-1, iter(successors))], [-1]
    while stack:
        for node in stack[-1][1]:
            if node in place:
                while place[node] < starts[-1]:
                    starts.pop()
            elif node in successors:
                place[node] = len(waiting)
                starts.append(len(waiting))
                stack.append((len(waiting), iter(successors[node])))
                waiting.append(node)
                break
        else:
            if stack.pop()[0] == starts[-1] and stack:
                members = waiting[starts[-1] :]
                del waiting[starts.pop() :]
                for node in members:
                    place[node] = inf
                if members[1:]:
                    found.append(sorted(members))
    return sorted(found, key=lambda members: (-len(members), members[0]))
