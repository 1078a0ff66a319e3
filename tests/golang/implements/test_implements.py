"""What the comparison with go/types cannot cover: absent packages, vendor, and invalid source."""

import pytest

from tests.support.graphs import codes, edges, graph_of

FAR = 'package m\nimport "far.example/away"\n'


def implements(root, files):
    return graph_of(root, files, edges=["implements"])


def test_the_site_is_the_declaration_of_the_type(tmp_path):
    files = {
        "a.go": "package m\ntype I interface{ M() }\ntype T int",
        "b.go": "package m\nfunc (*T) M() {}",
    }
    (edge,) = implements(tmp_path, files).edges
    assert edge.sites == (("a.go", 3, "implements", None),)


def test_an_outside_interface_is_a_target_only_if_it_is_in_the_graph(tmp_path):
    source = 'package m\nimport "io"\ntype T struct{ io.ReadCloser; c io.Closer }'
    assert edges(implements(tmp_path, {"a.go": source})) == set()
    graph = graph_of(tmp_path, {"a.go": source}, edges=["field", "implements"])
    assert [(e.target, e.kinds) for e in graph.edges] == [("io.Closer", ("field", "implements"))]


def test_what_an_absent_package_hides_is_counted(tmp_path):
    source = """type Plain interface{ M() }
    type Open interface{ away.I; M() }
    type Far away.I
    type Indirect interface{ Far; M() }
    type Taker interface{ Take(away.A) }
    type inner struct{}
    type Own struct{ away.T }
    type Promoted struct{ away.T; inner }
    type Same int
    type Other int
    func (inner) M() {}
    func (Own) M() {}
    func (Same) Take(away.A) {}
    func (Other) Take(away.B) {}"""
    graph = implements(tmp_path, {"a.go": FAR + source})
    assert edges(graph) == {"inner -> Plain", "Own -> Plain", "Same -> Taker"}
    (found,) = graph.diagnostics
    assert found.code == "implements-hidden"
    for count in ("3 types", "2 possible interfaces", "1 pair"):
        assert count in found.message


def test_vendor_is_read(tmp_path):
    files = {
        "a.go": FAR + "type I interface{ M(int) }\ntype T struct{ away.T }",
        "vendor/far.example/away/a.go": "package away\ntype (T int; N = int)\nfunc (T) M(N) {}",
    }
    graph = implements(tmp_path, files)
    assert (edges(graph), codes(graph)) == ({"T -> I"}, [])


def test_a_generic_method_implements_nothing(tmp_path):
    source = "package m\ntype I interface{ M() }\ntype T int\nfunc (T) M[P any]() {}"
    assert edges(implements(tmp_path, {"a.go": source})) == set()


def test_lengths_are_evaluated_and_a_union_may_allow_every_type(tmp_path):
    source = """package m\nimport "unsafe"
    type I interface{ M([8]byte); any | int }
    type Sized int
    type Float int
    type Short int
    func (Sized) M([unsafe.Sizeof(int64(0))]byte) {}
    func (Float) M([8.0]byte) {}
    func (Short) M([len("short")]byte) {}"""
    graph = implements(tmp_path, {"a.go": source})
    assert (edges(graph), codes(graph)) == ({"Sized -> I", "Float -> I"}, [])


def test_the_types_of_cgo_are_told_apart_and_hide_no_methods(tmp_path):
    source = """package m\nimport "C"
    type I interface{ M(C.int) }
    type Same C.int
    type Other int
    func (Same) M(C.int) {}
    func (Other) M(int) {}"""
    graph = implements(tmp_path, {"a.go": source})
    assert edges(graph) == {"Same -> I"}
    assert not any("methods are not all known" in found.message for found in graph.diagnostics)


def test_a_key_in_a_literal_of_a_cgo_type_is_not_taken_for_a_variable(tmp_path):
    source = 'package m\nimport "C"\nvar a int\nvar B = C.point{a: 1}'
    assert edges(graph_of(tmp_path, {"a.go": source}, level="decl")) == set()


def test_the_cache_keeps_the_edges_and_the_warning_until_a_file_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def found(method):
        files = {
            "a.go": FAR + 'import "example.com/m/b"\ntype I interface{ M() }\ntype T struct{ b.B }',
            "c.go": FAR + "type Open away.T",
            "b/b.go": f"package b\ntype B int\nfunc (B) {method}() {{}}",
        }
        graph = graph_of(tmp_path / "m", files, edges=["implements"], packages=["."], cache=True)
        return edges(graph), codes(graph)

    assert found("M") == found("M") == ({"T -> I"}, ["implements-hidden"])
    assert found("N") == (set(), ["implements-hidden"])


def chain(pattern, length):
    return "\n".join(pattern.format(this=serial, next=serial + 1) for serial in range(length))


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("type A0 = A1; type A1 = A0", "implements-hidden"),
        ("type A0 A1; type A1 A0", "implements-hidden"),
        ("type A0 interface{ A1 }; type A1 interface{ A0 }", "implements-hidden"),
        ("type A0 struct{ *A1 }; type A1 struct{ *A0 }", None),
        ("type G[P any] G[[]P]; type A0 G[int]", "implements-hidden"),
        (chain("type A{this} = A{next}", 2000) + "\ntype A2000 int", None),
        (chain("type A{this} struct{{ A{next} }}", 100) + "\ntype A100 int", None),
        (chain("type A{this} interface{{ A{next} }}", 2000) + "\ntype A2000 any", None),
        (
            chain("type G{next}[P any] = G{this}[G{this}[P]]", 30)
            + "\ntype G0[P any] = []P; type A0 G30[int]",
            "implements-hidden",
        ),
        ("type A0 " + "struct{ a, b " * 60 + "int" + "}" * 60, None),
    ],
    ids=lambda value: str(value)[:24],
)
def test_endless_definitions_end(tmp_path, source, code):
    rest = "\ntype I interface{ M() }\ntype T struct{ A0 }\nfunc (T) M() {}"
    graph = implements(tmp_path, {"a.go": f"package m\n{source}{rest}"})
    assert edges(graph) == {"T -> I"}
    assert code in codes(graph) if code else codes(graph) == []
