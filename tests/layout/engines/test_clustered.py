import itertools
import math
from functools import cache, partial, reduce
from itertools import combinations
from random import Random
from unittest.mock import Mock

import pytest

from godeps.analysis.communities.detection import find_communities
from godeps.layout.engine_choice import lay_out
from godeps.layout.engines import clustered
from godeps.layout.geometry import Box
from godeps.layout.glyphs import ink_box
from godeps.layout.hints import LayoutHints
from godeps.layout.labels import text_width
from godeps.layout.placement.cards import Card, CardHeading
from godeps.layout.placement.treemap import DividedRectangle, fit_treemap
from godeps.sources import workers
from tests.support.pictures import (
    contains,
    dust,
    graph_of,
    node,
    overlapping,
    project,
    sketch,
    star,
)

GRAPHS = {
    "lone": lambda: sketch("Cart"),
    "dozen": lambda: sketch(
        "Server>Router Server>Config Server>Store Router>Handler Handler>Request Handler>Response"
        " Request>Session Session>User User>Session Store>User Store>Order Order>User Clock"
    ),
    "long names": lambda: sketch(f"{'Long' * 60}>A B>A {'注文' * 20}>A {'Alone' * 70} C"),
    "medium": lambda: project(170),
    "large": lambda: project(2600),
    "star": lambda: star(2600),
    "dust": lambda: dust(pairs=150, lone=400),
    "one island": lambda: dust(pairs=1, lone=30),
}


@cache
def scene_of(name):
    graph = GRAPHS[name]()
    return lay_out(graph, find_communities(graph), LayoutHints())


@pytest.fixture(params=GRAPHS)
def scene(request):
    return scene_of(request.param)


def reserved(text):
    reach = text_width(text.text, text.size) / 2
    return Box(text.x - reach, text.y - text.size, text.x + reach, text.y + text.size / 2)


def circle(place):
    return Box(place.x, place.y, place.x, place.y).grown(place.radius)


def headings(region):
    return [reserved(text) for text in (region.title, region.caption) if text]


def test_no_label_circle_or_title_touches_another(scene):
    boxes = [box for place in scene.places for box in (reserved(place.label), circle(place))]
    assert not overlapping(boxes + [box for region in scene.regions for box in headings(region)])


def test_regions_lie_apart_on_the_page_and_hold_their_own(scene):
    regions = {region.community: region for region in scene.regions}
    assert not overlapping(region.box for region in scene.regions)
    for region in scene.regions:
        assert contains(Box(0, 0, scene.width, scene.height).grown(0.01), region.box)
        assert all(contains(region.box, box) for box in headings(region))
    for place in scene.places:
        home = regions.get(place.community) or regions[None]
        assert contains(home.box, reserved(place.label))
        assert contains(home.box, circle(place))
        assert place.slot == home.slot


def test_neighbouring_regions_differ_in_colour(scene):
    for a, b in itertools.combinations(scene.regions, 2):
        assert a.slot != b.slot or not a.box.grown(15).overlaps(b.box)


def test_routes_run_from_circle_to_circle_on_the_page(scene):
    places = {place.node.id: place for place in scene.places}
    page = Box(0, 0, scene.width, scene.height).grown(20 * scene.pixel)
    for route in scene.routes:
        for place, point in (
            (places[route.source], route.points[0]),
            (places[route.target], route.arrow[0]),
        ):
            assert 0 < math.dist((place.x, place.y), point) - place.radius < 2
        assert len(route.points) == 2 or len(route.points) % 3 == 1
        assert all(page.nearest(point) == point for point in route.points)


@pytest.mark.parametrize("name", ["medium", "large", "star", "dust"])
def test_the_page_is_landscape_and_filled(name):
    scene = scene_of(name)
    assert 1.3 < scene.width / scene.height < 2.3
    assert (
        sum(r.box.width * r.box.height for r in scene.regions) > 0.75 * scene.width * scene.height
    )


@pytest.mark.parametrize(("name", "smallest"), [("dozen", 1), ("medium", 1), ("large", 30)])
def test_titles_can_be_read_in_a_window(name, smallest):
    scene = scene_of(name)
    for region in scene.regions:
        members = sum(place.community == region.community for place in scene.places)
        assert members < smallest or region.title.size / scene.pixel >= 10


def test_mutual_edges_are_on_a_cycle_and_drawn_apart():
    there, back = (route for route in scene_of("dozen").routes if route.cyclic)
    assert (there.source, there.target) == (back.target, back.source)
    assert math.dist(there.points[1], back.points[2]) > 8


def point_on(curve, t):
    while len(curve) > 1:
        curve = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in itertools.pairwise(curve)]
    return curve[0]


@pytest.mark.parametrize(("name", "share"), [("dozen", 0), ("medium", 0.12)])
def test_few_edges_in_a_community_cross_an_unrelated_label(name, share):
    scene = scene_of(name)
    community = {place.node.id: place.community for place in scene.places}
    inner = [r for r in scene.routes if community[r.source] == community[r.target]]

    def crosses(route):
        boxes = [
            ink_box(place.label)
            for place in scene.places
            if place.community == community[route.source]
            and place.node.id not in (route.source, route.target)
        ]
        points = [point_on(route.points, step / 40) for step in range(41)]
        return any(box.nearest(point) == point for box in boxes for point in points)

    assert sum(map(crosses, inner)) <= share * len(inner)


def test_hundreds_of_cards_of_generated_types_need_few_packings(monkeypatch):
    """Each packing places every node again, so a large SDK would take minutes."""
    random, nodes, pairs = Random(0), [node("Client", "m")], []
    for package in range(200):
        names = (f"T{'x' * random.randrange(40)}{n}" for n in range(random.randrange(8, 30)))
        own = [node(name, f"m/p{package}", generated=True) for name in names]
        pairs += [(nodes[0], own[0]), *((a, random.choice(own)) for a in own)]
        nodes += own
    graph = graph_of(nodes, [(a, b) for a, b in dict.fromkeys(pairs) if a != b])
    pack_page = Mock(wraps=clustered.pack_page)
    monkeypatch.setattr(clustered, "pack_page", pack_page)
    lay_out(graph, find_communities(graph), LayoutHints())
    assert pack_page.call_count <= 6


def test_cards_with_long_titles_are_stacked_and_do_not_stretch_the_page():
    heading = CardHeading("a title that is far longer than its card", ())
    card = Card(heading=heading, area=9e3, widest=40, tallest=20, mean_width=40, padding_factor=2)
    row = reduce(partial(DividedRectangle, True), range(12))
    boxes = fit_treemap(row, [card] * 12, 3 * card.min_width, 10)
    assert max(box.right for box in boxes) < 3.5 * card.min_width
    assert all(box.width >= card.min_width - 1e-6 for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_worker_changes_nothing_in_a_large_picture(monkeypatch):
    monkeypatch.setattr(workers, "_start", start := Mock(wraps=workers._start))
    graph = project(2600)
    communities = find_communities(graph)
    alone = lay_out(graph, communities, LayoutHints())
    assert not start.called
    assert lay_out(graph, communities, LayoutHints(jobs=2)) == alone
    assert start.called == workers.can_fork()
