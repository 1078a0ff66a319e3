"""What the comparison with go/types cannot cover: absent packages, bad source, limits, bonds."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from godeps.golang.build.selection import Selection
from godeps.golang.cache.by_content import FactsByContent
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import Tier
from godeps.golang.load.program import Program
from godeps.golang.syntax.outline import outline
from godeps.sources.project import open_project
from godeps.split.source.reader import read_package_model
from tests.support.graphs import codes, edges, graph_of, own, short
from tests.support.trees import GO_MOD, write_tree

FAR = 'package m\nimport "far.example/away"\n'
DEPTH = 5000  # Well past Python's limit on recursion.


def test_ids_and_kinds_of_declarations(tmp_path):
    source = "package m\nfunc init() {}\nfunc init() {}\nvar _, v = 1, 2\nconst c = 1\ntype _ int"
    graph = graph_of(tmp_path, {"a.go": source}, level="decl")
    assert {short(node.id): node.kind for node in graph.nodes} == {
        "init@a.go": "function",
        "init@a.go#2": "function",
        "_@a.go": "var",
        "_@a.go#2": "basic",
        "v": "var",
        "c": "const",
    }


def test_a_file_depends_on_the_files_of_what_it_names(tmp_path):
    files = {"a.go": "package m\ntype T int", "b.go": "package m\nfunc (T) M() {}"}
    (edge,) = graph_of(tmp_path, files, level="file").edges
    assert (edge.source, edge.target) == ("b.go", "a.go")
    assert [site.member for site in edge.sites] == ["T.M"]


def test_an_absent_name_is_a_type_only_with_proof(tmp_path):
    source = """type T int
    func (T) A() { _ = away.Proven(1); _ = away.Doubtful(1); _ = away.Func(1, 2); away.Do(1) }
    type U struct{}
    func (U) B(away.Proven) { _ = away.Literal{} }"""
    graph = graph_of(tmp_path, {"a.go": FAR + source}, edges=["body"])
    assert edges(graph) == {"T -> far.example/away.Proven", "U -> far.example/away.Literal"}
    (found,) = graph.diagnostics
    assert found.code == "undecided"
    assert found.message.startswith("1 name of absent packages, such as far.example/away.Doubtful")


def test_keys_in_a_literal_of_an_absent_type(tmp_path):
    source = "const Name, key = 1, 2\nvar v = away.T{Name: 1}\nvar w = away.T{key: 1}"
    graph = graph_of(tmp_path, {"a.go": FAR + source}, level="decl", external="none")
    assert edges(graph) == {"w -> key"}
    assert codes(graph) == ["unknown-type", "undecided"]


def test_a_variable_is_not_taken_for_an_absent_package(tmp_path):
    source = "var v struct{ F int }\nfunc f() { _ = v.F; odd.Do() }"
    graph = graph_of(tmp_path, {"a.go": FAR + source}, level="decl")
    assert edges(graph) == {"f -> v", "f -> far.example/away.Do"}
    assert codes(graph) == ["guessed"]


def test_the_body_of_a_generic_method(tmp_path):
    source = "package m\ntype (T int; U int; V int)\nfunc (T) M[U any]() { var _ U; var _ V }"
    assert edges(graph_of(tmp_path, {"a.go": source}, edges=["body"])) == {"T -> V"}


def test_a_broken_body_is_reported_only_when_it_is_read(tmp_path):
    files = {"a.go": "package m\ntype T int\nfunc (T) M() {\n\ta b c\n}\nfunc f() {}"}
    assert codes(graph_of(tmp_path, files)) == []
    assert codes(graph_of(tmp_path, files, edges=["implements"])) == []
    for options in ({"edges": ["body"]}, {"level": "decl"}):
        graph = graph_of(tmp_path, files, **options)
        assert [d.line for d in graph.diagnostics if d.code == "syntax"] == [4]
    assert own(graph) == {"T", "f"}


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("(", ")"),
        ("func() any { return ", "}()"),
        ("[]any{", "}"),
        ("new(1 + ", ")"),
        ("[len(", ")]int{1}"),
        ("1 + ", ""),
    ],
)
def test_deep_nesting(tmp_path, opening, closing):
    value = f"{opening * DEPTH}U(1){closing * DEPTH}"
    source = f"package m\ntype (T int; U int)\nfunc (T) M() {{ _ = {value} }}"
    graph = graph_of(tmp_path, {"a.go": source}, level="decl")
    assert (edges(graph), codes(graph)) == ({"T -> U"}, [])


def test_constants_cannot_multiply_their_references_without_bound():
    names = "".join(f"c{serial}\n" for serial in range(600))
    source = f"package m\nconst (\nfirst = {'x' * 2000}\n{names})"
    assert [p.code for p in outline(source.encode()).problems] == ["limit"]


def test_the_default_graph_loads_nothing_for_bodies_or_signatures(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": "package m\nconst N = 1\ntype T [N]int"})
    script = "import sys, godeps; godeps.extract_graph('.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    unwanted = {
        "godeps.golang.scan.array_lengths",
        "godeps.golang.scan.grammar_workarounds",
        "godeps.golang.check.checker",
        "godeps.golang.stdlib.stubs",
        "godeps.golang.syntax.descriptions",
        "godeps.golang.graphs.implements",
    }
    assert all(map(find_spec, unwanted))
    assert not unwanted & set(loaded.split())


def test_what_keeps_declarations_together(tmp_path):
    source = """package m
import "C"
const (a = iota; b)
var c, d = f()
var e, g = 1, 2
type T struct {
    size int
    Open bool
}
type Alias = T
func (t Alias) grow() { t.size++; _ = other{key: 1} }
type other struct{ key int }
func f() (C.int, int)
//export Callback
func Callback() {}
//go:embed page.html
var page string
"""
    project = open_project([write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})])
    program = Program(
        project, Selection(), FactsByPath(project.tree, FactsByContent(Tier.NAMES, 1))
    )
    found, _ = read_package_model(program, program.packages[0])
    assert [(bond.reason, *bond.ids) for bond in found.must_links] == [
        ("alias", "Alias", "T"),
        ("bodyless", "f"),
        ("cgo", "Callback", "f"),
        ("const", "a", "b"),
        ("embed", "page"),
        ("var", "c", "d"),
    ]
    assert found.lines["T"] == 5
    assert found.declares["T"] == {"size", "grow"}
    assert found.member_uses == (("T", "key", "other", True),)
