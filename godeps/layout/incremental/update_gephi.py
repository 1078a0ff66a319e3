"""Incremental layout for the gephi theme, which moves as little as it can."""

from collections import Counter
from collections.abc import Mapping

from godeps.layout.engines.gephi import gephi_places, moved_to, reserved_size, with_gephi_routes
from godeps.layout.geometry import Box, box_around, centroid, overlapping_pairs
from godeps.layout.glyphs import circle_box
from godeps.layout.hints import LayoutHints
from godeps.layout.indexed_graph import IndexedGraph
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from godeps.layout.routing.router import reusable_routes
from godeps.layout.scene import PlacedNode, Scene

# Sizes are relative to the largest node, and one more edge to it must not change them all.
_RADIUS_TOLERANCE = 0.4


def update_gephi_scene(previous: Scene, indexed: IndexedGraph, hints: LayoutHints) -> Scene:
    """Adapt the previous scene to the graph, putting each new node near its neighbours.

    `previous` holds only the nodes and edges that are still in the graph.
    """
    sized, index = gephi_places(indexed), indexed.number_of
    earlier = [
        moved_to(place, (place.x, place.y))
        for place in previous.places
        if place.label.text == sized[index[place.node.id]].label.text
        and previous.page.holds(circle_box(place))
    ]
    overlapping = set(map(max, overlapping_pairs([_box(place).grown(-1) for place in earlier])))
    places = {index[p.node.id]: p for i, p in enumerate(earlier) if i not in overlapping}
    for node, place in places.items():
        if abs(sized[node].radius - place.radius) > _RADIUS_TOLERANCE:
            places[node] = _resized(node, sized[node], places)

    page, grid = previous.page, None
    unused = max(place.community for place in previous.places) + 1
    unplaced = [node for node in range(len(sized)) if node not in places]
    for number, node in enumerate(sorted(unplaced, key=lambda n: -len(indexed.neighbours[n]))):
        near = [places[other] for other in indexed.neighbours[node] if other in places]
        mates = [places[other] for other in indexed.group_members(node) if other in places]
        colours = Counter((p.community, p.slot) for p in (mates if hints.groups_given else near))
        community, slot = colours.most_common(1)[0][0] if colours else (unused + number, None)
        ideal = centroid([(p.x, p.y) for p in near or mates] or [(page.centre[0], page.bottom)])
        width, height = reserved_size(sized[node])
        grid = grid or _grid(page, places)
        while not (centre := grid.claim(ideal, width, height)):
            page = Box(0, 0, max(page.right, width + 8), page.bottom + 2 * height).rounded()
            grid = _grid(page, places)
        places[node] = moved_to(sized[node], centre)._replace(community=community, slot=slot)
    scene = Scene(page.right, page.bottom, tuple(places[n] for n in range(len(sized))), ())
    return with_gephi_routes(scene, indexed.graph, {}, reusable_routes(previous, scene))


def _resized(node: int, wanted: PlacedNode, places: Mapping[int, PlacedNode]) -> PlacedNode:
    """Return the node's place with its new radius, and its new label size if that fits."""
    place = places[node]._replace(radius=wanted.radius)
    grown = place._replace(label=place.label._replace(size=wanted.label.size))
    box = _box(grown).grown(-1)
    crowded = any(box.overlaps(_box(p)) for other, p in places.items() if other != node)
    return place if crowded else grown


def _grid(page: Box, places: Mapping[int, PlacedNode]) -> OccupancyGrid:
    grid = OccupancyGrid(page)
    for place in places.values():
        grid.occupy(_box(place))
    return grid


def _box(place: PlacedNode) -> Box:
    return box_around((place.x, place.y), *reserved_size(place))
