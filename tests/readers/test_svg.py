import pytest

from godeps.config.options import THEMES
from godeps.errors import GodepsError
from godeps.readers import read_graph, svg
from godeps.render.svg import render_svg
from tests.support.awkward import awkward_graph, overview
from tests.support.pictures import project

GEPHI = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg">
<g id="edges">
<path class="id_2 id_1"/>
<path class="id_2 id_1"/>
<path class="id_1 id_1"/>
</g>
<g id="arrows"><polyline class="id_2 id_1"/></g>
<g id="nodes">
<circle class="id_2"/>
<circle class="id_1"/>
</g>
<g id="node-labels"><text class="id_1">
  Jean Valjean
</text></g>
</svg>
"""


@pytest.mark.parametrize("theme", THEMES)
def test_our_picture_gives_back_its_graph(theme):
    graph = project(12)
    assert read_graph(render_svg(graph, theme=theme, source_url="/src").encode(), "g") == graph


@pytest.mark.parametrize("graph", [awkward_graph(), overview()])
def test_awkward_names_kinds_weights_and_sizes_come_back(graph):
    assert read_graph(render_svg(graph, theme="gephi").encode(), "g") == graph


def test_gephi_numbers_take_their_labels_and_parallel_edges_merge():
    graph = read_graph(GEPHI.encode(), "g")
    assert [(n.id, n.name) for n in graph.nodes] == [("1", "Jean Valjean"), ("2", "2")]
    [edge] = graph.edges
    assert (edge.source, edge.target, edge.kinds, edge.weight) == ("2", "1", ("reference",), 2)
    assert graph.level == "node"


def test_data_attributes_are_taken_at_their_word():
    text = """<svg data-level="package">
    <g id="edges"><path class="id_m/a id_fmt" data-kinds="import" data-weight="4"/></g>
    <g id="nodes"><circle class="id_m/a" data-kind="package" data-size="9"/>
    <circle class="id_fmt" data-external="true"/></g></svg>"""
    graph = read_graph(text.encode(), "g")
    outside, own = graph.nodes
    assert (own.name, own.package, own.kind, own.size) == ("a", "m/a", "package", 9)
    assert (outside.external, own.external, graph.level) == (True, False, "package")
    assert (graph.edges[0].kinds, graph.edges[0].weight) == (("import",), 4)


def test_a_flood_of_elements_is_refused(monkeypatch):
    monkeypatch.setattr(svg, "_MOST_ELEMENTS", 3)
    with pytest.raises(GodepsError, match="g:6: more than 3 elements"):
        read_graph(GEPHI.encode(), "g")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("id_1 id_1", "id_1 id_3", "g:7: an edge names '3'"),
        ("id_1 id_1", "id_1", "g:7: an edge needs class"),
        ('id_1 id_1"', 'id_1 id_2" data-weight="x"', "g:7: data-weight must be"),
        ('<circle class="id_1"', '<circle class="id_2"', "g:12: the node '2' is declared twice"),
        ('<circle class="id_1"', "<circle", "g:12: this <circle> has no class"),
        ("</text>", "", "g:16: not valid XML: mismatched tag"),
        ('.dtd">', '.dtd" [<!ENTITY a "b">]>', "g:2: XML entities are not read"),
        ("Jean", "&jean;", "g:15: not valid XML"),
    ],
)
def test_damage_is_reported_with_its_line(old, new, message):
    with pytest.raises(GodepsError, match=message):
        read_graph(GEPHI.replace(old, new).encode(), "g")
