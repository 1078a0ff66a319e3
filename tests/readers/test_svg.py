import pytest

from godeps.config.options import THEMES
from godeps.errors import GodepsError
from godeps.readers import read_graph, svg
from tests.support.awkward import awkward_graph, overview
from tests.support.pictures import project, svg_of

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
    assert read_graph(svg_of(graph, theme=theme, source_url="/src").encode(), "g") == graph


@pytest.mark.parametrize("graph", [awkward_graph(), overview()])
def test_awkward_names_kinds_weights_and_sizes_come_back(graph):
    assert read_graph(svg_of(graph, theme="gephi").encode(), "g") == graph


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
        ("id_1 id_1", "id_1 id_1 id_2", "g:7: an edge needs class"),
        ('id_1 id_1"', 'id_1 id_2" data-weight="x"', "g:7: data-weight must be"),
        ('<circle class="id_1"', '<circle class="id_2"', "g:12: the node '2' is declared twice"),
        ('<circle class="id_1"', "<circle", "g:12: this <circle> has no class"),
        ('<circle class="id_1"', '<circle class="1"', "g:12: this <circle> has no class"),
        ("</text>", "", "g:16: not valid XML: mismatched tag"),
        ('.dtd">', '.dtd" [<!ENTITY a "b">]>', "g:2: XML entities are not read"),
        ("Jean", "&jean;", "g:15: not valid XML"),
    ],
)
def test_damage_is_reported_with_its_line(old, new, message):
    with pytest.raises(GodepsError, match=message):
        read_graph(GEPHI.replace(old, new).encode(), "g")


# This has each kind of element that the renderers in Gephi's PreviewPlugin write.
EVERY_RENDERER = """<svg xmlns="http://www.w3.org/2000/svg">
<g id="edges"><path class="id_old_dock id_yard"/><path class="id_yard" fill="none"/></g>
<g id="arrows"><polyline class="id_old_dock id_yard"/><polyline class="id_yard id_7"/></g>
<g id="nodes">
<circle class="id_old_dock" fill-opacity="0.6"/><circle fill="none" stroke-opacity="0.6"/>
<circle class="id_yard"/><circle class="id_7"/>
</g>
<g id="node-labels-outline"><text class="id_7">Gate</text><text class="id_7">an edge</text></g>
<g id="node-labels">
<rect/><text class="id_7">Gate</text><rect/><text class="id_old_dock">old d...</text>
</g>
<g id="edge-labels"><text class="id_7">an edge</text></g>
</svg>"""


@pytest.mark.parametrize("dock", ["old_dock", "old dock"], ids=["since 0.9.2", "before 0.9.2"])
def test_everything_that_gephi_draws(dock):
    text = EVERY_RENDERER
    if " " in dock:
        text = text.replace("id_", "").replace("old_dock", dock)
    graph = read_graph(text.encode(), "g")
    assert [(n.id, n.name) for n in graph.nodes] == [("7", "Gate"), (dock, dock), ("yard", "yard")]
    assert [(e.source, e.target, e.weight) for e in graph.edges] == [
        (dock, "yard", 1),
        ("yard", "7", 1),
    ]


def test_an_edge_of_old_gephi_that_has_two_readings_is_refused():
    nodes = "".join(f'<circle class="{name}"/>' for name in ("a", "a b", "b c", "c"))
    text = f'<svg><g id="edges">\n<path class="a b c"/></g><g id="nodes">{nodes}</g></svg>'
    with pytest.raises(GodepsError, match="g:2: an edge needs"):
        read_graph(text.encode(), "g")
