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
