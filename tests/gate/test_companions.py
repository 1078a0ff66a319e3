"""A functional option, or a type's own slice type, is no new cycle."""

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

SERVER = "package m\ntype Server struct{}\n"


def verdict(root, source):
    return godeps_in(write_tree(root, {"go.mod": GO_MOD, "a.go": source}), "check").code


@pytest.mark.parametrize(
    "definition",
    ["func(*Server)", "= func(*Server) error", "[]*Server", "[4]Server", "map[string]Server",
     "chan Server", "*Server", "func(*Server) C", "List[Server]\ntype List[T any] []T"],
)  # fmt: skip
def test_a_companion_passes(tmp_path, definition):
    assert verdict(tmp_path, f"{SERVER}func (*Server) M(C) {{}}\ntype C {definition}") == 0


def test_companions_may_name_each_other_in_their_methods(tmp_path):
    source = """package m
type Node interface{ Children() Nodes; Walk(Visit) }
type Nodes []Node
type Visit func(Node)
func (Nodes) Each(Visit) {}
"""
    assert verdict(tmp_path, source) == 0
    assert "Nodes" in godeps_in(tmp_path, "graph", "--cycles", "--format", "json").out


@pytest.mark.parametrize(
    "rest",
    [
        "type C struct{ s *Server }",
        "type C interface{ Apply(*Server) }",
        "type C Server",
        "type C int\nfunc (C) Of() Server",
        "type C func(*Server, *Pool)\ntype Pool struct{ s *Server }",
        "type C []*Server\nfunc (C) Pool() Pool\ntype Pool struct{ s *Server }",
        "type C []D\ntype D []*Server",
    ],
)
def test_anything_else_fails(tmp_path, rest):
    assert verdict(tmp_path, f"{SERVER}func (*Server) M(C) {{}}\n{rest}") == 1
