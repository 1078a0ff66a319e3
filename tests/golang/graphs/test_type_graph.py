import pytest

from tests.support.graphs import codes, edges, graph_of, short


@pytest.mark.parametrize(
    ("declaration", "sites"),
    [
        ("type A struct{ x, y B }", [("field", "x")]),
        ("type A struct{ x struct{ B; y func(B) } }", [("field", "x"), ("field", "x")]),
        ("type A (struct{ *B })", [("embed", "B")]),
        ("type A struct{ G[B] }", [("embed", "G")]),
        ("type A interface{ M(B int) }", []),
        ("type A interface{ M(b B) }", [("method", "M")]),
        ("type A interface{ B }", [("constraint", None)]),
        ("type A interface{ ~[]B | int }", [("constraint", None)]),
        ("type A interface{ I[B] }", [("embed", None)]),
        ("type A[T B] int", [("constraint", None)]),
        ("type A[B any] []B", []),
        ("type A = struct{ x B }", [("alias", None)]),
        ("type A []struct{ x B }", [("underlying", None)]),
        ("type A [B(3)]int", [("underlying", None)]),
        ("type A [len([1]B{})]int", [("underlying", None)]),
        ("type A [unsafe.Sizeof(struct{ B int }{B: 1})]int", []),
        ("type A [unsafe.Sizeof(B.M)]int", [("underlying", None)]),
        ("type A [unsafe.Sizeof(new([]B)) + unsafe.Sizeof(new(1 + 2))]int", [("underlying", None)]),
        ("type A int; func (A) M[T B](T)", [("constraint", "M")]),
        ("type A int; func (A) M() struct{ b B } { var _ B }", [("method", "M")]),
        ("type A int; type P = *A; func (P) M(B)", [("method", "M")]),
        ("type A[T any] int; func (A[B]) M(B)", []),
    ],
)
def test_kind_and_member_of_each_mention(tmp_path, declaration, sites):
    source = 'package m\nimport "unsafe"\ntype B int\ntype G[T any] int\ntype I[T any] any\n'
    graph = graph_of(tmp_path, {"a.go": source + declaration})
    found = [e for e in graph.edges if (short(e.source), short(e.target)) == ("A", "B")]
    assert [(site.kind, site.member) for edge in found for site in edge.sites] == sites
    assert not graph.diagnostics


def test_a_site_is_on_the_line_of_the_name(tmp_path):
    source = """package m
/* one
two */ type B int
func (
    a A,
) M( // A comment
    /* and
    another */ b B,
) B { return `
` }
type A struct {
    // A comment
    b B
}
"""
    (edge,) = graph_of(tmp_path, {"a.go": source}).edges
    assert [site.line for site in edge.sites] == [8, 9, 13]
    assert (edge.kinds, edge.weight) == (("field", "method"), 3)


def test_kind_follows_the_underlying_type(tmp_path):
    source = """package m
import ("io"; "x.example/absent")
type ( A io.Reader; B A; C = A; D error; E absent.T; F string; Loop Pool; Pool Loop )
"""
    kinds = {node.name: node.kind for node in graph_of(tmp_path, {"a.go": source}).nodes}
    assert kinds == {
        **dict.fromkeys(["A", "B", "D", "Reader"], "interface"),
        **dict.fromkeys(["E", "T", "Loop", "Pool"], "unknown"),
        "C": "alias",
        "F": "basic",
    }


def test_a_redefined_predeclared_name_is_a_node(tmp_path):
    files = {"a.go": "package m\ntype A struct{ e error }", "b.go": "package m\ntype error int"}
    assert edges(graph_of(tmp_path, files)) == {"A -> error"}


def test_a_method_on_a_cycle_of_aliases_is_reported(tmp_path):
    graph = graph_of(tmp_path, {"a.go": "package m\ntype A = B\ntype B = A\nfunc (A) M() {}"})
    assert codes(graph) == ["unresolved"]


def test_edges_chooses_the_kinds(tmp_path):
    source = 'package m\nimport "io"\ntype B int\ntype A struct{ b B }\nfunc (A) M(B, io.Reader)'
    graph = graph_of(tmp_path, {"a.go": source}, edges=["field"])
    assert [(edge.kinds, edge.weight) for edge in graph.edges] == [(("field",), 1)]
    assert len(graph.nodes) == 2


def test_a_copy_of_a_file_declares_its_types_again(tmp_path):
    graph = graph_of(tmp_path, dict.fromkeys(["a.go", "a copy.go"], "package m\ntype A int"))
    assert [(found.code, found.file) for found in graph.diagnostics] == [("redeclared", "a.go")]
