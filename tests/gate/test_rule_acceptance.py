"""An accepted violation outlives a run that cannot see it, and excuses no other."""

import pytest

from tests.gate.test_rules import PGX, go, pairs, rule
from tests.support.repos import Repo

BAN = rule('from = ["own"]\ndeny = ["github.com/jackc/pgx/..."]')
API, TESTS = BAN + "api = true\n", BAN + "tests = true\n"
MODES = pytest.mark.parametrize("flags", [[], ["--against", "main"]], ids=["baseline", "against"])


def accepted(tmp_path, config, files, flags=()):
    repo = Repo(tmp_path, {"z/z.go": go("z"), **files, "godeps.toml": config})
    if not flags:
        assert repo.godeps("baseline").code == 0
    repo.commit()
    return repo


def entries(repo):
    lines = (repo.root / "godeps.baseline").read_text().splitlines()
    return [line.split()[2].rpartition("/")[2] for line in lines if line.startswith("rule ")]


@MODES
@pytest.mark.parametrize("part", [["z"], ["--package", "./z"], ["--exclude", "a"]])
@pytest.mark.parametrize("code", ["func Open(*pgx.Conn) {}", "var Open *pgx.Conn"])
def test_a_declaration_that_the_run_leaves_out_has_not_moved(tmp_path, git, code, part, flags):
    repo = accepted(tmp_path, API, {"a/a.go": go("a", PGX, code=code)}, flags)
    repo.write({"z/z.go": go("z", PGX, code=code)})
    assert pairs(repo, *part, *flags) == [f"z.Open {PGX}.Conn"]
    repo.write({"a/a.go": go("a")})
    # The merge base is read with the same exclusions, so what comes out of those is new.
    is_new = "--exclude" in part and "--against" in flags
    assert pairs(repo, *part, *flags) == [f"z.Open {PGX}.Conn"] * is_new


@MODES
def test_a_package_of_tests_that_the_run_leaves_out_has_not_moved(tmp_path, git, flags):
    repo = accepted(tmp_path, TESTS, {"a/e2e/a_test.go": go("e2e", PGX)}, flags)
    repo.write({"z/e2e/a_test.go": go("e2e", PGX)})
    assert pairs(repo, "z", *flags) == [f"z/e2e {PGX}"]


@MODES
def test_a_deleted_function_excuses_none_in_another_package(tmp_path, git, flags):
    repo = accepted(tmp_path, API, {"a/a.go": go("a", PGX, code="func Open(*pgx.Conn) {}")}, flags)
    repo.write({"a/a.go": go("a"), "z/z.go": go("z", PGX, code="func Purge(*pgx.Conn) {}")})
    assert pairs(repo, *flags) == [f"z.Purge {PGX}.Conn"]


@MODES
def test_an_outside_package_is_no_rename_of_an_own_one(tmp_path, git, flags):
    config, library = rule('from = ["./a"]\nonly = ["std"]'), "github.com/google/uuid"
    repo = accepted(tmp_path, config, {"a/a.go": go("a", "./uuid"), "uuid/u.go": go("uuid")}, flags)
    repo.write({"a/a.go": go("a", library), "uuid/u.go": None})
    assert pairs(repo, *flags) == [f"a {library}"]


@pytest.mark.parametrize(
    ("function", "expected"), [("Ship", [f"orders {PGX}"]), ("NewOrders", []), ("NewLegacy", [])]
)
def test_packages_with_no_types_are_told_apart_by_functions(tmp_path, git, function, expected):
    flags = ["--against", "main"]
    old = go("legacy", PGX, code="func NewLegacy(*pgx.Conn) {}")
    repo = accepted(tmp_path, BAN, {"legacy/legacy.go": old}, flags)
    new = go("orders", PGX, code=f"func {function}(*pgx.Conn) {{}}")
    repo.write({"legacy/legacy.go": None, "orders/orders.go": new})
    assert pairs(repo, *flags) == expected


@pytest.mark.parametrize("excluded", ["*_test.go", "a/x_test.go", "e2e"])
def test_excluded_tests_keep_their_entries(tmp_path, git, excluded):
    files = {
        "a/a.go": go("a"),
        "a/a_test.go": go("a", PGX),
        "a/x_test.go": go("a_test", f"{PGX}/pool"),
        "e2e/e_test.go": go("e2e", PGX),
    }
    repo = accepted(tmp_path, TESTS, files)
    assert repo.godeps("baseline", "--exclude", excluded).code == 0
    assert entries(repo) == ["a", "a", "e2e"]


