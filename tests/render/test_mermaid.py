import difflib
from dataclasses import replace

import pytest

from godeps.errors import GodepsError
from godeps.graph import Annotations, Graph
from godeps.render.mermaid import MAX_CHARACTERS, MAX_EDGES, render_mermaid
from tests.support.awkward import NAMES, awkward_graph, overview
from tests.support.maps import imports
from tests.support.pictures import graph_of, node, project, sketch, star

DRAW = """async text => {
    document.body.innerHTML = (await mermaid.render("chart", text)).svg;
    const texts = selector => window.texts(selector).sort();
    const count = selector => all(selector).length;
    return {
        nodes: texts(".node"), boxes: texts(".cluster"), title: texts(".flowchartTitleText"),
        outside: texts(".node.outside"), interfaces: texts(".node.interface"),
        tallies: texts("g.edgeLabel").filter(Boolean), edges: count(".flowchart-link"),
        thick: count(".flowchart-link.edge-thickness-thick"),
        dotted: count(".flowchart-link.edge-pattern-dotted"),
    };
}"""


@pytest.fixture
def page(mermaid_page):
    return mermaid_page


def test_mermaid_shows_awkward_names_as_they_are(page):
    title = 'Types: "all" #1 --- \\'
    drawn = page.evaluate(DRAW, render_mermaid(awkward_graph(), title=title))
    assert sorted(drawn["nodes"]) == sorted([*NAMES, "lib.Outsider"])
    assert drawn["boxes"] == ['"é"', "end"]
    assert drawn["title"] == [title]
    assert (drawn["interfaces"], drawn["outside"]) == (["end"], ["lib.Outsider"])
    assert (drawn["edges"], drawn["thick"], drawn["dotted"]) == (len(NAMES) + 1, len(NAMES), 1)
    assert not drawn["tallies"]


def test_mermaid_shows_the_sizes_and_weights_of_an_overview(page):
    drawn = page.evaluate(DRAW, render_mermaid(overview()))
    assert drawn["nodes"] == ["(unconnected) (2)", "api (12)", "store (3)"]
    assert (drawn["tallies"], drawn["boxes"]) == (["7"], [])
    assert (drawn["edges"], drawn["thick"]) == (2, 0)


def test_a_title_loses_nothing_that_looks_like_markup(page):
    (title,) = page.evaluate(DRAW, render_mermaid(sketch("A"), title=r"Box<T> &amp; a\new"))[
        "title"
    ]
    assert title.replace("\u2060", "") == "Box\u2039T\u203a &amp; a\\new"


def test_mermaid_draws_an_empty_graph(page):
    assert page.evaluate(DRAW, render_mermaid(Graph(nodes=(), edges=())))["nodes"] == []


def test_the_edge_limit_is_the_lowest_that_a_mermaid_has(page, mermaid_version):
    accepts = "text => mermaid.parse(text).then(() => true, () => false)"
    page.evaluate("mermaid.initialize({})")
    assert page.evaluate(accepts, render_mermaid(star(MAX_EDGES)))
    fullest = "flowchart LR\n" + "a-->b\n" * {11: MAX_EDGES, 13: 5000}[mermaid_version]
    assert page.evaluate(accepts, fullest)
    assert not page.evaluate(accepts, fullest + "a-->b\n")


def test_the_length_limit_is_the_one_that_mermaid_has(page):
    draws = """text => mermaid.render("chart", text).then(
        ({svg}) => svg.includes("Sample"), () => false)"""
    page.evaluate("mermaid.initialize({})")
    fullest = "flowchart LR\nSample-->".ljust(MAX_CHARACTERS - 1) + "b"
    assert page.evaluate(draws, fullest)
    assert not page.evaluate(draws, fullest + "b")


@pytest.mark.parametrize(
    ("graph", "problem"),
    [
        (star(MAX_EDGES + 1), "500 edges, and this diagram has 501"),
        (graph_of([node(f"Type{i}") for i in range(2000)]), "50,000 characters"),
    ],
)
def test_past_a_limit_the_error_suggests_a_view(graph, problem):
    with pytest.raises(GodepsError, match=f"{problem}.*--focus.*--package.*--collapse"):
        render_mermaid(graph)


def test_a_new_type_adds_its_own_lines_and_changes_no_other():
    whole = project(120, seed=3)
    for left_out in whole.nodes[::9]:
        nodes = tuple(n for n in whole.nodes if n != left_out)
        edges = tuple(e for e in whole.edges if left_out.id not in (e.source, e.target))
        before = render_mermaid(Graph(nodes=nodes, edges=edges)).replace("==>", "-->")
        after = render_mermaid(whole).replace("==>", "-->")
        changes = [line[0] for line in difflib.ndiff(before.splitlines(), after.splitlines())]
        assert changes.count("-") == 0
        assert changes.count("+") == 1 + len(whole.edges) - len(edges)


def test_lines_and_mention_counts_change_nothing():
    graph = project(20)
    moved = Graph(
        nodes=tuple(replace(n, line=999) for n in graph.nodes),
        edges=tuple(replace(e, weight=5) for e in graph.edges),
    )
    assert render_mermaid(moved) == render_mermaid(graph)


def test_namesakes_whose_short_hashes_meet_stay_apart():
    graph = graph_of([node("T", f"m/p{i}", external=True) for i in range(900)])
    lines = [line for line in render_mermaid(graph).splitlines() if ":::" in line]
    identifiers = {line.split("[")[0].strip() for line in lines}
    assert len(identifiers) == 900
    assert len(set(map(len, identifiers))) == 2


def test_one_package_has_no_box_and_a_focus_stands_out():
    text = render_mermaid(replace(sketch("A>B"), focus=("example.com/shop.B",)))
    assert "subgraph" not in text
    assert "style B_" in text
    assert "style A_" not in text


@pytest.mark.parametrize(("level", "helps"), [("type", True), ("package-overview", False)])
def test_collapsing_is_advised_only_where_it_helps(level, helps):
    with pytest.raises(GodepsError, match=r"--output NAME\.svg") as error:
        render_mermaid(replace(star(MAX_EDGES + 1), level=level))
    assert ("--collapse" in str(error.value)) == helps


def test_mermaid_draws_a_map_in_its_order(page):
    layers = Annotations(layers=(("./top",), ("end",)), layer_of={"z": 0, "a": 1})
    graph = replace(imports("z>m:5 m>a:5 z>a a>z:2"), annotations=layers)
    drawn = page.evaluate(DRAW, render_mermaid(graph, as_map=True))
    assert (drawn["edges"], drawn["tallies"], drawn["boxes"]) == (3, ["2"], ["./top", "end"])
    tops = {name: page.locator(".node", has_text=name).bounding_box()["y"] for name in "amz"}
    assert sorted(tops, key=tops.get) == ["z", "m", "a"]
