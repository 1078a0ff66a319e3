"""A tier that reads less gives the same graph as one that reads more."""

import json

import pytest

import godeps
from godeps.graph import MAP_LEVELS
from tests.support.graphs import graph_of, run
from tests.support.trees import GO_MOD, write_tree

FILES = {
    "a/a.go": 'package a; import (x "example.com/m/b"); import _ "fmt"\ntype A x.B',
    "b/b.go": "// func f() {}\npackage b\n/*\ntype X int\n*/\nimport `example.com/m/c`\ntype B c.C",
    "c/c.go": "package c\ntype C int\n",
}


def drawn(root, *flags):
    done = run("graph", "--format", "json", *flags, cwd=root)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("level", MAP_LEVELS)
def test_the_imports_alone_give_the_graph_of_whole_files(tmp_path, level):
    whole = graph_of(tmp_path, FILES, level=level)
    assert drawn(tmp_path, "--level", level, "--external", "all") == godeps.render_graph(
        whole, "json"
    )


def test_without_a_module_the_types_still_tell_the_import_paths(tmp_path):
    files = {
        "a/a.go": 'package a\nimport "other.org/x/c"\ntype A c.Absent',
        "c/c.go": FILES["c/c.go"],
    }
    nodes = json.loads(drawn(write_tree(tmp_path, files), "--level", "package"))["nodes"]
    assert {node["id"] for node in nodes} == {"a", "c", "other.org/x/c"}


@pytest.mark.parametrize(
    ("rest", "is_noticed"),
    [
        (b'import ("fmt"\ntype T int', True),
        (b"import fmt", True),
        (b"x := 1", True),
        (b"func f() {\n<<<<<<< HEAD\n=======\n>>>>>>> x\n}", True),
        (b"type T int // \xff", True),
        (b"type T int\nfunc f() {", False),
    ],
)
def test_only_graph_overlooks_broken_code_below_the_imports(tmp_path, rest, is_noticed):
    write_tree(tmp_path, {"go.mod": GO_MOD, **FILES, "c/bad.go": b"package c\n" + rest})
    found = json.loads(drawn(tmp_path, "--level", "package"))["diagnostics"]
    assert [one["file"] for one in found] == ["c/bad.go"] * is_noticed
    done = run("check", "--level", "package", cwd=tmp_path)  # It shares the cache.
    assert done.returncode == 2
    assert "c/bad.go" in done.stderr


def test_a_map_still_marks_what_breaks_a_rule_about_an_api(tmp_path):
    rule = '[[rule]]\nname = "no-leak"\nfrom = ["./a"]\ndeny = ["./b"]\napi = true\n'
    write_tree(tmp_path, {"go.mod": GO_MOD, "godeps.toml": rule, **FILES})
    done = run("graph", "--level", "package", "--format", "svg", cwd=tmp_path)
    assert "no-leak" in done.stdout, done.stderr
    write_tree(tmp_path, {"a/a.go": FILES["a/a.go"].replace("type A", "type hidden")})
    assert (
        "no-leak" not in run("graph", "--level", "package", "--format", "svg", cwd=tmp_path).stdout
    )


def test_an_unselected_package_declares_what_it_would_if_selected(tmp_path):
    files = {
        "a/a.go": 'package a\nimport "example.com/m/b"\nvar _ = []any{b.F, b.V, b.W, b.K, b.T{}}',
        "b/b.go": "package b\nfunc\nF() {}\nvar (\nV, x = 1, 2\nW int\n)\nconst K=1\ntype T []int",
    }

    def declared(**options):
        nodes = graph_of(tmp_path, files, level="decl", **options).nodes
        return {(n.name, n.kind, n.line) for n in nodes if n.name in "FVWKT"}

    assert declared(packages=["./a"]) == declared()
    assert len(declared()) == 5
