import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from godeps.config.options import THEMES
from godeps.graph import Node
from godeps.readers.svg import read_svg
from tests.support.pictures import SVG, Picture, graph_of, node, project, sketch, svg_of

SHOP = sketch(
    "Cart>Item Item>Cart Cart>Store Item>UUID Clock",
    Cart={"file": "shop/my cart#1.go", "line": 12},
    Store={"kind": "interface"},
    UUID={"external": True},
)
CART = "id_example.com/shop.Cart"
SCHEME = {"edges": "path", "arrows": "polyline", "nodes": "circle", "node-labels": "text"}

every_theme = pytest.mark.parametrize("theme", THEMES)


def draw(graph=SHOP, **options):
    return Picture.parse(svg_of(graph, **options))


@every_theme
@pytest.mark.parametrize("graph", [SHOP, sketch("Cart"), sketch("")], ids=["shop", "lone", "empty"])
def test_the_class_scheme(theme, graph):
    picture = draw(graph, theme=theme, title="shop")
    assert [g.get("id") for g in picture.root if g.get("id") in SCHEME] == list(SCHEME)
    nodes = [f"id_{n.id}" for n in graph.nodes]
    edges = [f"id_{e.source} id_{e.target}" for e in graph.edges]
    for (name, tag), classes in zip(SCHEME.items(), (edges, edges, nodes, nodes), strict=True):
        assert sorted(child.get("class") for child in picture.group(name)) == classes
        assert all(child.tag == SVG + tag for child in picture.group(name))
    assert len(picture.root.findall(".//*[@class]")) == 2 * len(nodes) + 2 * len(edges)
    assert all({"cx", "cy", "r", "fill"} <= set(c.attrib) for c in picture.group("nodes"))
    for label in picture.group("node-labels"):
        assert float(label.get("font-size")) > 0
        assert "transform" not in label.attrib


@every_theme
def test_nothing_that_a_sanitiser_would_remove(theme):
    elements = list(draw(theme=theme).root.iter())
    harmless = {"svg", "g", "rect", "path", "polyline", "circle", "text", "title"}
    assert {element.tag.removeprefix(SVG) for element in elements} <= harmless
    assert not any({"style", "href"} & set(element.attrib) for element in elements)


@every_theme
def test_tooltips_give_the_id_and_the_place(theme):
    circles = draw(theme=theme).by_class("nodes")
    assert circles[CART][0].text == "example.com/shop.Cart\nshop/my cart#1.go:12"
    assert circles["id_example.com/shop.UUID"][0].text == "example.com/shop.UUID"


@every_theme
@pytest.mark.parametrize(
    ("source_url", "expected"),
    [
        ("https://example.com/blob", "https://example.com/blob/shop/my%20cart%231.go#L12"),
        ("https://example.com/blob/", "https://example.com/blob/shop/my%20cart%231.go#L12"),
        (
            "https://example.com/?f={file}&n={line}&{x}",
            "https://example.com/?f=shop/my%20cart%231.go&n=12&{x}",
        ),
    ],
)
def test_nodes_with_a_file_become_links(theme, source_url, expected):
    links = draw(theme=theme, source_url=source_url).root.iter(f"{SVG}a")
    assert [(a.get("href"), a[0].get("class")) for a in links] == [(expected, CART)] * 2


@every_theme
def test_awkward_names_stay_text(theme):
    names = ['<script>"&', "a b\t%", "nul\x00\x1b\ufffe", "half\ud800\udc80", "注文"]
    nodes = [node(name, file=f"{name}.go", line=1) for name in names]
    graph = graph_of(nodes, [(other, nodes[0]) for other in nodes[1:]])
    picture = draw(graph, theme=theme, title="</svg>\x00&", source_url='https://example.com/"<')
    assert "</svg>\ufffd&" in picture.texts("heading")
    assert any(text.endswith('<script>"&') for text in picture.texts("node-labels"))
    classes = {circle.get("class") for circle in picture.root.iterfind(f".//{SVG}a/{SVG}circle")}
    assert len(classes) == len(names)
    assert {"id_example.com/shop.a%20b%09%25", "id_example.com/shop.注文"} <= classes


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_kinds_of_nodes_and_edges_differ_by_more_than_colour(theme):
    picture = draw(theme=theme)
    circles = picture.by_class("nodes")
    outlines = {
        ("stroke" in circle.attrib, "stroke-dasharray" in circle.attrib)
        for circle in (circles[f"id_example.com/shop.{name}"] for name in ("Cart", "Store", "UUID"))
    }
    assert len(outlines) == 3
    heavy = {path.get("class") for path in picture.group("edges") if path.get("stroke-width")}
    assert heavy == {f"{CART} id_example.com/shop.Item", f"id_example.com/shop.Item {CART}"}
    assert not any(path.get("stroke-dasharray") for path in picture.group("edges"))


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (sketch(""), ""),
        (sketch("A B"), "concrete type"),
        (replace(sketch("A B"), level="package"), "package"),
        (sketch("A>B B>A"), "concrete type, on a cycle, closely linked community"),
        (
            SHOP,
            "concrete type, interface, outside type, refers to, on a cycle, "
            "closely linked community",
        ),
    ],
)
def test_the_legend_lists_only_what_is_there(graph, expected):
    assert ", ".join(draw(graph).texts("legend")) == expected


