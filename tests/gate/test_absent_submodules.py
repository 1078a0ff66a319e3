"""A submodule that was never cloned stops a run only if there is a sign of Go code in it."""

import pytest

from tests.support.repos import Repo, types
from tests.support.trees import GO_MOD

NEW = {"n/n.go": types("P>Q Q>P", "n")}
ADVICE = "`git submodule update --init --recursive -- ext/sub`"


def record(repo, folder, digit="1"):
    """Commit a submodule as a plain clone has it: an entry in the index and an empty folder."""
    (repo.root / folder).mkdir(parents=True, exist_ok=True)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},{folder}")
    repo.commit()


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path / "repo", {"a/a.go": types("A>B B>A", "a")})
    repo.godeps("baseline")
    record(repo, "ext/sub")
    return repo


@pytest.mark.parametrize("command", ["check", "check --against HEAD", "baseline", "diff HEAD^ ."])
def test_without_a_sign_there_is_one_warning(repo, command):
    done = repo.godeps(*command.split())
    assert (done.code, done.err.count("warning"), ADVICE in done.err) == (0, 1, True)
    assert "warning" not in repo.godeps(*command.split(), "--exclude", "ext/sub").err


def test_diff_warns_of_one_on_the_old_side_too(repo):
    assert "ext/sub: any Go code" in repo.godeps("diff", "HEAD", "HEAD^").err


def test_a_new_cycle_beside_it_is_a_finding(repo):
    repo.write(NEW)
    assert (repo.godeps("check").code, repo.against("HEAD").code) == (1, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a/i.go", 'package a\nimport _ "example.com/m/ext/sub"'),
        ("a/i.go", 'package a\nimport _ "example.com/m/ext/sub/deep"'),
        ("a/i.go", 'package a\nimport _ "../ext/sub"'),
        ("go.mod", f"{GO_MOD}\nreplace example.com/lib => ./ext/sub/go"),
        ("go.work", "use (\n.\n./ext/sub\n)"),
        ("go.work", "use .\nreplace example.com/lib => ./ext/sub"),
    ],
)
def test_the_build_points_into_it(repo, name, text):
    repo.write({name: text})
    for command in ("check", "check --against HEAD", "baseline", "diff HEAD ."):
        done = repo.godeps(*command.split())
        assert (done.code, name in done.err, ADVICE in done.err) == (2, True, True)
    assert repo.godeps("check", "--exclude", "ext/sub").code == 0


def test_an_import_beside_it_is_no_sign(repo):
    repo.write({"a/i.go": 'package a\nimport _ "example.com/m/ext/subway"'})
    assert repo.godeps("check").code == 0


@pytest.mark.parametrize("arguments", ["ext/sub", "a ext/sub", "ext", "--package ./ext/sub/..."])
def test_a_run_that_asks_for_it(repo, arguments):
    done = repo.godeps("check", *arguments.split())
    assert (done.code, ADVICE in done.err) == (2, True)


@pytest.mark.parametrize(
    ("package", "code"),
    [("example.com/m/ext/sub/p", 2), ("example.com/lib", 2), ("example.com/m/elsewhere", 0)],
)
def test_entries_that_may_lie_in_it_are_never_dropped(repo, package, code):
    file, entry = repo.root / "godeps.baseline", f"type {package}.L -> {package}.M\n"
    file.write_text(file.read_text() + entry)
    assert repo.godeps("check", "--strict").code == repo.godeps("baseline").code == code
    assert entry in file.read_text()


def test_a_change_may_move_it_but_not_update_it(repo):
    repo.git("update-index", "--force-remove", "ext/sub")
    record(repo, "moved")
    assert repo.against("HEAD^").code == 0
    record(repo, "moved", "2")
    done = repo.against("HEAD^")
    assert (done.code, "git submodule update" in done.err) == (2, True)
    assert repo.against("HEAD^", "--exclude", "moved").code == repo.against("HEAD^", "a").code == 0


@pytest.mark.parametrize(
    "selector", ["./ext/...", "./ext/sub/x", "example.com/m/ext/*", "./e*/*/x", "./.../x"]
)
@pytest.mark.parametrize("part", [[], ["a"], ["--exclude", "ext"]])
def test_a_selector_that_points_into_it_is_not_dead(repo, selector, part):
    config = '[components]\next = ["{}"]\n[[rule]]\nname = "r"\nfrom = ["./a"]\ndeny = ["ext"]'
    repo.write({"godeps.toml": config.format(selector)})
    assert repo.godeps("check", *part).code == 0
    repo.write({"godeps.toml": config.format("./ext/other/...")})
    assert "matches no package" in repo.godeps("check", *part).err


@pytest.mark.parametrize(("modifier", "name"), [("", ""), ("api = true", ".Open")])
@pytest.mark.parametrize(("source", "code"), [("example.com/m/ext/sub", 2), ("example.com/m", 0)])
def test_an_accepted_violation_in_it_is_a_sign(repo, modifier, name, source, code):
    config = f'[[rule]]\nname = "r"\nfrom = ["own"]\ndeny = ["os"]\n{modifier}'
    entries = (repo.root / "godeps.baseline").read_text() + f"rule r {source}{name} -> os{name}\n"
    repo.write({"godeps.toml": config, "godeps.baseline": entries})
    assert repo.godeps("check").code == code


@pytest.mark.parametrize(
    ("source", "denied", "fault"),
    [
        ("./*/domian/...", "os", "matches no package"),
        ("./sv*/sub", "os", "matches no package"),
        ("./e*", "os", "matches no package"),
        ("./*/su?", "os", "matches no package"),
        ("./...", "./a", "can never apply"),
    ],
)
def test_it_hides_no_mistake_in_other_selectors(repo, source, denied, fault):
    repo.write({"godeps.toml": f'[[rule]]\nname = "r"\nfrom = ["{source}"]\ndeny = ["{denied}"]'})
    done = repo.godeps("check")
    assert (done.code, fault in done.err) == (2, True)
