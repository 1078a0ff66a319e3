"""The way each edge takes: straight, bent around a label, or in a bundle to another card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph
from godeps.layout.geometry import Box, Curve, Point, arrowhead, direction, distance, step
from godeps.layout.glyphs import HALO
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Link
from godeps.layout.routing.bundling import bundle_edges
from godeps.layout.routing.obstacles import Obstacles
from godeps.layout.routing.strokes import Pen, choose_pens
from godeps.layout.scene import Place, Route, Scene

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


def with_routes(
    scene: Scene, graph: Graph, hints: LayoutHints, kept: Sequence[Route] = ()
) -> Scene:
    """The scene with a route for each edge: one of `kept` if it still suits, else a new one."""
    places = scene.places
    index = {place.node.id: i for i, place in enumerate(places)}
    arcs = [(index[edge.source], index[edge.target]) for edge in graph.edges]
    pens = dict(zip(arcs, choose_pens(scene, graph, hints), strict=True))
    routes = {}
    for route in kept:
        arc = index[route.source], index[route.target]
        if arc in pens and (route.width, route.cyclic) == (pens[arc].width, pens[arc].cyclic):
            routes[arc] = route
    if missing := [arc for arc in arcs if arc not in routes]:
        for arc, curve in _curves(scene, missing, pens):
            routes[arc] = _finish(places[arc[0]], places[arc[1]], curve, pens[arc], hints)
    return replace(scene, routes=tuple(routes[arc] for arc in arcs))


def with_curves(
    scene: Scene, graph: Graph, hints: LayoutHints, curves: Mapping[Pair, Curve]
) -> Scene:
    """The scene with routes along curves that were found elsewhere, from centre to centre."""
    places = {place.node.id: place for place in scene.places}
    routes = [
        _finish(places[edge.source], places[edge.target], curve, pen, hints)
        for edge, pen in zip(graph.edges, choose_pens(scene, graph, hints), strict=True)
        if (curve := curves.get((edge.source, edge.target)))
    ]
    return with_routes(scene, graph, hints, routes)


def routes_that_stay(previous: Scene, scene: Scene) -> list[Route]:
    """The earlier routes that join circles which have neither moved nor changed their size."""
    before = {place.node.id: (place.x, place.y, place.radius) for place in previous.places}
    still = {p.node.id: p for p in scene.places if before.get(p.node.id) == (p.x, p.y, p.radius)}

    def meets(point: Point, place: Place | None) -> bool:
        return place is not None and distance(point, (place.x, place.y)) < place.radius + HALO + 2

    return [
        route
        for route in previous.routes
        if meets(route.points[0], still.get(route.source))
        and meets(route.arrow[0], still.get(route.target))
    ]


def _curves(
    scene: Scene, arcs: Sequence[Link], pens: Mapping[Link, Pen]
) -> Iterator[tuple[Link, Curve]]:
    """A curve from centre to centre for each of `arcs`. `pens` has all the picture's edges."""
    places, page = scene.places, scene.page
    obstacles = Obstacles(places, scene.regions) if len(arcs) <= _MOST_STEERED else None
    boxes = {region.community: region.box for region in scene.regions}
    homes = [boxes.get(place.community, page) for place in places]
    crossing = [(a, b) for a, b in arcs if page is not homes[a] is not homes[b] is not page]
    bundled = {}
    if len(crossing) > MOST_UNBUNDLED:
        by_target = len(crossing) <= _MOST_BUNDLED_BY_TARGET
        # While there is room for it, an edge that stands out stays by itself, and easy to follow.
        plain = [arc for arc in crossing if not (by_target and pens[arc].stands_out)]
        bundled = bundle_edges(
            places, plain, boxes, obstacles, page=page, by_target=by_target, pixel=scene.pixel
        )
        yield from bundled.items()
    bends = _FINE_BENDS if len(arcs) <= _MOST_FINELY_STEERED else _BENDS
    for a, b in arcs:
        if (a, b) in bundled:
            continue
        source, target = places[a], places[b]
        within = homes[a] if homes[a] is homes[b] else page
        choices = _ways(source, target, _MUTUAL_BENDS if (b, a) in pens else bends, within)
        if obstacles and (
            bends is _FINE_BENDS
            or distance((source.x, source.y), (target.x, target.y)) < _LONGEST_STEERED
        ):
            yield (a, b), obstacles.clearest(choices, (a, b))
        else:
            yield (a, b), next(choices)[1]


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


def _finish(source: Place, target: Place, curve: Curve, pen: Pen, hints: LayoutHints) -> Route:
    head = 4.8 + 2 * pen.width
    start = source.radius + (HALO + 0.5 if source.node.id in hints.focus else _CLEARANCE)
    end = target.radius + (HALO + 0.5 if target.node.id in hints.focus else _CLEARANCE)
    points, tip, heading = trimmed(curve, start, end, head - 0.5)
    arrow = arrowhead(tip, heading, head, 0.75 * head)
    return Route(source.node.id, target.node.id, points, arrow, pen.width, pen.cyclic, pen.opacity)


def trimmed(curve: Curve, start: float, end: float, head: float) -> tuple[Curve, Point, Point]:
    """Cut lengths off a curve's ends, and more for an arrowhead, whose tip and heading follow."""
    points = list(curve)
    _cut_start(points, start)
    points.reverse()
    back = _cut_start(points, end + head)
    return tuple(points[::-1]), step(curve[-1], back, end), (-back[0], -back[1])


def _cut_start(points: list[Point], length: float) -> Point:
    """Move the start outwards, and return the way that it went."""
    centre, passed = points[0], 1
    # A handle that the cut has passed would make the line double back.
    while passed < len(points) - 1 and distance(centre, points[passed]) < length:
        passed += 1
    heading = direction(centre, points[passed])
    points[:passed] = [step(centre, heading, length)] * passed
    return heading
