import pytest

import godeps
from godeps.golang.build.gomod import parse_mod_file
from godeps.golang.cache.by_content import FactsByContent
from tests.support.declarations import program_of
from tests.support.graphs import codes, edges, graph_of, outside, own
from tests.support.trees import GO_MOD, write_tree

SIBLINGS = {
    "app/a.go": 'package app\nimport "example.com/m/misc"\ntype A helpers.H',
    "misc/m.go": "package helpers\ntype H interface{}",
}


def test_a_subfolder_resolves_through_the_enclosing_module(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, **SIBLINGS})
    graph = godeps.extract_graph(tmp_path / "app")
    assert (own(graph), outside(graph)) == ({"app.A"}, {"misc.H"})
    assert [node.file for node in graph.nodes] == ["a.go", "../misc/m.go"]
    assert not graph.diagnostics


def test_paths_are_relative_to_the_git_root(tmp_path):
    write_tree(tmp_path, {".git/HEAD": "", "go.mod": GO_MOD, **SIBLINGS})
    graph = godeps.extract_graph(f"{tmp_path}/app/...", tmp_path / "misc", tmp_path / "app")
    assert [(n.file, n.external) for n in graph.nodes] == [
        ("app/a.go", False),
        ("misc/m.go", False),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"app/go.mod": 'module a.example\nreplace (\n\t"x.example/odd" v1 => ../lib // fork\n)'},
        {"app/go.mod": "module a.example", "go.work": "use ./app\nuse ./lib"},
        {"app/go.mod": "module a.example", "go.work": "\ufeffuse (\r\n.\\app\r\n.\\lib\r\n)"},
        {"app/go.mod": "module a.example", "go.work": "use ./app\nreplace x.example/odd => ./lib"},
    ],
)
def test_a_module_beside_the_path_is_read_for_its_names(tmp_path, files):
    sources = {
        "app/a.go": 'package app\nimport "x.example/odd"\ntype A lib.L',
        "lib/go.mod": "module x.example/odd",
        "lib/l.go": "package lib\ntype L int",
    }
    graph = godeps.extract_graph(write_tree(tmp_path, sources | files) / "app")
    assert edges(graph) == {"a.example.A -> x.example/odd.L"}
    assert not graph.diagnostics


def test_an_import_is_looked_up_in_the_importers_module_first(tmp_path):
    user = 'package p\nimport "example.com/m/lib"\ntype P lib.L'
    files = {"p.go": user, "lib/l.go": "package lib\ntype L int"}
    graph = graph_of(
        tmp_path, {**files, "copy/go.mod": GO_MOD} | {f"copy/{n}": t for n, t in files.items()}
    )
    assert edges(graph) == {"P -> lib.L", "copy.P -> copy/lib.L"}
    assert codes(graph) == ["duplicate-module"]


def test_a_nested_module_has_its_own_path(tmp_path):
    files = {"sub/go.mod": "module other.example/v2", "sub/x/x.go": "package x\ntype X int"}
    assert own(graph_of(tmp_path, files)) == {"other.example/v2/x.X"}


def test_an_import_does_not_reach_into_a_nested_module(tmp_path):
    files = {
        "a.go": 'package m\nimport "example.com/m/sub/x"\ntype A x.X',
        "sub/go.mod": "module other.example/sub",
        "sub/x/x.go": "package x\ntype X int",
    }
    assert outside(graph_of(tmp_path, files)) == {"sub/x.X"}


def test_an_empty_go_mod_is_no_error(tmp_path):
    graph = graph_of(
        tmp_path, {"web/go.mod": "// A fence.\n", "web/w.go": "package web\ntype W int"}
    )
    assert own(graph) == {"web.W"}
    assert not graph.diagnostics


def test_ignore_lines_skip_folders(tmp_path):
    folders = ["top", "a/top", "a/any", "any/b", "many", "a/vendor", "a/vendor/x"]
    files = {f"{folder}/t.go": "package t\ntype T int" for folder in folders}
    graph = graph_of(tmp_path, {**files, "go.mod": GO_MOD + "ignore (\n./top\nany\n)"})
    assert own(graph) == {"a/top.T", "many.T", "a/vendor.T"}


def test_a_module_without_a_dot_is_not_the_standard_library(tmp_path):
    files = {
        "go.mod": "module app\nrequire lib v0.0.0",
        "a.go": 'package app\nimport ("lib/x"; "io"; "app/y")\ntype A func(x.X, io.Reader, y.Y)',
        "y/y.go": "package y\ntype Y int",
    }
    graph = graph_of(tmp_path, files, external="modules", packages=["."])
    assert outside(graph) == {"lib/x.X", "app/y.Y"}


