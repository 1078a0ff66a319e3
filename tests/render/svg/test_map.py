"""The map: its geometry, its marks, and how it stays steady."""

from dataclasses import replace
from itertools import combinations

import pytest

from godeps.errors import GodepsError
from godeps.graph import Annotations, Graph, Node
from godeps.layout.geometry import Box, distance
from godeps.layout.map_boxes import BoxContent
from godeps.readers.svg import read_svg
from tests.support.awkward import awkward_graph
from tests.support.maps import DrawnMap, imports, random_imports
from tests.support.pictures import svg_of


def draw(graph, **options):
    return svg_of(graph, layout="layers", **options)


@pytest.mark.parametrize("seed", range(16))
def test_the_geometry_of_random_maps(seed):
    graph = random_imports(seed, 2 + 3 * seed // 2)
    synopses = {node.id: "Package part does a thing. " * (len(node.id) % 5) for node in graph.nodes}
    graph = replace(graph, annotations=Annotations(synopses))
    drawn = DrawnMap(draw(graph, all_edges=seed % 5 == 4))
    assert not any(a.overlaps(b) for a, b in combinations(drawn.boxes.values(), 2))
    assert not list(drawn.crossed_boxes())
    for source, target in drawn.edges:
        is_above = drawn.boxes[source].bottom < drawn.boxes[target].top
        is_below = drawn.boxes[source].top > drawn.boxes[target].bottom
        assert is_below if (source, target) in drawn.edges_with("data-upward") else is_above
    for label in drawn.elements("node-labels", "text"):
        x, y, size = (float(label.get(key)) for key in ("x", "y", "font-size"))
        half = 0.3 * size * len(label.text)
        assert drawn.boxes[label.text].holds(Box(x - half, y - size, x + half, y))
    for text in drawn.elements("box-notes", "text") + drawn.elements("node-labels", "text"):
        assert float(text.get("font-size")) * 900 / drawn.width >= 9


@pytest.mark.parametrize("theme", ["light", "dark", "gephi"])
def test_implied_edges_are_in_the_file_and_show_on_request(theme):
    graph = imports("a>b:5 b>c:5 a>c c>a:2")
    few, every = (DrawnMap(draw(graph, theme=theme, all_edges=on)) for on in (False, True))
    assert few.edges_with("data-implied") == every.edges_with("data-implied") == {("a", "c")}
    assert few.edges_with("data-upward") == {("c", "a")}
    assert (few.edges_with("display"), every.edges_with("display")) == ({("a", "c")}, set())
    hidden = [a.get("class") for a in few.elements("arrows", "polyline") if a.get("display")]
    assert hidden == ["id_a id_c"]
    assert read_svg(draw(graph, theme=theme), "map.svg") == graph


def test_awkward_names_read_back():
    graph = awkward_graph()
    assert read_svg(draw(graph), "map.svg") == read_svg(svg_of(graph), "board.svg")


def test_of_many_upward_edges_the_heaviest_have_arrows_and_the_rest_are_listed():
    chain = " ".join(f"n{i}>n{i + 1}:99" for i in range(8))
    drawn = DrawnMap(draw(imports(chain + "".join(f" n{i}>n0:{i}" for i in range(1, 9)))))
    assert sorted(drawn.texts("edge-counts")) == ["6", "7", "8"]
    assert [t for t in drawn.texts("box-notes") if "n0" in t] == [f"n0 {i}" for i in range(1, 6)]
    assert (len(drawn.edges_with("data-upward")), drawn.edges_with("display")) == (8, set())
    assert drawn.texts("legend")[-2:] == ["pkg 2", "imports pkg upward, 2 times"]


def test_the_legend_explains_only_the_colours_and_notes_that_the_map_has():
    assert DrawnMap(draw(imports("a>b"))).texts("legend") == ["imports"]
    drawn = DrawnMap(draw(imports("web/api>web/ui web/ui>db")))
    assert drawn.texts("legend") == ["imports", "same colour: same folder"]


def test_many_outside_packages_are_listed_below_without_arrows():
    graph = imports("app>core " + " ".join(f"app>lib{n}" for n in range(12)))
    nodes = tuple(replace(node, external=node.id.startswith("lib")) for node in graph.nodes)
    drawn = DrawnMap(draw(replace(graph, nodes=nodes, level="package")))
    assert drawn.edges.keys() - drawn.edges_with("display") == {("app", "core")}
    assert all(drawn.boxes[f"lib{n}"].top > drawn.boxes["core"].bottom for n in range(12))
    assert drawn.texts("bands") == ["outside"]


def test_a_new_leaf_moves_the_other_boxes_little():
    moves = []
    for seed in range(8):
        graph = random_imports(seed, 14)
        old = draw(graph)
        assert draw(graph, previous=old) == old
        leaf = imports(f"{graph.nodes[seed].id}>zleaf")
        edges = sorted(graph.edges + leaf.edges, key=lambda edge: (edge.source, edge.target))
        grown = replace(graph, nodes=graph.nodes + leaf.nodes[1:], edges=tuple(edges))
        before, after = DrawnMap(old).boxes, DrawnMap(draw(grown, previous=old)).boxes
        moves.append(sum(distance(before[n].centre, after[n].centre) for n in before) / len(before))
    assert max(moves) < 60


def test_an_empty_graph_and_one_that_is_too_large():
    assert DrawnMap(draw(Graph(nodes=(), edges=(), level="component"))).boxes == {}
    with pytest.raises(GodepsError, match="at most 1,000 nodes, and this picture has 1,001"):
        draw(imports(" ".join(f"n{i}" for i in range(1001))))


def test_no_line_of_a_box_holds_only_an_ellipsis():
    node = Node(id="a", name="a", package="a", package_name="a", kind="component")
    content = BoxContent(node, "a", synopsis="processor, atom, rss, opml, rewrite, sanitizer, …")
    for width in range(180, 400, 2):
        lines = content.place(Box(0, 0, width, 80), 0, None).frame.lines
        assert lines[-1].text.endswith("…")
        assert lines[-1].text != "…"


@pytest.mark.parametrize("kind", ["implements", "dispatch", "control"])
def test_a_dashed_line_does_not_join_a_solid_one(kind):
    graph = imports(" ".join(f"user{number}>z" for number in range(20)))
    edges = (replace(e, kinds=(kind,)) if n % 2 else e for n, e in enumerate(graph.edges))
    drawn = DrawnMap(draw(replace(graph, edges=tuple(edges))))
    ends = {pair: path.get("d").split()[-1] for pair, path in drawn.edges.items()}
    dashed = drawn.edges_with("stroke-dasharray")
    assert len(dashed) == 10
    assert {ends[pair] for pair in dashed}.isdisjoint(ends[pair] for pair in ends.keys() - dashed)
