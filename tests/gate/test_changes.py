"""Each kind of change, against a baseline and against a merge base."""

import itertools
import json
import random

import networkx
import pytest

from tests.support.repos import Repo, godeps_in, types
from tests.support.trees import GO_MOD, write_tree

SHOP = """package shop
type Cart struct { items []Item; total int }
type Item struct { cart *Cart; price int }
"""


@pytest.fixture(params=["baseline", "against"])
def check(request, tmp_path, git):
    def change(before, after, *flags):
        repo = Repo(tmp_path, before)
        if request.param == "baseline":
            assert repo.godeps("baseline", *flags).code == 0
        else:
            flags += ("--against", "main")
        repo.write(after)
        done = repo.godeps("check", "--format", "json", *flags)
        verdict = json.loads(done.out)
        assert done.code == (1 if verdict["findings"] else 0)
        return verdict

    change.has_history = request.param == "against"
    return change


def pairs(references):
    return {
        f"{r['source'].rpartition('.')[2]}>{r['target'].rpartition('.')[2]}" for r in references
    }


@pytest.mark.parametrize(
    ("before", "added", "change", "new"),
    [
        ("A>B", "B>A", "new", "A>B B>A"),
        ("A>B B>C C>A", "A>C", "inside", "A>C"),
        ("A>B B>A B>C", "C>A", "grown", "B>C C>A"),
        ("A>B B>A C>D D>C A>C", "D>B", "joined", "A>C D>B"),
    ],
)
def test_a_new_cycle_fails(check, before, added, change, new):
    (finding,) = check({"a.go": types(before)}, {"a.go": types(f"{before} {added}")})["findings"]
    assert (finding["change"], pairs(finding["edges"])) == (change, set(new.split()))
    cycle = finding["cycle"]
    assert [hop["target"] for hop in cycle] == [hop["source"] for hop in cycle[1:] + cycle[:1]]
    assert len(finding["cut"]) == 1
    if check.has_history:
        assert pairs(cycle[:1]) == pairs(finding["cut"]) == {added}
        line = types(f"{before} {added}").split("\n")[finding["line"] - 1]
        assert line not in types(before)


@pytest.mark.parametrize(
    ("after", "renamed"),
    [
        ({"shop/s.go": SHOP.replace("cart *Cart;", "")}, 0),
        ({"shop/s.go": None}, 0),
        (
            {"shop/s.go": None, "shop/t.go": "package shop\n" + "\n".join(SHOP.split("\n")[:0:-1])},
            0,
        ),
        ({"shop/s.go": SHOP.replace("; ", "\n\t// Why\n\t").replace("\n", "\r\n")}, 0),
        ({"shop/s.go": SHOP + "func (Cart) First() Item\ntype Order []Cart"}, 0),
        ({"shop/s.go": SHOP.replace("Item", "Product")}, 1),
        ({"shop/s.go": SHOP.replace("Item", "Ware").replace("cart *", "a, b int; owner *")}, 1),
        (
            {
                "shop/s.go": SHOP.replace("Item", "CartItem")
                .replace("Cart ", "BigCart ")
                .replace("*Cart", "*BigCart")
            },
            2,
        ),
        ({"shop/s.go": SHOP.replace("Item", "Ware") + "type Item = Ware"}, 1),
        ({"shop/s.go": SHOP.replace("type Item", "type Ware") + "type Item = Ware"}, 1),
        ({"shop/s.go": None, "internal/store/s.go": SHOP.replace("shop", "store")}, 2),
        ({"go.mod": "module other.example/n/v2"}, 2),
    ],
)
def test_other_changes_pass(check, after, renamed):
    verdict = check({"shop/s.go": SHOP, "main.go": "package main"}, after)
    assert (verdict["findings"], len(verdict["renames"])) == ([], renamed)


