"""godeps and go/types agree on bodies, on all declarations, and on what implements what."""

from collections import Counter
from pathlib import Path

import pytest

from tests.support.bodies import generate_bodies
from tests.support.methods import generate_methods
from tests.support.oracle import compare, compare_tree, read_godeps, read_truth
from tests.support.programs import generate_module
from tests.support.trees import FIXTURE, GO_MOD, write_tree

ALL_EDGES = ["--edges", "declared,body,implements"]
VIEWS = [
    pytest.param(ALL_EDGES, id="type"),
    pytest.param(["--level", "decl", *ALL_EDGES], id="decl"),
    pytest.param(["--level", "file"], id="file"),
]

# Each corner follows this, in a package of its own.
PREAMBLE = """package p
import ("unsafe"; "net/http"; "crypto/x509/pkix"; . "strings")
type (B int; S struct{ B; N int }; I interface{ M() }; M map[int]int)
const N = 2
var _ = []any{unsafe.Sizeof(0), http.NoBody, pkix.Name{}, Builder{}}
func two() (B, S) { return 0, S{} }
"""
CORNERS = {
    "literal_in_length": "type A [unsafe.Sizeof(func(S int) { var _ B; _ = S; _ = M{N: 1} })]int",
    "key_in_length": "type R [3]int; type A [len(R{N: 1})]int",
    "standard_literals": 'const Type = "k"\n'
    "var _ = []any{http.Header{Type: nil}, pkix.RDNSequence{{{Type: nil}}}}",
    "dot_import": "func (B) F() { _ = Reader{}; _ = ToUpper; _ = (*Builder).Len }",
    "core_type": "func f[T ~map[int]int, U interface{ S }]() { _, _ = T{N: 1}, U{N: 1} }",
    "shared_value": "var a, b = two(); var c, d = B(1), S{}; var e, f M",
    "repeated_constant": "const (a, b = B(iota), N; c, d; e B = 1; f)",
    "nameless": "func init() {}; func init() { two() }; var _, _ = two(); type _ S; func _() {}",
    "alias_receiver": "type A = S; func (*A) F() { _ = B(1) }",
    "empty_statements": "func (B) F() { if ; true { _ = S{} }; switch ; { case true: _: }; _: }",
    "literal_method_expression": "func (B) F(v any) { _ = struct{ I }.M; _ = (interface{ I }).M\n"
    "v.(interface{ I }).M(); _ = new(struct{ S }).N }",
    "new": "func (B) F() { _ = new(len(make([]S, N))); _ = new([]M{*new(M)}); _ = new([]I) }",
    "own_make": "func make(...any) int { return make(N+1, B(2)) }",
    "old_layout": "func\nf() {}\nfunc\n(\nb *B,\n) F(\n) { _ = S{} }",
    "universe": "const true = 1; var nil B; func len(int) int { _ = nil; return len(true) }",
    "switch_variable": "func (B) F(v any) { switch S := v.(type) { case S: _ = S; default: } }",
    "scope_starts_late": "func (B) F() { S := S{}; var M M; const N = N; _, _ = S, M }",
}


def assert_same(typegraph, path, flags):
    comparison = compare_tree(typegraph, path, *flags)
    assert comparison.go_errors == []
    assert comparison.differences == []
    return comparison


@pytest.mark.parametrize("flags", VIEWS)
def test_fixture(typegraph, flags):
    assert assert_same(typegraph, FIXTURE, flags).edges > 10


@pytest.mark.parametrize("flags", VIEWS)
def test_corners(typegraph, tmp_path, flags):
    files = {f"{name}/p.go": PREAMBLE + source for name, source in CORNERS.items()}
    assert_same(typegraph, write_tree(tmp_path, {"go.mod": GO_MOD, **files}), flags)


@pytest.mark.parametrize("flags", VIEWS)
def test_generated_bodies(typegraph, tmp_path, flags):
    tree = write_tree(tmp_path, generate_bodies(range(20)))
    assert assert_same(typegraph, tree, flags).sites > 500


def test_generated_method_sets(typegraph, tmp_path):
    tree = write_tree(tmp_path, generate_methods(range(30)))
    assert assert_same(typegraph, tree, ALL_EDGES).edges > 5000


def test_generated_declarations(typegraph, tmp_path):
    tree = write_tree(tmp_path, generate_module(range(8)))
    assert assert_same(typegraph, tree, ["--level", "decl", *ALL_EDGES]).edges > 1000


def test_go_itself(typegraph, go_source):
    path = Path(go_source).resolve()
    truth, graph = read_truth(typegraph, path, *ALL_EDGES), read_godeps(path, *ALL_EDGES)
    # go/types does not run cgo, and so stumbles in the bodies that use it.
    assert [error for error in truth["errors"] if "cgo" not in error] == []
    assert compare(truth, graph).differences == []
    edges = Counter(kind for edge in graph["edges"] for kind in edge["kinds"])
    assert edges["implements"] > 6000
    assert edges["body"] > 5000


def test_the_declarations_of_a_part_of_go(typegraph, go_source):
    comparison = assert_same(typegraph, f"{go_source}/text", ["--level", "decl"])
    assert comparison.edges > 500
