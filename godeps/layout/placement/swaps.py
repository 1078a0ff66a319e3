"""Shorter edges from the same set of positions, by letting nodes trade places."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from godeps.layout.geometry import Point

_OUTSIDE_PULL = 0.4


def trade_places(
    points: Sequence[Point],
    neighbours: Sequence[Sequence[int]],
    areas: Sequence[float],
    pulls: Mapping[int, Point],
    *,
    spacing: float,
    rounds: int,
) -> list[Point]:
    """In each round, every node may swap with one of like size that sits near a neighbour.

    `pulls` gives the direction in which a node's other edges leave. `spacing` is the usual
    distance between adjacent points.
    """
    at = list(points)
    cell = 1.4 * spacing
    residents: dict[tuple[float, float], list[int]] = defaultdict(list)
    homes = [residents[x // cell, y // cell] for x, y in at]
    for node, home in enumerate(homes):
        home.append(node)
    random = Random(0).random

    def lengthening(node: int, other: int) -> float:
        """What it adds to the node's edges if it takes the other's place."""
        (x, y), (new_x, new_y) = at[node], at[other]
        pull_x, pull_y = pulls.get(node, (0, 0))
        change = _OUTSIDE_PULL * ((x - new_x) * pull_x + (y - new_y) * pull_y)
        for near in neighbours[node]:
            if near != other:
                near_x, near_y = at[near]
                ax, ay, bx, by = new_x - near_x, new_y - near_y, x - near_x, y - near_y
                change += sqrt(ax * ax + ay * ay) - sqrt(bx * bx + by * by)
        return change

    # Judging a hub takes long, and it is where it belongs already.
    movable = [0 < len(near) <= 24 for near in neighbours]
    for a in [node for node in range(len(at)) if movable[node]] * rounds:
        x, y = at[neighbours[a][int(random() * len(neighbours[a]))]]
        x, y = x + (2 * random() - 1) * cell, y + (2 * random() - 1) * cell
        if not (there := residents.get((x // cell, y // cell))):
            continue
        b = there[int(random() * len(there))]
        alike = areas[a] < 2.2 * areas[b] and areas[b] < 2.2 * areas[a]
        if a != b and alike and movable[b] and lengthening(a, b) + lengthening(b, a) < 0:
            at[a], at[b] = at[b], at[a]
            homes[a].remove(a)
            homes[b].remove(b)
            homes[a], homes[b] = homes[b], homes[a]
            homes[a].append(a)
            homes[b].append(b)
    return at
