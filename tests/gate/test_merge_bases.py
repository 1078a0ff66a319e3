"""Which commit `--against` compares with, and what happens when it is broken or out of reach."""

import shutil
import sys

import pytest

from tests.support.repos import Repo, types
from tests.support.trees import GO_MOD

OLD = {"a/a.go": types("A>B B>A", "a")}
NEW = {"n/n.go": types("P>Q Q>P", "n")}
TOUCHED = {"a/a.go": OLD["a/a.go"] + "// A comment\n"}


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path / "repo", OLD)


def branch(repo, name, files, start="main"):
    repo.git("checkout", "-b", name, start)
    repo.commit(files)


@pytest.mark.parametrize(
    ("command", "against_head"),
    [
        ("merge --no-ff --no-commit work", 0),
        ("merge --no-ff --no-commit other work", 0),
        ("merge --squash work", 1),
        ("cherry-pick --no-commit work", 1),
    ],
)
def test_a_trial_merge_is_not_credited_with_the_branch(repo, command, against_head):
    branch(repo, "other", TOUCHED)
    branch(repo, "work", NEW)
    repo.git("checkout", "main")
    repo.git(*command.split())
    assert (repo.against("main").code, repo.against("HEAD").code) == (1, against_head)


def test_in_the_hook_of_a_merge_without_conflicts(repo):
    branch(repo, "work", NEW)
    repo.git("checkout", "main")
    hook = repo.root / ".git/hooks/pre-merge-commit"
    repo.write({hook: f"#!/bin/sh\nexec {sys.executable} -m godeps check --against HEAD"})
    hook.chmod(0o755)
    assert "No new cycle" in repo.git("merge", "--no-ff", "--no-edit", "work").stderr


@pytest.mark.parametrize("command", ["rebase", "cherry-pick", "merge"])
@pytest.mark.parametrize(("own", "code"), [({}, 0), ({"w/w.go": types("V>W W>V", "w")}, 1)])
def test_stopped_at_a_conflict(repo, command, own, code):
    repo.commit({**NEW, "notes.txt": "Before"})
    branch(repo, "work", {**own, "notes.txt": "Ours"})
    repo.git("checkout", "main")
    repo.commit({"notes.txt": "Theirs"})
    repo.git("checkout", "work")
    assert "CONFLICT" in repo.git(command, "main", check=False).stdout
    assert repo.against().code == code


def test_a_tree_that_equals_the_ref_passes(repo):
    branch(repo, "work", {"w.txt": ""})
    repo.git("checkout", "main")
    repo.git("merge", "--squash", "work")
    repo.commit(NEW)
    repo.git("checkout", "work")
    repo.git("merge", "--squash", "main")
    assert repo.against().code == 0


def criss_cross(repo, on_main, on_work):
    branch(repo, "work", on_work)
    repo.git("checkout", "main")
    repo.commit(on_main)
    repo.git("merge", "--no-edit", "work")
    repo.git("checkout", "work")
    repo.git("merge", "--no-edit", "main^")
    repo.commit({"w.txt": ""})
    assert len(repo.git("merge-base", "--all", "main", "work").stdout.split()) == 2


def test_a_cycle_that_two_bases_form_together_is_old(repo):
    criss_cross(repo, {"a/p.go": "package a\ntype P []Q"}, {"a/q.go": "package a\ntype Q []P"})
    before = sorted(repo.root.rglob("*"))
    assert repo.against().code == 0
    assert sorted(repo.root.rglob("*")) == before


@pytest.mark.parametrize("kind", ["--filter=blob:none", "--filter=tree:0", "--shared"])
def test_two_bases_in_a_linked_work_tree_of_a_clone(repo, tmp_path, kind):
    criss_cross(repo, {"a/a.go": types("A>B", "a")}, NEW)
    repo.commit({"n/n.go": NEW["n/n.go"] + "//", **OLD})
    repo.clone(tmp_path / "clone: é", kind).git("worktree", "add", tmp_path / "linked")
    done = Repo(tmp_path / "linked").against("origin/main", "--no-cache")
    assert (done.code, "a.A" in done.out, "n.P" in done.out) == (1, True, False)


