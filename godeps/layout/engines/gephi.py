"""The Gephi-style layout, which imitates a force-directed drawing.

Each node is a small circle under its full id, and edges are thin and straight. Each community fills
a disc. The discs that edges join gather in the middle, and the others form a ring.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import fsum, sqrt
from random import Random

from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph, Node
from godeps.layout.geometry import Box, Curve, Point, arrowhead, centroid, direction, distance, step
from godeps.layout.hints import is_overview
from godeps.layout.indexed_graph import Arc, IndexedGraph, adjacency
from godeps.layout.labels import printable, text_width
from godeps.layout.placement.barycentric import barycentric
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from godeps.layout.routing.router import trimmed
from godeps.layout.scene import GEPHI_COLOUR_SLOTS, PlacedNode, Route, Scene, TextLine

_PADDING_FACTOR = 2.0
_WIDENING = 1.4
_MAX_GROUPS_FOR_FORCES = 150
# The cosine and sine of the golden angle: turning by it again and again fills a ring evenly.
_GOLDEN = (-0.7373688780783197, 0.6754902942615238)


def lay_out(indexed: IndexedGraph) -> Scene:
    """Return a scene without cards, in which no label overlaps another."""
    if not indexed.graph.nodes:
        return Scene(0, 0, (), ())
    sized = gephi_places(indexed)
    sizes = [reserved_size(place) for place in sized]
    points = _remove_overlaps(_ideal_points(indexed, [w * h for w, h in sizes]), sizes)
    left = min(x - width / 2 for (x, _), (width, _) in zip(points, sizes, strict=True))
    top = min(y for _, y in points) - 10
    places = tuple(
        moved_to(place, (x - left, y - top)) for place, (x, y) in zip(sized, points, strict=True)
    )
    right = max(place.x + width / 2 for place, (width, _) in zip(places, sizes, strict=True))
    bottom = max(place.y for place in places) + 10
    scene = Scene(round(right, 1), round(bottom, 1), places, ())
    return with_gephi_routes(scene, indexed.graph, {})


def gephi_places(indexed: IndexedGraph) -> list[PlacedNode]:
    """Return a place for each node, with its final size and colour but still at (0, 0)."""
    nodes, places = indexed.graph.nodes, []
    weights = [node.size for node in nodes] if is_overview(indexed.graph) else indexed.in_degree
    most = max([1, *weights])
    for node, weight, group in zip(nodes, weights, indexed.group_of, strict=True):
        radius = round(2.5 + 2 * weight / most, 6)
        label = TextLine(printable(node.id), 0, 0, 6 + 5 * weight // most)
        slot = group if group < GEPHI_COLOUR_SLOTS else None
        places.append(PlacedNode(node, 0, 0, radius, label, indexed.communities[group].id, slot))
    return places


def reserved_size(place: PlacedNode) -> tuple[float, float]:
    """Return the width and height that a node keeps free for its label."""
    return text_width(place.label.text, place.label.size) + 4, 1.5 * place.label.size + 3


def moved_to(place: PlacedNode, to: Point) -> PlacedNode:
    """Return the place with both its circle and its label centred on `to`."""
    x, y = round(to[0], 1), round(to[1], 1)
    label = TextLine(place.label.text, x, y, place.label.size)
    return PlacedNode(place.node, x, y, place.radius, label, place.community, place.slot)


def with_gephi_routes(
    scene: Scene, graph: Graph, curves: Mapping[Pair, Curve], kept: Sequence[Route] = ()
) -> Scene:
    """Add a route for each edge: the one in `kept`, else along `curves`, else a straight one."""
    places = {place.node.id: place for place in scene.places}
    earlier = {(route.source, route.target): route for route in kept}
    weighted = is_overview(graph)
    routes = []
    for edge in graph.edges:
        pair, source, target = (edge.source, edge.target), places[edge.source], places[edge.target]
        weight = min(sqrt(edge.weight), 12) if weighted else _weight(source.node, target.node)
        width = round(0.1 + (weight - 1) * 0.4 / 3, 6)
        if pair in earlier and earlier[pair].width == width:
            routes.append(earlier[pair])
            continue
        curve = curves.get(pair) or ((source.x, source.y), (target.x, target.y))
        points, tip, vector = trimmed(curve, source.radius + 0.5, target.radius + 0.5, 3 * width)
        routes.append(Route(*pair, points, arrowhead(tip, vector, 3 * width, 3 * width), width))
    return replace(scene, routes=tuple(routes))


def _ideal_points(indexed: IndexedGraph, areas: list[float]) -> list[Point]:
    """Spread each community over a disc around its centre. Labels may still overlap."""
    radii = [sqrt(_PADDING_FACTOR * fsum(areas[n] for n in group) / 3) for group in indexed.groups]
    centres = _centres(indexed, radii)
    random = Random(0).random
    ideals = [(0.0, 0.0)] * len(areas)
    for group, members in enumerate(indexed.groups):
        own_areas = [areas[node] for node in members]
        rows = 2 * sqrt(len(members))
        square = barycentric(indexed.inner_neighbours(group), own_areas, rows=rows, rounds=10)
        for node, disc in zip(members, map(_in_disc, square), strict=True):
            # This makes the middle dense and the rim ragged, as in a force-directed layout.
            reach = radii[group] * (0.7 + 0.6 * random() * distance((0, 0), disc))
            x, y = step(centres[group], disc, reach)
            ideals[node] = (x * _WIDENING, y)
    return ideals


def _in_disc(point: Point) -> Point:
    """Map a point of the square from (-1, -1) to (1, 1) into the disc inside it."""
    x, y = point
    return x * sqrt(1 - y * y / 2), y * sqrt(1 - x * x / 2)


def _centres(indexed: IndexedGraph, radii: list[float]) -> dict[int, Point]:
    """Return the centre of each group's disc."""
    weights = indexed.group_weights
    core = sorted({0, *(group for pair in weights for group in pair)})
    number = {group: i for i, group in enumerate(core)}
    strongest = weights.most_common(3 * len(core))
    neighbours = adjacency(len(core), ((number[a], number[b]) for (a, b), _ in strongest))
    areas = [radii[group] * radii[group] for group in core]
    square = barycentric(neighbours, areas, rows=sqrt(len(core)), rounds=12)
    reach = 1.2 * sqrt(fsum(areas))
    centres = {g: step((0, 0), _in_disc(at), reach) for g, at in zip(core, square, strict=True)}
    if len(core) <= _MAX_GROUPS_FOR_FORCES:
        _apply_forces(centres, radii, weights)
        reach = max(distance((0, 0), centres[group]) + radii[group] for group in core) / 1.25
    vector = (1.0, 0.0)
    ring_squared = 1.5 * reach * reach
    for group, radius in enumerate(radii):
        if group not in centres:
            centres[group] = step((0, 0), vector, sqrt(ring_squared) + radius)
            ring_squared += 1.3 * radius * radius
            x, y = vector
            vector = (x * _GOLDEN[0] - y * _GOLDEN[1], x * _GOLDEN[1] + y * _GOLDEN[0])
    return centres


