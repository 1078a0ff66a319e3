import inspect
import subprocess
import sys
import warnings
import zipfile

import pytest

import godeps
from tests.support.graphs import graph_of, run
from tests.support.trees import FIXTURE, GO_MOD, REPOSITORY, write_tree


def test_the_public_names():
    assert all(hasattr(godeps, name) for name in godeps.__all__)
    assert " ".join(godeps.__all__) == (
        "Diagnostic Edge GodepsError Graph Member Node Site "
        "extract_graph load_graph render_graph view_graph"
    )
    assert list(inspect.signature(godeps.render_graph).parameters)[:2] == ["graph", "format"]


@pytest.mark.parametrize("format", ["svg", "json"])
def test_the_api_gives_what_the_command_does(tmp_path, format):
    printed = run("graph", FIXTURE, "--format", format, "--theme", "dark", cwd=tmp_path).stdout
    assert godeps.render_graph(godeps.extract_graph(FIXTURE), format, theme="dark") == printed


def test_to_networkx(tmp_path):
    copy = graph_of(tmp_path, {"a.go": "package m\ntype A []B\ntype B int"}).to_networkx()
    assert copy.nodes["example.com/m.A"]["kind"] == "slice"
    assert copy["example.com/m.A"]["example.com/m.B"]["kinds"] == ("underlying",)


def test_a_bad_argument_is_a_godeps_error():
    with pytest.raises(godeps.GodepsError, match="external: unknown value 'al'"):
        godeps.extract_graph(FIXTURE, external="al")
    with pytest.raises(godeps.GodepsError, match="format: unknown value"):
        godeps.render_graph(godeps.extract_graph(FIXTURE), "jpeg")


def test_unread_source_is_a_warning_at_the_callers_line(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": "package m\ntype A int\n"})
    with warnings.catch_warnings(action="error"):
        godeps.extract_graph(tmp_path)
    write_tree(tmp_path, {"b.go": "package m\ntype B struct {\n", "c.go": ""})
    with pytest.warns(UserWarning, match="lacks source from 2 files: b.go:2: ") as caught:
        graph = godeps.extract_graph(tmp_path)
    assert [warning.filename for warning in caught] == [__file__]
    assert [node.name for node in graph.nodes] == ["A"]


def test_the_wheel_is_whole(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {"godeps/py.typed", "godeps/render/graph.schema.json"} <= set(wheel.namelist())
        wheel.extractall(tmp_path)
    # `python -m` finds the unpacked copy in the current folder first.
    done = run("graph", FIXTURE, "-o", "-", cwd=tmp_path, env={"PATH": ""})
    assert done.stdout == godeps.render_graph(godeps.extract_graph(FIXTURE))
