"""Clusters a graph by the Louvain method, in integers so that every machine agrees."""

from collections.abc import Callable, Sequence
from itertools import compress
from random import Random

_Links = Sequence[Sequence[int]]
"""For each node, the other end of each of its links. Several links may join two nodes."""


def louvain(neighbours: Sequence[Sequence[int]], seed: int) -> list[int]:
    """Return the number of each node's community, chosen so that modularity is high."""
    random = Random(seed).random
    links = neighbours
    degrees = [len(near) for near in neighbours]
    levels: list[tuple[_Links, list[int], list[int]]] = []
    while True:
        parts = _move_nodes(list(range(len(links))), links, degrees, random)
        if max(parts, default=-1) + 1 == len(parts):
            break
        levels.append((links, degrees, parts))
        links, degrees = _coarsen(parts, links, degrees)
    # Each finer level is refined again, since a node chose its part before the large ones formed.
    for links, degrees, merged_into in reversed(levels):
        parts = _move_nodes([parts[node] for node in merged_into], links, degrees, random)
    return parts


def _move_nodes(
    parts: list[int], links: _Links, degrees: list[int], random: Callable[[], float]
) -> list[int]:
    """Move nodes to a neighbour's part while that raises modularity, then number parts from 0."""
    total_degree = sum(degrees)
    totals = [0] * len(parts)
    for part, degree in zip(parts, degrees, strict=True):
        totals[part] += degree
    turns = [random() for _ in parts]
    queue = sorted(compress(range(len(parts)), links), key=turns.__getitem__)
    waiting = [True] * len(parts)
    links_to = [0] * len(parts)  # It is all zeros again after each node.
    for node in queue:
        waiting[node] = False
        best = home = parts[node]
        degree, near_parts = degrees[node], []
        for other in links[node]:
            if not links_to[part := parts[other]]:
                near_parts.append(part)
            links_to[part] += 1
        totals[home] -= degree
        most = links_to[home] * total_degree - totals[home] * degree
        for part in near_parts:
            if (gain := links_to[part] * total_degree - totals[part] * degree) > most:
                best, most = part, gain
            links_to[part] = 0
        totals[best] += degree
        if best != home:
            parts[node] = best
            for other in links[node]:
                if not waiting[other] and parts[other] != best:
                    waiting[other] = True
                    queue.append(other)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(part, len(numbers)) for part in parts]


def _coarsen(parts: list[int], links: _Links, degrees: list[int]) -> tuple[_Links, list[int]]:
    """Return the links and degrees of the graph in which each part is one node."""
    totals = [0] * (max(parts) + 1)
    merged: list[list[int]] = [[] for _ in totals]
    for part, near, degree in zip(parts, links, degrees, strict=True):
        totals[part] += degree
        for other in near:
            if parts[other] != part:
                merged[part].append(parts[other])
    return merged, totals
