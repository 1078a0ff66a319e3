"""What the comparison with go/types cannot cover at the level `symbol`."""

from unittest.mock import Mock

import pytest

import godeps
from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.analysis.move_candidates import find_move_candidates
from godeps.cli import run_command
from godeps.commands import graph as graph_command
from godeps.golang.graphs import symbol_graph
from godeps.sources import workers
from tests.support.graphs import codes, edges, graph_of, run, short
from tests.support.trees import GO_MOD, write_tree

FAR = 'package m\nimport "far.example/away"\n'
SOURCE = """package m
type I interface{ M() }
type T struct{ F int }
func (t *T) M() { t.F++ }
func use(i I) { i.M() }
"""


def uses(graph):
    return {f"{k} {short(e.target)}" for e in graph.edges for k in e.kinds if "use" in e.source}


@pytest.mark.parametrize(
    ("body", "expected", "unknown"),
    [
        ("var x *away.T; x.M()", {"call far.example/away.T.M"}, False),
        ("_ = away.T{F: 1}", {"write far.example/away.T.F"}, False),
        ("var x struct{ away.T }; x.M()", {"call far.example/away.T.M"}, False),
        ("var x struct{ away.T; Own }; _ = x.F", {"read Own.F"}, False),
        ("var x struct{ away.T; Outer }; _ = x.F", set(), True),
        ("var x struct{ away.T; Outer }; _ = x.low", {"read Own.low"}, False),
        ("var x struct{ away.T; away.U }; x.M()", set(), True),
        ("_ = away.New(1, 2).F", {"call far.example/away.New"}, True),
    ],
)
def test_absent_types_are_never_guessed(tmp_path, body, expected, unknown):
    source = (
        f"{FAR}type Own struct{{ F, low int }}\ntype Outer struct{{ Own }}\nfunc use() {{ {body} }}"
    )
    graph = graph_of(tmp_path, {"a.go": source}, level="symbol", edges=["call", "read", "write"])
    assert uses(graph) == expected
    assert codes(graph) == ["unknown-type"] * unknown


def test_an_absent_package_may_hide_a_predeclared_name(tmp_path):
    source = 'package m\nimport "far.example/copy"\nfunc use() { copy.All(); _ = error.Error }'
    graph = graph_of(tmp_path, {"a.go": source}, level="symbol")
    assert (uses(graph), codes(graph)) == ({"call far.example/copy.All"}, [])


def test_generic_methods_and_promoted_keys(tmp_path):
    source = """package m
    type In struct{ F, G int }
    type Box[T any] struct{ In }
    func (Box[T]) Map[U any](f func(T) U) U { panic(0) }
    func use() { Box[int]{G: 1}.Map(func(int) *In { return nil }).F++ }"""
    graph = graph_of(tmp_path, {"a.go": source}, level="symbol", edges=["calls", "write"])
    assert uses(graph) == {"call Box.Map", "write In.F", "write In.G"}


@pytest.mark.parametrize(
    "value",
    [
        "l.Two[int, R]",
        "s.l.Two[int, R]",
        "s.l.Two[[]int]",
        "s.all[0].Two[map[int]R, R]",
        "(L{}).\nTwo[func(), R]",
    ],
)
def test_a_generic_method_as_a_value(tmp_path, value):
    source = f"""package m
    type L struct{{}}
    type R struct{{ F int }}
    type S struct{{ l L; all []L; m map[[1]int]int }}
    func (L) Two[A any, B R]() B
    func use(s S, l L) {{ f := {value}; _ = f().F + s.m[[1]int{{}}] }}"""
    graph = graph_of(tmp_path, {"a.go": source}, level="symbol")
    assert {"read L.Two", "read R.F", "read S.m"} <= uses(graph)
    assert codes(graph) == []


def test_a_name_that_several_files_declare_leads_to_each(tmp_path):
    twin = "package m\ntype T struct{}\nfunc (T) M() {}\nvar _ = T{}"
    files = {"a.go": twin, "b.go": twin, "c.go": "package m\nvar _ = T{}.M"}
    graph = graph_of(tmp_path, files, level="file")
    found = {(e.source[-4:], e.target[-4:], e.kinds) for e in graph.edges}
    assert found == {("c.go", name, ("read", "value")) for name in ("a.go", "b.go")}


def test_the_edges_of_a_config_are_not_meant_for_the_flag(tmp_path):
    write_tree(
        tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE, "godeps.toml": '[graph]\nedges = ["field"]'}
    )
    assert run("graph", "--level", "symbol", "-o", "g.json", cwd=tmp_path).returncode == 0
    assert {"use -> I.M", "I.M -> T.M"} <= edges(godeps.load_graph(tmp_path / "g.json"))


