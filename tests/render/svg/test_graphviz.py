import math
import re
import shutil

import pytest

from godeps.config.options import GRAPHVIZ_ENGINES
from godeps.errors import GodepsError
from tests.support.pictures import (
    Picture,
    node,
    numbers,
    overlapping,
    project,
    sketch,
    svg_of,
    with_node,
)

GRAPH = project(30, seed=2)

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz's dot is not on PATH")


@needs_dot
@pytest.mark.parametrize("theme", ["dark", "gephi"])
@pytest.mark.parametrize("layout", GRAPHVIZ_ENGINES)
def test_each_engine_gives_the_class_scheme_with_labels_apart(layout, theme):
    svg = svg_of(GRAPH, layout=layout, theme=theme)
    picture = Picture.parse(svg)
    circles, arrows = picture.by_class("nodes"), picture.by_class("arrows")
    assert list(circles) == [f"id_{n.id}" for n in GRAPH.nodes]
    assert sorted(arrows) == sorted(f"id_{e.source} id_{e.target}" for e in GRAPH.edges)
    assert not overlapping(picture.label_boxes())
    for name, arrow in arrows.items():
        x, y, radius = numbers(circles[name.split()[1]], "cx", "cy", "r")
        tip = map(float, re.split("[ ,]", arrow.get("points"))[:2])
        assert 0 < math.dist((x, y), tuple(tip)) - radius < 2
    assert svg_of(GRAPH, layout=layout, theme=theme, previous=svg) == svg


@needs_dot
def test_dot_runs_from_left_to_right_whatever_the_names():
    picture = Picture.parse(svg_of(sketch('a:b>end end>"注文"'), layout="dot"))
    xs = dict(zip(picture.texts("node-labels"), picture.group("nodes"), strict=True))
    assert sorted(xs, key=lambda name: float(xs[name].get("cx"))) == ["a:b", "end", '"注文"']


@needs_dot
@pytest.mark.parametrize("color_by", ["community", "package"])
def test_a_picture_from_dot_is_steady_too(color_by):
    options = {"layout": "dot", "color_by": color_by}
    svg = svg_of(GRAPH, **options)
    assert bool(Picture.parse(svg).group("regions")) == (color_by == "package")
    assert svg_of(GRAPH, previous=svg, **options) == svg
    graph = with_node(GRAPH, node("Extra"), uses=GRAPH.nodes[:2])
    after = Picture.parse(svg_of(graph, previous=svg, **options))
    assert Picture.parse(svg).looks().items() <= after.looks().items()
    assert not overlapping(after.label_boxes())


def test_without_graphviz_the_message_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GodepsError, match="apt install graphviz"):
        svg_of(GRAPH, layout="neato")


def test_circo_is_refused_a_graph_that_it_would_take_too_long_on():
    with pytest.raises(GodepsError, match="narrow it"):
        svg_of(project(250), layout="circo")
