"""A rule reads all the code that it needs, or says that it could not."""

import json

import pytest

from tests.gate.test_rules import PGX, go, pairs, rule
from tests.support.repos import Repo

DIRECT = rule('from = ["./a/..."]\ndeny = ["github.com/jackc/pgx/..."]')
TRANSITIVE = DIRECT + "transitive = true\n"


@pytest.mark.parametrize("path", [".", "a"])
@pytest.mark.parametrize("folder", ["_gen/b", "testdata/b", ".hidden/b"])
def test_a_chain_runs_through_folders_that_go_does_not_list(tmp_path, git, folder, path):
    files = {"a/a.go": go("a", f"./{folder}"), f"{folder}/b.go": go("b", PGX)}
    assert pairs(Repo(tmp_path, {**files, "godeps.toml": TRANSITIVE}), path) == [f"a {PGX}"]


def test_a_chain_into_a_missing_submodule_is_exit_2(tmp_path, git):
    repo = Repo(tmp_path, {"a/a.go": go("a", "./lib/b"), "godeps.toml": TRANSITIVE})
    assert repo.godeps("check", "a").code == 0
    (repo.root / "lib").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    done = repo.godeps("check", "a")
    assert (done.code, "submodule is not checked out" in done.err) == (2, True)


@pytest.mark.parametrize("path", [".", "a"])
def test_a_replaced_module_is_the_folder_that_replaces_it(tmp_path, git, path):
    files = {
        "a/go.mod": "module x.io/a\nrequire x.io/b v1.0.0\nreplace x.io/b => ../b\n",
        "a/a.go": go("a", "x.io/b"),
        "b/go.mod": "module y.io/fork\n",
        "b/b.go": go("b"),
        "godeps.toml": rule('from = ["./a"]\ndeny = ["./b"]'),
    }
    assert pairs(Repo(tmp_path, files), path) == ["x.io/a y.io/fork"]


def test_without_a_module_only_the_whole_project_is_judged(tmp_path, git):
    files = {"a/a.go": go("a", "./b"), "b/b.go": go("b")}
    repo = Repo(tmp_path, {**files, "godeps.toml": rule('from = ["./a"]\ndeny = ["./b"]')})
    repo.git("rm", "go.mod")
    assert pairs(repo) == ["a b"]
    done = repo.godeps("check", "a")
    assert (done.code, "set `import-prefix`" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "start", "flags"),
    [
        ("a_test.go", "", []),
        ("a.go", "//go:build e2e\n\n", ["--tags=!e2e"]),
        ("a.go", "", ["--exclude", "a"]),
    ],
)
def test_a_rule_that_judges_no_file_is_warned_of(tmp_path, git, name, start, flags):
    files = {f"a/{name}": start + go("a", PGX), "c/c.go": go("c"), "godeps.toml": DIRECT}
    repo = Repo(tmp_path, files)
    assert "godeps.toml:1: the rule 'r' judges no file" in repo.godeps("check", *flags).err
    assert repo.godeps("check", "c").err == ""


def test_a_tie_that_only_the_merge_base_has_does_not_stop_the_check(tmp_path, git):
    config = '[components]\np = ["./*/x"]\nq = ["./a/*"]\n' + DIRECT.replace("./a/...", "q")
    files = {"a/x/a.go": go("x"), "c/x/a.go": go("x"), "a/k/a.go": go("k", PGX)}
    repo = Repo(tmp_path, {**files, "godeps.toml": config})
    repo.git("rm", "-r", "a/x")
    assert pairs(repo, "--against", "main") == []


def test_json_refuses_chains_that_are_too_long_to_list(tmp_path, git):
    files = {f"a/p{i}/a.go": go("p", f"./a/p{i + 1}" if i < 1000 else PGX) for i in range(1001)}
    repo = Repo(tmp_path, {**files, "godeps.toml": TRANSITIVE})
    done = repo.godeps("check", "--format", "json")
    assert (done.code, done.out, "have 501,501 steps" in done.err) == (2, "", True)
    assert repo.godeps("check").code == 1