def test_two_bases_with_a_git_before_merge_tree(repo, tmp_path, monkeypatch):
    criss_cross(repo, {"m/m.go": types("K>L L>K")}, NEW)
    old_git = tmp_path / "git"
    refusal = 'case "$*" in *--write-tree*) exit 129;; esac'
    old_git.write_text(f'#!/bin/sh\n{refusal}\nexec {shutil.which("git")} "$@"')
    old_git.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    assert repo.against().code == 0
    repo.write({"w/w.go": types("V>W W>V", "w")})
    assert repo.against().code == 1


def test_a_cycle_that_one_of_two_bases_removed_is_new(repo):
    criss_cross(repo, {"a/a.go": types("A>B", "a")}, NEW)
    assert repo.against().code == 0
    repo.write(OLD)
    assert repo.against().code == 1


def test_a_shallow_clone_that_sees_only_an_older_base(repo, tmp_path):
    repo.git("branch", "early")
    repo.commit(NEW)
    repo.git("branch", "work")
    for _ in range(4):
        repo.commit()
    branch(repo, "side", {"s.txt": ""}, "early")
    repo.git("checkout", "main")
    repo.git("merge", "--no-edit", "side")
    repo.git("checkout", "work")
    done = repo.clone(tmp_path / "clone", "--depth=3", "--no-single-branch").against("origin/main")
    assert (done.code, "--unshallow" in done.err) == (2, True)


@pytest.mark.parametrize(("kind", "fetches"), [("blob:none", 1), ("tree:0", 2)])
def test_a_partial_clone_fetches_once_from_a_talkative_server(repo, tmp_path, kind, fetches):
    files = {f"p{n}/a.go": types("A>B B>A", f"p{n}") for n in range(9)}
    repo.commit({**files, "large.bin": "Not needed"})
    branch(repo, "work", {**{n: f"{text}//" for n, text in files.items()}, "large.bin": None})
    clone, server = repo.clone(tmp_path / "clone", f"--filter={kind}"), tmp_path / "server"
    server.write_text('#!/bin/sh\necho >> "$0.log"\nseq 30000 >&2\nexec git upload-pack "$@"')
    server.chmod(0o755)
    clone.git("config", "remote.origin.uploadpack", server)
    assert [clone.against("origin/main", "--no-cache").code for _ in "12"] == [0, 0]
    assert len((tmp_path / "server.log").read_text()) == fetches
    missing = clone.git("rev-list", "--objects", "--missing=print", "origin/main").stdout
    assert f"?{repo.id_of('main:large.bin')}" in missing


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_whose_remote_is_gone(repo, tmp_path, kind):
    branch(repo, "work", TOUCHED)
    clone = repo.clone(tmp_path / "clone", f"--filter={kind}")
    clone.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    done = clone.against("origin/main", "--no-cache")
    assert (done.code, "cannot be read" in done.err) == (2, True)
    assert clone.against("HEAD").code == 0


@pytest.mark.parametrize("name", ["main:a/a.go", "main:a", "main^{tree}", "main:go.mod"])
@pytest.mark.parametrize("length", [None, 0, -8])
def test_a_missing_or_damaged_object(repo, name, length):
    branch(repo, "work", TOUCHED)
    object_id = repo.id_of(name)
    file = repo.root / ".git/objects" / object_id[:2] / object_id[2:]
    content = file.read_bytes()
    file.unlink()
    if length is not None:
        file.write_bytes(content[:length])
    done = repo.against("main", "--no-cache")
    assert (done.code, "cannot be read" in done.err) == (2, True)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_line_endings_and_object_formats(tmp_path, git, monkeypatch, object_format):
    monkeypatch.setenv("GIT_DEFAULT_HASH", object_format)
    origin = Repo(tmp_path / "repo", {**OLD, "b/b.go": types("B", "b")})
    clone = origin.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    assert b"\r\n" in (clone.root / "a/a.go").read_bytes()
    assert clone.against().code == 0
    clone.git("sparse-checkout", "set", "b")
    assert (clone.against().code, clone.godeps("check").code) == (0, 1)


