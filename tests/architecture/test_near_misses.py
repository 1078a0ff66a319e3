"""A ban that misses what it was written for gets a warning, and a sound one gets none."""

import json

import pytest

from tests.gate.test_rules import PGX, go, pairs, rule
from tests.support.repos import Repo

IMPORTS = (
    f"{PGX}/pgxpool", "github.com/jackc/pgconn", "gopkg.in/yaml.v3", "github.com/sirupsen/logrus",
    "github.com/aws/aws-sdk-go-v2/aws", "math/rand/v2", "log", "./db",
)  # fmt: skip


@pytest.fixture
def repo(tmp_path, git):
    others = {f"{name}/a.go": go(name) for name in ("db", "errors", "log")}
    return Repo(tmp_path, {"app/a.go": go("app", *IMPORTS), **others})


def warnings(repo, listed, form="deny", sources="./app", components=""):
    body = f"from = {json.dumps(sources.split())}\n{form} = {json.dumps(listed.split())}"
    repo.write({"godeps.toml": f"[components]\n{components}\n{rule(body)}"})
    done = repo.godeps("check")
    assert done.code != 2, done.err
    return done.err.splitlines()


@pytest.mark.parametrize(
    ("ban", "meant"),
    [
        ("github.com/jackc/pgx", "github.com/jackc/pgx/..."),
        ("github.com/jackc/", "github.com/jackc/..."),
        ("github.com/jackc/*", "github.com/jackc/..."),
        ("github.com/jackc/pgx*", "github.com/jackc/pgx*/..."),
        ("github.com/jackc/pgx/pgxpool", f"{PGX}/pgxpool/..."),
        ("gopkg.in/yaml", "gopkg.in/yaml.v3/..."),
        ("gopkg.in/yaml/...", "gopkg.in/yaml.v3/..."),
        ("github.com/Sirupsen/logrus/...", "github.com/sirupsen/logrus/..."),
        ("example.com/M/db", "example.com/m/db"),
        ("example.org/team/m/db/...", "example.com/m/db/..."),
    ],
)
def test_a_near_miss_names_a_selector_that_would_match(repo, ban, meant):
    (warning,) = warnings(repo, ban)
    assert warning.startswith("warning: godeps.toml:6: ")
    assert warning.endswith(f"did you mean {meant!r}?")
    assert len(warnings(repo, f"third-party own !{ban}", "only")) == 1
    assert len(warnings(repo, "banned", components=f'banned = "{ban}"')) == 1
    assert warnings(repo, meant) == []
    assert pairs(repo)


@pytest.mark.parametrize(
    "bans",
    [
        "math/rand",
        "gopkg.in/yaml.v2",
        "github.com/jackc/pgx/v4/...",
        "github.com/aws/aws-sdk-go/...",
        "github.com/pkg/errors/ github.com/go-kit/log github.com/go-kit/kit/log",
        "github.com/Sirupsen/logrus !github.com/sirupsen/logrus",
        "github.com/jackc/pgx github.com/jackc/pgx/v5/...",
        "github.com/jackc/... !github.com/jackc/pgx/... !github.com/jackc/pgconn",
        "x.org/... !x.org/a/... x.org/a/b",
        "./... !./db !./errors !./log !./app os",
        "third-party !github.com/... !gopkg.in/...",
        "**/mocks/**",
    ],
)
def test_a_sound_ban_gets_no_warning(repo, bans):
    assert warnings(repo, bans) == []


def test_a_sibling_module_is_no_old_path(repo):
    repo.write({"go.mod": "module x.org/shop/shop", "app/a.go": go("app")})
    assert warnings(repo, "x.org/shop/db/...") == []


@pytest.mark.parametrize("new", ["example.com/m/v2", "example.org/shop"])
@pytest.mark.parametrize("is_committed", [False, True])
def test_the_old_path_of_the_module(repo, new, is_committed):
    for file in repo.root / "app/a.go", repo.root / "go.mod":
        file.write_text(file.read_text().replace("example.com/m", new))
    if is_committed:
        repo.commit()
    (warning,) = warnings(repo, "example.com/m/db/...")
    assert warning.endswith(f"did you mean '{new}/db/...'?")
    assert "judges no file of" in warnings(repo, "os", sources="./app example.com/m/db")[-1]


@pytest.mark.parametrize(
    ("form", "listed", "undone"),
    [
        ("deny", "os x.org/kit/raw/... !x.org/kit/...", "x.org/kit/raw/..."),
        ("deny", "os ./db/... !own", "./db/..."),
        ("deny", "os net/http !net/...", "net/http"),
        ("only", "std !x.org/kit/raw x.org/kit/...", "!x.org/kit/raw"),
    ],
)
def test_a_ban_that_a_later_selector_undoes(repo, form, listed, undone):
    (warning,) = warnings(repo, listed, form)
    assert f"{undone!r} has no effect, since the later {listed.split()[-1]!r}" in warning


def test_a_component_that_hides_a_standard_package(repo):
    components = 'log = ["./log"]'
    (warning,) = warnings(repo, "log", components=components)
    assert "'std/log'" in warning
    for listed, sources in ("log std/log", "./app"), ("log !std/log", "./app"), ("log", "./db"):
        assert warnings(repo, listed, sources=sources, components=components) == []


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ('[["./z/north*", "./db"], ["./z/south*"]]', []),
        ('[["./z/north*"], "./z/south"]', []),
        ('["./z/north*", "./z/south"]', ["z/northtax z/north"]),
    ],
)
def test_a_star_in_an_inner_list_makes_no_groups(repo, groups, expected):
    files = {"z/north/a.go": go("n"), "z/south/a.go": go("s")}
    repo.write({**files, "z/northtax/a.go": go("t", "./z/north")})
    repo.write({"godeps.toml": rule(f"independent = {groups}")})
    assert pairs(repo) == expected
