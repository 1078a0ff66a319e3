"""A local search that shortens edges by letting pairs of nodes swap their positions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from godeps.layout.geometry import Point

_OUTSIDE_PULL = 0.4


def swap_nodes(
    points: Sequence[Point],
    neighbours: Sequence[Sequence[int]],
    areas: Sequence[float],
    pulls: Mapping[int, Point],
    *,
    spacing: float,
    rounds: int,
) -> list[Point]:
    """Return the same points, reassigned to the nodes so that the edges are shorter.

    In each round, every node may swap with one of similar size that is near one of its neighbours.
    `pulls` gives the direction in which a node's edges to other cards leave. `spacing` is the usual
    distance between adjacent points.
    """
    at = list(points)
    cell = 1.4 * spacing
    nodes_in_cell: dict[tuple[float, float], list[int]] = defaultdict(list)
    cell_of = [nodes_in_cell[x // cell, y // cell] for x, y in at]
    for node, members in enumerate(cell_of):
        members.append(node)
    random = Random(0).random

    def lengthening(node: int, other: int) -> float:
        """Return how much longer the node's edges get if it takes the other's place."""
        (x, y), (new_x, new_y) = at[node], at[other]
        pull_x, pull_y = pulls.get(node, (0, 0))
        change = _OUTSIDE_PULL * ((x - new_x) * pull_x + (y - new_y) * pull_y)
        for near in neighbours[node]:
            if near != other:
                near_x, near_y = at[near]
                ax, ay, bx, by = new_x - near_x, new_y - near_y, x - near_x, y - near_y
                change += sqrt(ax * ax + ay * ay) - sqrt(bx * bx + by * by)
        return change

    # A node with many edges is slow to evaluate, and is already near the middle of its neighbours.
    movable = [0 < len(near) <= 24 for near in neighbours]
    for a in [node for node in range(len(at)) if movable[node]] * rounds:
        x, y = at[neighbours[a][int(random() * len(neighbours[a]))]]
        x, y = x + (2 * random() - 1) * cell, y + (2 * random() - 1) * cell
        if not (there := nodes_in_cell.get((x // cell, y // cell))):
            continue
        b = there[int(random() * len(there))]
        alike = areas[a] < 2.2 * areas[b] and areas[b] < 2.2 * areas[a]
        if a == b or not (alike and movable[b]):
            continue
        # A swap that helps only the other node is left for that node's turn.
        if (change := lengthening(a, b)) < 0 and change + lengthening(b, a) < 0:
            at[a], at[b] = at[b], at[a]
            cell_of[a].remove(a)
            cell_of[b].remove(b)
            cell_of[a], cell_of[b] = cell_of[b], cell_of[a]
            cell_of[a].append(a)
            cell_of[b].append(b)
    return at
