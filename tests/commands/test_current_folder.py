"""Commands that are run from a subfolder."""

import json

import pytest

from tests.support.repos import Repo

FILES = {
    "api/a.go": "package api\ntype Top int",
    "svc/api/a.go": 'package api\nimport "example.com/m/svc/shop"\ntype Server []shop.Cart',
    "svc/shop/s.go": "package shop\ntype Cart int",
}
NAMESAKES = {
    "svc/shop/add.go": "package shop\nfunc (Cart) Add() {}",
    "api/namesake.go": "package api\ntype Cart int\nfunc Add() {}",
    "svc/api/use.go": "package api\nfunc use(s Server) { s[0].Add() }",
}


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path, FILES)


def names(repo, cwd, line):
    done = repo.godeps("graph", "--format", "json", *line.split(), cwd=cwd)
    assert done.code == 0, done.err
    return sorted(node["name"] for node in json.loads(done.out)["nodes"])


@pytest.mark.parametrize(
    ("cwd", "line", "expected"),
    [
        (".", "--focus ./api --depth 0", ["Top"]),
        ("svc", ".. --focus ./api --depth 0", ["Server"]),
        ("svc", ".. --focus ./svc/shop --depth 0", ["Cart"]),
        ("svc", ".. --focus ./... --depth 0", ["Cart", "Server"]),
        ("svc", ".. --hide ./api", ["Cart", "Top"]),
        ("svc/api", ".. --focus ../shop --depth 0", ["Cart"]),
        ("svc/shop", "--focus .", ["Cart"]),
    ],
)
def test_a_view_takes_a_path_from_the_current_folder(repo, cwd, line, expected):
    assert names(repo, cwd, line) == expected


def test_a_path_in_the_config_does_not_depend_on_the_current_folder(repo):
    repo.write({"godeps.toml": '[graph]\nfocus = ["./api"]\ndepth = 0'})
    assert names(repo, "svc", "..") == ["Top"]


def test_show_takes_a_path_from_the_current_folder(repo):
    done = repo.godeps("show", "./api", "..", cwd="svc")
    assert done.out.startswith("Package example.com/m/svc/api\n")


@pytest.mark.parametrize("line", ["why Cart Cart --exclude x.go", "show Cart --exclude x.go"])
def test_a_question_says_that_the_rest_of_the_module_is_not_read(repo, line):
    note = "note: only this folder is read; for the whole module, add `../..`\n"
    assert repo.godeps(*line.split(), cwd="svc/shop").err.startswith(note)
    assert repo.godeps(*line.split(), "../..", cwd="svc/shop").err == ""
    assert repo.godeps(*line.split()).err == ""


@pytest.mark.parametrize("name", ["Cart", "Cart.Add", "Add", ".", "Server", "Top"])
def test_show_finds_the_users_in_the_whole_module(repo, name):
    repo.write(NAMESAKES)
    full = {"Add": "shop.Cart.Add", ".": "./svc/shop", "Server": "Server", "Top": "Top"}
    from_root = repo.godeps("show", full.get(name, f"shop.{name}"))
    assert repo.godeps("show", name, cwd="svc/shop") == from_root
    assert from_root.code == 0


@pytest.mark.parametrize(
    ("near", "full"),
    [
        ("Server Cart", "Server shop.Cart"),
        ("use Add", "use shop.Cart.Add"),
        ("use Cart.Add", "use shop.Cart.Add"),
        ("../api .", "./svc/api ./svc/shop"),
        ("../api ./...", "./svc/api ./svc/shop/..."),
        ("../api . --level package", "./svc/api ./svc/shop --level package"),
        ("Server Cart --level decl", "Server shop.Cart --level decl"),
        ("../api/a.go s.go --level file", "svc/api/a.go svc/shop/s.go --level file"),
    ],
)
def test_why_follows_chains_in_the_whole_module(repo, near, full):
    repo.write(NAMESAKES)
    from_root = repo.godeps("why", *full.split(), "--format", "json")
    assert repo.godeps("why", *near.split(), "--format", "json", cwd="svc/shop") == from_root
    assert from_root.code == 0


def test_a_path_keeps_why_to_that_folder(repo):
    assert repo.godeps("why", "Server", "Cart", ".", cwd="svc/shop").code == 2


def test_a_path_keeps_show_to_that_folder(repo):
    assert "api.Server" not in repo.godeps("show", "Cart", ".", cwd="svc/shop").out


def test_a_flow_says_that_callers_elsewhere_are_not_read(repo):
    repo.write({"svc/shop/add.go": "package shop\nfunc Add() {}"})
    assert "only this folder" in repo.godeps("graph", "--focus", "Add", cwd="svc/shop").err


def test_why_prefers_a_type_elsewhere_to_a_field_of_the_same_name(repo):
    field = 'package api\nimport "example.com/m/svc/shop"\ntype Order struct{ Cart shop.Cart }'
    repo.write({"svc/api/order.go": field})
    done = repo.godeps("why", "Order", "Cart", cwd="svc/api")
    assert done.out.startswith("api.Order leads to shop.Cart in 1 step")


def test_why_tells_which_namesake_has_no_chain(repo):
    repo.write(NAMESAKES)
    assert "from api.Top to shop.Cart." in repo.godeps("why", "Top", "Cart", cwd="svc/shop").out


def test_a_focus_in_another_folder_asks_for_a_path(repo):
    repo.write(NAMESAKES)
    done = repo.godeps("graph", "--focus", "use", cwd="svc/shop")
    assert "svc/api/use.go declares use, but is left out: give a PATH that holds it" in done.err
