import pytest
from playwright.sync_api import sync_playwright

from tests.support.pictures import contains, overlapping, project, svg_of

BOXES = """selector => [...document.querySelectorAll(selector)].map(element => {
    const box = element.getBoundingClientRect();
    return [box.left, box.top, box.right, box.bottom];
})"""


@pytest.fixture(scope="module")
def page(chromium):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_page()
        browser.close()


@pytest.mark.parametrize(("theme", "size"), [("light", 170), ("dark", 12), ("gephi", 170)])
def test_in_chromium_texts_are_apart_and_a_class_finds_a_type(page, tmp_path, theme, size):
    graph = project(size, seed=1)
    path = tmp_path / "picture.svg"
    svg = svg_of(graph, theme=theme, title="example.com/m", source_url="https://example.com")
    path.write_text(svg, encoding="utf-8")
    page.goto(path.as_uri())

    assert len(page.evaluate(BOXES, "#node-labels text")) == size
    boxes = page.evaluate(BOXES, "text" if theme == "gephi" else "text, #nodes circle")
    assert not overlapping(boxes)
    [ground] = page.evaluate(BOXES, "#background rect")
    assert all(contains(ground, box) for box in boxes)

    hub = graph.edges[0].target
    degree = sum(hub in (edge.source, edge.target) for edge in graph.edges)
    find = "name => [...document.getElementsByClassName(name)].map(element => element.tagName)"
    expected = ["path"] * degree + ["polyline"] * degree + ["circle", "text"]
    assert page.evaluate(find, f"id_{hub}") == expected
