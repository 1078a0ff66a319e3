import math
import re
from collections import Counter

import pytest

from godeps.analysis.communities.detection import find_communities
from tests.support.pictures import Picture, numbers, overlapping, project, sketch, svg_of, text_box

GRAPH = project(300)
COLOURS = ["#df89ff", "#73c000", "#00c4ff", "#4c463e", "#ff8805", "#ff5584", "#00bd94", "#d3b3b0"]


@pytest.fixture(scope="module")
def picture():
    return Picture.parse(svg_of(GRAPH, theme="gephi"))


def points(text):
    return [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", text)]


def test_nodes_and_labels(picture):
    circles, labels = picture.by_class("nodes"), picture.by_class("node-labels")
    in_degree = Counter(edge.target for edge in GRAPH.edges)
    for community in find_communities(GRAPH):
        colour = COLOURS[community.id] if community.id < 8 else "#c0c0c0"
        for member in community.members:
            circle, label = circles[f"id_{member}"], labels[f"id_{member}"]
            assert circle.get("fill") == label.get("fill") == colour
            assert (circle.get("stroke"), circle.get("stroke-width")) == ("#000000", "1")
            radius = 2.5 + 2 * in_degree[member] / max(in_degree.values())
            assert float(circle.get("r")) == pytest.approx(radius, abs=1e-5)
            assert label.text == member
            assert numbers(label, "x", "y") == numbers(circle, "cx", "cy")
    by_radius = sorted(circles, key=lambda name: float(circles[name].get("r")))
    sizes = [float(labels[name].get("font-size")) for name in by_radius]
    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1]) == (6, 11)


def test_no_labels_overlap(picture):
    assert not overlapping(map(text_box, picture.group("node-labels")))


def test_lines_and_arrows(picture):
    circles, arrows = picture.by_class("nodes"), picture.by_class("arrows")
    for name, path in picture.by_class("edges").items():
        ends = [circles[part] for part in name.split()]
        channels = zip(*(bytes.fromhex(end.get("fill")[1:]) for end in ends), strict=True)
        colour = "#" + bytes((a + b) // 2 for a, b in channels).hex()
        assert path.get("stroke") == arrows[name].get("fill") == colour
        start, base = points(path.get("d"))
        tip, left, right = points(arrows[name].get("points"))
        for end, point in zip(ends, (start, tip), strict=True):
            x, y, radius = numbers(end, "cx", "cy", "r")
            assert math.dist((x, y), point) == pytest.approx(radius + 0.5, abs=1e-3)
        head = pytest.approx(3 * float(path.get("stroke-width")), abs=1e-3)
        assert (math.dist(base, tip), math.dist(left, right)) == (head, head)


@pytest.mark.parametrize(
    ("edge", "weight"),
    [
        ("A>B", 1),
        ("A>I", 1),
        ("a>B", 2),
        ("A>b", 2),
        ("a>b", 3),
        ("A>i", 3),
        ("a>i", 4),
        ("_a>B", 2),
    ],
)
def test_edge_widths(edge, weight):
    graph = sketch(edge, I={"kind": "interface"}, i={"kind": "interface"})
    [path] = Picture.parse(svg_of(graph, theme="gephi")).group("edges")
    assert float(path.get("stroke-width")) == pytest.approx(0.1 + (weight - 1) * 0.4 / 3, abs=1e-5)
