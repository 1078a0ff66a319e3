"""The cache keeps what implements what, for as long as the declarations stay the same."""

import pytest

from godeps.golang.graphs import symbol_graph
from tests.support.checker import load_program
from tests.support.trees import GO_MOD, write_tree

FILES = {
    "go.mod": GO_MOD,
    "a/a.go": 'package a\nimport "example.com/m/c"\ntype I interface{ M(c.Arg) }',
    "b/b.go": "package b\ntype T struct{}\nfunc (T) M(int) {}",
    "c/c.go": "package c\ntype Arg = int",
}


def dispatches(tree):
    graph = symbol_graph.symbol_graph(load_program(tree, tree / ".cache"), ["dispatch"], "none")
    return [edge.target for edge in graph.edges]


def test_an_edit_in_a_body_needs_no_new_search(tmp_path, monkeypatch):
    before = dispatches(write_tree(tmp_path, FILES))
    write_tree(tmp_path, {"b/b.go": FILES["b/b.go"].replace("int) {}", "int) { println() }")})
    monkeypatch.delattr(symbol_graph, "dispatches")
    assert dispatches(tmp_path) == before == ["example.com/m/b.T.M"]


@pytest.mark.parametrize("path", ["b/b.go", "c/c.go"])
def test_an_edit_of_a_declaration_does(tmp_path, path):
    assert dispatches(write_tree(tmp_path, FILES))
    assert dispatches(write_tree(tmp_path, {path: FILES[path].replace("int", "bool")})) == []


def test_a_kept_node_from_outside_follows_an_edit_of_its_package(tmp_path):
    def outside(source):
        write_tree(tmp_path, {"vendor/x.io/v/v.go": source})
        graph = symbol_graph.symbol_graph(
            load_program(tmp_path, tmp_path / ".cache"), ["type"], "all"
        )
        return [(node.id, node.kind, node.line) for node in graph.nodes if node.external]

    go_mod = GO_MOD + "require x.io/v v1.0.0\n"
    write_tree(tmp_path, {"go.mod": go_mod, "a/a.go": 'package a\nimport "x.io/v"\nvar _ v.T'})
    for _ in "cold", "warm":
        assert outside("package v\ntype T int") == [("x.io/v.T", "basic", 2)]
    assert outside("package v\n\ntype T struct{}") == [("x.io/v.T", "struct", 3)]
