import json
import os
import pty
import shutil

import jsonschema
import pytest

import godeps
from tests.support.graphs import run
from tests.support.repos import types
from tests.support.trees import FIXTURE, GO_MOD, REPOSITORY, write_tree

SOURCE = "package m\ntype A struct{ b *B }\ntype B []A\n"


@pytest.fixture
def tree(tmp_path):
    return write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE})


def test_by_default_it_writes_godeps_svg_and_says_so(tree):
    done = run("graph", cwd=tree)
    assert (done.returncode, done.stdout) == (0, "")
    assert done.stderr == "Wrote godeps.svg: 2 types in 1 package, 2 edges, 1 tangle\n"
    assert 'class="id_example.com/m.A id_example.com/m.B"' in (tree / "godeps.svg").read_text()


@pytest.mark.parametrize(
    ("flags", "file", "start"),
    [
        ("--format json", None, "{"),
        ("-o -", None, "<"),
        ("-o new/folder/g.JSON", "new/folder/g.JSON", "{"),
        ("-o g.svg --format json", "g.svg", "{"),
        ("-o /dev/stdout --format json", None, "{"),
    ],
)
def test_format_and_destination(tree, flags, file, start):
    done = run("graph", *flags.split(), cwd=tree)
    assert ((tree / file).read_text() if file else done.stdout).startswith(start)
    assert not (tree / "godeps.svg").exists()


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tree):
    (tree / "real.svg").touch(0o640)
    (tree / "link.svg").symlink_to("real.svg")
    run("graph", "-o", "link.svg", cwd=tree)
    status = (tree / "real.svg").stat()
    assert (status.st_mode & 0o777, status.st_size > 0) == (0o640, True)
    assert sorted(os.listdir(tree)) == ["a.go", "go.mod", "link.svg", "real.svg"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("nowhere", "nowhere: no such folder"),
        ("a.go", "this is a file"),
        ("--exclude *.go", "no Go files"),
        ("--theme drak", "did you mean 'dark'?"),
        ("--edges field,methods", "did you mean 'method'?"),
        ("--platform linux", "OS/ARCH"),
        ("--platform linux/386 --platform js/wasm", "one platform"),
        ("--jobs 0", "whole number"),
        ("--source-url javascript:alert(1)", "would run code"),
        ("-o g.txt", "choose with --format"),
        ("-o a.go/g.svg", "cannot be written"),
        ("-o /dev/full --format svg", "No space left"),
        ("--colour", "No such option"),
    ],
)
def test_what_cannot_be_done_is_exit_2(tree, flags, message):
    done = run("graph", *flags.split(), cwd=tree)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert sorted(os.listdir(tree)) == ["a.go", "go.mod"]


def test_a_broken_file_is_a_warning_and_the_rest_is_drawn(tree):
    done = run("graph", cwd=write_tree(tree, {"bad\x1b.go": "package m\n\ntype X struct {"}))
    assert done.returncode == 0
    assert "warning: bad\\x1b.go:3: this '{' is never closed" in done.stderr
    assert "2 edges, 1 tangle, 1 file not read in full" in done.stderr


def test_a_closed_pipe_is_no_error(tree):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("graph", "-o", "-", cwd=tree, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr.count("\n")) == (0, 1)


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(tree, no_color, is_coloured):
    ours, theirs = pty.openpty()
    run("graph", "nowhere", cwd=tree, env={"NO_COLOR": no_color, "TERM": "xterm"}, stderr=theirs)
    assert (b"\x1b[" in os.read(ours, 1000)) == is_coloured


def test_json_fits_its_schema(tree):
    write_tree(tree, {"b.go": 'package m\nimport "x.example/odd"\ntype C func(y.Y, Missing)'})
    schema = json.loads((REPOSITORY / "godeps/render/graph.schema.json").read_text())
    document = json.loads(run("graph", "--format", "json", cwd=tree).stdout)
    jsonschema.validate(document, schema)
    write_tree(tree, {"d.go": "package m\n// D is a list.\ntype D[T any] []T"})
    detailed = json.loads(run("graph", "--format", "json", "--members", "all", cwd=tree).stdout)
    jsonschema.validate(detailed, schema)
    write_tree(tree, {"e.go": "package m\ntype E interface{ M() }"})
    symbols = json.loads(run("graph", "--format", "json", "--level", "symbol", cwd=tree).stdout)
    jsonschema.validate(symbols, schema)
    for part, name in ("nodes", "node"), ("edges", "edge"), ("diagnostics", "diagnostic"):
        keys = set().union(*detailed[part], *symbols[part])
        assert keys == schema["$defs"][name]["properties"].keys()
    assert detailed["nodes"][0].keys() - document["nodes"][0].keys() == {"members"}
    assert document["edges"][0]["sites"] == [
        {"file": "a.go", "line": 2, "kind": "field", "member": "b"}
    ]


@pytest.mark.parametrize("format", ["svg", "json"])
def test_the_same_bytes_in_any_folder_and_environment(tmp_path, format):
    environments = [
        {"PYTHONHASHSEED": "1"},
        {
            "PYTHONHASHSEED": "2",
            "LC_ALL": "C",
            "PYTHONUTF8": "0",
            "PYTHONCOERCECLOCALE": "0",
            "GOOS": "windows",
            "PATH": "",
        },
    ]
    outputs = set()
    for number, env in enumerate(environments):
        copy = shutil.copytree(FIXTURE, tmp_path / str(number))
        write_tree(copy, {"世界/界.go": "package 世界\ntype 界 int"})
        outputs.add(run("graph", "--format", format, cwd=copy, env=env).stdout)
    (output,) = outputs
    assert "世界" in output


def test_help_and_version(tree):
    assert "Examples:" in run("graph", "--help", cwd=tree).stdout
    assert run("--version", cwd=tree).stdout == f"godeps {godeps.__version__}\n"


def test_a_large_picture_comes_with_hints_that_lead_away_from_generated_code(tree):
    stubs = types(" ".join(f"G{n}>G{n % 10}" for n in range(10, 160)), "pb")
    write_tree(tree, {"pb/pb.go": f"// Code generated by protoc. DO NOT EDIT.\n{stubs}"})
    hint = run("graph", "--all-generated", cwd=tree).stderr.partition("For less, try ")[2]
    assert hint.startswith("--no-generated, --collapse community or --focus ")
    assert not hint.split()[-1].startswith("G")


def test_a_large_project_is_told_of_the_map_first(tree):
    chain = " ".join(f"T{n}>T{n + 1}" for n in range(30))
    write_tree(tree, {f"p{n}/p.go": types(chain, f"p{n}") for n in range(6)})
    assert "try --level component. For less" in run("graph", cwd=tree).stderr


def test_a_folder_that_is_no_package_is_told_its_pattern(tree):
    write_tree(tree, {"examples/old/one/main.go": "package main\ntype Demo int"})
    flags = "graph", "--level", "package", "--format", "json", "--hide"
    assert "give 'old/...'" in run(*flags, "old", cwd=tree).stderr
    for name in "old/...", "examples":  # A top folder is a component.
        assert "examples" not in run(*flags, name, cwd=tree).stdout
