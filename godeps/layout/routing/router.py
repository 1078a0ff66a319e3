"""Edge routing, which draws each edge straight, bent around obstacles, or in a bundle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.geometry import Box, Curve, Point, arrowhead, direction, distance, step
from godeps.layout.glyphs import HALO
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Arc
from godeps.layout.routing.bundling import bundle_edges
from godeps.layout.routing.obstacles import ObstacleMap
from godeps.layout.routing.strokes import Stroke, choose_strokes
from godeps.layout.scene import PlacedNode, Route, Scene

MAX_UNBUNDLED = 40
"""If there are no more edges between cards than this, none of them is bundled."""
_MAX_BUNDLED_BY_TARGET = 400
# Looking for a way around labels is the costly part, and a large picture goes without.
_MAX_AVOIDING_EDGES = 4000
_MAX_EDGES_FOR_FINE_BENDS = 600
# In a crowd, a longer edge meets labels whichever way it goes.
_MAX_AVOIDING_LENGTH = 450

# A bend says how far to the right a curve's two control points lie, as shares of its length.
_Bend = tuple[float, float]
_BENDS = ((0.0, 0.0), (0.1, 0.1), (-0.1, -0.1), (0.2, 0.2), (-0.2, -0.2))
_STEPS = (0.0, 0.06, -0.06, 0.13, -0.13, 0.22, -0.22, 0.34, -0.34)
_FINE_BENDS = sorted(
    ((a, b) for a in _STEPS for b in _STEPS if a * b >= 0),
    key=lambda bend: abs(bend[0]) + abs(bend[1]) + abs(bend[0] - bend[1]),
)
# Two opposite edges each bend to their own right, which keeps them apart.
_MUTUAL_BENDS = ((0.13, 0.13), (0.22, 0.22))
_CLEARANCE = 1.5

_End = tuple[str, float]
"""A node's id, and how far from its centre an edge stops."""


def with_routes(
    scene: Scene, graph: Graph, hints: LayoutHints, kept: Sequence[Route] = ()
) -> Scene:
    """Add a route for each edge: the one in `kept` if its stroke still suits, else a new one."""
    places = scene.places
    index = {place.node.id: i for i, place in enumerate(places)}
    arcs = [(index[edge.source], index[edge.target]) for edge in graph.edges]
    strokes = dict(zip(arcs, choose_strokes(scene, graph, hints), strict=True))
    routes = {}
    for route in kept:
        arc = index[route.source], index[route.target]
        stroke = strokes.get(arc)
        if stroke and (route.width, route.cyclic) == (stroke.width, stroke.cyclic):
            routes[arc] = route
    if missing := [arc for arc in arcs if arc not in routes]:
        ends = [_end(place, hints) for place in places]
        for arc, curve in _curves(scene, missing, strokes).items():
            routes[arc] = _route(ends[arc[0]], ends[arc[1]], curve, strokes[arc])
    return replace(scene, routes=tuple(map(routes.__getitem__, arcs)))


def with_curves(
    scene: Scene, graph: Graph, hints: LayoutHints, curves: Mapping[Pair, Curve]
) -> Scene:
    """Add routes along the given centre-to-centre curves, and route the other edges as usual."""
    ends = {place.node.id: _end(place, hints) for place in scene.places}
    routes = [
        _route(ends[edge.source], ends[edge.target], curve, stroke)
        for edge, stroke in zip(graph.edges, choose_strokes(scene, graph, hints), strict=True)
        if (curve := curves.get((edge.source, edge.target)))
    ]
    return with_routes(scene, graph, hints, routes)


def reusable_routes(previous: Scene, scene: Scene) -> list[Route]:
    """Return the previous routes between circles that have neither moved nor changed size."""
    before = {place.node.id: (place.x, place.y, place.radius) for place in previous.places}
    still = {p.node.id: p for p in scene.places if before.get(p.node.id) == (p.x, p.y, p.radius)}

    def meets(point: Point, place: PlacedNode | None) -> bool:
        return place is not None and distance(point, (place.x, place.y)) < place.radius + HALO + 2

    return [
        route
        for route in previous.routes
        if meets(route.points[0], still.get(route.source))
        and meets(route.arrow[0], still.get(route.target))
    ]


