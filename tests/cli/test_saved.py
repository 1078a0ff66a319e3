"""The commands on graphs that other tools saved."""

import json
import re

import pytest
from click.testing import CliRunner

import godeps
from godeps.cli import dispatch
from godeps.cli.diff import diff
from godeps.cli.graph import graph
from godeps.cli.why import why
from tests.support.trees import GO_MOD, write_tree

OPS = {
    "x": [],
    "conv/weights/initializer/Const": [],
    "conv/weights/read": ["conv/weights/initializer/Const"],
    "conv/Conv": ["conv/weights/read", "x"],
    "loss/mean/reduction/Const": [],
    "loss/mean/Mean": ["loss/mean/reduction/Const", "^conv/Conv"],
    "loss/mean/Sum": ["loss/mean/reduction/Const", "loss/mean/Mean"],
}
GEPHI = """<svg><g id="edges"><path class="id_example.com/m.A id_bytes.Buffer"/></g><g id="nodes">
<circle class="id_example.com/m.A"/><circle class="id_bytes.Buffer"/>
<circle class="id_lib.org/x.T"/><circle class="id_example.com/m.Gone"/></g></svg>"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    model = "".join(
        f'node {{ name: "{op}" op: "Op" input: {json.dumps(inputs)} }}\n'
        for op, inputs in OPS.items()
    )
    source = 'package m\nimport "lib.org/x"\ntype A struct{ t x.T }\n'
    write_tree(tmp_path, {"m.pbtxt": model, "g.svg": GEPHI, "go.mod": GO_MOD, "a.go": source})
    monkeypatch.chdir(tmp_path)


def out(command, line):
    line = f"{command.name} {line}"
    return (
        CliRunner()
        .invoke(dispatch.godeps, line, standalone_mode=False, catch_exceptions=False)
        .stdout
    )


def test_edges_are_chosen_among_the_saved_kinds():
    edges = json.loads(out(graph, "m.pbtxt --edges control --format json"))["edges"]
    assert [edge["target"] for edge in edges] == ["conv/Conv"]
    assert "followed: input." in out(why, "loss conv m.pbtxt --edges input")
    assert "No change" in out(diff, "m.pbtxt m.pbtxt --edges input")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("m.pbtxt --edges declared", "its kinds are control, input"),
        ("m.pbtxt --edges inptu", "did you mean 'input'"),
        ("g.svg --level package", "try --collapse package"),
        ("g.svg --level decl", "leave out --level"),
    ],
)
def test_options_that_a_saved_graph_cannot_serve(line, message):
    with pytest.raises(godeps.GodepsError, match=message):
        out(graph, line)


@pytest.mark.parametrize("name", ["a.dot", "a.mmd", "a.html"])
def test_a_format_that_is_only_written_says_what_to_save(name):
    out(graph, f"-o {name}")
    with pytest.raises(godeps.GodepsError, match="cannot be read back; save the graph as JSON"):
        out(graph, name)


def test_a_name_scope_holds_the_scopes_inside_it():
    answer = json.loads(out(why, "loss weights m.pbtxt --format json"))
    assert [edge["target"] for edge in answer["chain"]] == ["conv/Conv", "conv/weights/read"]


def test_ops_collapse_and_are_titled_by_scope():
    overview = godeps.view_graph(godeps.load_graph("m.pbtxt"), collapse="package")
    assert {node.id: node.size for node in overview.nodes} == {"conv": 3, "loss": 3, "x": 1}
    groups = json.loads(out(graph, "m.pbtxt --format json"))["communities"]
    assert {group["name"].partition("/")[0] for group in groups} == {"conv", "loss"}
    assert "<title>m.pbtxt</title>" in out(graph, "m.pbtxt --format html")


def test_diff_refuses_an_overview():
    out(graph, "--collapse package -o packages.json")
    with pytest.raises(godeps.GodepsError, match="save it without --collapse"):
        out(diff, "packages.json .")


def test_an_outside_type_is_never_added_or_removed():
    for line, key in [("g.svg .", "removed_nodes"), (". g.svg", "added_nodes")]:
        nodes = json.loads(out(diff, f"{line} --format json"))[key]
        assert [node["id"] for node in nodes] == ["example.com/m.Gone"]


def test_a_type_of_unknown_kind_is_not_called_concrete():
    assert not re.search("concrete", out(graph, "g.svg --format svg"))
