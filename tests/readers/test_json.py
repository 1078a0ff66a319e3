import json
from dataclasses import replace
from pathlib import Path

import pytest

import godeps
from godeps.errors import GodepsError
from godeps.graph import Diagnostic
from godeps.readers import read_graph
from godeps.render.json import render_json
from tests.support.awkward import awkward_graph, overview
from tests.support.pictures import sketch

FIXTURE = Path(__file__).parents[2] / "fixtures/go_src"


@pytest.mark.parametrize("level", ["type", "package"])
def test_a_real_graph_comes_back_whole(level):
    found = Diagnostic(severity="error", code="syntax", message="cut short", file="a.go", line=3)
    graph = replace(
        godeps.extract_graph(FIXTURE, level=level, external="all"), diagnostics=(found,)
    )
    assert graph.edges[0].sites
    assert read_graph(render_json(graph).encode(), "g") == graph


@pytest.mark.parametrize("graph", [awkward_graph(), overview()])
def test_order_layout_and_new_keys_do_not_matter(graph):
    document = json.loads(render_json(graph))
    document["nodes"] = [{**node, "later": [1]} for node in reversed(document["nodes"])]
    document["edges"].reverse()
    assert read_graph(json.dumps(document, indent=1, sort_keys=True).encode(), "g") == graph


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"schema": 1', '"schema": 2', "g:2: schema 2 is unknown"),
        ('"level": "type"', '"level": 5', 'g:3: "level": expected `str`, got `int`'),
        ('"name": "B", "package"', '"package"', "g:7: .* missing required field `name`"),
        ('"id": "example.com/shop.B"', '"id": "example.com/shop.A"', "g:7: .* declared twice"),
        ('"line": null', '"line": true', 'g:6: "line": expected `int`, got `bool`'),
        ('"line": null', '"line": -1', "g:6: -1 is no line number"),
        ('"size": 1', '"size": 0', "g:6: a node's size"),
        ('"target": "example.com/shop.C"', '"target": "D"', "g:12: an edge names 'D'"),
        ('["field"]', "[]", "g:11: an edge has no kind"),
        ('["field"]', "[1]", "g:11: expected `str`, got `int` - at `kinds"),
        ('"weight": 1', '"weight": 0', "g:11: an edge's weight"),
        ('"sites": []', '"sites": [7]', "g:11: expected `object`, got `int`"),
        ('"sites": []', '"sites": [{"kind": "field"}]', 'g:11: "file": expected `str`'),
        ('"edges"', "edges", "g:10: not valid JSON"),
        ('"edges"', '"links"', 'g:1: "edges": expected `array`'),
    ],
)
def test_damage_is_reported_with_its_line(old, new, message):
    text = render_json(sketch("A>B B>C")).replace(old, new, 1)
    with pytest.raises(GodepsError, match=message):
        read_graph(text.encode(), "g")
