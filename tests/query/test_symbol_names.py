"""`show`, `why` and `--focus` take a symbol's name alike, in the forms that people have at hand."""

import json

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

TREE = {
    "go.mod": GO_MOD,
    "shop/shop.go": """package shop

import "net/http"

type Cart struct {
	ItemCount int
	next      http.Handler
}

func (c *Cart) Add(n int) error { return nil }

type List[T any] struct{}

func (l *List[T]) Push() {}

var Default = &Cart{}

func Handler() { Default.Add(Default.ItemCount); new(List[int]).Push() }

func init() {}
""",
    "shop/only_windows.go": "package shop\n\nfunc Registry() {}\n",
    "shop/shop_test.go": "package shop\n\nfunc (c *Cart) fill() {}\n",
    "app/app.go": """package app

import (
	stdlog "log"

	"example.com/m/shop"
)

var log = 1

func Run() { shop.Handler(); stdlog.Print(log) }
""",
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    write_tree(folder := tmp_path_factory.mktemp("names"), TREE)
    return folder


def answer(tree, *words):
    done = godeps_in(tree, *words, "--format", "json")
    assert done.code == 0, done.err
    return json.loads(done.out)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("example.com/m/shop.(*Cart).Add(0xc000012, {0x1?, 0x2})", "Cart.Add"),
        ("example.com/m/shop.(*Cart).Add.func1.2", "Cart.Add"),
        ("shop.(*Cart).Add-fm", "Cart.Add"),
        ("shop.Handler.gowrap1()", "Handler"),
        ("(*example.com/m/shop.Cart).Add", "Cart.Add"),
        ("func (c *Cart) Add(n int) error", "Cart.Add"),
        ("Add()", "Cart.Add"),
        ("shop.Add", "Cart.Add"),
        ("shop.Default.Add", "Cart.Add"),
        ("shop.(*List[go.shape.int]).Push", "List.Push"),
        ("List[T].Push", "List.Push"),
    ],
)
def test_a_name_from_a_trace_a_profile_or_the_source(tree, name, meant):
    shown, meant = answer(tree, "show", name), f"example.com/m/shop.{meant}"
    assert shown["id"] + (f".{shown['member']['name']}" if shown["member"] else "") == meant
    assert answer(tree, "why", "Run", name)["targets"] == [meant]
    assert meant in {node["id"] for node in answer(tree, "graph", "--focus", name)["nodes"]}


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("add", "did you mean shop.Cart.Add?"),
        ("itemcount", "did you mean shop.Cart.ItemCount?"),
        ("h.cart.Add", "did you mean shop.Cart.Add?"),
        ("shop.(*Basket).Add(0x1)", "did you mean shop.Cart.Add?"),
        ("shop.init.0", "as in 'init@main.go'"),
        ("fill", "shop/shop_test.go declares fill, but is left out"),
    ],
)
def test_a_wrong_name_gets_the_right_one(tree, name, hint):
    for words in ("show", name), ("why", "Run", name), ("graph", "--focus", name):
        done = godeps_in(tree, *words)
        assert (done.code, hint in done.err) == (2, True), done.err


def test_a_function_of_another_build_is_not_called_unknown(tree):
    assert "only_windows.go declares Registry" in godeps_in(tree, "why", "Registry", "Run").err


def test_an_outside_package_comes_before_a_variable(tree):
    assert answer(tree, "show", "log")["kind"] == "package"
    assert answer(tree, "why", "Run", "log")["chain"][0]["target"] == "log.Print"
    assert answer(tree, "show", "app.log")["kind"] == "var"


def test_a_chain_starts_at_the_projects_function_and_not_at_an_outside_type(tree):
    assert answer(tree, "why", "Handler", "Cart")["sources"] == ["example.com/m/shop.Handler"]


def test_a_member_of_types_that_share_a_name_gets_hints_at_members(tmp_path):
    files = {f"{p}/a.go": f"package {p}\ntype Codec int\nfunc (Codec) Encode() {{}}" for p in "ab"}
    write_tree(tmp_path, {"go.mod": GO_MOD, **files})
    both = "a.Codec.Encode, b.Codec.Encode"
    assert f"it may be {both}" in godeps_in(tmp_path, "show", "Codec.Encode").err
    assert f"did you mean {both}?" in godeps_in(tmp_path, "show", "Codec.Encod").err
