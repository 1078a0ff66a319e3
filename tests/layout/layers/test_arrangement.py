"""The geometry of layered drawings, on random boxes and links."""

import random
from itertools import combinations, pairwise

import pytest

from godeps.layout.geometry import Box
from godeps.layout.layers.arrangement import arrange, rounded
from godeps.layout.layers.model import BoxLink, Shape


def random_input(seed):
    draw = random.Random(seed)
    count = draw.randint(1, 24)
    layers = sorted(draw.randrange(1 + seed % 3) for _ in range(count))
    shapes = [
        Shape(draw.randint(60, 260), draw.randint(24, 120), draw.choice([0, 400]), layer)
        for layer in layers
    ]
    pairs = {(draw.randrange(count), draw.randrange(count)) for _ in range(2 * count)}
    links = [
        BoxLink(a, b, a > b, draw.random() < 0.9, draw.choice("aab"), label)
        for a, b in sorted(pairs)
        for label in [(draw.randint(14, 70), 14) if draw.random() < 0.2 else None]
    ]
    return shapes, links


def stretches(line):
    for (x1, y1), (x2, y2) in pairwise(line):
        assert x1 == x2 or y1 == y2
        yield Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))


@pytest.mark.parametrize("seed", range(30))
def test_nothing_overlaps_and_no_line_runs_through_a_box(seed):
    shapes, links = random_input(seed)
    drawn = arrange(shapes, links, 800)
    solid = [*drawn.boxes, *filter(None, drawn.labels)]
    assert all(map(Box(0, 0, drawn.width, drawn.height).holds, solid))
    assert not any(a.grown(4).overlaps(b) for a, b in combinations(solid, 2))
    for shape, box in zip(shapes, drawn.boxes, strict=True):
        assert (
            shape.width <= box.width <= (shape.max_width + 48 if shape.max_width else shape.width)
        )
        assert box.height == shape.height
    for (a, above), (b, below) in combinations(zip(shapes, drawn.boxes, strict=True), 2):
        assert a.layer == b.layer or above.bottom < below.top
    for link, line, label in zip(links, drawn.lines, drawn.labels, strict=True):
        source, target = drawn.boxes[link.source], drawn.boxes[link.target]
        assert source == target or drawn.boxes[link.upper].bottom < drawn.boxes[link.lower].top
        assert bool(line) == link.routed
        if not line:
            continue
        assert (source.nearest(line[0]), target.nearest(line[-1])) == (line[0], line[-1])
        crossed = {box for part in stretches(line) for box in solid if part.overlaps(box)}
        assert crossed == ({label} if link.label and source != target else set())


def test_a_chain_is_one_straight_line():
    drawn = arrange(
        [Shape(100, 30), Shape(200, 30), Shape(80, 30)], [BoxLink(0, 1), BoxLink(1, 2)], 600
    )
    assert {x for line in drawn.lines for x, _ in line} == {300}


def test_a_tree_has_no_crossing():
    links = [
        BoxLink(0, 1),
        BoxLink(0, 2),
        BoxLink(2, 3),
        BoxLink(1, 4),
        BoxLink(2, 5),
        BoxLink(1, 6),
    ]
    drawn = arrange([Shape(80, 30)] * 7, links, 800)
    left_to_right = sorted(range(3, 7), key=lambda box: drawn.boxes[box].left)
    first = {4, 6} if drawn.boxes[1].left < drawn.boxes[2].left else {3, 5}
    assert set(left_to_right[:2]) == first


def test_a_row_that_is_too_wide_wraps():
    drawn = arrange([Shape(100, 30)] * 13, [BoxLink(0, other) for other in range(1, 13)], 600)
    assert drawn.width == 600
    assert len({box.top for box in drawn.boxes}) > 3


def test_a_rounded_line_keeps_its_ends_and_cuts_its_corners():
    curve = rounded([(0, 0), (0, 20), (50, 20), (50, 40)])
    assert curve[::3] == ((0, 0), (0, 13), (7, 20), (43, 20), (50, 27), (50, 40))
