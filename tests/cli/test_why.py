import json

import pytest

from tests.support.repos import Repo, godeps_in
from tests.support.trees import GO_MOD, write_tree

FILES = {
    "go.mod": GO_MOD,
    "api/api.go": """package api

import "example.com/m/shop"

type Server struct {
	cart *shop.Cart
}

func (Server) Add(shop.Cart) { _ = shop.Coupon{} }

func Serve() { shop.Open() }

type Config struct{}
""",
    "shop/shop.go": """package shop

import "sync"

type Cart struct{ items []Item }
type Item struct {
	cart *Cart
	lock sync.Mutex
}
type Coupon struct{}
type Config struct{}
type api struct{}

func Open() {}
""",
}


@pytest.fixture
def why(tmp_path):
    write_tree(tmp_path, FILES)
    return lambda line: godeps_in(tmp_path, "why", *line.split())


def hops(done):
    chain = json.loads(done.out)["chain"]
    ids = [chain[0]["source"], *(edge["target"] for edge in chain)]
    return " ".join(node.removeprefix("example.com/m/") for node in ids)


def test_each_hop_has_its_member_and_place(why):
    assert why("Server Item") == (
        0,
        "api.Server leads to shop.Item in 2 steps:\n"
        "  api/api.go:6    api.Server -> shop.Cart  field cart, and 1 more mention\n"
        "  shop/shop.go:5  shop.Cart -> shop.Item   field items\n",
        "",
    )


@pytest.mark.parametrize(
    ("line", "chain"),
    [
        ("Cart Cart", "shop.Cart shop.Item shop.Cart"),
        ("Cart sync.Mutex", "shop.Cart shop.Item sync.Mutex"),
        ("Cart sync", "shop.Cart shop.Item sync.Mutex"),
        ("./api shop", "api.Server shop.Cart"),
        ("example.com/m/api/... I*", "api.Server shop.Cart shop.Item"),
        ("Server Coupon --edges body", "api.Server shop.Coupon"),
        ("Serve Open --level decl", "api.Serve shop.Open"),
        ("api.go shop.go --level file", "api/api.go shop/shop.go"),
        ("./api ./shop --level file", "api/api.go shop/shop.go"),
        ("api sync --level package", "api shop sync"),
    ],
)
def test_names_and_levels(why, line, chain):
    assert hops(why(f"{line} --format json")) == chain


def test_a_package_wins_over_a_type_of_its_name_and_says_so(why):
    done = why("api Item")
    assert done.code == 0
    assert "as a package, not as example.com/m/shop.api" in done.err
    assert why("shop.api Item").code == 1


def test_no_chain_tells_the_kinds_and_the_reverse(why):
    done = why("Item Server --edges field,embed")
    assert done.code == 1
    assert "Edge kinds followed: field, embed." in done.out
    assert "The reverse exists, in 2 steps" in done.out
    assert "The reverse does not exist" in why("Coupon Server").out
    assert why("Server Server").out.startswith("api.Server lies on no cycle")


def test_a_standard_type_that_nothing_names_is_an_answer(why):
    assert why("Cart net/http.Client").code == 1


def test_all_lists_every_mention(why):
    done = why("./api shop --all --edges declared,body")
    heading, *rows = done.out.splitlines()
    assert heading == "2 references from ./api to shop, in 3 mentions:"
    assert [row.split()[-2:] for row in rows] == [
        ["field", "cart"], ["method", "Add"], ["body", "Add"],
    ]  # fmt: skip
    indirect = why("Server Item --all")
    assert (indirect.code, "An indirect chain has 2 steps" in indirect.out) == (1, True)
    assert indirect.out.endswith("No chain leads back from shop.Item to api.Server.\n")


IMPORTS = {
    "go.mod": GO_MOD,
    "main.go": 'package main\nimport "example.com/m/a"\nfunc main() { a.F() }',
    "a/a.go": 'package a\nimport "example.com/m/b"\ntype A int\nfunc F() { b.G() }',
    "b/b.go": 'package b\nimport "example.org/db/pool"\ntype B pool.P\nfunc G() {}',
    "c/c.go": 'package c\nimport "example.org/db/c"\ntype C c.C',
    "run/run.go": 'package run\nimport ("example.com/m/a"; "net/url")\nvar _, _ = a.F, url.Parse',
}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("./a ./b", ["./a imports ./b:", "a/a.go:2 a -> b import"]),
        ("./b ./a --all", ["The other way, ./a imports ./b:", "a/a.go:2 a -> b import"]),
        ("./run a", ["./run imports a:", "run/run.go:2 run -> a import"]),
        ("run net/...", ["run imports net/...:", "run/run.go:2 run -> net/url import"]),
        (". ./a", [". imports ./a:", "main.go:2 m -> a import"]),
        (
            "./run ./b",
            [
                "./run imports ./b through other packages, in 2 steps:",
                "run/run.go:2 run -> a import",
                "a/a.go:2 a -> b import",
            ],
        ),
        ("./a ./c", []),
        ("a.A b.B", []),
    ],
)
def test_an_import_is_told_where_no_chain_joins_two_packages(tmp_path, line, said):
    done = godeps_in(write_tree(tmp_path, IMPORTS), "why", *line.split())
    assert done.code == 1
    rows = [" ".join(row.split()) for row in done.out.splitlines()]
    assert [row for row in rows if row.endswith((":", " import"))] == said