def _apply_forces(centres: dict[int, Point], radii: list[float], weights: Counter[Arc]) -> None:
    """Move the discs by a simulation in which edges attract and overlapping discs repel."""
    strongest = max(weights.values(), default=1)
    for remaining in range(60, 0, -1):
        for (a, b), count in weights.items():
            pull = sqrt(count / strongest) * remaining / 200 * distance(centres[a], centres[b])
            vector = direction(centres[a], centres[b])
            centres[a] = step(centres[a], vector, pull)
            centres[b] = step(centres[b], vector, -pull)
        for a, b in combinations(centres, 2):
            overlap = radii[a] + radii[b] - distance(centres[a], centres[b])
            if overlap > 0:
                vector = direction(centres[a], centres[b])
                share = radii[b] / (radii[a] + radii[b])
                centres[a] = step(centres[a], vector, -overlap * share)
                centres[b] = step(centres[b], vector, overlap * (1 - share))
        middle = centroid(list(centres.values()))
        for group, (x, y) in centres.items():
            centres[group] = (0.98 * (x - middle[0]), 0.98 * (y - middle[1]))


def _remove_overlaps(ideals: list[Point], sizes: list[tuple[float, float]]) -> list[Point]:
    """Move each label to the nearest free place, starting with the tallest."""
    reach = max(max(abs(x), abs(y)) for x, y in ideals) + max(width for width, _ in sizes)
    order = sorted(range(len(ideals)), key=lambda node: -sizes[node][1])
    while True:
        grid = OccupancyGrid(Box(-reach, -reach, reach, reach))
        points = {node: at for node in order if (at := grid.claim(ideals[node], *sizes[node]))}
        if len(points) == len(ideals):
            return [points[node] for node in range(len(ideals))]
        reach *= 1.5


def _weight(source: Node, target: Node) -> int:
    """Return an edge's weight from 1 to 4, which is higher if its ends are unexported."""
    weight = 1 if source.name[:1].isupper() else 2
    if not target.name[:1].isupper():
        weight += 2 if target.kind == "interface" else 1
    return weight