def _curves(scene: Scene, arcs: Sequence[Arc], strokes: Mapping[Arc, Stroke]) -> dict[Arc, Curve]:
    """Return a curve from centre to centre for each of `arcs`. `strokes` covers all edges."""
    places, page = scene.places, scene.page
    obstacles = ObstacleMap(places, scene.regions) if len(arcs) <= _MAX_AVOIDING_EDGES else None
    boxes = {region.community: region.box for region in scene.regions}
    box_of = [boxes.get(place.community, page) for place in places]
    crossing = [(a, b) for a, b in arcs if page is not box_of[a] is not box_of[b] is not page]
    curves = {}
    if len(crossing) > MAX_UNBUNDLED:
        by_target = len(crossing) <= _MAX_BUNDLED_BY_TARGET
        # While there is room for it, an edge that stands out stays by itself, and easy to follow.
        plain = [arc for arc in crossing if not (by_target and strokes[arc].stands_out)]
        curves = bundle_edges(
            places, plain, boxes, obstacles, page=page, by_target=by_target, pixel=scene.pixel
        )
    bends = _FINE_BENDS if len(arcs) <= _MAX_EDGES_FOR_FINE_BENDS else _BENDS
    centres = [(place.x, place.y) for place in places]
    for arc in [arc for arc in arcs if arc not in curves]:
        a, b = arc
        line, is_mutual = (centres[a], centres[b]), (b, a) in strokes
        avoids = obstacles and (bends is _FINE_BENDS or distance(*line) < _MAX_AVOIDING_LENGTH)
        if not (avoids or is_mutual):
            curves[arc] = line
            continue
        within = box_of[a] if box_of[a] is box_of[b] else page
        choices = _candidates(places[a], places[b], _MUTUAL_BENDS if is_mutual else bends, within)
        curves[arc] = obstacles.cheapest(choices, arc) if obstacles and avoids else next(choices)[1]
    return curves


def _candidates(
    source: PlacedNode, target: PlacedNode, bends: Sequence[_Bend], within: Box
) -> Iterator[tuple[float, Curve]]:
    """Yield curves from centre to centre, each after the cost of its bending."""
    start, end = (source.x, source.y), (target.x, target.y)
    if start == end:
        reach = 4 * source.radius + 24
        yield 0, (start, step(start, (1, -0.5), reach), step(start, (1, 0.5), reach), end)
        return
    dx, dy = end[0] - start[0], end[1] - start[1]
    for first, second in bends:
        if not first and not second:
            yield 0, (start, end)
            continue
        # A long edge swings no wider than it takes to pass a label or two.
        swing = min(1.0, 320 / distance(start, end))
        handles = (
            within.nearest(step(step(start, (dx, dy), share), (-dy, dx), bend * swing))
            for share, bend in ((0.3, first), (0.7, second))
        )
        yield 0.2 + 1.6 * (abs(first) + abs(second) + abs(first - second)), (start, *handles, end)


def _end(place: PlacedNode, hints: LayoutHints) -> _End:
    name = place.node.id
    return name, place.radius + (HALO + 0.5 if name in hints.focus else _CLEARANCE)


def _route(source: _End, target: _End, curve: Curve, stroke: Stroke) -> Route:
    """Turn a centre-to-centre curve into a route that clears the circles and has an arrowhead."""
    width, opacity, cyclic, _ = stroke
    head = 4.8 + 2 * width
    points, tip, vector = trimmed(curve, source[1], target[1], head - 0.5)
    arrow = arrowhead(tip, vector, head, 0.75 * head)
    return Route(source[0], target[0], points, arrow, width, cyclic, opacity)


def trimmed(curve: Curve, start: float, end: float, head: float) -> tuple[Curve, Point, Point]:
    """Cut `start` and `end` off the ends of a curve, and `head` more for an arrowhead.

    Return the shortened curve, the arrowhead's tip and the direction that it points in.
    """
    if len(curve) == 2:
        (x0, y0), (x1, y1) = curve
        dx, dy = vector = direction(*curve)
        line = (x0 + dx * start, y0 + dy * start), (x1 - dx * (end + head), y1 - dy * (end + head))
        return line, (x1 - dx * end, y1 - dy * end), vector
    first, last = 1, len(curve) - 2
    # A control point inside a part that is cut off would make the line double back.
    while first <= last and distance(curve[0], curve[first]) < start:
        first += 1
    begin = step(curve[0], direction(curve[0], curve[first]), start)
    points = (begin,) * first + curve[first:]
    while last and distance(curve[-1], points[last]) < end + head:
        last -= 1
    back = direction(curve[-1], points[last])
    points = points[: last + 1] + (step(curve[-1], back, end + head),) * (len(curve) - 1 - last)
    return points, step(curve[-1], back, end), (-back[0], -back[1])
