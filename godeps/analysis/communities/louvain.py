"""Clusters a graph by the Louvain method, in integers so that every machine agrees."""

from collections.abc import Callable, Sequence
from random import Random

_Weights = list[dict[int, int]]
"""For each node, how many links join it to each other node."""


def louvain(neighbours: Sequence[Sequence[int]], seed: int) -> list[int]:
    """Return the number of each node's community, chosen so that modularity is high."""
    random = Random(seed).random
    weights = [dict.fromkeys(near, 1) for near in neighbours]
    degrees = [len(near) for near in neighbours]
    levels: list[tuple[_Weights, list[int], list[int]]] = []
    while True:
        parts = _move_nodes(list(range(len(weights))), weights, degrees, random)
        if max(parts, default=-1) + 1 == len(parts):
            break
        levels.append((weights, degrees, parts))
        weights, degrees = _coarsen(parts, weights, degrees)
    # Each finer level is refined again, since a node chose its part before the large ones formed.
    for weights, degrees, merged_into in reversed(levels):
        parts = _move_nodes([parts[node] for node in merged_into], weights, degrees, random)
    return parts


def _move_nodes(
    parts: list[int], weights: _Weights, degrees: list[int], random: Callable[[], float]
) -> list[int]:
    """Move nodes to a neighbour's part while that raises modularity, then number parts from 0."""
    total_degree = sum(degrees)
    totals = [0] * len(parts)
    for part, degree in zip(parts, degrees, strict=True):
        totals[part] += degree
    queue = sorted(range(len(parts)), key=lambda _: random())
    waiting = [True] * len(parts)
    links_to = [0] * len(parts)  # It is all zeros again after each node.
    for node in queue:
        waiting[node] = False
        best = home = parts[node]
        degree, near_parts = degrees[node], []
        for other, weight in weights[node].items():
            if not links_to[part := parts[other]]:
                near_parts.append(part)
            links_to[part] += weight
        totals[home] -= degree
        most = links_to[home] * total_degree - totals[home] * degree
        for part in near_parts:
            if (gain := links_to[part] * total_degree - totals[part] * degree) > most:
                best, most = part, gain
            links_to[part] = 0
        totals[best] += degree
        if best != home:
            parts[node] = best
            for other in weights[node]:
                if not waiting[other] and parts[other] != best:
                    waiting[other] = True
                    queue.append(other)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(part, len(numbers)) for part in parts]


def _coarsen(parts: list[int], weights: _Weights, degrees: list[int]) -> tuple[_Weights, list[int]]:
    """Return the weights and degrees of the graph in which each part is one node."""
    totals = [0] * (max(parts) + 1)
    merged: _Weights = [{} for _ in totals]
    for part, near, degree in zip(parts, weights, degrees, strict=True):
        totals[part] += degree
        links_to = merged[part]
        for other, weight in near.items():
            if (other_part := parts[other]) != part:
                links_to[other_part] = links_to.get(other_part, 0) + weight
    return merged, totals
