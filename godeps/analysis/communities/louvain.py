"""The Louvain method, in integers, so that a tie is a tie on every machine."""

from collections.abc import Callable, Sequence
from random import Random

_Weights = list[dict[int, int]]
"""For each node, how many links join it to each other node."""


def louvain(neighbours: Sequence[Sequence[int]], seed: int) -> list[int]:
    """A part's number for each node, such that modularity is high."""
    random = Random(seed).random
    weights = [dict.fromkeys(near, 1) for near in neighbours]
    degrees = [len(near) for near in neighbours]
    levels: list[tuple[_Weights, list[int], list[int]]] = []
    while True:
        parts = _improved(list(range(len(weights))), weights, degrees, random)
        if max(parts, default=-1) + 1 == len(parts):
            break
        levels.append((weights, degrees, parts))
        weights, degrees = _merged(parts, weights, degrees)
    # On the way back, a node may leave the part that it joined before the large ones had formed.
    for weights, degrees, merged_into in reversed(levels):
        parts = _improved([parts[node] for node in merged_into], weights, degrees, random)
    return parts


def _improved(
    parts: list[int], weights: _Weights, degrees: list[int], random: Callable[[], float]
) -> list[int]:
    """Move nodes to a neighbour's part for as long as that gains; then number the parts from 0."""
    ends = sum(degrees)
    totals = [0] * len(parts)
    for part, degree in zip(parts, degrees, strict=True):
        totals[part] += degree
    queue = sorted(range(len(parts)), key=lambda _: random())
    waiting = [True] * len(parts)
    for node in queue:
        waiting[node] = False
        best = home = parts[node]
        degree, ties = degrees[node], {home: 0}
        for other, weight in weights[node].items():
            ties[parts[other]] = ties.get(parts[other], 0) + weight
        totals[home] -= degree
        most = ties[home] * ends - totals[home] * degree
        for part, tie in ties.items():
            if (gain := tie * ends - totals[part] * degree) > most:
                best, most = part, gain
        totals[best] += degree
        if best != home:
            parts[node] = best
            for other in weights[node]:
                if not waiting[other] and parts[other] != best:
                    waiting[other] = True
                    queue.append(other)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(part, len(numbers)) for part in parts]


def _merged(parts: list[int], weights: _Weights, degrees: list[int]) -> tuple[_Weights, list[int]]:
    """The graph in which each part is one node."""
    totals = [0] * (max(parts) + 1)
    merged: _Weights = [{} for _ in totals]
    for part, near, degree in zip(parts, weights, degrees, strict=True):
        totals[part] += degree
        ties = merged[part]
        for other, weight in near.items():
            if parts[other] != part:
                ties[parts[other]] = ties.get(parts[other], 0) + weight
    return merged, totals
