import io
from xml.etree import ElementTree

import networkx
import pytest

from godeps.config.options import THEMES
from godeps.graph import Graph
from godeps.render import Style, render
from godeps.render.themes import LIGHT
from tests.support.awkward import awkward_graph, overview
from tests.support.pictures import SVG, project, sketch


def read_back(graph, theme="light"):
    text = render(graph, "gexf", Style(theme, None, "/src"))
    return networkx.read_gexf(io.BytesIO(text.encode()))


def colour_of(attributes):
    return "#{r:02x}{g:02x}{b:02x}".format(**attributes["viz"]["color"])


@pytest.mark.parametrize("graph", [awkward_graph(), overview(), Graph(nodes=(), edges=())])
def test_networkx_reads_back_the_graph_with_typed_attributes(graph):
    back = read_back(graph)
    assert back.is_directed()
    assert list(back) == [node.id for node in graph.nodes]
    for node in graph.nodes:
        for field in ("name", "package", "kind", "external", "file", "line", "size"):
            assert back.nodes[node.id].get(field) == getattr(node, field)
    assert {pair: (e["weight"], e["kinds"]) for pair, e in back.edges.items()} == {
        (e.source, e.target): (e.weight, ",".join(e.kinds)) for e in graph.edges
    }


@pytest.mark.parametrize("theme", THEMES)
def test_places_sizes_and_colours_are_those_of_the_svg(theme):
    graph = project(12, seed=4)
    back = read_back(graph, theme)
    picture = ElementTree.fromstring(render(graph, "svg", Style(theme, None, None)))
    circles = picture.findall(f"{SVG}g[@id='nodes']/{SVG}circle")
    assert len(circles) == 12
    for circle in circles:
        node = back.nodes[circle.get("class").removeprefix("id_")]
        position = node["viz"]["position"]
        drawn = [float(circle.get(key)) for key in ("cx", "cy", "r")]
        assert [position["x"], -position["y"], node["viz"]["size"]] == drawn
        if node["kind"] != "interface" or theme == "gephi":
            assert colour_of(node) == circle.get("fill")


def test_an_interface_has_the_colour_of_its_community():
    back = read_back(sketch("A>B", B={"kind": "interface"}))
    [colour] = {colour_of(node) for node in back.nodes.values()}
    assert colour in LIGHT.palette
