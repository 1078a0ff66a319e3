"""With `uses = true`, a field or method of a forbidden package counts as its import does."""

import json
import subprocess
import sys

import pytest

from godeps.config.formats import CHECK
from tests.support.repos import Repo, godeps_in
from tests.support.symbol_rules import STORE, app, ends, rule, run, violations
from tests.support.trees import GO_MOD, REPOSITORY

SQL = 'deny = ["database/sql"]', "uses = true"
BROKEN = {"app database/sql"}
PING = app("s.DB().Ping()")


@pytest.mark.parametrize(
    "body",
    [
        "s.DB().Ping()",
        "db := s.DB()\nif true { go func() { db.\n// a comment\nPing() }() }",
        "_ = s.DB().Ping",
        "_ = s.DB(). /* a comment */ Ping",
        "_ = store.Null{\nValid /* a comment */ : true}",
        "_ = store.Embedding{}.Ping()",
        "_ = (*store.Alias).Ping",
        "_ = store.Null{Valid: true}",
        "for _, db := range []*store.Alias{} { db.Close() }",
    ],
)
def test_a_member_breaks_the_rule_with_no_import(tmp_path, body):
    assert ends(tmp_path, rule(*SQL), {"app/a.go": app(body)}) == BROKEN
    assert not ends(tmp_path, rule(SQL[0]), {})


@pytest.mark.parametrize(
    "body",
    [
        "s.Close()",
        "_ = s.DB()",
        "_ = store.Embedding{}.DB",
        "store.Querier(s.DB()).Ping()",
        '_ = "s.DB().Ping()" // s.DB().Ping()',
        "var db struct{ Ping func() }; db.Ping()",
    ],
)
def test_namesakes_and_values_that_are_only_passed_on_do_not(tmp_path, body):
    assert not ends(tmp_path, rule(*SQL), {"app/a.go": app(body)})


def test_a_member_of_an_absent_package_counts_but_an_unknown_value_is_no_guess(tmp_path):
    orm = 'package store\nimport "x.org/orm"\nfunc (*Store) ORM() *orm.DB { return nil }'
    config = rule('deny = ["x.org/orm"]', "uses = true")
    assert ends(tmp_path, config, {"store/o.go": orm, "app/a.go": app("s.ORM().Raw()")})
    other = app("other.New().Raw()", '"example.com/m/store"; "x.org/other"')
    assert not ends(tmp_path, config, {"app/a.go": other})


def test_only_forbids_the_members_that_an_allowed_package_hands_out(tmp_path):
    source = 'package app\nimport "net/http"\nfunc f(r *http.Request) { _ = r.URL.Path }'
    config = rule('only = ["net/http"]', "uses = true")
    assert ends(tmp_path, config, {"app/a.go": source}) == {"app net/url"}
    assert not ends(tmp_path, config.replace("net/http", "net/..."), {})


LAYERS = {
    "top/t.go": "package top\ntype T struct{ X int }",
    "store/top.go": 'package store\nimport "example.com/m/top"\nfunc (*Store) Top() top.T',
    "app/a.go": app("s.Close()"),
}
LAYERED = rule('layers = ["./top", "./app", "./store"]', "uses = true", sources="")


def test_layers_forbid_only_the_members_of_higher_ones(tmp_path):
    assert ends(tmp_path, LAYERED, LAYERS) == {"store top"}
    assert ends(tmp_path, LAYERED, {"app/a.go": app("_ = s.Top().X")}) == {"store top", "app top"}


def test_a_package_in_no_layer_is_no_way_around(tmp_path):
    files = {
        "free/f.go": app("_ = s.Top().X", package="free"),
        "app/a.go": 'package app\nimport _ "example.com/m/free"',
    }
    assert ends(tmp_path, LAYERED, LAYERS | files) == {"store top", "app top"}
    assert "A chain of dependencies breaks" in run(tmp_path, LAYERED, {}).out


def test_a_transitive_chain_may_end_in_a_use(tmp_path):
    files = {
        "web/w.go": 'package web\nimport "net/http"\nfunc f(r *http.Request) { _ = r.URL.Path }',
        "app/a.go": 'package app\nimport _ "example.com/m/web"',
    }
    config = rule('deny = ["net/url"]', "transitive = true")
    assert not ends(tmp_path, config, files)
    (found,) = violations(tmp_path, config + "uses = true", {})
    assert [step["kind"] for step in found["chain"]] == ["import", "read"]
    assert [name["target"] for name in found["names"]] == ["net/url.URL.Path"]


def test_except_names_takes_members(tmp_path):
    config = rule(*SQL, 'except-names = ["database/sql.ErrNoRows", "database/sql.Null*.*"]')
    allowed = app(
        "_, _ = sql.ErrNoRows, store.Null{}.Valid", '"database/sql"; "example.com/m/store"'
    )
    assert not ends(tmp_path, config, {"app/a.go": allowed})
    (found,) = violations(tmp_path, config, {"app/b.go": PING.replace("f(", "g(")})
    assert found["names"][0]["target"] == "database/sql.DB.Ping"
    own = rule('deny = "./top"', "uses = true", 'except-names = "example.com/m/top.T.X"')
    assert not ends(tmp_path, own, LAYERS | {"app/a.go": app("_ = s.Top().X")})