@pytest.mark.parametrize("extension", ["json", "svg", "pbtxt"])
def test_a_saved_graph_of_symbols_reads_back(tmp_path, extension):
    graph = graph_of(tmp_path, {"a.go": SOURCE}, level="symbol")
    assert run("graph", "--level", "symbol", "-o", f"g.{extension}", cwd=tmp_path).returncode == 0
    saved = godeps.load_graph(tmp_path / f"g.{extension}")

    def described(found):
        nodes = [(n.id, n.name, n.package, n.kind) for n in found.nodes]
        return found.level, nodes, [(e.source, e.target, e.kinds) for e in found.edges]

    assert described(saved) == described(graph)


@pytest.mark.parametrize("forks", [True, False])
def test_workers_give_the_same_json(tmp_path, monkeypatch, forks):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(symbol_graph, "_SYMBOLS_WORTH_A_WORKER", 1)
    monkeypatch.setattr(graph_command, "_EDGES_WORTH_A_WORKER", 1)
    monkeypatch.setattr(workers, "can_fork", lambda can=workers.can_fork: forks and can())
    monkeypatch.setattr(workers, "_start", start := Mock(wraps=workers._start))
    for jobs, expected in (("1", 0), ("2", 2)):
        assert (
            run_command(
                ["graph", "--level", "symbol", "-j", jobs, "-o", f"{jobs}.json", "--no-cache"]
            )
            == 0
        )
        assert start.call_count == (expected if forks else 0)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()
    assert "I.M -> T.M" in edges(godeps.load_graph(tmp_path / "2.json"))


@pytest.mark.parametrize(
    ("interface", "declared", "methods", "is_reached"),
    [
        ("interface{ M() }", "[K any]", "M()", True),
        ("interface{ M(string) }", "[K comparable]", "M(K)", True),
        ("interface{ M([]int) }", "[K comparable]", "M(K)", False),
        ("interface{ M(int, string) }", "[K any]", "M(K, K)", False),
        ("[V any] interface{ M() V }", "", "M() int", True),
        ("[V any] interface{ M() V }", "", "M()", False),
        ("[V ~string] interface{ M() V }", "", "M() int", False),
        ("[V any] interface{ M() []V }", "", "M() Ints", False),
        ("[V any] interface{ M(V) V }", "", "M(int) string", False),
        ("[V any] interface{ M() V }", "[K any]", "M() []K", True),
        ("[V any] interface{ M(V) V }", "[K any]", "M(K) int", True),
        ("[V any] interface{ M(V) V }", "[K any]", "M(K) []K", False),
        ("[V any] interface{ M(V) }", "[K any]", "M(*T[K])", True),
        ("[V any] interface{ M(V); N() }", "", "M(int)", False),
        ("interface{ comparable; M() }", "", "M()", True),
        ("interface{ ~int; M() }", "", "M()", False),
        ("[V any] interface{ *V; M() }", "", "M()", True),
        ("[V any] interface{ ~[]V; M() }", "", "M()", False),
    ],
)
def test_dispatch_counts_if_some_type_arguments_fit(
    tmp_path, interface, declared, methods, is_reached
):
    source = (
        f"package m\ntype Ints []int\ntype I {interface}\ntype T{declared} struct{{}}\n"
        f"func (*T{declared and '[K]'}) {methods} {{ panic(0) }}\n"
    )
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    graph = godeps.extract_graph(tmp_path, level="symbol", edges="dispatch")
    assert [(short(e.source), short(e.target)) for e in graph.edges] == [
        ("I.M", "T.M")
    ] * is_reached


def test_a_hidden_type_takes_its_members_along(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE})
    view = godeps.view_graph(godeps.extract_graph(tmp_path, level="symbol"), hide=["T"])
    assert {node.name for node in view.nodes} == {"I", "I.M", "use"}


@pytest.mark.parametrize(("other", "expected"), [("", ["a.User"]), ("var U a.User", [])])
def test_a_field_moves_only_with_its_type(tmp_path, other, expected):
    users = "".join(f"func {name}() {{ _ = u.Name }}\n" for name in "fgh")
    files = {
        "a/a.go": "package a\ntype User struct{ Name string }\ntype (X int; Y int)\n",
        "b/b.go": f'package b\nimport "example.com/m/a"\nvar u a.User\n{users}',
        "c/c.go": f'package c\nimport "example.com/m/a"\nvar _ a.X\n{other}\n',
    }
    graph = godeps.extract_graph(write_tree(tmp_path, {"go.mod": GO_MOD, **files}), level="symbol")
    assert [short(m) for found in find_move_candidates(graph) for m in found.members] == expected


def test_a_wrapper_is_on_no_cycle(tmp_path):
    wrapper = "type W struct{ I }\nfunc (w W) M() { w.I.M() }\nfunc (w W) Again() { w.Again2() }\n"
    source = f"{SOURCE}{wrapper}func (w W) Again2() {{ w.Again() }}\n"
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    graph = godeps.extract_graph(tmp_path, level="symbol")
    assert {("I.M", "W.M"), ("W.M", "I.M")} <= {
        (short(e.source), short(e.target)) for e in graph.edges
    }
    assert {short(source) for source, _ in cyclic_pairs(graph)} == {"W.Again", "W.Again2"}
