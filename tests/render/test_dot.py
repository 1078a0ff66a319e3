import shutil
import subprocess
from dataclasses import replace
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from godeps.render.dot import render_dot
from godeps.render.themes import DARK, LIGHT
from tests.support.awkward import NAMES, awkward_graph, overview
from tests.support.pictures import SVG, project, sketch


def drawn(source):
    """What real dot makes of it: by kind, each group under the node ids in its class."""
    dot = shutil.which("dot") or pytest.skip("Graphviz's dot is not on PATH")
    result = subprocess.run([dot, "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    groups = {"graph": {}, "cluster": {}, "node": {}, "edge": {}}
    for group in ElementTree.fromstring(result.stdout).iter(f"{SVG}g"):
        if classes := group.get("class", "").split():
            ids = tuple(unquote(name.removeprefix("id_")) for name in classes[1:])
            groups[classes[0]][ids or group.get("id")] = group
    return groups


def texts(groups):
    return sorted(text.text for group in groups.values() for text in group.iter(f"{SVG}text"))


def test_dot_keeps_the_classes_and_shows_awkward_names_as_they_are():
    graph = awkward_graph()
    groups = drawn(render_dot(graph, title="<a> & \\N"))
    assert set(groups["node"]) == {(node.id,) for node in graph.nodes}
    assert set(groups["edge"]) == {(edge.source, edge.target) for edge in graph.edges}
    assert texts(groups["node"]) == sorted([*NAMES, "lib.Outsider"])
    assert texts(groups["graph"]).count("<a> & \\N") == 1


@pytest.mark.parametrize(("theme", "colours"), [("light", LIGHT), ("dark", DARK)])
def test_cycles_and_implements_have_their_own_lines(theme, colours):
    graph = sketch("A>B B>A B>C C>D")
    *named, inferred = graph.edges
    graph = replace(graph, edges=(*named, replace(inferred, kinds=("implements",))))
    edges = drawn(render_dot(graph, theme=theme))["edge"]
    lines = {a[-1] + b[-1]: next(group.iter(f"{SVG}path")) for (a, b), group in edges.items()}
    assert {pair for pair, line in lines.items() if line.get("stroke") == colours.cycle} == {
        "AB",
        "BA",
    }
    assert len({lines[pair].get("stroke-dasharray") for pair in ("AB", "BC", "CD")}) == 3


def test_clusters_can_be_packages():
    graph = project(60, seed=2)
    clusters = drawn(render_dot(graph, color_by="package"))["cluster"]
    assert texts(clusters) == sorted({node.package for node in graph.nodes})


def test_an_overview_shows_sizes_and_weights():
    groups = drawn(render_dot(overview()))
    assert texts(groups["node"]) == ["(unconnected) (2)", "api (12)", "store (3)"]
    assert texts(groups["edge"]) == ["7"]