def test_a_fork_is_denied_under_the_path_that_it_replaces(tmp_path):
    files = {
        "go.mod": GO_MOD + "require x.org/orm v1.0.0\nreplace x.org/orm => ./fork\n",
        "fork/go.mod": "module example.com/fork",
        "fork/orm.go": "package orm\ntype DB struct{}\nfunc (*DB) Raw() {}",
        "store/o.go": 'package store\nimport "x.org/orm"\nfunc (*Store) ORM() *orm.DB',
        "app/a.go": app("s.ORM().Raw()"),
    }
    assert ends(tmp_path, rule('deny = "x.org/orm"', "uses = true"), files)
    assert ends(tmp_path, rule('deny-names = "x.org/orm.DB.Raw"'), files)


def test_a_use_in_another_build_names_it(tmp_path):
    (found,) = violations(
        tmp_path, rule(*SQL), {"app/a_windows.go": PING, "app/b.go": app("")[:11]}
    )
    assert found["platforms"] == ["windows/amd64"]
    assert not ends(tmp_path, rule(*SQL), {}, "--platform", "linux/amd64")


@pytest.mark.parametrize("port", ["linux", "windows"])
@pytest.mark.parametrize(
    ("common", "variant"),
    [
        ("", "func (*Store) Conn() {}"),
        ("func (*Store) Conn() conn", "type conn = {}"),
        ("func (*Store) Conn() outer\ntype outer struct{ conn }", "type conn struct{{ {} }}"),
    ],
)
def test_one_line_may_mean_another_member_in_each_build(tmp_path, port, common, variant):
    real = 'package store\nimport "database/sql"\n' + variant.format("*sql.DB")
    files = {
        "store/common.go": f"package store\n{common}",
        f"store/real_{port}.go": real,
        "store/fake.go": f"//go:build !{port}\n\npackage store\n" + variant.format("Querier"),
        "app/a.go": app("s.Conn().Ping()"),
    }
    (found,) = violations(tmp_path, rule(*SQL), files)
    assert found["platforms"] == [f"{port}/amd64"]


def test_a_change_elsewhere_changes_what_a_line_means(tmp_path):
    files = {"app/a.go": app("s.Get().Ping()")}
    for result, expected in ("Querier", set()), ("*Alias", BROKEN):
        files["store/get.go"] = f"package store\nfunc (*Store) Get() {result}"
        assert ends(tmp_path, rule(*SQL), files) == expected


def test_a_body_that_does_not_parse_is_no_pass(tmp_path):
    done = run(tmp_path, rule(*SQL), {"app/a.go": app("x := := s.DB().Ping()")})
    assert done.code == 2
    assert "app/a.go:4" in done.err


def test_an_accepted_test_or_chain_excuses_no_use_in_production(tmp_path):
    for name, more, mark in ("a", "tests", "(test)"), ("b", "transitive", "(chain)"):
        files = {"godeps.toml": rule(*SQL, f"{more} = true"), "store/s.go": STORE}
        files["app/a.go"] = app("s.Close()")
        files["app/a_test.go"] = app("s.DB().Ping()", package="app_test")
        repo = Repo(tmp_path / name, files)
        repo.write({"app/a.go": app("s.Close()\n\ns.DB().Ping()")})
        assert repo.against().out.startswith("app/a.go:6: A use of a field or method breaks")
        repo.write(files)
        assert repo.godeps("baseline").code == repo.godeps("check").code == 0
        assert f"app -> database/sql {mark}\n" in (repo.root / "godeps.baseline").read_text()
        repo.write({"app/a.go": PING})
        assert repo.godeps("check").code == 1


def test_dropping_uses_is_a_weakening(tmp_path):
    repo = Repo(tmp_path, {"godeps.toml": rule(*SQL), "store/s.go": STORE, "app/a.go": PING})
    repo.write({"godeps.toml": rule(SQL[0])})
    done = repo.against()
    assert "the rule 'r' drops `uses`" in done.out + done.err


@pytest.mark.parametrize("form", CHECK)
@pytest.mark.parametrize("lines", [SQL, ['deny-names = "database/sql.DB.*"']])
def test_each_format_has_the_line_and_warn_lets_it_pass(tmp_path, form, lines):
    done = run(tmp_path, rule(*lines), {"app/a.go": PING}, "--format", form)
    assert done.code == 1
    assert "app/a.go" in done.out
    assert "database/sql" in done.out
    assert run(tmp_path, rule(*lines), {}, "--format", form, "--warn", "r").code == 0


@pytest.mark.parametrize("lines", [SQL, ['deny-names = "example.com/m/store.Store.DB"']])
def test_the_map_marks_the_breach(tmp_path, lines):
    marked = []
    for source in app("s.Close()"), PING:
        run(tmp_path, rule(*lines).replace('"r"', '"no-sql"'), {"app/a.go": source})
        marked.append("no-sql" in godeps_in(tmp_path, "graph", "--level=package", "-o", "-").out)
    assert marked == [False, True]


def test_uses_and_api_exclude_each_other(tmp_path):
    done = run(tmp_path, rule(*SQL, "api = true"), {"app/a.go": PING})
    assert done.code == 2
    assert "godeps.toml:6: the rule 'r' cannot have both `api` and `uses`" in done.err


def test_a_run_without_such_a_rule_or_with_a_warm_cache_loads_no_checker(tmp_path):
    script = (
        f"import sys; sys.path.insert(0, {str(REPOSITORY)!r}); from godeps.cli import run_command;"
        "run_command(['check']); import json; print(json.dumps([*sys.modules]))"
    )
    for lines, unloaded in (SQL[:1], "used_symbols"), (SQL, "godeps.golang.check"):
        unused = "".join(f'# [[rule]]\n# name = "{name}"\n' for name in "abcdef")
        run(tmp_path, rule(*lines) + unused, {"app/a.go": app("s.Close()")})
        out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
        assert not [name for name in json.loads(out.splitlines()[-1]) if unloaded in name]
