"""Every command takes a name for the same thing."""

import json

import pytest

import godeps
from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

M = "example.com/m"
FILES = {
    "go.mod": GO_MOD,
    "shop/shop.go": """package shop
import "context"
type Cart struct{ Items []Item; ctx context.Context }
type Item struct{ Cart *Cart }
func (c *Cart) Add(i Item) { c.Items = append(c.Items, i) }
type List[T any] struct{}
func (*List[T]) Push() {}
""",
    "web/web.go": """package web
import s "example.com/m/shop"
type shop struct{ Cart s.Cart }
type context struct{}
func (context) Push() {}
func Serve(c *s.Cart) { c.Add(s.Item{}) }
""",
    "old/web/web.go": "package web\ntype Page struct{}",
    "go-pay/pay.go": "package pay\ntype Card struct{}",
}
SHOP = ["shop.Cart", "shop.Item", "shop.List"]


@pytest.fixture
def tree(tmp_path):
    return write_tree(tmp_path, FILES)


def answer(tree, *arguments):
    done = godeps_in(tree, *arguments, "--format", "json")
    assert done.code in (0, 1), done.err
    return json.loads(done.out)


def short(ids):
    return sorted(node.removeprefix(f"{M}/") for node in ids)


def focused(tree, name, *flags):
    nodes = answer(tree, "graph", "--focus", name, "--depth", "0", *flags)["nodes"]
    return short(node["id"] for node in nodes)


@pytest.mark.parametrize(
    ("name", "shown", "nodes"),
    [
        ("shop", "shop", SHOP),
        ("./shop", "shop", SHOP),
        ("web.shop", "web.shop", ["web.shop"]),
        ("context", "web.context", ["web.context"]),
        ("pay", "go-pay", ["go-pay.Card"]),
        ("./web", "web", ["web.context", "web.shop"]),
        ("sho[p]", "web.shop", ["web.shop"]),
    ],
)
def test_the_commands_agree(tree, name, shown, nodes):
    assert short([answer(tree, "show", name)["id"]]) == [shown]
    assert short(answer(tree, "why", name, "Page")["sources"]) == nodes
    assert focused(tree, name) == nodes
    graph = godeps.extract_graph(tree)
    assert short(godeps.view_graph(graph, focus=[name]).focus) == nodes
    left = godeps.view_graph(graph, hide=[name]).nodes
    assert short(node.id for node in graph.nodes if node not in left) == nodes


@pytest.mark.parametrize("line", ["show web", "why web Cart", "graph --focus web", "split web"])
def test_they_refuse_an_ambiguous_name_alike(tree, line):
    done = godeps_in(tree, *line.split())
    assert (done.code, done.err) == (
        2,
        f"error: 'web' is ambiguous; it may be {M}/old/web, {M}/web\n",
    )


def test_split_takes_the_name_in_a_package_clause(tree):
    assert answer(tree, "split", "pay")["package"] == f"{M}/go-pay"


def test_a_folder_is_no_mere_ending_of_a_path(tree):
    assert focused(tree, "./web", "--level", "package") == ["web"]


@pytest.mark.parametrize("level", ["type", "package"])
def test_nor_is_the_top_of_a_tree_of_folders(tree, level):
    found = focused(tree, "./web/...", "--level", level)
    assert {node.partition(".")[0] for node in found} == {"web"}


def test_nor_is_a_folder_that_declares_no_type(tree):
    write_tree(tree, {"web/web.go": "package web"})
    assert short(answer(tree, "why", "./web", "Cart")["sources"]) == ["web"]


def test_a_folder_may_start_at_path(tree, git):
    assert answer(tree, "show", ".", "shop")["id"] == f"{M}/shop"
    assert short(answer(tree, "why", "./web", "Page", "old")["sources"]) == ["old/web.Page"]


@pytest.mark.parametrize(
    ("name", "node"),
    [
        ("Cart.Add", "shop.Cart.Add"),
        ("shop.Cart.Items", "shop.Cart.Items"),
        ("(*Cart).Add", "shop.Cart.Add"),
        ("(*shop.Cart).Add", "shop.Cart.Add"),
        (f"{M}/shop.(*List[...]).Push", "shop.List.Push"),
        ("Add", "shop.Cart.Add"),
        ("Cart", "shop.Cart"),
        ("shop.Cart", "shop.Cart"),
        ("web.shop.Cart", "web.shop.Cart"),
    ],
)
def test_a_symbol(tree, name, node):
    view = godeps.view_graph(godeps.extract_graph(tree, level="symbol"), focus=[name])
    members = [f"{node}.{name}" for name in ("Add", "Items", "ctx") if node == "shop.Cart"]
    assert short(view.focus) == [node, *members]
    targets = answer(tree, "why", "Serve", name, "--level", "symbol")["targets"]
    assert short(targets) == [node, *members]


@pytest.mark.parametrize(
    ("name", "message"), [("Push", "ambiguous.*List.Push.*context.Push"), ("Cart.Ad", "Cart.Add")]
)
def test_a_symbol_that_is_not_found_has_candidates(tree, name, message):
    with pytest.raises(godeps.GodepsError, match=message):
        godeps.view_graph(godeps.extract_graph(tree, level="symbol"), focus=[name])
