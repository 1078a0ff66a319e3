"""What an `api` rule sees through excluded code, in joint builds, and with a warm cache."""

import pytest

from tests.gate.test_rules import PGX, go, pairs, rule
from tests.support.repos import Repo

API = rule('from = ["./a"]\ndeny = ["github.com/jackc/pgx/..."]\napi = true')
LEAK = [f"a.F {PGX}.Conn"]


def tagged(constraint, source):
    return f"//go:build {constraint}\n\n{source}"


@pytest.mark.parametrize("excluded", ["b", "b/b.go"])
@pytest.mark.parametrize(
    ("code", "more"),
    [("type F struct{ b.B }", ""), ("var F = b.Dial()", ""), ("func F(b.B)", "transitive = true")],
)
def test_a_chain_goes_on_through_excluded_code(tmp_path, git, code, more, excluded):
    files = {
        "a/a.go": go("a", "./b", code=code),
        "b/b.go": go("b", PGX, code="type B struct{ C *pgx.Conn }\nfunc Dial() *pgx.Conn"),
        "b/kept.go": go("b"),
        "godeps.toml": API + more,
    }
    assert pairs(Repo(tmp_path, files), "--exclude", excluded) == LEAK


def test_excluded_code_starts_no_violation(tmp_path, git):
    files = {
        "a/a.go": go("a", code="type T struct{}\ntype F struct{ base }"),
        "a/gen.go": go(
            "a",
            PGX,
            code="func G(*pgx.Conn)\nfunc (T) M(*pgx.Conn)\ntype base struct{ C pgx.Conn }",
        ),
        "godeps.toml": API,
    }
    assert pairs(Repo(tmp_path, files), "--exclude", "a/gen.go") == LEAK


@pytest.mark.parametrize(
    ("user", "package", "plain", "leaking"),
    [
        ("func F() *h", "a", "type h = int", "type h = pgx.Conn"),
        ("func F() outer", "a", "type h struct{}", "type h struct{ C pgx.Conn }"),
        ("var F = h()", "a", "func h() int", "func h() pgx.Conn"),
        ("type F struct{ b.H }", "b", "type H struct{}", "type H struct{ C pgx.Conn }"),
    ],
)
@pytest.mark.parametrize(("constraint", "expected"), [("x", LEAK), ("x && !windows", [])])
def test_a_leak_that_needs_two_constraints(
    tmp_path, git, user, package, plain, leaking, constraint, expected
):
    files = {
        "a/a.go": go("a", code="type outer struct{ h }" if "outer" in user else ""),
        "a/f_windows.go": go("a", *["./b"] * (package == "b"), code=user),
        f"{package}/plain.go": tagged(f"!({constraint})", go(package, code=plain)),
        f"{package}/leaking.go": tagged(constraint, go(package, PGX, code=leaking)),
        "godeps.toml": API,
    }
    assert pairs(Repo(tmp_path, files)) == expected


def test_the_cache_follows_edits_of_imported_packages_and_of_the_rule(tmp_path, git):
    files = {
        "a/a.go": go("a", "./b", code="var F = b.V"),
        "b/b.go": go("b", "./c", code="var V = c.New()"),
        "c/c.go": go("c", code="func New() int"),
        "godeps.toml": API,
    }
    repo, cache = Repo(tmp_path / "repo", files), ["--cache-dir", str(tmp_path / "cache")]
    assert pairs(repo, *cache) == []
    for gap in "", "\n\n":
        repo.write({"c/c.go": (source := go("c", PGX, code=f"{gap}func New() pgx.Conn"))})
        line = source[: source.index("func New")].count("\n") + 1
        assert all(f"c/c.go:{line}" in repo.godeps("check", *cache).out for _ in range(2))
    repo.write({"godeps.toml": API.replace("jackc/pgx", "lib/pq")})
    assert pairs(repo, *cache) == []


def test_a_broken_signature_is_reported_in_each_run(tmp_path, git):
    repo = Repo(
        tmp_path / "repo", {"a/a.go": go("a", PGX, code="func F(a int,,)"), "godeps.toml": API}
    )
    runs = [repo.godeps("check", "--cache-dir", str(tmp_path / "cache")) for _ in range(2)]
    assert [(done.code, "a/a.go" in done.err) for done in runs] == [(2, True)] * 2


def test_a_standard_type_that_no_file_imports(tmp_path, git):
    config = API.replace("github.com/jackc/pgx/...", "net/url")
    files = {"a/a.go": go("a", "net/http", code="type T struct{ http.Request }")}
    assert pairs(Repo(tmp_path, {**files, "godeps.toml": config})) == [
        "a.T net/url.URL",
        "a.T net/url.Values",
    ]


@pytest.mark.parametrize(("count", "is_cut_short"), [(3, False), (8, True)])
def test_builds_that_are_too_many_to_judge_get_a_warning(tmp_path, git, count, is_cut_short):
    files = {"a/a.go": go("a"), "godeps.toml": API}
    for n in range(count):
        names = ", ".join(f"*h{other}" for other in range(count))
        files[f"a/user{n}.go"] = tagged(f"user{n}", go("a", code=f"func f{n}({names})"))
        files[f"a/held{n}.go"] = tagged(f"held{n}", go("a", PGX, code=f"type h{n} pgx.Conn"))
    done = Repo(tmp_path, files).godeps("check")
    assert (done.code, "there are too many builds" in done.err) == (0, is_cut_short)
