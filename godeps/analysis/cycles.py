"""Tangles: the strongly connected components of a graph that hold a cycle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from godeps.graph import Graph

Pair = tuple[str, str]


def cyclic_pairs(graph: Graph) -> frozenset[Pair]:
    """The (source, target) of each edge that lies on a cycle."""
    pairs = [(edge.source, edge.target) for edge in graph.edges]
    tangle_of = {node: index for index, tangle in enumerate(tangles(pairs)) for node in tangle}
    return frozenset(
        (a, b) for a, b in pairs if a in tangle_of and tangle_of[a] == tangle_of.get(b)
    )


def tangles(pairs: Iterable[Pair]) -> list[list[str]]:
    """The members of each tangle, sorted, with the largest tangle first."""
    successors: dict[str, list[str]] = defaultdict(list)
    predecessors: dict[str, list[str]] = defaultdict(list)
    for source, target in pairs:
        successors[source].append(target)
        predecessors[target].append(source)
    # Kosaraju's two passes, written out because importing networkx costs more than running them.
    finished = list(_postorder(list(successors), successors, set()))
    seen: set[str] = set()
    components = (sorted(_postorder([node], predecessors, seen)) for node in reversed(finished))
    return sorted((c for c in components if len(c) > 1), key=lambda c: (-len(c), c[0]))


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
