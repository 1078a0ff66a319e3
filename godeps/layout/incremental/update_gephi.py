"""A cloud that starts from the previous one, and changes no more than the graph has."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from godeps.analysis.communities.detection import Community
from godeps.graph import Graph
from godeps.layout.engines.gephi import dot_size, moved, size_dots, with_hairlines
from godeps.layout.geometry import Box, box_around, centroid, overlapping_pairs
from godeps.layout.glyphs import circle_box
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import Network
from godeps.layout.placement.occupancy_grid import Floor
from godeps.layout.routing.router import routes_that_stay
from godeps.layout.scene import Place, Scene

# Sizes are relative to the largest, and one more edge to that must not change them all.
_RADIUS_TOLERANCE = 0.4


def update_gephi_scene(
    previous: Scene, graph: Graph, communities: Sequence[Community], hints: LayoutHints
) -> Scene:
    """`previous` holds only what is still in the graph."""
    network = Network.of(graph, communities)
    dots = size_dots(graph, network, communities)
    index = {node.id: i for i, node in enumerate(graph.nodes)}
    earlier = [
        moved(place, (place.x, place.y))
        for place in previous.places
        if place.label.text == dots[index[place.node.id]].label.text
        and previous.page.holds(circle_box(place))
    ]
    colliding = set(map(max, overlapping_pairs([_box(place).grown(-1) for place in earlier])))
    places = {index[p.node.id]: p for i, p in enumerate(earlier) if i not in colliding}
    for node, place in places.items():
        if abs(dots[node].radius - place.radius) > _RADIUS_TOLERANCE:
            places[node] = _resized(node, dots[node], places)

    page, floor = previous.page, None
    unused = max(place.community for place in previous.places) + 1
    waiting = [node for node in range(len(dots)) if node not in places]
    for number, node in enumerate(sorted(waiting, key=lambda n: -len(network.neighbours[n]))):
        near = [places[other] for other in network.neighbours[node] if other in places]
        group = network.groups[network.group_of[node]]
        allies = [places[other] for other in group if other in places]
        colours = Counter((p.community, p.slot) for p in (allies if hints.groups_given else near))
        community, slot = colours.most_common(1)[0][0] if colours else (unused + number, None)
        wish = centroid([(p.x, p.y) for p in near or allies] or [(page.centre[0], page.bottom)])
        width, height = dot_size(dots[node])
        floor = floor or _floor(page, places)
        while not (centre := floor.claim(wish, width, height)):
            page = Box(0, 0, max(page.right, width + 8), page.bottom + 2 * height).rounded()
            floor = _floor(page, places)
        places[node] = replace(moved(dots[node], centre), community=community, slot=slot)
    scene = Scene(page.right, page.bottom, tuple(places[n] for n in range(len(dots))), ())
    return with_hairlines(scene, graph, {}, routes_that_stay(previous, scene))


def _resized(node: int, wanted: Place, places: Mapping[int, Place]) -> Place:
    """The circle takes its new size, and so does the label if there is room."""
    place = replace(places[node], radius=wanted.radius)
    grown = replace(place, label=replace(place.label, size=wanted.label.size))
    box = _box(grown).grown(-1)
    crowded = any(box.overlaps(_box(p)) for other, p in places.items() if other != node)
    return place if crowded else grown


def _floor(page: Box, places: Mapping[int, Place]) -> Floor:
    floor = Floor(page)
    for place in places.values():
        floor.occupy(_box(place))
    return floor


def _box(place: Place) -> Box:
    return box_around((place.x, place.y), *dot_size(place))
