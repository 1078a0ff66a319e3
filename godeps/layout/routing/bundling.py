"""Edge bundling, which gathers the edges from one card to one destination into a ribbon.

The edges of a bundle run side by side along a shared curve, the trunk, and branch off from its ends
to their nodes. The more edges a bundle has, the wider it is.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt

from godeps.layout.geometry import Box, Curve, Point, centroid, direction, distance, step
from godeps.layout.indexed_graph import Arc
from godeps.layout.routing.obstacles import ObstacleMap
from godeps.layout.scene import PlacedNode

_BENDS = (0.08, -0.08, 0.2, -0.2)


def bundle_edges(
    places: Sequence[PlacedNode],
    arcs: Sequence[Arc],
    boxes: Mapping[int | None, Box],
    obstacles: ObstacleMap | None,
    *,
    page: Box,
    by_target: bool,
    pixel: float,
) -> dict[Arc, Curve]:
    """Return a curve from centre to centre for each edge that is bundled.

    A bundle ends at one node if `by_target`, and otherwise at one card.
    """
    bundles: dict[Arc, list[Arc]] = defaultdict(list)
    for a, b in arcs:
        bundles[places[a].community, b if by_target else places[b].community].append((a, b))
    curves = {}
    for bundle in bundles.values():
        if len(bundle) == 1 and by_target:
            continue
        starts = [(places[a].x, places[a].y) for a, _ in bundle]
        ends = [(places[b].x, places[b].y) for _, b in bundle]
        origin, goal = centroid(starts), centroid(ends)
        source, target = bundle[0]
        first = _port(boxes[places[source].community], origin, goal)
        last = goal if by_target else _port(boxes[places[target].community], goal, origin)
        trunks = _trunks(first, last, page)
        trunk = obstacles.cheapest(trunks, bundle[0]) if obstacles else next(trunks)[1]
        leaving, arriving = direction(trunk[1], trunk[0]), direction(trunk[2], trunk[3])
        across = (leaving[1], -leaving[0])
        # The edges lie side by side in the order of their sources, so that they do not cross.
        lanes = sorted(range(len(bundle)), key=lambda i: _side_of(first, across, starts[i]))
        width = min((0.1 + 0.12 * pixel) * len(bundle), 1.3 * pixel * sqrt(len(bundle)), 16 * pixel)
        for lane, i in enumerate(lanes):
            shift = width * ((lane + 0.5) / len(bundle) - 0.5)
            own = [step(point, across, shift) for point in trunk]
            tail = (ends[i],) if by_target else (own[3], *_branch(own[3], arriving, ends[i]))
            curves[bundle[i]] = (*reversed(_branch(own[0], leaving, starts[i])), *own[:3], *tail)
    return curves


def _side_of(port: Point, across: Point, point: Point) -> float:
    """Return how far to the side `point` lies as seen from `port`, from -1 to 1 along `across`."""
    vector = direction(port, point)
    return vector[0] * across[0] + vector[1] * across[1]


def _port(box: Box, inside: Point, outside: Point) -> Point:
    """Return the point where the line from `inside` to `outside` leaves the box."""
    dx, dy = outside[0] - inside[0], outside[1] - inside[1]
    share = 1.0
    if dx:
        share = min(share, ((box.right if dx > 0 else box.left) - inside[0]) / dx)
    if dy:
        share = min(share, ((box.bottom if dy > 0 else box.top) - inside[1]) / dy)
    return step(inside, (dx, dy), share)


def _trunks(start: Point, end: Point, page: Box) -> Iterator[tuple[float, Curve]]:
    """Yield candidate curves for a trunk, each after its cost, the cheapest first."""
    length, vector = distance(start, end), direction(start, end)
    for bend in _BENDS:
        aside = step(start, (-vector[1], vector[0]), bend * length)
        handles = (page.nearest(step(aside, vector, length * share)) for share in (0.3, 0.7))
        yield 6 * abs(bend), (start, *handles, end)


def _branch(port: Point, vector: Point, node: Point) -> Curve:
    """Return the rest of a curve that leaves `port` along `vector` and ends at `node`."""
    length = distance(port, node)
    ahead = (node[0] - port[0]) * vector[0] + (node[1] - port[1]) * vector[1]
    handle = step(port, vector, max(0.1 * length, 0.5 * ahead))
    return handle, step(node, direction(node, handle), 0.3 * length), node
