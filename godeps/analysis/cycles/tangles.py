"""Finds tangles: the strongly connected components of a graph that have two or more nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from godeps.graph import Edge, Graph, is_test_file

Pair = tuple[str, str]
"""The ids of an edge's source and target."""


def cyclic_pairs(graph: Graph) -> frozenset[Pair]:
    """Return each edge that lies on a cycle. An edge that is only `implements` never counts."""
    return frozenset(pair for build in cyclic_pairs_by_build(graph) for pair in build)


def cyclic_pairs_by_build(graph: Graph) -> Iterator[set[Pair]]:
    """Yield the cyclic edges without tests, then those with each folder's tests in turn.

    Go compiles one package's tests at a time, so no cycle runs through the tests of two. A tangle
    that a folder's tests do not lead to is not repeated for that folder.
    """
    candidates = on_cycles(
        [(e.source, e.target) for e in graph.edges if e.kinds != ("implements",)]
    )
    untested = []
    tested = defaultdict(list)
    for edge in graph.edges:
        if (pair := (edge.source, edge.target)) in candidates:
            folders = _test_folders(edge)
            for folder in folders:
                tested[folder].append(pair)
            if not folders:
                untested.append(pair)
    yield on_cycles(untested) if tested else candidates
    successors = defaultdict(list)
    for source, target in untested if tested else ():
        successors[source].append(target)
    for folder in sorted(tested):
        reached = _postorder([target for _, target in tested[folder]], successors, set())
        yield on_cycles([(a, b) for a in reached for b in successors[a]] + tested[folder])


def on_cycles(pairs: Collection[Pair]) -> set[Pair]:
    """Return those of the given edges that lie on a cycle."""
    tangle_of = {node: index for index, tangle in enumerate(tangles(pairs)) for node in tangle}
    return {(a, b) for a, b in pairs if a in tangle_of and tangle_of[a] == tangle_of.get(b)}


def tangles(pairs: Iterable[Pair]) -> list[list[str]]:
    """Return the sorted members of each tangle, with the largest tangle first."""
    successors: dict[str, list[str]] = defaultdict(list)
    predecessors: dict[str, list[str]] = defaultdict(list)
    for source, target in _trim_sources_and_sinks(list(pairs)):
        successors[source].append(target)
        predecessors[target].append(source)
    # Kosaraju's two passes, written out because importing networkx costs more than running them.
    finished = list(_postorder(list(successors), successors, set()))
    seen: set[str] = set()
    components = (sorted(_postorder([node], predecessors, seen)) for node in reversed(finished))
    return sorted((c for c in components if len(c) > 1), key=lambda c: (-len(c), c[0]))


def _trim_sources_and_sinks(pairs: list[Pair]) -> list[Pair]:
    """Drop the edges of sources and sinks, which lie on no cycle, while that removes many."""
    while pairs:
        sources, targets = map(set, zip(*pairs, strict=True))
        before, pairs = len(pairs), [p for p in pairs if p[0] in targets and p[1] in sources]
        if len(pairs) > 0.9 * before:
            break
    return pairs


def _test_folders(edge: Edge) -> set[str]:
    """Return the folders of the tests that make this edge, or none if other code makes it too."""
    if all(is_test_file(site.file) for site in edge.sites):
        return {site.file.rpartition("/")[0] for site in edge.sites}
    return set()


def _postorder(roots: list[str], neighbours: dict[str, list[str]], seen: set[str]) -> Iterator[str]:
    stack = [("", iter(roots))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(neighbours.get(node, ()))))
                break
        else:
            node, _ = stack.pop()
            if stack:
                yield node
