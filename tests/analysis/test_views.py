import pytest

import godeps
from tests.support.graphs import graph_of, short
from tests.support.repos import types


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    files = {
        "a.go": types("A>B B>C C>D X>B X>Y B>low low>B Lone"),
        "p/p.go": 'package p\nimport ("io"; "example.com/m")\n'
        "type D func(m.A, m.A, m.C, io.Reader)",
    }
    return graph_of(tmp_path_factory.mktemp("views"), files)


@pytest.mark.parametrize(
    ("view", "want"),
    [
        ({"focus": ["B"]}, "A B C X low"),
        ({"focus": ["B"], "depth": 2}, "A B C D X low p.D"),
        ({"focus": ["B"], "depth": 9, "direction": "out"}, "B C D low"),
        ({"focus": ["m.D"], "direction": "in"}, "C D"),
        ({"focus": ["example.com/m/p.D", "Lone"], "depth": 0}, "Lone p.D"),
        ({"focus": ["L*", "p.*"], "depth": 0}, "Lone p.D"),
        ({"focus": ["A"], "depth": 9, "hide": ["C", "p.D"]}, "A B low"),
        ({"focus": ["B"], "exported": True}, "A B C X"),
        ({"hide": ["?", "l*"]}, "Lone"),
        ({"cycles": True}, "B low"),
        ({"cycles": True, "hide": ["low"]}, ""),
        ({"focus": ["low"], "exported": True}, "B low"),
        ({"focus": ["[Ll]o*"], "exported": True}, "Lone"),
        ({"focus": ["[XY]"], "hide": ["Y"]}, "B X"),
        ({"focus": ["[XY]"], "hide": ["?"]}, ""),
        ({"focus": ["p"], "direction": "in"}, "p.D"),
        ({"focus": ["./p/..."]}, "A C io.Reader p.D"),
        ({"focus": ["A"], "hide": ["p"]}, "A B"),
    ],
)
def test_views(graph, view, want):
    found = godeps.view_graph(graph, **view)
    ids = {node.id for node in found.nodes}
    assert " ".join(sorted(map(short, ids))) == want
    assert found.edges == tuple(e for e in graph.edges if {e.source, e.target} <= ids)


@pytest.mark.parametrize(
    ("name", "message"),
    [("D", "may be m.D, p.D"), ("lone", "did you mean m.Lone")],
)
def test_an_ambiguous_or_unknown_focus_lists_candidates(graph, name, message):
    with pytest.raises(godeps.GodepsError, match=message):
        godeps.view_graph(graph, focus=[name])


def test_collapse_by_package(graph):
    found = godeps.view_graph(graph, collapse="package")
    assert [(n.name, n.size, n.external) for n in found.nodes] == [
        ("m", 8, False),
        ("p", 1, False),
        ("io", 1, True),
    ]
    assert [(edge.target, edge.weight) for edge in found.edges] == [("example.com/m", 3), ("io", 1)]


def test_collapse_by_community_counts_every_type(graph):
    found = godeps.view_graph(graph, collapse="community")
    assert 1 < len(found.nodes) < sum(node.size for node in found.nodes) == len(graph.nodes)


def test_a_view_of_a_view_forgets_the_focus_that_it_drops(graph):
    first = godeps.view_graph(graph, focus=["A", "B"])
    second = godeps.view_graph(first, hide=["A"])
    assert (second.focus, second.diagnostics) == (("example.com/m.B",), ())
    assert godeps.view_graph(first, hide=["A"], collapse="package").focus == ("example.com/m",)
    assert godeps.render_graph(second, None) == godeps.render_graph(second)


def test_hiding_nothing_is_harmless(graph):
    assert [d.code for d in godeps.view_graph(graph, hide=["Nope"]).diagnostics] == ["no-effect"]


def test_an_overview_says_what_it_sums_up(graph):
    svg = godeps.render_graph(godeps.view_graph(graph, collapse="package"))
    assert "example.com/m: 2 packages with 9 members · 1 more from outside · 4 mentions" in svg
    assert ">m (8)<" in svg
    assert "imports" not in svg
