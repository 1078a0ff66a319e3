"""`godeps show` finds what a name means, and tells what is around it."""

import json

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

M = "example.com/m"
SHOP = """\
// Package shop sells things. It is small.
package shop

import "io"

// Cart holds items. It is not safe for concurrent use.
type Cart[T any] struct {
	Base
	items []*Item
}

func (c *Cart[T]) Add(item *Item) error { return check(item) }

type Base struct{ ID int }

func (Base) Close() error { return nil }

type Item struct{ cart *Cart[int] }

type Store interface {
	io.Closer
	Flusher
}

type Flusher interface{ Flush() }

func (Base) Flush() {}

func check(*Item) error { return nil }
"""
API = (
    f'package api\nimport "{M}/shop"\ntype Item struct{{ of shop.Item }}\nfunc New() shop.Base {{}}'
)


@pytest.fixture
def tree(tmp_path):
    return write_tree(tmp_path, {"go.mod": GO_MOD, "shop/shop.go": SHOP, "web/api/api.go": API})


def show(tree, *arguments):
    done = godeps_in(tree, "show", *arguments, "--format", "json")
    assert done.code == 0, done.err
    return json.loads(done.out.replace(f"{M}/", ""))


def ends(edges, end):
    return [edge[end] for edge in edges]


def test_a_type_on_one_screen(tree):
    done = godeps_in(tree, "show", "Cart")
    assert (done.code, done.err) == (0, "")
    assert done.out == (
        "shop.Cart[T any] struct\n"
        f"shop/shop.go:7, in package {M}/shop, component shop\n"
        "Cart holds items.\n"
        "In a tangle of 2 types, with Item\n"
        "\nEmbeds: 1\n  Base\n"
        "\nFields: 1\n  items []*Item\n"
        "\nMethods: 1\n  Add(item *Item) error\n"
        "\nUses: 2\n"
        "  shop.Item  shop/shop.go:9  field items, and 1 more mention\n"
        "  shop.Base  shop/shop.go:8  embed Base\n"
        "\nUsed by: 1\n  shop.Item  shop/shop.go:18  field cart\n"
        "\nLive: it is public API.\n"
        "\nTests are not read; `--tests` adds them.\n"
    )


def test_both_directions_of_implements(tree):
    assert show(tree, "Base")["implements"] == ["shop.Flusher", "shop.Store", "io.Closer"]
    assert show(tree, "Store")["implementers"] == ["shop.Base"]
    outside = show(tree, "io.Closer")
    assert (ends(outside["used_by"], "source"), outside["implementers"]) == (
        ["shop.Store"],
        ["shop.Base"],
    )


@pytest.mark.parametrize("name", ["Cart.Add", "shop.Cart.Add", "(*Cart).Add", f"{M}/shop.Cart.Add"])
def test_a_method_with_what_its_body_uses(tree, name):
    found = show(tree, name)
    assert (found["member"]["type"], found["line"]) == ("func(item *Item) error", 12)
    assert ends(found["uses"], "target") == ["shop.Cart", "shop.Item", "shop.check"]


def test_a_promoted_member_is_shown_where_it_is_declared(tree):
    found = show(tree, "Cart.Flush")
    assert (found["id"], found["implements"]) == ("shop.Base", ["shop.Flusher", "shop.Store"])


@pytest.mark.parametrize(
    ("declaration", "member", "owner"),
    [
        ("type T Base", "ID", "shop.Base"),
        ("type T Base", "Flush", None),
        ("type T Cart[int]", "items", "shop.Cart"),
        ("type T Cart[int]", "Flush", "shop.Base"),
        ("type T Flusher", "Flush", "shop.Flusher"),
        ("type T = Base", "Flush", "shop.Base"),
        ("type T = []Base", "ID", None),
        ("type T struct{ Box[Base] }\ntype Box[V any] struct{}", "ID", None),
        ("type T interface{ Flusher }", "Flusher", "shop.T"),
    ],
)
def test_a_member_is_selected_as_go_does(tree, declaration, member, owner):
    write_tree(tree, {"shop/p.go": f"package shop\n{declaration}"})
    if owner:
        found = show(tree, f"T.{member}")
        assert (found["id"], found["member"]["name"]) == (owner, member)
    else:
        done = godeps_in(tree, "show", f"T.{member}")
        assert (done.code, f"no member {member!r}" in done.err) == (2, True)


def test_a_standard_interface_requires_a_member(tree):
    assert show(tree, "Base.Close")["implements"] == ["shop.Store", "io.Closer"]


def test_a_member_may_come_from_absent_source(tree):
    write_tree(tree, {"shop/p.go": 'package shop\nimport "x.io/p"\ntype T struct{ p.Conn }'})
    assert "the source of x.io/p.Conn is absent" in godeps_in(tree, "show", "T.Ping").err


