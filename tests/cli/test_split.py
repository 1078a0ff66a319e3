import json
import re

import pytest

from tests.support.graphs import run
from tests.support.trees import GO_MOD, write_tree

SHOP = {
    "go.mod": GO_MOD,
    "shop/money.go": """package shop
type Money struct { cents int }
func NewMoney(n int) Money { return Money{cents: round(n)} }
func (m Money) Cents() int { return m.cents }
func round(n int) int { return n }
func Round(m Money) Money { return NewMoney(round(m.cents)) }
type Currency int
const ( Euro Currency = iota; Yen )
type priced interface { price() Money }
var rates map[Currency]Money
func init() { rates = map[Currency]Money{} }
""",
    "shop/cart.go": """package shop
type Cart struct { items []Item }
type Item struct { cart *Cart; cost Money }
func NewCart() *Cart { return &Cart{} }
func (i Item) price() Money { return i.cost }
func Total(c *Cart) int { money := round(c.items[0].cost.cents); return money }
var _ priced = Item{}
""",
    "shop/cart_windows.go": "package shop\nvar drive string\n",
    "a/util/util.go": "package util\nvar A int\n",
    "b/util/util.go": "package util\nvar B int\n",
}
PINS = (
    *("--parts", "2", "--apart", "Cart,Money"),
    *("--together", "Money,round,Round,priced", "--together", "Cart,Total"),
)


@pytest.fixture
def shop(tmp_path):
    return write_tree(tmp_path, SHOP)


def plan_of(folder, *arguments, **options):
    done = run("split", *arguments, "--format", "json", cwd=folder, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_plan_says_what_to_move_and_what_to_export(shop):
    plan = plan_of(shop, "./shop", *PINS)

    low, high = plan["parts"]
    assert set(high["members"]) == {"Cart", "Item", "NewCart", "Total", "_@cart.go"}
    assert {"NewMoney", "Euro", "Yen", "rates", "init@money.go"} < set(low["members"])
    assert (high["name"], high["imports"], low["imports"]) == ("cart", [low["name"]], [])
    assert low["name"] != "money", "a local variable of Total would shadow the import"
    assert [(e["name"], e["needs_new_name"]) for e in low["exports"]] == [
        ("priced", False),
        ("round", True),
    ]
    assert [(e["owner"], e["name"], e["needs_new_name"]) for e in low["member_exports"]] == [
        ("Money", "cents", True),
        ("priced", "price", False),
    ]
    assert low["seals"] == [
        {"interface": "priced", "methods": ["price"], "implementers": ["Item"], "certain": True}
    ]
    assert {c["code"]: c["names"] for c in plan["cautions"]} == {
        "too-large": [low["name"]],
        "init": ["init@money.go"],
        "other-files": ["shop/cart_windows.go"],
    }


def test_every_way_to_name_the_package_gives_the_same_plan(shop):
    ways = ["./shop", "example.com/m/shop", "shop", shop / "shop"]
    plans = [plan_of(shop, way, env={"PYTHONHASHSEED": str(n)}) for n, way in enumerate(ways)]
    assert len({re.sub(r'"shop/', '"', json.dumps(plan)) for plan in plans}) == 1


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("plan.txt", "Export: priced, round"),
        ("plan.md", "Export: `priced`, `round`"),
        ("plan.svg", 'class="id_example.com/m/shop.NewCart"'),
    ],
)
def test_the_extension_chooses_the_format(shop, name, expected):
    done = run("split", ".", "shop", *PINS, "-o", name, cwd=shop)
    assert f"Wrote {name}: 2 parts" in done.stderr
    assert expected in (shop / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            "shop --apart Cart,Item",
            "Cart -> Item (shop/cart.go:2), and Item -> Cart (shop/cart.go:3)",
        ),
        ("shop --apart Euro,Yen", "Euro -> Yen (one const group)"),
        ("shop --apart Item,Money --together Cart,Money", "Money -> Cart (--together) -> Item"),
        ("shop --together Crat,Item", "did you mean 'Cart'?"),
        ("shop --together Money.Cents,Item", "methods stay with their type"),
        ("shop --apart Cart", "needs two or more names"),
        ("util", "it may be example.com/m/a/util, example.com/m/b/util"),
        ("./...", "m/a/util, example.com/m/b/util, example.com/m/shop"),
        ("shpo", "did you mean example.com/m/shop?"),
    ],
)
def test_what_cannot_be_planned_is_explained(shop, arguments, message):
    done = run("split", *arguments.split(), cwd=shop)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_an_unread_body_stops_the_plan(shop):
    write_tree(shop, {"shop/broken.go": "package shop\nfunc f() { x := := }\n"})
    done = run("split", "./shop", "-o", "plan.md", cwd=shop)
    assert done.returncode == 2
    assert "shop/broken.go:2" in done.stderr
    assert not (shop / "plan.md").exists()


def test_main_stays_on_top_and_an_init_that_moves_is_pointed_out(shop):
    files = {name: text.replace("package shop", "package main") for name, text in SHOP.items()}
    write_tree(shop, files | {"shop/main.go": "package main\nfunc main() { NewCart() }\n"})
    pins = ("--apart", "init@money.go,rates,main", "--apart", "Cart,main")

    plan = plan_of(shop, "./shop", *pins)

    assert [p["name"] for p in plan["parts"] if "main" in p["members"]] == ["main"]
    assert plan["parts"][-1]["name"] == "main"
    assert {c["code"]: c["names"] for c in plan["cautions"]}["init"] == ["init@money.go"]


@pytest.mark.parametrize(("value", "runs"), [("(*ext.Client)(nil)", False), ("ext.New(nil)", True)])
def test_an_assertion_on_an_absent_type_is_no_initialiser(tmp_path, value, runs):
    source = f'package p\nimport "ext.io/ext"\ntype I interface{{ Do() }}\nvar _ I = {value}\n'
    others = "package p\ntype A struct{ b B }\ntype B struct{ c C }\ntype C int\n"
    write_tree(tmp_path, {"go.mod": "module m\n", "p/a.go": source, "p/b.go": others})
    plan = plan_of(tmp_path, "./p", "--apart", "I,A")
    assert ("init" in [caution["code"] for caution in plan["cautions"]]) == runs
