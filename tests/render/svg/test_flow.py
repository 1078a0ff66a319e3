import random
from dataclasses import replace

import pytest

import godeps
from godeps.analysis.cycles.tangles import tangles
from godeps.graph import Edge, Graph, Node, Site
from tests.render.test_dot import drawn
from tests.render.test_mermaid import DRAW
from tests.support.flows import random_calls
from tests.support.pictures import SVG, Picture, contains, numbers, overlapping, text_box

SCHEME = {"edges": "path", "arrows": "polyline", "nodes": "circle", "node-labels": "text"}


def flow(seed):
    rng = random.Random(seed)
    graph = random_calls(seed, rng.choice([8, 60, 200]), density=rng.choice([2, 4]))
    direction = rng.choice(["in", "out", "out", "both"])
    return godeps.view_graph(graph, focus=["m.F0"], depth=rng.randint(1, 3), direction=direction)


def fan(names, *, kind="call", inwards=False):
    """`m.T.top` calls each name in turn, or is called by each."""
    nodes = [
        Node(id=f"m.{name}", name=name, package="m", package_name="m", kind="method")
        for name in ("T.top", *names)
    ]
    nodes[0] = replace(nodes[0], abstract=kind == "dispatch")
    pairs = ((n.id, "m.T.top") if inwards else ("m.T.top", n.id) for n in nodes[1:])
    edges = [Edge.from_sites(*p, [Site("a.go", at, kind, None)]) for at, p in enumerate(pairs, 1)]
    return Graph(
        nodes=tuple(sorted(nodes, key=lambda node: node.id)),
        edges=tuple(sorted(edges, key=lambda edge: (edge.source, edge.target))),
        level="symbol",
        focus=("m.T.top",),
    )


def boxes(picture):
    sides = (numbers(box, "x", "y", "width", "height") for box in picture.group("boxes"))
    return [(x, y, x + width, y + height) for x, y, width, height in sides]


@pytest.mark.parametrize("seed", range(25))
def test_a_flow_keeps_the_class_scheme_runs_downward_and_reads_back(seed, tmp_path):
    view = flow(seed)
    svg = godeps.render_graph(view, theme=["light", "dark", "gephi"][seed % 3])
    picture = Picture.parse(svg)
    assert [g.get("id") for g in picture.root if g.get("id") in SCHEME] == [*SCHEME]
    nodes = sorted(f"id_{node.id}" for node in view.nodes)
    edges = sorted(f"id_{edge.source} id_{edge.target}" for edge in view.edges)
    for (name, tag), classes in zip(SCHEME.items(), (edges, edges, nodes, nodes), strict=True):
        assert sorted(child.get("class") for child in picture.group(name)) == classes
        assert all(child.tag == SVG + tag for child in picture.group(name))
    assert svg.count(" class=") == 2 * len(nodes + edges)

    y = {name[3:]: float(circle.get("cy")) for name, circle in picture.by_class("nodes").items()}
    recursive = {node for t in tangles((e.source, e.target) for e in view.edges) for node in t}
    for edge in view.edges:
        line = picture.by_class("edges")[f"id_{edge.source} id_{edge.target}"]
        assert ("stroke-dasharray" in line.attrib) == (edge.kinds == ("dispatch",))
        assert y[edge.source] < y[edge.target] or recursive
    assert not overlapping(drawn_boxes := boxes(picture))
    for label in picture.group("node-labels"):
        assert any(contains(box, text_box(label)) for box in drawn_boxes)

    (tmp_path / "a.svg").write_text(svg, encoding="utf-8")
    read = godeps.load_graph(tmp_path / "a.svg")
    assert read.nodes == view.nodes
    assert read.edges == tuple(replace(edge, sites=()) for edge in view.edges)
    again = godeps.render_graph(replace(read, focus=view.focus))
    assert sorted(Picture.parse(again).by_class("edges")) == edges


@pytest.mark.parametrize("inwards", [False, True])
def test_many_calls_fit_the_page_and_callees_keep_the_order_of_the_source(inwards):
    names = [f"Store.step{number}OfTheRequest" for number in range(80, 0, -1)]
    picture = Picture.parse(godeps.render_graph(fan(names, inwards=inwards)))
    assert float(picture.root.get("width")) <= 900
    assert picture.texts("box-notes").count("Store.") == len(names)
    ys = [float(picture.by_class("nodes")[f"id_m.{name}"].get("cy")) for name in names]
    assert inwards or ys == sorted(ys)


def test_mermaid_draws_a_flow(mermaid_page):
    text = godeps.render_graph(fan(["_a_.end", "init@a.go#2"], kind="dispatch"), "mermaid")
    found = mermaid_page.evaluate(DRAW, text)
    # Only some versions give a space for the break between a label's lines.
    assert sorted(text.replace(" ", "") for text in found["nodes"]) == [
        "Ttop",
        "_a_end",
        "init@a.go#2",
    ]
    assert (found["edges"], found["dotted"], len(found["interfaces"])) == (2, 2, 1)


def test_dot_draws_a_flow():
    found = drawn(godeps.render_graph(fan(["DB.Put"], kind="dispatch"), "dot"))
    texts = {ids: list(group.iter(f"{SVG}text")) for ids, group in found["node"].items()}
    assert [text.text for text in texts["m.DB.Put",]] == ["DB", "Put"]
    assert float(texts["m.T.top",][0].get("y")) < float(texts["m.DB.Put",][0].get("y"))
    assert found["edge"]["m.T.top", "m.DB.Put"].find(f".//{SVG}path").get("stroke-dasharray")
