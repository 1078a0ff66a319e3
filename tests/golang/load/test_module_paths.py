"""The import paths of trees that have no go.mod."""

import pytest

import godeps
from tests.support.graphs import codes, edges, outside
from tests.support.repos import godeps_in
from tests.support.trees import write_tree


def shop(root, prefix, *more):
    """Package cart names a type of package item."""
    imports = "".join(f'import _ "{path}"\n' for path in more)
    return {
        f"{root}cart/c.go": f'package cart\nimport "{prefix}/item"\n{imports}type Cart item.Item',
        f"{root}item/i.go": "package item\ntype Item int",
    }


def edge(prefix):
    return f"{prefix}/cart.Cart -> {prefix}/item.Item"


@pytest.mark.parametrize(
    ("files", "prefixes"),
    [
        (shop("src/shop/", "shop"), ["shop"]),
        (shop("go/src/a.example/me/shop/", "a.example/me/shop"), ["a.example/me/shop"]),
        (shop("x/src/one/", "one") | shop("y/src/two/", "two"), ["one", "two"]),
        (shop("apps/shop/", "a.example/shop"), ["a.example/shop"]),
        (
            shop("go/", "a.example/x", "a.example/x/log") | {"go/log/l.go": "package log"},
            ["a.example/x"],
        ),
        (
            shop("", "a.example", "a.example/pb/a", "a.example/pb/b")
            | {"pb/a/a.proto": "", "pb/b/b.proto": ""},
            ["a.example"],
        ),
    ],
)
def test_prefixes_are_inferred(tmp_path, files, prefixes):
    graph = godeps.extract_graph(write_tree(tmp_path, files))
    assert edges(graph) == set(map(edge, prefixes))
    assert (outside(graph), codes(graph)) == (set(), ["no-module"])


def test_imports_between_two_entries_of_a_gopath(tmp_path):
    files = {
        "x/src/one/a/a.go": 'package a\nimport "two/b"\ntype A []b.B',
        "y/src/two/b/b.go": 'package b\nimport "one/a"\ntype B []a.A',
    }
    graph = godeps.extract_graph(write_tree(tmp_path, files))
    assert (edges(graph), outside(graph)) == ({"one/a.A -> two/b.B", "two/b.B -> one/a.A"}, set())


def test_one_namesake_below_the_root_captures_no_import(tmp_path):
    graph = godeps.extract_graph(write_tree(tmp_path, shop("internal/", "a.example/pkg")))
    assert edges(graph) == {"internal/cart.Cart -> a.example/pkg/item.Item"}


@pytest.mark.parametrize(
    "files",
    [
        {"go/BUILD.bazel": "load(':x.bzl', 'x')\r\n#gazelle:prefix a.example/x \r\n"},
        {"BUILD": "# gazelle:prefix b.example", "go/BUILD": "# gazelle:prefix a.example/x"},
        {"BUILD": "# gazelle:prefix b.example", "go/godeps.toml": 'import-prefix = "a.example/x"'},
        {
            "go/BUILD": "# gazelle:prefix b.example",
            "go/godeps.toml": 'import-prefix="a.example/x/"',
        },
    ],
)
def test_a_stated_prefix_needs_no_warning(tmp_path, files):
    write_tree(tmp_path, {".git/HEAD": "", **shop("go/", "a.example/x"), **files})
    done = godeps_in(tmp_path / "go", "why", "a.example/x/cart.Cart", "a.example/x/item.Item")
    assert (done.code, "warning" in done.err) == (0, False)


def test_go_mod_wins_over_a_stated_prefix(tmp_path):
    files = {"go.mod": "module a.example", "BUILD": "# gazelle:prefix b.example"}
    graph = godeps.extract_graph(write_tree(tmp_path, files | shop("", "a.example")))
    assert edges(graph) == {edge("a.example")}


@pytest.mark.parametrize("value", ['"https://a.example/x"', '"./src"', '"a.example/..."', "1"])
def test_a_prefix_must_be_an_import_path(tmp_path, value):
    write_tree(tmp_path, {"godeps.toml": f"import-prefix = {value}", **shop("", "x")})
    done = godeps_in(tmp_path, "check")
    assert (done.code, "godeps.toml:1: import-prefix: expected" in done.err) == (2, True)