def test_a_member_that_two_embedded_types_have_is_ambiguous(tree):
    source = "type Both struct{ Base; Other }\ntype Other struct{ ID bool }"
    write_tree(tree, {"shop/p.go": f"package shop\n{source}"})
    done = godeps_in(tree, "show", "Both.ID")
    assert (done.code, f"{M}/shop.Base, {M}/shop.Other have it" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("embedded", "cause"),
    [
        ("A; B", f": {M}/shop.Own has it"),
        ("A; Own; error", f": {M}/shop.Own, error have it"),
    ],
)
def test_an_ambiguity_names_only_the_types_that_compete(tree, embedded, cause):
    source = f"type T struct{{ {embedded} }}\ntype A struct{{ Own }}\ntype B struct{{ Own }}"
    write_tree(tree, {"shop/p.go": f"package shop\n{source}\ntype Own struct{{ Error int }}"})
    assert cause in godeps_in(tree, "show", "T.Error").err


def test_each_field_of_a_list_uses_its_type(tree):
    write_tree(tree, {"shop/p.go": "package shop\ntype Pair struct{ A, B []Base; C Store }"})
    for name in "A", "B":
        (edge,) = show(tree, f"Pair.{name}")["uses"]
        site = {"file": "shop/p.go", "line": 2, "kind": "field", "member": name}
        assert (edge["target"], edge["sites"]) == ("shop.Base", [site])


def test_an_alias_is_told_from_a_defined_type(tree):
    write_tree(tree, {"shop/p.go": "package shop\ntype A = Base\ntype D Base"})
    titles = [godeps_in(tree, "show", name).out.splitlines()[0] for name in "AD"]
    assert titles == ["shop.A = Base", "shop.D Base"]


def test_functions_and_values_have_a_doc_sentence(tree):
    source = "// F runs. Twice.\nfunc F() {}\nconst (\n// C counts.\nC = 1\n)\nvar V int"
    write_tree(tree, {"shop/p.go": f"package shop\n{source}"})
    assert [show(tree, name)["doc"] for name in "FCV"] == ["F runs.", "C counts.", ""]


def test_functions_count_at_level_decl_and_are_found_without_it(tree):
    assert ends(show(tree, "Base")["used_by"], "source") == ["shop.Cart"]
    assert "web/api.New" in ends(show(tree, "Base", "--level", "decl")["used_by"], "source")
    found = show(tree, "shop.check")
    assert (found["kind"], ends(found["used_by"], "source")) == ("function", ["shop.Cart.Add"])
    assert ends(show(tree, "check", "--level", "decl")["used_by"], "source") == ["shop.Cart"]


@pytest.mark.parametrize("name", ["shop", "./shop", "./shop/", ".\\shop", f"{M}/shop"])
def test_a_package(tree, name):
    found = show(tree, name)
    assert (found["kind"], found["doc"]) == ("package", "Package shop sells things.")
    assert ends(found["imports"], "target") == ["io"]
    assert ends(found["importers"], "source") == ["web/api"]
    assert (found["types"][0]["id"], found["types"][0]["used_from_outside"]) == ("shop.Item", 1)


def test_inferred_and_declared_components(tree):
    assert show(tree, "web")["packages"] == ["web/api"]
    write_tree(tree, {"godeps.toml": '[components]\nshop = ["./web/..."]\ncore = ["./shop"]'})
    found = show(tree, "shop")
    assert (found["kind"], ends(found["imports"], "target")) == ("component", ["core"])
    assert show(tree, "Cart")["component"] == "core"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Item", "it may be shop.Item, api.Item"),
        ("Carts", "did you mean shop.Cart?"),
        ("Cart.Ad", "did you mean 'Add'?"),
        ("./nowhere", "no package is in the folder"),
        ("init", "no symbol matches"),
        ("", "no symbol matches"),
    ],
)
def test_a_name_that_does_not_say_which(tree, name, message):
    write_tree(tree, {"shop/init.go": "package shop\nfunc init() {}"})
    done = godeps_in(tree, "show", name)
    assert (done.code, done.out, message in done.err) == (2, "", True), done.err


def test_unread_source_is_a_warning(tree):
    write_tree(tree, {"bad/b.go": "package bad\ntype B struct {"})
    done = godeps_in(tree, "show", "Cart")
    assert (done.code, done.err.count("bad/b.go:2")) == (0, 1)


def test_a_list_that_is_cut_says_how_to_see_more(tree):
    hint = "`--top N` makes the lists longer.\n"
    assert godeps_in(tree, "show", "Cart", "--top", "1").out.endswith(hint)
    assert hint not in godeps_in(tree, "show", "Cart").out


def test_an_outside_type_that_only_a_function_names(tree):
    source = 'package shop\nimport "fmt"\nfunc New() fmt.Stringer\nfunc (Base) String() string'
    write_tree(tree, {"shop/p.go": source})
    assert show(tree, "fmt.Stringer")["implementers"] == ["shop.Base"]


def test_a_method_of_a_broken_type(tmp_path):
    source = "package m\ntype T struct{ n int; q.} }\nfunc (T) M() {}\nfunc F() { T{}.M() }\n"
    done = godeps_in(write_tree(tmp_path, {"go.mod": "module m\n", "a.go": source}), "show", "T.M")
    assert (done.code, "a.go:2: syntax error" in done.err) == (0, True)
    assert "m.F  a.go:4" in done.out
