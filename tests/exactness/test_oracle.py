"""The reference is right by the written-out cases, and the comparison sees every fault."""

import copy

import pytest

from tests.support.oracle import compare, read_godeps, read_truth
from tests.support.trees import CASES, GO_MOD, unpack_case, write_tree

# go/parser rejects the one, and go/types cannot name the packages of the other.
KNOWABLE_CASES = [c for c in CASES if c.stem not in ("generic-method", "third-party-names")]

SOURCE = """package m

import (
	"io"
	"far.example/away"
)

type A struct {
	x, y away.List[B]
	io.Reader
}
type B *away.Thing
type C away.Thing
//line elsewhere.y:70
type D interface{ B; away.Doer }

func (C) _(B, B) {}

type E [away.Size]B
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return write_tree(tmp_path_factory.mktemp("tree"), {"go.mod": GO_MOD, "a.go": SOURCE})


@pytest.fixture(scope="module")
def truth(typegraph, tree):
    return read_truth(typegraph, tree)


@pytest.fixture(scope="module")
def graph(tree):
    return read_godeps(tree)


@pytest.mark.parametrize("case", KNOWABLE_CASES, ids=lambda case: case.stem)
def test_typegraph_gives_what_a_case_wants(typegraph, case, tmp_path):
    want = unpack_case(case, tmp_path)
    truth = read_truth(typegraph, tmp_path)
    nodes = {f"node {node['id']}" for node in truth["nodes"]}
    edges = {f"edge {edge['source']} -> {edge['target']}" for edge in truth["edges"]}
    assert nodes | edges == {line for line in want if not line.startswith("implements ")}


def test_typegraph_sees_past_an_absent_package(truth):
    def sites(edges):
        return [
            (e["source"][-1], e["target"].split(".")[-1], s["line"], s["kind"], s.get("member"))
            for e in edges
            for s in e["sites"]
        ]

    assert truth["absent"] == ["far.example/away"]
    kinds = [node["kind"] for node in truth["nodes"]]
    assert kinds == ["struct", "pointer", "unknown", "interface", "array"]
    assert sites(truth["edges"]) == [
        ("A", "B", 9, "field", "x"),
        ("A", "Reader", 10, "embed", "Reader"),
        ("C", "B", 17, "method", "_"),
        ("C", "B", 17, "method", "_"),
        ("D", "B", 15, "constraint", None),
        ("E", "B", 19, "underlying", None),
    ]
    assert sites(truth["unresolved"]) == [
        ("A", "List", 9, "field", "x"),
        ("B", "Thing", 12, "underlying", None),
        ("C", "Thing", 13, "underlying", None),
        ("D", "Doer", 15, "embed", None),
    ]
    assert sites(truth["undecided"]) == [("E", "Size", 19, "underlying", None)]


def node(graph, name):
    return next(n for n in graph["nodes"] if n["name"] == name)


def edge(graph, target):
    return next(e for e in graph["edges"] if e["target"].endswith(target))


FAULTS = {
    "lost type": lambda g: g["nodes"].remove(node(g, "A")),
    "doubled type": lambda g: g["nodes"].append(node(g, "A")),
    "kind of type": lambda g: node(g, "A").update(kind="map"),
    "line of type": lambda g: node(g, "A").update(line=1),
    "kind of external type": lambda g: node(g, "Reader").update(kind="unknown"),
    "lost edge": lambda g: g["edges"].remove(edge(g, ".B")),
    "extra edge": lambda g: g["edges"].append(edge(g, ".B") | {"target": "example.com/m.D"}),
    "lost edge to an absent type": lambda g: g["edges"].remove(edge(g, ".List")),
    "wrong absent type": lambda g: edge(g, ".List").update(target="far.example/away.Set"),
    "weight": lambda g: edge(g, ".B").update(weight=9),
    "kinds": lambda g: edge(g, ".B").update(kinds=["alias"]),
    "line of site": lambda g: edge(g, ".B")["sites"][0].update(line=1),
    "file of site": lambda g: edge(g, ".B")["sites"][0].update(file="b.go"),
    "member": lambda g: edge(g, ".B")["sites"][0].update(member="y"),
    "unread file": lambda g: g["diagnostics"].append({"severity": "error", "message": "bad"}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_comparison_sees(truth, graph, fault):
    assert compare(truth, graph).differences == []
    damaged = copy.deepcopy(graph)
    FAULTS[fault](damaged)
    assert compare(truth, damaged).differences != []
