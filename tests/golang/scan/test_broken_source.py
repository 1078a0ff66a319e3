import codecs
import os
import shutil

import pytest

from godeps import extract_graph
from godeps.golang.scan import skim
from godeps.sources.tree import MAX_FILE_BYTES
from tests.support.graphs import edges, graph_of, own
from tests.support.trees import FIXTURE

GOOD = {"good.go": "package m\ntype A B\ntype B int"}


def only_error(graph):
    (error,) = [found for found in graph.diagnostics if found.severity == "error"]
    return error


@pytest.mark.parametrize(
    ("middle", "line", "cause"),
    [
        (b"func f() {", 3, "'{' is never closed"),
        (b"func f( {\n}", 3, "'(' is never closed"),
        (b"func f() {\n}\n}", 5, "unexpected '}'"),
        (b'var s = "open', 3, "string is never closed"),
        (b"func f() {\n_ = `open\n}", 4, "raw string is never closed"),
        (b"/* open", 3, "comment is never closed"),
        (b"var x =", 4, "unexpected 'type'"),
        (b"x := 1", 3, "unexpected 'x'"),
        (b"func f() {} func (A) M(B) {}", 3, "unexpected 'func'"),
        (b"func f()\n{\n}", 4, "unexpected '{'"),
        (b"func (A) {}", 3, "lacks a name"),
        (b"func (a, b []A) M() {}", 3, "receiver"),
        (b"func (A) M(\na B,,\n) {}", 4, "syntax error"),
        (b"type X struct {\na B\nb c d\n}", 5, "syntax error"),
        (b'import "fmt"', 3, "imports must come before"),
        (b"package again", 3, "package clause"),
        (b"func f() {\n<<<<<<< HEAD\n=======\n>>>>>>> x\n}", 4, "merge conflict"),
        (b"// \0", 3, "NUL"),
        (b"// \xff", 3, "UTF-8"),
    ],
)
def test_the_line_and_cause_are_told_and_the_rest_is_read(tmp_path, middle, line, cause):
    broken = b"package m\ntype Before A\n" + middle + b"\ntype After A\n"
    graph = graph_of(tmp_path, {**GOOD, "bad.go": broken})
    error = only_error(graph)
    assert (error.file, error.line) == ("bad.go", line)
    assert cause in error.message
    assert edges(graph) >= {"A -> B", "Before -> A", "After -> A"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no package clause"),
        (b"type X int", "no package clause"),
        (b"package m\ntype", "ends in the middle"),
        (b"package m\nimport fmt", "syntax error"),
        (b"package m\npackage m", "package clause must come first, and once"),
        (b'import "os"\npackage m', "package clause must come first, and once"),
        (b"var x int\npackage m", "package clause must come before"),
        (b'package m\nfunc f() {}\nimport "os"', "imports must come before"),
        (b'package m\nimport "io"\nconst c = 1; import ("os")', "imports must come before"),
        (b"package m\nvar ()\nimport ()", "imports must come before"),
        ("package m".encode("utf-16"), "UTF-16"),
        ("\ufeff//go:build ignore\n\npackage m".encode("utf-16-be"), "UTF-16"),
        (b"//go:build a &&\n\npackage m", "//go:build"),
        (b"//go:build " + b"(" * 1000 + b"\n\npackage m", "nests deeper"),
    ],
)
def test_a_file_that_is_no_go(tmp_path, content, cause):
    graph = graph_of(tmp_path, {**GOOD, "bad.go": content})
    assert cause in only_error(graph).message
    assert "A -> B" in edges(graph)


def test_a_broken_file_outside_the_selection_is_no_error(tmp_path):
    files = {**GOOD, "bad.go": "package m\nfunc {", "gen.go": "//go:build ignore\n\n{{.Template}}"}
    assert not graph_of(tmp_path, files, exclude=["bad.go"]).diagnostics


def test_a_conflict_marker_in_a_string_is_text(tmp_path):
    assert not graph_of(tmp_path, {"a.go": "package m\nvar s = `\n<<<<<<< HEAD\n`"}).diagnostics


def oversized(path):
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.symlink_to("nowhere"), "No such file"),
        (lambda path: path.symlink_to(path), "symbolic links"),
        (os.mkfifo, "not a regular file"),
        (oversized, "larger than the limit"),
    ],
)
def test_a_file_that_cannot_be_read(tmp_path, make, cause):
    make(tmp_path / "x.go")
    error = only_error(graph_of(tmp_path, GOOD))
    assert (error.file, error.code) == ("x.go", "unreadable")
    assert cause in error.message


def test_links_to_folders_are_skipped_and_odd_names_are_read(tmp_path):
    (tmp_path / "loop.go").symlink_to(tmp_path)
    files = {
        "x.go/a b\n.go": "package x\ntype X int",
        os.fsdecode(b"\xff.go"): "package m\ntype Y int",
    }
    graph = graph_of(tmp_path, files)
    assert [node.file for node in graph.nodes] == ["\\xff.go", "x.go/a b\n.go"]


@pytest.mark.parametrize(("limit", "line"), [("MAX_TOKENS", 7), ("MAX_DECLARATION_BYTES", 3)])
def test_past_a_limit(tmp_path, monkeypatch, limit, line):
    monkeypatch.setattr(skim, limit, 40)
    source = (
        "package m\ntype Fits int /* " + "x" * 50 + " */\ntype Big struct{" + "a int;" * 9 + "}\n"
    )
    error = only_error(graph_of(tmp_path, {"a.go": source + "var _ = 1 + 2 + 3\n" * 9}))
    assert (error.code, error.line) == ("limit", line)


def test_deep_nesting_is_read(tmp_path):
    depth = 20_000
    source = f"package m\ntype C {'[]' * depth}A\nfunc (C) M(B) {'{' * depth}{'}' * depth}\n"
    graph = graph_of(tmp_path, {**GOOD, "deep.go": source})
    assert (own(graph), edges(graph)) == ({"A", "B", "C"}, {"A -> B", "C -> A", "C -> B"})


def test_a_bom_and_crlf_are_simply_valid(tmp_path):
    windows = shutil.copytree(FIXTURE, tmp_path / "windows")
    for path in [*windows.rglob("*.go"), *windows.rglob("go.mod")]:
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    unix = shutil.copytree(FIXTURE, tmp_path / "unix")
    assert extract_graph(windows, level="decl") == extract_graph(unix, level="decl")
    assert extract_graph(windows) == extract_graph(unix)
