"""Tracked code that is not on disk is read from git's objects, or refused with the way out."""

import re
import shlex
import shutil

import pytest

from tests.support.repos import Repo, types

FILES = {"a/a.go": types("X", "a"), "b/b.go": types("A>B B>A", "b")}
NEW = {"c/c.go": types("C>D D>C", "c")}
HIDE = {
    "cone": ["sparse-checkout set --cone a"],
    "patterns": ["sparse-checkout set --no-cone /godeps.baseline /a/"],
    "sparse index": ["sparse-checkout set --cone --sparse-index a"],
    "index version 4": ["update-index --index-version 4", "sparse-checkout set a"],
    "split index": ["update-index --split-index", "update-index --skip-worktree b/b.go c/c.go"],
    "skip-worktree": ["update-index --skip-worktree b/b.go c/c.go"],
    "assume-unchanged": ["update-index --assume-unchanged b/b.go c/c.go"],
}


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path / "repo", FILES)
    repo.godeps("baseline")
    repo.commit()
    return repo


def baseline_after_pruning(repo, *arguments):
    repo.godeps("baseline", *arguments)
    return (repo.root / "godeps.baseline").read_text()


def follow_advice(repo, done):
    assert done.code == 2
    repo.git(*shlex.split(re.search("`git (.*?)`", done.err)[1]))


@pytest.mark.parametrize("way", HIDE)
@pytest.mark.parametrize("is_linked", [False, True])
def test_hidden_files_are_read(repo, tmp_path, way, is_linked):
    repo.commit(NEW)
    whole = repo.godeps("graph", "--format", "json").out
    if is_linked:
        repo.git("worktree", "add", tmp_path / "linked")
        repo = Repo(tmp_path / "linked")
    for command in HIDE[way]:
        repo.git(*command.split())
    for folder in "bc":
        shutil.rmtree(repo.root / folder, ignore_errors=True)
    assert repo.godeps("graph", "--format", "json").out == whole
    assert repo.godeps("check").out.startswith("c/c.go:")
    assert [repo.against(ref).code for ref in ("HEAD", "HEAD^")] == [0, 1]
    assert "b.A ->" in baseline_after_pruning(repo)


def test_a_declared_diagram_stays_fresh_in_a_sparse_checkout(repo):
    repo.write({"godeps.toml": '[[diagram]]\noutput = "g.dot"', "b/page.md": "Text"})
    repo.godeps("docs")
    repo.commit()
    repo.git("sparse-checkout", "set", "a")
    assert repo.godeps("docs", "--check").code == 0


def test_hidden_pages_and_diagrams_are_checked_and_refreshed(repo):
    repo.write({"b/page.md": "<!-- godeps: -o g.dot -->\n<!-- /godeps -->\n", "b/mine.dot": "Mine"})
    repo.godeps("docs")
    repo.commit()
    repo.git("sparse-checkout", "set", "a")
    assert repo.godeps("docs", "--check") == (0, "", "Up to date: 1 diagram\n")
    repo.write({"a/new.go": types("N", "a")})
    assert repo.godeps("docs", "--check").out.startswith("b/g.dot: out of date")
    assert [repo.godeps("docs").code, repo.godeps("docs", "--check").code] == [0, 0]
    repo.write({"godeps.toml": '[[diagram]]\noutput = "b/mine.dot"'})
    assert "was not drawn by godeps" in repo.godeps("docs").err


def test_a_deleted_file_is_gone(repo):
    repo.git("sparse-checkout", "set", "b")
    repo.write({"b/b.go": None})
    assert "b.A" not in baseline_after_pruning(repo)


def test_a_hidden_baseline_is_not_taken_for_none(repo):
    repo.git("sparse-checkout", "set", "--no-cone", "/a/")
    for command in ("check", "baseline"):
        done = repo.godeps(command)
        assert (done.code, "not checked out" in done.err) == (2, True)


def test_hidden_files_that_cannot_be_fetched(repo, tmp_path):
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none", "--sparse")
    clone.git("sparse-checkout", "set", "a")
    clone.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    done = clone.godeps("check", "--no-cache")
    assert (done.code, "b/b.go" in done.err, "git fetch failed" in done.err) == (2, True, True)
    assert clone.godeps("check", "a").code == 0
    assert "b.A ->" in baseline_after_pruning(clone, "--exclude", "b", "--no-cache")


