"""Barycentric placement: rough positions that keep neighbours close and fill a square evenly.

As in the placement of chips, every node is pulled to the mean of its neighbours, which shortens the
edges but makes clumps. The nodes are then spread out evenly in the order that they have reached,
and both steps are repeated.
"""

from collections.abc import Mapping, Sequence
from math import fsum
from random import Random

from godeps.layout.geometry import Point

_OUTSIDE_PULL = 0.25


def barycentric(
    neighbours: Sequence[Sequence[int]],
    areas: Sequence[float],
    *,
    rows: float,
    rounds: int,
    contractions: int = 1,
    pulls: Mapping[int, Point] | None = None,
    seed: int = 0,
) -> list[Point]:
    """Return a point for each node in the square from (-1, -1) to (1, 1).

    `rows` says how many nodes fit under each other. `pulls` draws some nodes towards a side.
    """
    count = len(neighbours)
    random = Random(seed).random
    xs = _axis(neighbours, int(random() * count))
    ys = _axis(neighbours, min(range(count), key=lambda node: abs(xs[node]) + random() / 2))
    xs = [x + random() / 10 for x in xs]
    ys = [y + random() / 10 for y in ys]
    pulls = pulls or {}
    columns = count / max(rows, 1)
    for remaining in range(rounds, -1, -1):
        # Alternating the direction lets nodes change both row and column.
        if remaining % 2:
            _spread(xs, ys, areas, columns)
        else:
            _spread(ys, xs, areas, rows)
        for _ in range(contractions if remaining else 0):
            _contract(xs, ys, neighbours, pulls)
    return list(zip(xs, ys, strict=True))


def _axis(neighbours: Sequence[Sequence[int]], start: int) -> list[float]:
    """Return where each node lies, from -1 to 1, between `start` and the node farthest from it."""
    from_start = _hops(neighbours, start)
    span = max(from_start)
    from_end = _hops(neighbours, from_start.index(span))
    return [(a - b) / max(span, 1) for a, b in zip(from_start, from_end, strict=True)]


def _hops(neighbours: Sequence[Sequence[int]], start: int) -> list[int]:
    """Return each node's distance in edges from `start`, or -1 if there is no path."""
    hops = [-1] * len(neighbours)
    hops[start] = 0
    queue = [start]
    for node in queue:
        for other in neighbours[node]:
            if hops[other] < 0:
                hops[other] = hops[node] + 1
                queue.append(other)
    return hops


def _contract(
    xs: list[float],
    ys: list[float],
    neighbours: Sequence[Sequence[int]],
    pulls: Mapping[int, Point],
) -> None:
    """Move each node to the mean of its own position and those of its neighbours."""
    for node, near in enumerate(neighbours):
        # A node's own position counts too, or all the leaves of a hub would become one point.
        x, y, weight = xs[node], ys[node], 1.0 + len(near)
        for other in near:
            x += xs[other]
            y += ys[other]
        if pull := pulls.get(node):
            x += pull[0] * _OUTSIDE_PULL
            y += pull[1] * _OUTSIDE_PULL
            weight += _OUTSIDE_PULL
        xs[node], ys[node] = x / weight, y / weight


def _spread(across: list[float], along: list[float], areas: Sequence[float], strips: float) -> None:
    """Cut the nodes into strips of equal area, and space them out along each."""
    total = fsum(areas)
    strip_count = max(1, round(strips))
    members: list[list[int]] = [[] for _ in range(strip_count)]
    passed = 0.0
    for node in sorted(range(len(areas)), key=across.__getitem__):
        share = (passed + areas[node] / 2) / total
        passed += areas[node]
        strip = int(share * strip_count)
        members[strip].append(node)
        across[node] = 0.6 * (2 * strip + 1) / strip_count + 0.4 * 2 * share - 1
    for nodes in members:
        nodes.sort(key=along.__getitem__)
        length = fsum([areas[node] for node in nodes])
        passed = 0.0
        for node in nodes:
            along[node] = (2 * passed + areas[node]) / length - 1
            passed += areas[node]