@pytest.mark.parametrize(
    "after",
    [
        {"shop/s.go": types("Lexer>Parser Parser>Lexer", "shop")},
        {"shop/s.go": None, "web/w.go": types("Cart>Wheel Wheel>Cart", "web")},
        {"copy/s.go": SHOP},
        {"shop/s.go": None, "web/w.go": types("CartHook>ItemList ItemList>CartHook", "web")},
        {"shop/s.go": "package shop\ntype Cart []Item\ntype Item = []Job\ntype Job []Cart"},
        {"shop/s.go": SHOP.replace("Item", "Ware") + "func (Cart) M(N)\ntype N struct{ Cart }"},
    ],
)
def test_what_is_no_rename_fails(check, after):
    assert len(check({"shop/s.go": SHOP}, after)["findings"]) == 1


@pytest.mark.parametrize(
    ("after", "passes_with_history"),
    [
        (SHOP.replace("Item", "Ware").replace("Cart", "Basket"), True),
        (
            "package shop\ntype B struct{ w []W; total int }\ntype W struct{ cart *B; price int }",
            True,
        ),
        ("package shop\ntype Cart struct{ items Hook }\ntype Hook interface{ Run(*Cart) }", False),
        (
            "package shop\ntype Cart struct{ u User }\ntype User struct{ name string; c *Cart }",
            False,
        ),
    ],
)
def test_members_decide_where_history_has_them(check, after, passes_with_history):
    verdict = check({"shop/s.go": SHOP}, {"shop/s.go": after})
    assert verdict["passed"] == (passes_with_history == check.has_history)


def imports(package, *paths):
    return f"package {package}\n" + "".join(f'import _ "example.com/{path}"\n' for path in paths)


@pytest.mark.parametrize(
    ("after", "flags", "levels"),
    [
        ({"b/b.go": imports("b", "m/a")}, [], ["package"]),
        ({"b/b_test.go": imports("b", "m/a")}, [], []),
        ({"b/b_test.go": imports("b", "m/a")}, ["--tests"], ["package"]),
        ({"b/b_test.go": imports("b_test", "m/a")}, ["--tests"], []),
        ({"b/t_test.go": imports("b", "m/c"), "c/t_test.go": imports("c", "m/b")}, ["--tests"], []),
        ({"b/b_js.go": imports("b", "m/a")}, ["--platform", "linux/386,js/wasm"], ["package"]),
        (
            {"b/b_js.go": imports("b", "m/c"), "c/c_linux.go": imports("c", "m/b")},
            ["--platform", "linux/386,js/wasm"],
            [],
        ),
        ({"b/x/x.go": imports("x", "m/a")}, [], []),
        ({"b/x/x.go": imports("x", "m/a")}, ["--level", "dir,package"], ["dir"]),
        ({"c/c.go": imports("c", "tools")}, [], ["module"]),
        (
            {
                "c/c.go": "package c\nvar C = d",
                "c/d.go": "package c\nvar d = 1\nfunc f() { _ = C }",
            },
            ["--level", "file"],
            ["file"],
        ),
    ],
)
def test_levels_and_builds(check, after, flags, levels):
    before = {
        "a/a.go": imports("a", "m/b"),
        "b/b.go": imports("b"),
        "c/c.go": imports("c"),
        "tools/go.mod": "module example.com/tools",
        "tools/t.go": imports("tools", "m/b"),
    }
    assert [finding["level"] for finding in check(before, after, *flags)["findings"]] == levels


@pytest.mark.parametrize(
    ("after", "flags"),
    [
        (
            {
                "b/b.go": None,
                "pay/pay.go": imports("pay", "m/a"),
                "a/x/x.go": imports("x", "m/pay"),
            },
            [],
        ),
        ({"b/sub/s.go": imports("sub")}, []),
        ({}, ["--exclude", "mocks"]),
    ],
)
def test_a_folder_cycle_outlasts_changes_to_its_folders(check, after, flags):
    before = {
        "a/a.go": imports("a"),
        "a/x/x.go": imports("x", "m/b"),
        "b/b.go": imports("b", "m/a"),
        "mocks/m.go": imports("mocks"),
    }
    # A baseline alone has no evidence that `pay` is `b`.
    passes = check.has_history or "pay/pay.go" not in after
    assert check(before, after, "--level", "dir", *flags)["passed"] == passes


