"""Finds shortest chains of references."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from godeps.graph import Edge


def shortest_chain(
    edges: Iterable[Edge], sources: Collection[str], targets: Collection[str]
) -> list[Edge] | None:
    """Return a shortest chain from any source to any target, or None if there is none.

    A chain has at least one edge, so the chain from a node to itself is a cycle.
    """
    leaving = defaultdict(list)
    for edge in edges:
        leaving[edge.source].append(edge)
    reached_by: dict[str, Edge | None] = dict.fromkeys(sorted(sources))
    queue = deque(reached_by)
    while queue:
        for edge in leaving[queue.popleft()]:
            if edge.target in targets:
                chain = [edge]
                while previous := reached_by[chain[-1].source]:
                    chain.append(previous)
                return chain[::-1]
            if edge.target not in reached_by:
                reached_by[edge.target] = edge
                queue.append(edge.target)
    return None
