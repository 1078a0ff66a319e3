import random

from godeps.layout.geometry import Box
from godeps.layout.placement.occupancy_grid import OccupancyGrid
from tests.support.pictures import contains, overlapping


def test_a_free_place_is_granted_and_a_taken_one_gets_the_nearest_place():
    grid = OccupancyGrid(Box(0, 0, 400, 240))
    assert grid.claim((200, 120), 80, 24) == (200, 120)
    assert grid.claim((200, 121), 80, 24) in [(200, 96), (200, 144)]


def test_what_cannot_fit_is_refused():
    grid = OccupancyGrid(Box(0, 0, 40, 24))
    assert grid.claim((0, 0), 41, 10) is None
    assert grid.claim((0, 0), 40, 24) == (20, 12)
    assert grid.claim((0, 0), 1, 1) is None


def test_places_stay_inside_and_apart_until_the_grid_is_full():
    rng, room = random.Random(1), Box(-100, 50, 503, 451)
    grid, boxes = OccupancyGrid(room), []
    for _ in range(400):
        width, height = rng.uniform(3, 120), rng.uniform(3, 40)
        if at := grid.claim((rng.uniform(-200, 600), rng.uniform(0, 500)), width, height):
            x, y = at
            boxes.append(Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2))
    assert 100 < len(boxes) < 400
    assert not overlapping(boxes)
    assert all(contains(room, box) for box in boxes)