@pytest.mark.parametrize(
    ("imported", "want"),
    [
        ("a.example/me/old/store", "a.example/me/old.R -> a.example/me/old/store.S"),
        ("store", "old.R -> store.S"),
        ("./store", "old.R -> store.S"),
    ],
)
def test_without_go_mod_paths_come_from_imports_and_folders(tmp_path, imported, want):
    files = {
        "r.go": f'package old\nimport "{imported}"\ntype R store.S',
        "store/s.go": "package store\ntype S int",
    }
    graph = godeps.extract_graph(write_tree(tmp_path, files))
    assert (edges(graph), outside(graph), codes(graph)) == ({want}, set(), ["no-module"])


def test_without_go_mod_a_namesake_folder_captures_no_import(tmp_path):
    files = {
        "r.go": 'package old\nimport ("a.example/errors"; "time")\n'
        "type R func(errors.Frame, time.Timer)",
        "errors/e.go": "package errors\ntype Mine int",
        "time/t.go": "package time\ntype Timer int",
    }
    graph = godeps.extract_graph(write_tree(tmp_path, files), external="all")
    assert outside(graph) == {"a.example/errors.Frame", "time.Timer"}
    assert own(graph) == {"old.R", "_/errors.Mine", "_/time.Timer"}


def test_two_packages_in_a_folder_are_both_read(tmp_path):
    graph = graph_of(
        tmp_path, {"a.go": "package main\ntype T int", "b.go": "package m\ntype T int"}
    )
    assert (own(graph), codes(graph)) == ({"T", "(main).T"}, ["mixed-packages"])


def test_go_mod_as_windows_saves_it():
    parsed = parse_mod_file(
        b"\xef\xbb\xbfmodule m // x\r\nfuture 1\r\nreplace a => .\\b\r\nrequire ()"
    )
    assert (parsed.module, parsed.replaces, parsed.problems) == ("m", {"a": {"": "./b"}}, [])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("module", 1, "module directive"),
        ("module m\nrequire (\n a v1\n", 2, "never closed"),
        ('module "m', 1, "never closed"),
        ("module m\n<<<<<<< HEAD\ngo 1.25\n=======\ngo 1.26\n>>>>>>> x", 2, "merge conflict"),
        ("module m".encode("utf-16"), 1, "UTF-16"),
        ("\ufeff// A comment.\r\nmodule m\r\n".encode("utf-16-be"), 1, "UTF-16"),
    ],
)
def test_a_broken_go_mod_is_an_error_with_its_line(tmp_path, text, line, cause):
    graph = graph_of(tmp_path, {"go.mod": text, "a.go": "package m\ntype A int"})
    (error,) = [found for found in graph.diagnostics if found.severity == "error"]
    assert (error.file, error.line) == ("go.mod", line)
    assert cause in error.message
    assert len(graph.nodes) == 1


@pytest.mark.parametrize(
    "files",
    [{"go.work": "use (\n.\n./real\n)"}, {"go.mod": GO_MOD + "replace a.example => ./real"}],
)
def test_of_two_modules_with_one_path_the_one_in_use_keeps_it(tmp_path, files):
    sources = {
        "m.go": 'package m\nimport "a.example/api"\ntype M api.R',
        "real/go.mod": "module a.example",
        "real/api/a.go": "package api\ntype R int",
        "pins/go.mod": "module a.example",
        "pins/p.go": "package pins\ntype P int",
    }
    graph = graph_of(tmp_path, sources | files)
    assert (own(graph), edges(graph)) == (
        {"M", "a.example/api.R", "pins.P"},
        {"M -> a.example/api.R"},
    )


def test_what_vendored_packages_import_is_read_in_one_batch(tmp_path, monkeypatch):
    leaves = [f"x.example/leaf{i}" for i in range(3)]
    imports = "".join(f'import _ "{path}"\n' for path in leaves)
    files = {
        "p.go": 'package p\nimport _ "x.example/hub"',
        "vendor/x.example/hub/hub.go": f"package hub\n{imports}",
        **{f"vendor/{path}/leaf.go": "package leaf" for path in leaves},
    }
    program, batches, parse = program_of(tmp_path, files), [], FactsByContent.parse

    def counted(self, tree, paths, *rest):
        batches.append(len(paths))
        return parse(self, tree, paths, *rest)

    monkeypatch.setattr(FactsByContent, "parse", counted)
    assert len(list(program.with_imports(*program.packages))) == 5
    assert batches == [1, 3]