def test_an_import_is_told_before_the_lack_of_a_chain(tmp_path):
    assert godeps_in(write_tree(tmp_path, IMPORTS), "why", "a", "b").out == (
        "a imports b:\n"
        "  a/a.go:2  a -> b  import\n"
        "But at --level type, no chain of references leads from a to b.\n"
        "Edge kinds followed: field, embed, method, constraint, alias, underlying.\n"
        "`--level package` follows imports, and `--all --level decl` lists what uses them.\n"
    )


def test_a_package_keeps_its_folder_where_its_name_alone_would_be_ambiguous(tmp_path):
    write_tree(tmp_path, {**IMPORTS, "c/d.go": 'package c\nimport "example.org/db/c"'})
    done = godeps_in(tmp_path, "why", "./c", "example.org/db/c", "--level", "package")
    assert done.out.splitlines()[1] == "  c/c.go:2  m/c -> example.org/db/c  2 imports"


@pytest.mark.parametrize("level", ["type", "decl", "package"])
@pytest.mark.parametrize(
    ("pattern", "packages"),
    [
        ("example.org/db/...", {"example.org/db/pool", "example.org/db/c"}),
        ("pool/...", {"example.org/db/pool"}),
        ("c/...", {"example.com/m/c"}),
    ],
)
def test_a_pattern_names_outside_packages_too(tmp_path, level, pattern, packages):
    write_tree(tmp_path, IMPORTS)
    done = godeps_in(tmp_path, "why", "./b", pattern, "--level", level, "--format", "json")
    targets = json.loads(done.out)["targets"]
    assert {t if level == "package" else t.rpartition(".")[0] for t in targets} == packages


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Sever Cart", "did you mean api.Server?"),
        ("Server Config", "'Config' is ambiguous"),
        ("Server Opeen", "no symbol matches 'Opeen'; did you mean shop.Open?"),
        ("Server.Ad Cart", "did you mean 'Add'?"),
        (
            "api.Serve Open --level type",
            "'api.Serve' (functions, variables and constants need --level decl)",
        ),
        (
            "Server.Add Cart --level decl",
            "belongs to its type, so give Server, or add --level symbol\n",
        ),
        (
            "(*api.Server).Add Cart --level type",
            "belongs to its type, so give api.Server, or add --level symbol\n",
        ),
        ("Add Cart --level decl", "so give api.Server, or add --level symbol\n"),
        ("Cart sync.Mutx", "no type matches"),
        ("Cart sync.Mutex --external none", "--external"),
    ],
)
def test_a_name_that_cannot_be_placed(why, line, message):
    done = why(line)
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_a_saved_graph_gives_the_same_answer(why, tmp_path):
    godeps_in(tmp_path, "graph", "-o", "saved.json")
    assert why("Server Item saved.json") == why("Server Item")


def test_a_broken_file_is_a_warning(why, tmp_path):
    write_tree(tmp_path, {"shop/broken.go": "package shop\ntype X struct {"})
    done = why("Server Item")
    assert (done.code, "warning: shop/broken.go" in done.err) == (0, True)


@pytest.mark.parametrize(
    ("cwd", "arguments"),
    [
        ("svc", "./api ./shop"),
        ("svc", "./svc/api ./svc/shop"),
        ("svc", "./api/... ./sh* --level package"),
        ("svc", "./api/a.go ./shop/ --level file"),
        ("svc", "./api ./shop ..  --level package"),
        ("svc/api", ". ../shop .."),
        ("svc/api", r".\ ..\shop\... .."),
    ],
)
def test_a_folder_counts_from_the_current_one(tmp_path, git, cwd, arguments):
    files = {
        "api/a.go": "package api\ntype Other int",
        "svc/go.mod": "module example.com/service",
        "svc/api/a.go": 'package api\nimport "example.com/service/shop"\ntype S []shop.Cart',
        "svc/shop/s.go": "package shop\ntype Cart int",
    }
    done = Repo(tmp_path, files).godeps("why", *arguments.split(), cwd=cwd)
    assert (done.code, "svc/api/a.go:" in done.out) == (0, True), done.err


def test_a_view_takes_the_package_and_says_so(tmp_path):
    write_tree(tmp_path, FILES)
    done = godeps_in(tmp_path, "graph", "--focus", "api", "--format", "json")
    assert "example.com/m/api.Server" in done.out
    assert "shop.api" not in done.out
    assert "'api' is taken as a package, not as example.com/m/shop.api\n" in done.err
    assert "note" not in godeps_in(tmp_path, "graph", "--focus", "Cart", "--format", "json").err