def test_links_are_followed_as_they_were(repo, tmp_path):
    repo.write({"one.txt": types("K", "a"), "two.txt": types("K>L L>K", "a")})
    (tmp_path / "outside.txt").write_text(types("R>S S>R", "a"))
    (repo.root / "a/outside.go").symlink_to(tmp_path / "outside.txt")
    (repo.root / "a/link.go").symlink_to(repo.root / "one.txt")
    repo.commit()
    assert repo.against().code == 0
    repo.write({"one.txt": types("K>L L>K", "a")})
    assert repo.against().code == 1
    repo.git("checkout", "one.txt")
    (repo.root / "a/link.go").unlink()
    (repo.root / "a/link.go").symlink_to("../two.txt")
    assert repo.against().code == 1


def body(arrows):
    return types(arrows).partition("\n")[2]


@pytest.mark.parametrize("opening", ["<<<<<<< HEAD\n", ""])
@pytest.mark.parametrize("ancestor", ["", f"||||||| base\n{body('P>Q Q>P')}"])
def test_a_conflict_at_the_base_accepts_one_side_at_a_time(repo, opening, ancestor):
    ours, theirs = body("P>Q K>L L>K"), body("Q>P")
    repo.commit({"n/n.go": f"package n\n{opening}{ours}{ancestor}=======\n{theirs}>>>>>>> f\n"})
    for mended, code in [("P>Q K>L L>K", 0), ("Q>P", 0), ("P>Q Q>P", 1)]:
        repo.write({"n/n.go": types(mended, "n")})
        assert repo.against().code == code


def test_their_side_of_a_conflict_is_accepted_too(repo):
    start = "/*\nHeading\n=======\n*/\npackage n\n"
    repo.commit({"n/n.go": f"{start}<<<<<<< a\n=======\n{body('P>Q Q>P')}>>>>>>> b\n"})
    repo.write(NEW)
    assert repo.against().code == 0


@pytest.mark.parametrize(
    "broken",
    [
        {"a/a.go": OLD["a/a.go"].replace("type A", "/* type A")},
        {"a/a.go": OLD["a/a.go"].replace("}", "", 1)},
        {"a/a.go": OLD["a/a.go"].encode("utf-16")},
        {"go.mod": "module (\n"},
    ],
)
def test_mending_a_file_brings_back_only_its_old_cycles(repo, broken):
    repo.commit(broken)
    repo.commit({name: text + text[-2:] for name, text in broken.items()})
    repo.write({**OLD, "go.mod": GO_MOD})
    assert repo.against().code == 0
    repo.write({"a/a.go": types("A>B B>A P>Q Q>P", "a")})
    assert repo.against().code == 1


def test_source_that_git_stores_through_a_filter(repo):
    repo.git("config", "filter.coded.clean", "base64")
    repo.git("config", "filter.coded.smudge", "base64 -d")
    repo.commit({".gitattributes": "n/*.go filter=coded", **NEW})
    assert repo.against().code == 0


@pytest.mark.parametrize("other", [["--level", "dir"], ["--edges", "embed"]])
def test_a_baseline_of_other_settings_is_no_obstacle(repo, other):
    repo.godeps("baseline")
    assert repo.godeps("check", *other).code == 2
    done = repo.against("main", "--strict", *other)
    assert (done.code, "no entry is stale" in done.err) == (0, True)


@pytest.mark.parametrize("arguments", [["n"], ["--package", "example.com/m/n"], []])
def test_mending_the_go_mod_of_a_base_without_go_files(repo, arguments):
    repo.commit({"go.mod": "module (\n", "a/a.go": None})
    repo.write({"go.mod": GO_MOD, "n/n.go": types("P", "n")})
    done = repo.against("main", *arguments)
    assert (done.code, "go.mod:1" in done.err) == (0, True)
    repo.write(NEW)
    assert repo.against("main", *arguments).code == 1