@pytest.mark.parametrize("index", ["--index-version=2", "--index-version=4", "--split-index"])
def test_an_ordinary_checkout_needs_no_git(with_library, monkeypatch, index):
    repo = with_library
    repo.write({"linked.txt": types("K", "a"), "a/new.go": types("N", "a")})
    (repo.root / "a/link.go").symlink_to("../linked.txt")
    repo.git("add", "a/link.go")
    repo.git("add", "--intent-to-add", "a/new.go")
    repo.git("update-index", "--skip-worktree", "a/a.go")
    repo.git("update-index", index)
    monkeypatch.setattr("subprocess.Popen", None)
    assert repo.godeps("check").code == 0


def test_links_that_are_checked_out_as_text(repo, tmp_path):
    (repo.root / "a/link.go").symlink_to("../via/linked.txt")
    (repo.root / "via").symlink_to("texts")
    (repo.root / "a/folder.go").symlink_to("../b")
    repo.commit({"texts/linked.txt": types("K>L L>K", "a")})
    clone = repo.clone(tmp_path / "clone", "--config", "core.symlinks=false")
    for each in (repo, clone):
        assert each.godeps("check").out.startswith("a/link.go:")
        assert each.against("HEAD").code == 0


@pytest.fixture
def with_library(repo, tmp_path):
    library = Repo(tmp_path / "library", {"go.mod": "module lib", "l.go": types("L>M M>L")})
    repo.git("submodule", "add", library.root, "lib")
    repo.godeps("baseline", "--accept-new")
    repo.commit()
    return repo


def test_a_deinitialised_submodule_is_read(with_library):
    with_library.git("submodule", "deinit", "lib")
    assert "lib.L ->" in baseline_after_pruning(with_library)
    assert with_library.against().code == with_library.godeps("check", "--strict").code == 0


def test_a_submodule_that_was_never_cloned_is_refused_if_the_baseline_has_entries_in_it(
    with_library, tmp_path
):
    clone = with_library.clone(tmp_path / "clone")
    assert "lib.L ->" in baseline_after_pruning(clone)
    assert "lib.L ->" in baseline_after_pruning(clone, "--exclude", "lib")
    assert clone.against("main", "--exclude", "lib", "--strict").code == 0
    assert "git submodule update --init" in clone.godeps("diff", "HEAD^", "HEAD").err
    assert clone.against("HEAD", "--strict").code == 0
    assert (clone.against("HEAD^").code, clone.godeps("baseline").code) == (2, 2)
    follow_advice(clone, clone.godeps("check"))
    assert clone.godeps("check", "--strict").code == 0


def test_a_copy_of_a_submodule_is_read_from_disk(with_library):
    with_library.write({"lib/.git": None, "lib/l.go": types("L>M M>L P>Q Q>P")})
    assert with_library.godeps("check").out.startswith("lib/l.go:")
    shutil.rmtree(with_library.root / ".git/modules")
    assert with_library.godeps("check").out.startswith("lib/l.go:")


def test_a_sparse_checkout_with_a_damaged_index(repo):
    repo.git("sparse-checkout", "set", "a")
    repo.write({".git/index": "DIRC"})
    done = repo.godeps("check")
    assert (done.code, "index" in done.err) == (2, True)


def test_a_submodule_may_be_ahead_but_not_behind(with_library):
    repo, library = with_library, Repo(with_library.root / "lib")
    library.commit({"n.go": types("N>O O>N")})
    assert repo.godeps("check").code == 1
    repo.commit()
    library.git("checkout", "HEAD^")
    follow_advice(repo, repo.godeps("check"))
    assert repo.godeps("check").code == 1


def test_a_moved_submodule_in_a_fresh_clone(with_library, tmp_path):
    with_library.git("mv", "lib", "moved")
    with_library.commit({"godeps.baseline": None})
    clone = with_library.clone(tmp_path / "clone", "--recurse-submodules")
    assert clone.against("HEAD^").code == 0


def test_a_submodule_that_became_plain_files(with_library, tmp_path):
    repo = with_library
    repo.git("rm", "lib", "godeps.baseline")
    repo.commit()
    assert repo.clone(tmp_path / "removed").against("HEAD^").code == 0
    repo.commit({"lib/go.mod": "module lib", "lib/l.go": types("L>M M>L")})
    assert repo.against("HEAD~2").code == 0
    clone = repo.clone(tmp_path / "clone")
    done = clone.against("HEAD~2")
    assert done.code == 2
    clone.git("fetch", tmp_path / "library", re.search(r"ITS-URL (\w+)", done.err)[1])
    assert clone.against("HEAD~2").code == 0