@pytest.mark.parametrize("tail", ["", "/..."])
def test_the_original_path_of_a_fork_needs_no_warning(tmp_path, git, tail):
    files = {
        "go.mod": "module example.com/m\nrequire x.io/pq v1.0.0\nreplace x.io/pq => ./pq\n",
        "a/a.go": go("a", "x.io/pq"),
        "pq/go.mod": "module y.io/fork\n",
        "pq/pq.go": go("pq"),
        "godeps.toml": rule(f'from = ["./a"]\ndeny = ["x.io/pq{tail}"]'),
    }
    repo = Repo(tmp_path, files)
    assert (pairs(repo), "warning" in repo.godeps("check").err) == (["a y.io/fork"], False)
    repo.write({"godeps.toml": rule(f'from = ["./a"]\ndeny = ["y.io/fork{tail}"]')})
    assert (pairs(repo), "warning" in repo.godeps("check").err) == (["a y.io/fork"], False)


def test_a_replace_in_an_example_does_not_rename_the_project(tmp_path, git):
    files = {
        "a/a.go": go("a", "./b"),
        "b/b.go": go("b"),
        "examples/go.mod": "module examples\nreplace x.io/old => ../\n",
        "examples/e.go": go("main"),
        "godeps.toml": rule('from = ["./a"]\ndeny = ["x.io/..."]'),
    }
    assert pairs(Repo(tmp_path, files)) == []


def test_without_a_go_mod_a_bare_path_may_be_the_projects(tmp_path, git):
    files = {"go.mod": None, "a/a.go": go("a", "database/pg"), "database/pg/p.go": go("pg")}
    repo = Repo(tmp_path, {"godeps.toml": rule('from = ["./a"]\ndeny = ["database/..."]')})
    repo.write(files)
    done = repo.godeps("check")
    assert (done.code, "only the standard library" in done.err) == (1, False)


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ('from = ["./a", "./_gen"]\ndeny = ["os"]', None),
        ('from = ["./a", "./gen"]\ndeny = ["os"]', "judges no file of './gen'"),
        ('from = ["./a"]\ndeny = ["database/..."]', "write './database/...' for the project's"),
        ('from = ["own"]\ndeny = ["std/database/...", "log", "log/...", "text/..."]', None),
    ],
)
def test_a_selector_that_may_guard_less_than_was_meant(tmp_path, git, body, warning):
    files = {f"{folder}/a.go": go("a") for folder in ("_gen", "database/pg", "log", "std/x")}
    repo = Repo(
        tmp_path, {**files, "a/a.go": go("a", "./_gen", "./gen"), "godeps.toml": rule(body)}
    )
    done = repo.godeps("check")
    assert (done.code, done.err.count("warning")) == (0, bool(warning))
    assert (warning or "") in done.err


def test_a_chain_into_a_submodule_that_the_base_lacks_is_exit_2(tmp_path, git):
    library = Repo(tmp_path / "library", {"go.mod": "", "b.go": go("lib", PGX)})
    library.commit({"go.mod": None})
    repo = Repo(tmp_path / "repo", {"a/a.go": go("a", "./lib"), "godeps.toml": TRANSITIVE})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},lib")
    repo.git("commit", "--message=A commit that the submodule lacks")
    repo.git("rm", "--cached", "lib")
    repo.git("submodule", "add", library.root, "lib")
    done = repo.against("HEAD", "a")
    assert (done.code, "error: at the merge base" in done.err) == (2, True)


def test_an_absent_package_lies_in_the_twin_module_that_imports_it(tmp_path, git):
    files = {"a.go": go("m")}
    for name in "ab":
        files[f"mods/{name}/go.mod"] = "module dagger/x"
        files[f"mods/{name}/main.go"] = go("main", "dagger/x/internal/gen")
    repo = Repo(tmp_path, {**files, "godeps.toml": rule('independent = ["./mods/*/..."]')})
    assert repo.godeps("check").code == 0
    repo.write({"godeps.toml": rule('from = ["own"]\ndeny = ["./mods/b/internal/..."]')})
    found = json.loads(repo.godeps("check", "--format", "json").out)["violations"]
    assert [(v["source"], v["target"]) for v in found] == [
        ("example.com/m/mods/b", "example.com/m/mods/b/internal/gen")
    ]
