"""Mermaid, PlantUML and Graphviz draw a class diagram, and keep every character of its text."""

import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest

from godeps import render_graph
from tests.conftest import find_tool
from tests.support.awkward import NAMES, awkward_graph, overview
from tests.support.classes import BOXES, LABELS, graph_with_members

SVG = "{http://www.w3.org/2000/svg}"
TITLE = 'A "cart": <b>#1</b> **x** \\n %date()'
LEGEND = ["embeds", "implements", "holds, as a field or element", "uses in a signature"]
# Of each pair of selectors, the first is for Mermaid 11 and the second for Mermaid 13.
DRAW = """async text => {
    document.body.innerHTML = (await mermaid.render("chart", text)).svg;
    const head = edge => edge.getAttribute("marker-end") ?? all(".marker", edge)[0].classList.value;
    return {
        boxes: Object.fromEntries(all(".node:has(.label-group, .title)").map(box => [
            texts(".label-group, .title", box)[0],
            [
                texts(".members-group > .label, .member.attribute", box),
                texts(".methods-group > .label, .member.method", box),
            ],
        ])),
        stereotypes: texts(".annotation-group, .annotation").filter(Boolean),
        labels: texts("g.edgeLabel").filter(Boolean),
        arrows: all(".relation").map(edge => [
            head(edge).match(/extension|dependency/)[0],
            edge.classList.contains("edge-pattern-dashed"),
        ]),
        all: document.body.textContent,
    };
}"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return graph_with_members(tmp_path_factory.mktemp("m"))


def drawn_by(tool, arguments, text):
    done = subprocess.run(
        [find_tool(tool), *arguments], input=text, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout


def texts(element):
    return [" ".join("".join(text.itertext()).split()) for text in element.iter(f"{SVG}text")]


def of_class(root, name):
    return [g for g in root.iter(f"{SVG}g") if name in g.get("class", "").split()]


def assert_says_it_all(boxes, labels, rest):
    named = ([line for line in box if line != "«interface»"] for box in boxes)
    found = {title: lines for title, *lines in named}
    assert found == {title: fields + methods for title, (fields, methods) in BOXES.items()}
    assert sum("«interface»" in box for box in boxes) == 2
    assert sorted(labels) == LABELS
    assert TITLE in rest
    assert all(any(text.endswith(words) for text in rest) for words in LEGEND)


def test_mermaid(graph, mermaid_page):
    drawn = mermaid_page.evaluate(DRAW, render_graph(graph, "mermaid", title=TITLE))
    # Mermaid itself puts a colon before a method's results.
    found = {
        title: (fields, [method.replace(") : ", ") ") for method in methods])
        for title, (fields, methods) in drawn["boxes"].items()
    }
    assert found == BOXES
    assert drawn["stereotypes"] == ["«interface»"] * 2
    assert sorted(drawn["labels"]) == LABELS
    assert Counter(map(tuple, drawn["arrows"])) == {
        ("extension", False): 1,
        ("extension", True): 2,
        ("dependency", False): 3,
        ("dependency", True): 1,
    }
    title = TITLE.replace("<", "\u2039").replace(">", "\u203a")
    assert all(words in drawn["all"].replace("\u2060", "") for words in [*LEGEND, title])


def test_mermaid_counts_what_is_cut_in_its_own_compartment(tmp_path, mermaid_page):
    fields = "".join(f"F{n} int\n" for n in range(20))
    methods = "".join(f"func (T) M{n}() {{}}\n" for n in range(15))
    graph = graph_with_members(tmp_path, f"package m\ntype T struct {{\n{fields}}}\n{methods}")
    fields, methods = mermaid_page.evaluate(DRAW, render_graph(graph, "mermaid"))["boxes"]["T"]
    assert (fields[-1], methods[-1]) == ("… 8 more fields", "…(3 more methods)")


def test_mermaid_draws_a_loop(tmp_path, mermaid_page):
    graph = graph_with_members(tmp_path, "package m\ntype T struct{ Kids []T }")
    drawn = mermaid_page.evaluate(DRAW, render_graph(graph, "mermaid"))
    assert drawn["labels"] == ["Kids (many)"]
    assert ["dependency", False] in drawn["arrows"]


def test_dot(graph):
    root = ElementTree.fromstring(
        drawn_by("dot", ["-Tsvg"], render_graph(graph, "dot", title=TITLE))
    )
    labels = [text for edge in of_class(root, "edge") for text in texts(edge)]
    assert_says_it_all(list(map(texts, of_class(root, "node"))), labels, texts(root))
    assert len(of_class(root, "id_example.com/m.Ender")) == 3


@pytest.fixture(scope="module")
def plantuml(graph):
    """Java starts slowly, so one run draws all the diagrams."""
    diagrams = [
        render_graph(graph, "plantuml", title=TITLE),
        render_graph(awkward_graph(), "plantuml", theme="dark"),
        render_graph(overview(), "plantuml"),
    ]
    output = drawn_by("plantuml", ["-tsvg", "-pipe", "-charset", "UTF-8"], "".join(diagrams))
    return [ElementTree.fromstring(svg) for svg in re.findall("(?s)<svg.*?</svg>", output)]


def test_plantuml(plantuml):
    root = plantuml[0]
    labels = [text for link in of_class(root, "link") for text in texts(link)]
    assert_says_it_all(list(map(texts, of_class(root, "entity"))), labels, texts(root))
    assert len(of_class(root, "link")) == 7


def test_plantuml_without_members_draws_any_names_and_levels(plantuml):
    _, awkward, collapsed = plantuml
    names = [texts(box)[-1] for box in of_class(awkward, "entity")]
    assert sorted(names) == sorted([*NAMES, "lib.Outsider"])
    assert len(of_class(awkward, "link")) == len(NAMES) + 1
    assert sorted(texts(collapsed)) == ["(unconnected) (2)", "7", "api (12)", "store (3)"]
