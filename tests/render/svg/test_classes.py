from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright

import godeps
from godeps.render import Style, render
from tests.support.classes import BOXES, SOURCE, graph_with_members

SVG = "{http://www.w3.org/2000/svg}"
FIXTURE = Path(__file__).parents[3] / "fixtures/go_src"
# Returns the texts that do not lie within one box, and the labels that touch a box or each other.
MISPLACED = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const boxes = all("#boxes rect").map(rect => rect.getBBox());
    const within = (a, b) => a.x >= b.x && a.x + a.width <= b.x + b.width
        && a.y >= b.y && a.y + a.height <= b.y + b.height;
    const meet = (a, b) => a.x + 1 < b.x + b.width && b.x + 1 < a.x + a.width
        && a.y + 1 < b.y + b.height && b.y + 1 < a.y + a.height;
    const inner = all("#members text, #node-labels text, #box-notes text");
    const labels = all("#edge-labels text"), texts = [...inner, ...labels];
    const at = new Map(texts.map(text => [text, text.getBBox()]));
    return [
        ...inner.filter(text => !boxes.some(box => within(at.get(text), box))),
        ...labels.filter(text => boxes.some(box => meet(at.get(text), box))),
        ...texts.filter(a => texts.some(b => a !== b && meet(at.get(a), at.get(b)))),
    ].map(text => text.textContent);
}"""
LOOPS = "package m\ntype Hub struct{ A T0; B T1; C T2; D T3; E T4; F T5; G T6 }\n" + "".join(
    f"type T{n} struct{{ Parent *T{n}; Children []T{n}; Left, Right *T{n} }}\n" for n in range(7)
)


@pytest.fixture(scope="module")
def courier():
    return godeps.extract_graph(FIXTURE, members="all", edges=["declared", "implements"])


def layer(svg, name, tag):
    return ElementTree.fromstring(svg).findall(f"{SVG}g[@id='{name}']//{SVG}{tag}")


@pytest.mark.parametrize("theme", ["light", "dark", "gephi"])
def test_the_class_scheme_is_whole_and_reads_back(courier, tmp_path, theme):
    svg = godeps.render_graph(courier, theme=theme)
    scheme = {"edges": "path", "arrows": "polyline", "nodes": "circle", "node-labels": "text"}
    assert [g.get("id") for g in ElementTree.fromstring(svg) if g.get("id") in scheme] == [*scheme]
    nodes = sorted(f"id_{node.id}" for node in courier.nodes)
    edges = sorted(f"id_{edge.source} id_{edge.target}" for edge in courier.edges)
    found = [sorted(e.get("class") for e in layer(svg, *part)) for part in scheme.items()]
    assert found == [edges, edges, nodes, nodes]
    assert svg.count(" class=") == 2 * len(nodes + edges)
    (tmp_path / "a.svg").write_text(svg, encoding="utf-8")
    read = godeps.load_graph(tmp_path / "a.svg")
    plain = godeps.extract_graph(FIXTURE, edges=["declared", "implements"])
    assert read.nodes == plain.nodes
    assert read.edges == tuple(replace(edge, sites=()) for edge in plain.edges)


def test_a_loop_is_drawn_beside_the_class_scheme(tmp_path):
    svg = godeps.render_graph(graph_with_members(tmp_path, LOOPS))
    loops = [path.get("data-loop") for path in layer(svg, "second-arrows", "path")]
    assert loops == [f"id_example.com/m.T{n}" for n in range(7)]
    assert len(layer(svg, "edges", "path")) == 7
    assert [text.text for text in layer(svg, "edge-labels", "text")].count("Parent") == 7


def test_members_keep_their_text_and_link_to_their_lines(tmp_path):
    svg = godeps.render_graph(graph_with_members(tmp_path), source_url="https://example.com")
    links = {"".join(a.itertext()): a.get("href") for a in layer(svg, "members", "a")}
    assert set(links) == {line for parts in BOXES.values() for part in parts for line in part}
    assert links["label interface{}"].endswith("a.go#L4")


def test_a_signature_that_is_cut_is_whole_in_its_tooltip(tmp_path):
    method = f"M({', '.join(f'p{n} string' for n in range(30))})"
    graph = graph_with_members(tmp_path, f"package m\ntype I interface{{ {method} }}")
    assert [t.text for t in layer(godeps.render_graph(graph), "members", "title")] == [method]


def test_in_a_browser_all_text_has_room(courier, tmp_path, chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        for graph in courier, graph_with_members(tmp_path), graph_with_members(tmp_path, LOOPS):
            page.set_content(godeps.render_graph(graph))
            assert page.locator("#members text").count() > 20
            assert page.evaluate(MISPLACED) == []
        browser.close()


@pytest.mark.parametrize("format", ["svg", "mermaid", "dot", "plantuml"])
def test_a_saved_graph_gives_the_same_diagram(courier, tmp_path, format):
    (tmp_path / "a.json").write_text(godeps.render_graph(courier, "json"), encoding="utf-8")
    saved = godeps.load_graph(tmp_path / "a.json")
    assert godeps.render_graph(saved, format) == godeps.render_graph(courier, format)


def test_a_redrawn_diagram_keeps_its_colours_and_moves_less(tmp_path):
    def draw(types, source=SOURCE, previous=None):
        more = "package more\n" + "".join(f"type T{n} int\n" for n in range(types))
        graph = graph_with_members(tmp_path, source, **{"more/a.go": more})
        return render(graph, "svg", Style("light", None, None, previous=previous))

    def marks(svg):
        return {c.get("class"): c for c in layer(svg, "nodes", "circle")}

    def changes(svg, key):
        old, new = marks(before), marks(svg)
        return sum(abs(float(old[name].get(key)) - float(new[name].get(key))) for name in old)

    before = draw(8)
    assert draw(8, previous=before) == before
    grown = SOURCE + "type Added struct{ Note *note }\n"
    steady, fresh = draw(10, grown, before), draw(10, grown)
    assert changes(steady, "data-slot") == 0 < changes(fresh, "data-slot")
    assert sum(changes(steady, key) - changes(fresh, key) for key in ("cx", "cy")) < 0
