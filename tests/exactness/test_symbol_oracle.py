"""The reference gives the symbols that the manual defines, and the comparison sees faults there."""

import re

import pytest

from tests.support.bodies import generate_bodies
from tests.support.oracle import compare, read_truth
from tests.support.trees import GO_MOD, write_tree

SOURCE = """package m
import ("sync"; "far.example/away")
type Base[T any] struct{ x, y Num; sync.Mutex; hook func(); all []func() }
type Num int
type Outer struct{ *Base[int]; in struct{ z int }; far away.Thing }
type Twin Outer
type Doer interface{ Do(Num) }
type Alias = Outer
var Count, Run = 0, func() {}
func (o *Alias) Do(n Num) {
	o.x++
	o.Lock()
	o.hook(); o.all[0]()
	o.in.z = Count
	_ = Twin{Base: nil}.y
	func() { _, _ = Doer.Do, &o.far }()
	for Count = range 3 { Run(); id[Num](n) }
	o.far.Gone()
	_ = error(nil).Error()
}
func id[T any](T) {}
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return write_tree(tmp_path_factory.mktemp("tree"), {"go.mod": GO_MOD, "a.go": SOURCE})


@pytest.fixture(scope="module")
def truth(typegraph, tree):
    return read_truth(typegraph, tree, "--level", "symbol")


def sites(edges):
    return sorted(
        f"{s['line']} {e['source']} {s['kind']} {e['target']}".replace("example.com/m.", "")
        for e in edges
        for s in e["sites"]
    )


def test_members_are_nodes(truth):
    def names(kind):
        return [n["id"].removeprefix("example.com/m.") for n in truth["nodes"] if n["kind"] == kind]

    assert names("method") == ["Doer.Do", "Outer.Do"]
    assert names("field") == [
        *("Base.Mutex", "Base.all", "Base.hook", "Base.x", "Base.y"),
        *("Outer.Base", "Outer.far", "Outer.in"),
    ]


def test_a_use_leads_to_the_declaration(truth):
    assert sites(truth["edges"]) == sorted(
        [
            *("3 Base.x field Num", "3 Base.y field Num", "3 Base.Mutex embed sync.Mutex"),
            *("5 Outer.Base embed Base", "6 Twin underlying Outer", "8 Alias alias Outer"),
            *("7 Doer.Do method Num", "7 Doer.Do dispatch Outer.Do"),
            *("10 Outer.Do receiver Alias", "10 Outer.Do method Num"),
            *("11 Outer.Do write Base.x", "12 Outer.Do call sync.Mutex.Lock"),
            *("13 Outer.Do call Base.hook", "13 Outer.Do read Base.all"),
            *("14 Outer.Do read Outer.in", "14 Outer.Do read Count"),
            *("15 Outer.Do body Twin", "15 Outer.Do write Outer.Base", "15 Outer.Do read Base.y"),
            *("16 Outer.Do body Doer", "16 Outer.Do read Doer.Do", "16 Outer.Do read Outer.far"),
            *("17 Outer.Do write Count", "17 Outer.Do call Run"),
            *("17 Outer.Do call id", "17 Outer.Do body Num", "18 Outer.Do read Outer.far"),
        ]
    )
    assert sites(truth["unknown"]) == ["18 Outer.Do call Gone"]


def test_at_coarser_levels_a_use_leads_to_the_type(typegraph, tree):
    edges = read_truth(typegraph, tree, "--edges", "declared,call,write")["edges"]
    assert [site for site in sites(edges) if int(site.split()[0]) > 10] == [
        *("11 Outer write Base", "12 Outer call sync.Mutex", "13 Outer call Base")
    ]


def as_godeps(truth, change):
    """The truth in the form of godeps' graph, with each site passed through change."""
    edges = {}
    for edge in (*truth["edges"], *truth["unresolved"]):
        target = edge["target"] if edge in truth["edges"] else f"far.example/away.{edge['target']}"
        for site in edge["sites"]:
            for changed in change(site | {"target": target}):
                edges.setdefault((edge["source"], changed["target"]), []).append(changed)
    outside = [node | {"external": True, "package": "sync"} for node in truth["external"]]
    return {
        "level": "symbol",
        "nodes": [node | {"external": False} for node in truth["nodes"]] + outside,
        "edges": [
            {"source": source, "target": target, "sites": found, "weight": len(found)}
            | {"kinds": sorted({site["kind"] for site in found})}
            for (source, target), found in edges.items()
        ],
        "diagnostics": [],
    }


@pytest.mark.parametrize(
    ("line", "changes", "classes"),
    [
        (11, [{}], []),
        (11, [], ["missing use"]),
        (11, [{}, {}], ["extra use"]),
        (11, [{"kind": "read"}], ["different use"]),
        (11, [{"target": "example.com/m.Outer.x"}], ["different use"]),
        (7, [], ["missing dispatch", "missing site"]),
        (18, [{}, {"target": "far.example/away.Thing.Gone"}], []),
        (18, [{}, {"target": "far.example/away.Thing.Other"}], ["extra use"]),
    ],
)
def test_the_comparison_sees(truth, line, changes, classes):
    graph = as_godeps(truth, lambda s: [s | c for c in changes] if s["line"] == line else [s])
    assert [found.partition(":")[0] for found in compare(truth, graph).differences] == classes


def test_generated_chains_compile_and_end_in_members(typegraph, tmp_path):
    tree = write_tree(tmp_path, generate_bodies(range(40), with_chains=True))
    truth = read_truth(typegraph, tree, "--level", "symbol")
    assert truth["errors"] == truth["unknown"] == []
    used = {e["target"] for e in truth["edges"] if e["sites"][0]["kind"] == "call"}
    getters = {n["id"] for n in truth["nodes"] if re.fullmatch(r".*/kit\.\w+\.Get", n["id"])}
    assert len(getters) > 10
    assert getters <= used
