"""The way each edge takes: straight, bent around a label, or in a bundle to another card."""

from collections.abc import Collection, Iterator, Sequence

from godeps.layout.bundles import bundle_edges
from godeps.layout.geometry import Box, Curve, arrowhead, direction, distance, step
from godeps.layout.network import Link
from godeps.layout.obstacles import Obstacles
from godeps.layout.scene import Place, Region, Route

MOST_UNBUNDLED = 40
"""Up to this many edges between communities are each drawn by themselves."""
_MOST_BUNDLED_BY_TARGET = 400
# Looking for a way around labels is the costly part, and a large picture goes without.
_MOST_STEERED = 4000
_MOST_FINELY_STEERED = 600
# In a crowd, a longer edge meets labels whichever way it goes.
_LONGEST_STEERED = 450

# How far each of a curve's two handles lies to the right, as a share of its length.
_Bend = tuple[float, float]
_BENDS = ((0.0, 0.0), (0.1, 0.1), (-0.1, -0.1), (0.2, 0.2), (-0.2, -0.2))
_STEPS = (0.0, 0.06, -0.06, 0.13, -0.13, 0.22, -0.22, 0.34, -0.34)
_FINE_BENDS = sorted(
    ((a, b) for a in _STEPS for b in _STEPS if a * b >= 0),
    key=lambda bend: abs(bend[0]) + abs(bend[1]) + abs(bend[0] - bend[1]),
)
# Both edges of a mutual pair bend to their own right, which parts them.
_MUTUAL_BENDS = ((0.13, 0.13), (0.22, 0.22))
_CLEARANCE = 1.5


def route_edges(
    places: Sequence[Place],
    arcs: Sequence[Link],
    cyclic: Collection[Link],
    regions: Sequence[Region],
    pixel: float,
) -> tuple[Route, ...]:
    """A route for each arc, in order. Arcs give their ends as positions in `places`."""
    if not arcs:
        return ()
    obstacles = Obstacles(places, regions) if len(arcs) <= _MOST_STEERED else None
    boxes = {region.community: region.box for region in regions}
    page = Box(0, 0, max(b.right for b in boxes.values()), max(b.bottom for b in boxes.values()))
    crossing = [(a, b) for a, b in arcs if places[a].community != places[b].community]
    curves = {}
    if len(crossing) > MOST_UNBUNDLED:
        by_target = len(crossing) <= _MOST_BUNDLED_BY_TARGET
        # While there is room for it, an edge on a cycle stays by itself, and easy to follow.
        bundled = [arc for arc in crossing if not (by_target and arc in cyclic)]
        curves = bundle_edges(
            places, bundled, boxes, obstacles, page=page, by_target=by_target, pixel=pixel
        )
    present = set(arcs)
    bends = _FINE_BENDS if len(arcs) <= _MOST_FINELY_STEERED else _BENDS
    routes = []
    for arc in arcs:
        source, target = places[arc[0]], places[arc[1]]
        if not (curve := curves.get(arc)):
            within = boxes[source.community] if source.community == target.community else page
            ways = _MUTUAL_BENDS if arc[::-1] in present else bends
            choices = _ways(source, target, ways, within)
            length = distance((source.x, source.y), (target.x, target.y))
            if obstacles and (bends is _FINE_BENDS or length < _LONGEST_STEERED):
                curve = obstacles.clearest(choices, arc)
            else:
                _, curve = next(choices)
        routes.append(_finish(source, target, curve, arc in cyclic))
    return tuple(routes)


def _ways(
    source: Place, target: Place, bends: Sequence[_Bend], within: Box
) -> Iterator[tuple[float, Curve]]:
    """Curves from centre to centre, each with the price of its bending."""
    start, end = (source.x, source.y), (target.x, target.y)
    if start == end:
        reach = 4 * source.radius + 24
        yield 0, (start, step(start, (1, -0.5), reach), step(start, (1, 0.5), reach), end)
        return
    dx, dy = end[0] - start[0], end[1] - start[1]
    # A long edge swings no wider than it takes to pass a label or two.
    swing = min(1.0, 320 / distance(start, end))
    for first, second in bends:
        if not first and not second:
            yield 0, (start, end)
            continue
        handles = (
            within.nearest(step(step(start, (dx, dy), share), (-dy, dx), bend * swing))
            for share, bend in ((0.3, first), (0.7, second))
        )
        yield 0.2 + 1.6 * (abs(first) + abs(second) + abs(first - second)), (start, *handles, end)


def _finish(source: Place, target: Place, curve: Curve, cyclic: bool) -> Route:
    """Cut a curve from centre to centre back to the circles, and give it its arrowhead."""
    width, head = (1.8, 8.5) if cyclic else (1.1, 7.0)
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
