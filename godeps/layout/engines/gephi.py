"""The cloud layout, after Gephi: dots under their full ids, hairlines, and islands in orbit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import fsum, sqrt
from random import Random

from godeps.analysis.communities.detection import Community
from godeps.analysis.cycles.tangles import Pair
from godeps.graph import Graph, Node
from godeps.layout.geometry import Box, Curve, Point, arrowhead, centroid, direction, distance, step
from godeps.layout.hints import LayoutHints, is_overview
from godeps.layout.indexed_graph import Link, Network
from godeps.layout.labels import printable, text_width
from godeps.layout.placement.barycentric import embed, rounded
from godeps.layout.placement.occupancy_grid import Floor
from godeps.layout.routing.router import trimmed
from godeps.layout.scene import GEPHI_COLOUR_SLOTS, Place, Route, Scene, Text

_AIR = 2.0
_WIDENING = 1.4
_MOST_JOSTLED = 150
# The cosine and sine of the golden angle: turning by it again and again fills a ring evenly.
_TURN = (-0.7373688780783197, 0.6754902942615238)


def suits(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> bool:
    """Tell whether the picture is for the gephi theme."""
    return hints.gephi


def lay_out(graph: Graph, communities: Sequence[Community], hints: LayoutHints) -> Scene:
    """Lay out a graph whose nodes are each in one of the communities, the largest first."""
    if not graph.nodes:
        return Scene(0, 0, (), ())
    network = Network.of(graph, communities)
    dots = size_dots(graph, network, communities)
    sizes = [dot_size(dot) for dot in dots]
    points = _settle(_wishes(network, [width * height for width, height in sizes]), sizes)
    left = min(x - width / 2 for (x, _), (width, _) in zip(points, sizes, strict=True))
    top = min(y for _, y in points) - 10
    places = tuple(
        moved(dot, (x - left, y - top)) for dot, (x, y) in zip(dots, points, strict=True)
    )
    right = max(place.x + width / 2 for place, (width, _) in zip(places, sizes, strict=True))
    bottom = max(place.y for place in places) + 10
    return with_hairlines(Scene(round(right, 1), round(bottom, 1), places, ()), graph, {})


def size_dots(graph: Graph, network: Network, communities: Sequence[Community]) -> list[Place]:
    """Each node's place, at (0, 0) for now."""
    weights = [node.size for node in graph.nodes] if is_overview(graph) else network.in_degree
    most = max([1, *weights])
    return [
        Place(
            node,
            0,
            0,
            round(2.5 + 2 * weight / most, 6),
            Text(printable(node.id), 0, 0, 6 + 5 * weight // most),
            communities[group].id,
            group if group < GEPHI_COLOUR_SLOTS else None,
        )
        for node, weight, group in zip(graph.nodes, weights, network.group_of, strict=True)
    ]


def dot_size(dot: Place) -> tuple[float, float]:
    """The width and height that a dot keeps free for its label."""
    return text_width(dot.label.text, dot.label.size) + 4, 1.5 * dot.label.size + 3


def moved(dot: Place, to: Point) -> Place:
    x, y = round(to[0], 1), round(to[1], 1)
    label = Text(dot.label.text, x, y, dot.label.size)
    return Place(dot.node, x, y, dot.radius, label, dot.community, dot.slot)


def with_hairlines(
    scene: Scene, graph: Graph, curves: Mapping[Pair, Curve], kept: Sequence[Route] = ()
) -> Scene:
    """The scene with a route for each edge: one of `kept`, along one of `curves`, or straight."""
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
        points, tip, heading = trimmed(curve, source.radius + 0.5, target.radius + 0.5, 3 * width)
        routes.append(Route(*pair, points, arrowhead(tip, heading, 3 * width, 3 * width), width))
    return replace(scene, routes=tuple(routes))


def _wishes(network: Network, areas: list[float]) -> list[Point]:
    """Each community as a loose disc around its own centre."""
    radii = [sqrt(_AIR * fsum(areas[node] for node in group) / 3) for group in network.groups]
    centres = _centres(network, radii)
    random = Random(0).random
    wishes = [(0.0, 0.0)] * len(areas)
    for group, members in enumerate(network.groups):
        own_areas = [areas[node] for node in members]
        rows = 2 * sqrt(len(members))
        square = embed(network.inner_neighbours(group), own_areas, rows=rows, rounds=10)
        for node, point in zip(members, square, strict=True):
            disc = rounded(point, 1)
            # A dense heart and a ragged rim, as forces would leave them.
            reach = radii[group] * (0.7 + 0.6 * random() * distance((0, 0), disc))
            x, y = step(centres[group], disc, reach)
            wishes[node] = (x * _WIDENING, y)
    return wishes


def _centres(network: Network, radii: list[float]) -> dict[int, Point]:
    links = network.group_links()
    core = sorted({0, *(group for link in links for group in link)})
    number = {group: i for i, group in enumerate(core)}
    neighbours: list[list[int]] = [[] for _ in core]
    for (a, b), _ in links.most_common(3 * len(core)):
        neighbours[number[a]].append(number[b])
        neighbours[number[b]].append(number[a])
    areas = [radii[group] * radii[group] for group in core]
    square = embed(neighbours, areas, rows=sqrt(len(core)), rounds=12)
    reach = 1.2 * sqrt(fsum(areas))
    centres = {g: step((0, 0), rounded(p, 1), reach) for g, p in zip(core, square, strict=True)}
    if len(core) <= _MOST_JOSTLED:
        _jostle(centres, radii, links)
        reach = max(distance((0, 0), centres[group]) + radii[group] for group in core) / 1.25
    heading = (1.0, 0.0)
    orbit_squared = 1.5 * reach * reach
    for group, radius in enumerate(radii):
        if group not in centres:
            centres[group] = step((0, 0), heading, sqrt(orbit_squared) + radius)
            orbit_squared += 1.3 * radius * radius
            x, y = heading
            heading = (x * _TURN[0] - y * _TURN[1], x * _TURN[1] + y * _TURN[0])
    return centres


def _jostle(centres: dict[int, Point], radii: list[float], links: Counter[Link]) -> None:
    """Let linked discs draw each other in, while all push each other off."""
    strongest = max(links.values(), default=1)
    for remaining in range(60, 0, -1):
        for (a, b), count in links.items():
            pull = sqrt(count / strongest) * remaining / 200 * distance(centres[a], centres[b])
            heading = direction(centres[a], centres[b])
            centres[a] = step(centres[a], heading, pull)
            centres[b] = step(centres[b], heading, -pull)
        for a, b in combinations(centres, 2):
            overlap = radii[a] + radii[b] - distance(centres[a], centres[b])
            if overlap > 0:
                heading = direction(centres[a], centres[b])
                share = radii[b] / (radii[a] + radii[b])
                centres[a] = step(centres[a], heading, -overlap * share)
                centres[b] = step(centres[b], heading, overlap * (1 - share))
        middle = centroid(list(centres.values()))
        for group, (x, y) in centres.items():
            centres[group] = (0.98 * (x - middle[0]), 0.98 * (y - middle[1]))


def _settle(wishes: list[Point], sizes: list[tuple[float, float]]) -> list[Point]:
    """Move each label to the nearest free place, the hubs first."""
    reach = max(max(abs(x), abs(y)) for x, y in wishes) + max(width for width, _ in sizes)
    order = sorted(range(len(wishes)), key=lambda node: -sizes[node][1])
    while True:
        floor = Floor(Box(-reach, -reach, reach, reach))
        points = {node: at for node in order if (at := floor.claim(wishes[node], *sizes[node]))}
        if len(points) == len(wishes):
            return [points[node] for node in range(len(wishes))]
        reach *= 1.5


def _weight(source: Node, target: Node) -> int:
    weight = 1 if source.name[:1].isupper() else 2
    if not target.name[:1].isupper():
        weight += 2 if target.kind == "interface" else 1
    return weight