def test_code_that_ties_into_a_generated_tangle_is_to_blame(check):
    before = {"g.go": GENERATED + types("A>B B>A") + "func (A) M(H)", "h.go": types("H")}
    (finding,) = check(before, {"h.go": "package m\ntype H struct{ a A }"})["findings"]
    assert (pairs(finding["edges"]), pairs(finding["cut"])) == ({"A>H", "H>A"}, {"H>A"})


def test_a_new_module_path_keeps_its_folder_cycles(check):
    def tree(module):
        return {
            "go.mod": f"module example.com/{module}",
            "a/x/x.go": imports("x", f"{module}/b"),
            "a/a.go": imports("a"),
            "b/b.go": imports("b", f"{module}/a"),
        }

    verdict = check(tree("m"), tree("m/v2"), "--level", "dir")
    assert (verdict["passed"], len(verdict["renames"])) == (True, 2)


GENERATED = "// Code generated by x. DO NOT EDIT.\n\n"


@pytest.mark.parametrize(
    ("after", "passes"),
    [
        ({"g.go": GENERATED + types("G>H H>G")}, True),
        ({"g.go": GENERATED + types("G>H"), "h.go": "package m\nfunc (H) M(G)"}, False),
        (
            {
                "g.go": GENERATED + types("G>H H>G"),
                "godeps.toml": "[check]\nallow-generated = false",
            },
            False,
        ),
        ({"g.go": types("G>H H>G"), "godeps.toml": '[[check.allow]]\namong = ["*/m.[GH]"]'}, True),
        (
            {
                "g.go": types("G>H H>G H>I I>G"),
                "godeps.toml": '[[check.allow]]\namong = ["*.G", "*.H"]',
            },
            False,
        ),
    ],
)
def test_what_needs_no_record(check, after, passes):
    assert check({"a.go": "package m"}, after)["passed"] == passes


@pytest.mark.parametrize("seed", range(80))
def test_it_fails_exactly_when_a_simple_cycle_is_new(tmp_path, seed):
    rng = random.Random(seed)
    possible = list(itertools.permutations("ABCDE", 2))
    before = set(rng.sample(possible, rng.randrange(3, 11)))
    after = before.symmetric_difference(rng.sample(possible, rng.randrange(1, 4)))

    def cycles(edges):
        rings = networkx.simple_cycles(networkx.DiGraph(sorted(edges)))
        return {frozenset(zip(ring, ring[1:] + ring[:1], strict=True)) for ring in rings}

    def run(edges, *arguments):
        source = types(" ".join([*"ABCDE", *map(">".join, sorted(edges))]))
        return godeps_in(write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source}), *arguments)

    run(before, "baseline")
    done = run(after, "check", "--format", "json")
    assert done.code == bool(cycles(after) - cycles(before))
    cut = {pair for found in json.loads(done.out)["findings"] for pair in pairs(found["cut"])}
    assert cycles(after - {tuple(pair.split(">")) for pair in cut}) <= cycles(before)


@pytest.mark.parametrize(
    "arrows",
    [
        (f"T{n}>T{(n + 1) % 20_000}" for n in range(20_000)),
        (f"T{a}>T{b}" for a, b in itertools.permutations(range(150), 2)),
    ],
    ids=["ring", "clique"],
)
def test_a_huge_tangle_fits_a_page(tmp_path, arrows):
    done = godeps_in(
        write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": types(" ".join(arrows))}), "check"
    )
    assert done.code == 1
    assert done.out.count("\n") < 40
    assert "run `godeps baseline`" in " ".join(done.out.split())