def test_an_api_entry_that_rests_on_excluded_code_is_kept(tmp_path, git):
    shown = "type Store struct{ base.Base }\nvar Default = base.Dial()\n"
    base = "type Base struct{ Conn *pgx.Conn }\nfunc Dial() *pgx.Conn { return nil }"
    files = {
        "a/a.go": go("a", "./base", PGX, code=shown + "func Open(*pgx.Conn) {}"),
        "base/b.go": go("base", PGX, code=base),
    }
    repo = accepted(tmp_path, API, files)
    repo.write({"a/a.go": go("a", "./base", code=shown + "func Open() {}")})
    assert repo.godeps("baseline", "--exclude", "base").code == 0
    assert entries(repo) == ["a.Default", "a.Store", "base.Base", "base.Dial"]


@pytest.mark.parametrize(("warn", "code"), [("a,b", 0), ("type,dir", 1), ("type a,b", 0), ("a", 2)])
def test_a_name_may_hold_a_comma(tmp_path, git, warn, code):
    repo = Repo(tmp_path, {"a/a.go": go("a", PGX), "godeps.toml": BAN.replace('"r"', '"a,b"')})
    assert repo.godeps("check", "--warn", warn).code == code
    assert "rule a%2Cb::" in repo.godeps("check", "--format", "github").out
    assert (repo.godeps("baseline").code, repo.godeps("check", "--strict").code) == (0, 0)


def test_a_package_that_shares_only_its_name_has_not_moved(tmp_path, git):
    flags = ["--against", "main"]
    old = go("handler", PGX, code="type Order int\nfunc List() {}")
    repo = accepted(tmp_path, BAN, {"orders/handler/orders.go": old}, flags)
    new = go("handler", PGX, code="type Invoice int\nfunc Charge() {}")
    repo.write({"orders/handler/orders.go": None, "billing/handler/invoice.go": new})
    assert pairs(repo, *flags) == [f"billing/handler {PGX}"]
    repo.write({"billing/handler/invoice.go": old})
    assert pairs(repo, *flags) == []


@pytest.mark.parametrize("modifier", ["", "api = true\n"])
def test_code_that_is_not_yet_generated_keeps_its_entries(tmp_path, git, modifier):
    files = {
        ".gitignore": "gen/",
        "a/a.go": go("a", "./gen/pb", code="func Get() pb.A"),
        "a/b/b.go": go("b"),
        "gen/pb/pb.go": go("pb", PGX, "./a/b", code="type A struct{ B *B; C pgx.Conn }\ntype B A"),
    }
    config = f'[check]\nlevel = ["type", "dir"]\n{BAN}transitive = true\n{modifier}'
    repo = accepted(tmp_path / "repo", config, files)
    before = (repo.root / "godeps.baseline").read_text()
    checks = {line.split()[0] for line in before.splitlines() if "->" in line}
    assert checks == {"dir", "rule", "type"}
    clone = repo.clone(tmp_path / "clone")
    done = clone.godeps("check", "--strict")
    assert (done.code, "gen/pb: this package is imported but has no Go" in done.err) == (0, True)
    assert "warning" not in clone.godeps("check", "--exclude", "gen").err
    clone.godeps("baseline")
    assert (clone.root / "godeps.baseline").read_text() == before
    clone.write({"a/a.go": go("a")})
    clone.godeps("baseline")
    assert "->" not in (clone.root / "godeps.baseline").read_text()


@pytest.mark.parametrize(
    ("config", "name", "sound", "broken"),
    [
        (TESTS, "a/a_test.go", go("a", PGX), f'package a\nimport "{PGX}'),
        (
            API,
            "a/a.go",
            go("a", PGX, code="func F(n int, c pgx.Conn) {}"),
            go("a", PGX, code="func F(n int c pgx.Conn) {}"),
        ),
    ],
)
def test_a_base_that_is_broken_where_only_a_rule_reads(tmp_path, git, config, name, sound, broken):
    repo = accepted(tmp_path, config, {name: sound}, ["--against"])
    repo.commit({name: broken})
    repo.write({name: sound})
    done = repo.against()
    assert (done.code, done.err.count("at the merge base")) == (0, 1)
    repo.write({"z/z.go": go("z", PGX, code="func G(pgx.Conn) {}")})
    assert repo.against().code == 1


def test_a_config_that_git_lacks_is_exit_2(tmp_path, git):
    config = rule(f'from = ["./x"]\ndeny = ["{PGX}"]')
    repo = accepted(tmp_path, config, {"x/x.go": go("x", PGX)}, ["--against"])
    blob = repo.id_of("HEAD:godeps.toml")
    moved = {"x/x.go": None, "y/x.go": go("x", PGX), "godeps.toml": config.replace("./x", "./y")}
    repo.commit(moved)
    assert repo.against("HEAD^").code == 0
    (repo.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    done = repo.against("HEAD^")
    assert (done.code, "godeps.toml at" in done.err) == (2, True)