@every_theme
@pytest.mark.parametrize(
    ("source_url", "expected"),
    [
        ("https://example.com/blob", "https://example.com/blob/a.go"),
        ("https://example.com/{file}#L{line}", "https://example.com/a.go"),
        ("https://example.com/{file}?line={line}", "https://example.com/a.go"),
        ("https://example.com/?n={line}&f={file}", "https://example.com/?f=a.go"),
        ("https://example.com/#{file}:{line}", "https://example.com/#a.go"),
        ("vscode://file/src/{file}:{line}", "vscode://file/src/a.go"),
    ],
)
def test_a_node_without_a_line_gives_the_file_alone(theme, source_url, expected):
    picture = draw(sketch("A", A={"file": "a.go"}), theme=theme, source_url=source_url)
    assert {a.get("href") for a in picture.root.iter(f"{SVG}a")} == {expected}
    assert [title.text for title in picture.group("nodes")[0].iter(f"{SVG}title")] == [
        "example.com/shop.A\na.go"
    ]


@every_theme
def test_an_edge_that_only_implements_is_dashed(theme):
    graph = sketch("A>I B>I")
    kinds = [("implements",), ("field", "implements")]
    edges = [replace(edge, kinds=k) for edge, k in zip(graph.edges, kinds, strict=True)]
    picture = draw(replace(graph, edges=tuple(edges)), theme=theme)
    assert [bool(path.get("stroke-dasharray")) for path in picture.group("edges")] == [True, False]
    assert "implements" in picture.texts("legend")


@every_theme
def test_the_stamp_is_on_the_root(theme):
    assert draw(theme=theme, stamp='1 "a"').root.get("data-godeps-stamp") == '1 "a"'


@every_theme
@pytest.mark.parametrize("level", ["type", "file", "package", "community"])
def test_the_graph_can_be_read_back(theme, level):
    odd = [
        node("Cart", "example.com/shop/v2", package_name="shop", file="a.go", line=3),
        node("go", kind="func", generated=True),
        node("UUID", "example.com/uuid", external=True, kind="unknown"),
        Node(id="a/b.go", name="b.go", package="m/a", package_name="", kind="file", size=3),
    ]
    graph = replace(graph_of(odd, [(odd[0], odd[2])]), level=level)
    graph = replace(graph, edges=(replace(graph.edges[0], kinds=("embed", "field"), weight=4),))
    assert read_svg(svg_of(graph, theme=theme), "picture.svg") == graph


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (sketch("A>B B>C", C={"external": True}), "2 types · 1 more from outside · 2 edges"),
        (replace(sketch("A>B"), level="dir"), "2 folders · 1 edge"),
        (sketch("A>B C>D"), "4 types · 2 edges · 2 communities"),
        (replace(sketch("A>B"), level="op"), "2 ops · 1 edge"),
    ],
)
def test_the_subtitle(graph, expected):
    assert draw(graph).texts("heading") == [expected]


def test_the_regions_of_a_split_plan_are_called_parts():
    graph = sketch("A>B C>D")
    picture = draw(graph, groups={node.id: node.name for node in graph.nodes})
    assert picture.texts("heading") == ["4 types · 2 edges · 4 parts"]
    assert "part" in picture.texts("legend")


def test_the_bytes_do_not_depend_on_the_hash_seed():
    program = (
        "from tests.support.pictures import svg_of\n"
        "from tests.support.pictures import project\n"
        "from tests.support.pictures import without_node\n"
        "graph = project(24)\n"
        "for style in ({}, {'theme': 'gephi'}, {'color_by': 'package'}):\n"
        "    svg = svg_of(without_node(graph, graph.nodes[0]), **style)\n"
        "    print(ascii([svg, svg_of(graph, previous=svg, **style)]))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=Path(__file__).parents[3],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second


def test_workers_change_nothing_in_a_large_picture():
    graph = project(2600)
    assert svg_of(graph, jobs=2) == svg_of(graph)
