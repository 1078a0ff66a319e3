"""`--members` and `--api` as users meet them. tests/exactness compares the facts with Go's."""

import json

import pytest

import godeps
from tests.support.graphs import graph_of, run, short
from tests.support.trees import GO_MOD, write_tree

SHOP = """package m
import "context"
// Cart holds items. It is not safe for concurrent use.
type Cart[K comparable] struct {
    Items map[K][]*Item
    owner, Payer User
    secret *vault
    promoting
    silent
}
func (c *Cart[K]) Add(ctx context.Context, item *Item) error { var _ Unused; return nil }
func (c Cart[K]) total() vault
type Item struct{}
type User int
type Unused func(a, b int)
type vault struct{ Key User }
type promoting struct{ Shown Item; hidden User }
type silent struct{ user User }
type handle struct{ Item }
func Open() *handle
var Default = Open()
const Guest User = 1+2*3
"""


def nodes_of(root, source, **options):
    graph = graph_of(root, {"a.go": source}, **{"members": "all", "level": "decl", **options})
    return {node.name: node for node in graph.nodes}


def graph_json(root, *flags):
    write_tree(root, {"go.mod": GO_MOD, "a.go": SHOP, "cmd/main.go": "package main\ntype T int"})
    done = run("graph", *flags, "--format=json", cwd=root)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_json_has_members_only_on_request(tmp_path):
    plain = graph_json(tmp_path, "--external=all")["nodes"]
    nodes = graph_json(tmp_path, "--external=all", "--members=exported")["nodes"]
    added = {
        node["name"]: {key: node[key] for key in node.keys() - before.keys()}
        for before, node in zip(plain, nodes, strict=True)
    }
    assert added["Context"] == {}
    assert added["Unused"] == {"definition": "func(a, b int)", "members": []}
    cart = added["Cart"]
    assert (cart["doc"], cart["type_parameters"]) == ("Cart holds items.", "[K comparable]")
    assert [member["name"] for member in cart["members"]] == ["Items", "Payer", "Add"]
    assert cart["members"][-1] == {
        "name": "Add",
        "kind": "method",
        "type": "func(ctx context.Context, item *Item) error",
        "exported": True,
        "file": "a.go",
        "line": 11,
    }


def test_a_saved_graph_keeps_its_members(tmp_path):
    graph = graph_of(tmp_path, {"a.go": SHOP}, members="all")
    (tmp_path / "all.json").write_text(godeps.render_graph(graph, "json"))
    assert godeps.load_graph(tmp_path / "all.json") == graph
    for flag in "--members=exported", "--members=none":
        assert graph_json(tmp_path, "all.json", flag) == graph_json(
            tmp_path, flag, "--external=all", "--package=."
        )


def test_the_definitions_of_values(tmp_path):
    source = SHOP + "const (A = 1<<iota - 1; B)\nvar C, D = &Item{\n}, f(Item{1}, 1+2)"
    nodes = nodes_of(tmp_path, source)
    assert [nodes[name].definition for name in "Open Default Guest B C D".split()] == [
        "func() *handle",
        "*handle",
        "User = 1 + 2*3",
        "= 1",
        "*Item",
        "= f(Item{…}, 1+2)",
    ]


def test_a_constant_that_counts_with_iota_shows_its_value(tmp_path):
    source = """package m
import "far.example/away"
type Size uint
const (_ = iota; KB Size = 1 << (10 * iota); MB; Half = iota / 2.0; Name = "iota")
const (Far = away.First + iota; Further)"""
    nodes = nodes_of(tmp_path, source)
    assert [nodes[name].definition for name in "KB MB Half Name Further".split()] == [
        "Size = 1024",
        "Size = 1048576",
        "= 1.5",
        '= "iota"',
        "= away.First + iota",
    ]


def test_workers_and_the_cache_give_the_same_members(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("godeps.golang.graphs.members._FILES_WORTH_A_WORKER", 1)
    files = {"a.go": SHOP, "b.go": "package m\nconst (Z = iota; N)\nfunc (Item) M()"}
    options = {"members": "all", "level": "decl"}
    plain = graph_of(tmp_path / "m", files, **options)
    for _ in "cold", "warm":
        assert graph_of(tmp_path / "m", {}, jobs=2, cache=True, **options) == plain


def mentions(document):
    return {
        f"{short(edge['source'])} -> {short(edge['target'])}": [s["member"] for s in edge["sites"]]
        for edge in document["edges"]
    }


def test_the_api_of_types(tmp_path):
    found = graph_json(tmp_path, "--api", "--edges=declared,body")
    assert [node["name"] for node in found["nodes"]] == (
        "Cart Item Unused User handle promoting".split()
    )
    assert mentions(found) == {
        "Cart -> Item": ["Items", "Add"],
        "Cart -> User": ["Payer"],
        "Cart -> promoting": ["promoting"],
        "promoting -> Item": ["Shown"],
        "handle -> Item": ["Item"],
    }
    assert mentions(graph_json(tmp_path, "--api", "--edges=method")) == {"Cart -> Item": ["Add"]}


def test_the_api_of_declarations(tmp_path):
    found = mentions(graph_json(tmp_path, "--api", "--level=decl"))
    assert {"Open -> handle", "Default -> handle", "Guest -> User"} < found.keys()
    assert "Default -> Open" not in found
    assert run("why", "Cart", "Unused", "--level=decl", cwd=tmp_path).returncode == 0
    assert run("why", "Cart", "Unused", "--level=decl", "--api", cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--api --level=package", "--api needs --level type or decl, not package"),
        ("--members=all --level=component", "--members needs --level type or decl"),
        ("saved.json --api", "--api needs Go source, and saved.json is a saved graph"),
        ("saved.json --members=all", "saved.json holds no members"),
    ],
)
def test_what_cannot_be_told_is_refused(tmp_path, flags, message):
    (tmp_path / "saved.json").write_text(json.dumps(graph_json(tmp_path)))
    done = run("graph", *flags.split(), "--format=json", cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("output", ["types.mmd", "types.json"])
@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("*Item) error", "*Item) bool", True),
        ("[K comparable]", "[K ~int]", True),
        ("total()", "sum()", False),
        ("package m\n", "package m\n\n\n", False),
    ],
)
def test_a_changed_member_makes_a_diagram_stale(tmp_path, output, old, new, is_stale):
    config = f'[[diagram]]\noutput = "{output}"\nmembers = "exported"\napi = true'
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SHOP, "godeps.toml": config})
    assert run("docs", cwd=tmp_path).returncode == 0
    write_tree(tmp_path, {"a.go": SHOP.replace(old, new)})
    assert run("docs", "--check", cwd=tmp_path).returncode == is_stale
