"""The way each edge takes: straight, bent around a label, or in a bundle to another card."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from godeps.layout.geometry import Box, Point, arrowhead, centroid, direction, distance, step
from godeps.layout.network import Link
from godeps.layout.obstacles import Obstacles
from godeps.layout.scene import Place, Region, Route

MOST_UNBUNDLED = 40
"""Up to this many edges between communities are each drawn by themselves."""
# Up to this many, a bundle has one target. Past it, a bundle has one target community.
_MOST_BUNDLED_BY_NODE = 400
# Looking for a way around labels is the costly part, and a large picture goes without.
_MOST_STEERED = 4000
_BENDS = (0.0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32)
_MUTUAL_BENDS = (0.13, 0.22, 0.32)
_CLEARANCE = 1.5

Curve = tuple[Point, ...]


def route_edges(
    places: Sequence[Place],
    arcs: Sequence[Link],
    cyclic: Collection[Link],
    regions: Sequence[Region],
) -> tuple[Route, ...]:
    """A route for each arc, in order. Arcs give their ends as positions in `places`."""
    obstacles = Obstacles(places, regions) if len(arcs) <= _MOST_STEERED else None
    boxes = {region.community: region.box for region in regions}
    curves = _bundled(places, arcs, cyclic, boxes, obstacles)
    present = set(arcs)
    routes = []
    for arc in arcs:
        source, target = places[arc[0]], places[arc[1]]
        curve = curves.get(arc) or _single(source, target, arc, arc[::-1] in present, obstacles)
        routes.append(_finish(source, target, curve, arc in cyclic))
    return tuple(routes)


def _single(
    source: Place, target: Place, arc: Link, mutual: bool, obstacles: Obstacles | None
) -> Curve:
    start, end = (source.x, source.y), (target.x, target.y)
    if start == end:
        reach = 4 * source.radius + 12
        return (
            start,
            (source.x + reach, source.y - reach / 2),
            (source.x + reach, source.y + reach / 2),
            end,
        )
    # Both edges of a mutual pair bend to their own right, which parts them.
    bends = _MUTUAL_BENDS if mutual else _BENDS
    curves = (_bent(start, end, bend) for bend in bends)
    return obstacles.clearest(curves, arc) if obstacles else next(curves)


def _bent(start: Point, end: Point, bend: float) -> Curve:
    if not bend:
        return start, end
    dx, dy = end[0] - start[0], end[1] - start[1]
    # A long edge swings no wider than it takes to pass a label or two.
    bend *= min(1.0, 320 / distance(start, end))
    x, y = start[0] - dy * bend, start[1] + dx * bend
    return start, (x + dx * 0.3, y + dy * 0.3), (x + dx * 0.7, y + dy * 0.7), end


def _bundled(
    places: Sequence[Place],
    arcs: Sequence[Link],
    cyclic: Collection[Link],
    boxes: Mapping[int | None, Box],
    obstacles: Obstacles | None,
) -> dict[Link, Curve]:
    """Curves for the edges that leave a card together. Edges on cycles stay easy to follow."""
    crossing = [(a, b) for a, b in arcs if places[a].community != places[b].community]
    if len(crossing) <= MOST_UNBUNDLED:
        return {}
    by_node = len(crossing) <= _MOST_BUNDLED_BY_NODE
    bundles: dict[Link, list[Link]] = defaultdict(list)
    for a, b in crossing:
        if not (by_node and (a, b) in cyclic):
            bundles[places[a].community, b if by_node else places[b].community].append((a, b))
    curves = {}
    for bundle in bundles.values():
        if len(bundle) == 1 and by_node:
            continue
        starts = [(places[a].x, places[a].y) for a, _ in bundle]
        ends = [(places[b].x, places[b].y) for _, b in bundle]
        origin, goal = centroid(starts), centroid(ends)
        source, target = bundle[0]
        gate = _gate(boxes[places[source].community], origin, goal)
        last = goal if by_node else _gate(boxes[places[target].community], goal, origin)
        trunks = (_trunk(gate, last, direction(origin, goal), bend) for bend in _BENDS[1:])
        trunk = obstacles.clearest(trunks, bundle[0]) if obstacles else next(trunks)
        leaving, arriving = direction(trunk[1], trunk[0]), direction(trunk[2], trunk[3])
        for arc, start, end in zip(bundle, starts, ends, strict=True):
            tail = () if by_node else _branch(last, arriving, end)
            curves[arc] = (*reversed(_branch(gate, leaving, start)), *trunk, *tail)
    return curves


def _gate(box: Box, inside: Point, outside: Point) -> Point:
    """Where the line from `inside` to `outside` leaves the box."""
    dx, dy = outside[0] - inside[0], outside[1] - inside[1]
    share = 1.0
    if dx:
        share = min(share, ((box.right if dx > 0 else box.left) - inside[0]) / dx)
    if dy:
        share = min(share, ((box.bottom if dy > 0 else box.top) - inside[1]) / dy)
    return step(inside, (dx, dy), share)


def _trunk(start: Point, end: Point, heading: Point, bend: float) -> Curve:
    length = distance(start, end)
    aside = step(start, (-heading[1], heading[0]), bend * length)
    return start, step(aside, heading, length * 0.3), step(aside, heading, length * 0.7), end


def _branch(gate: Point, heading: Point, node: Point) -> Curve:
    """The rest of a curve that leaves `gate` along `heading` and ends at `node`."""
    length = distance(gate, node)
    handle = step(gate, heading, 0.4 * length)
    return handle, step(node, direction(node, handle), 0.3 * length), node


def _finish(source: Place, target: Place, curve: Curve, cyclic: bool) -> Route:
    """Cut a curve from centre to centre back to the circles, and give it its arrowhead."""
    width, head = (2.0, 9.0) if cyclic else (1.1, 7.0)
    if not cyclic and source.community != target.community:
        width, head = 1.0, 6.0
    leaving, arriving = direction(curve[0], curve[1]), direction(curve[-2], curve[-1])
    start = step(curve[0], leaving, source.radius + _CLEARANCE)
    tip = step(curve[-1], arriving, -target.radius - _CLEARANCE)
    end = step(tip, arriving, 0.5 - head)
    middle = list(curve[1:-1])
    # A handle that the cut has passed would make the line double back.
    if middle and distance(curve[0], middle[0]) < distance(curve[0], start):
        middle[0] = start
    if middle and distance(curve[-1], middle[-1]) < distance(curve[-1], end):
        middle[-1] = end
    arrow = arrowhead(tip, arriving, head, 0.75 * head)
    return Route(source.node.id, target.node.id, (start, *middle, end), arrow, width, cyclic)
