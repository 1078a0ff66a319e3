import re
import shlex
import sys

import pytest

from godeps.golang.scan import file as reader
from tests.support.repos import Repo, types

OLD = {"a/a.go": types("A>B B>A", "a"), "b/b.go": types("P>Q", "b")}
NEW = {"b/b.go": types("P>Q Q>P", "b")}


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path / "repo", OLD)


def against(repo, ref="main", cwd="."):
    return repo.godeps("check", "--against", ref, cwd=cwd)


def test_it_goes_by_the_merge_base_and_touches_nothing(repo):
    repo.git("branch", "work")
    repo.commit({"a/a.go": "package a"})
    repo.git("checkout", "work")
    index = (repo.root / ".git/index").read_bytes()
    assert against(repo).code == 0
    assert (repo.root / ".git/index").read_bytes() == index
    assert repo.git("status", "--porcelain").stdout == ""


def test_only_files_that_differ_are_parsed_twice(repo, monkeypatch):
    parsed, read = [], reader.read_all_facts
    monkeypatch.setattr(reader, "read_all_facts", lambda *a: parsed.extend(a[0]) or read(*a))
    repo.write(NEW)
    assert repo.godeps("check", "--against", "main", "--no-cache").code == 1
    assert sorted(parsed) == sorted(text.encode() for text in [*OLD.values(), *NEW.values()])


def test_in_a_subfolder_of_a_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.write({**NEW, "c/c.go": types("C", "c")})
    assert [against(linked, cwd=folder).code for folder in "abc"] == [0, 1, 0]
    assert against(linked, cwd="b").out.startswith("b/b.go:3: ")


def test_in_a_hook(repo):
    hook = repo.root / ".git/hooks/pre-commit"
    repo.write({hook: f"#!/bin/sh\ncd b && exec {sys.executable} -m godeps check --against HEAD"})
    hook.chmod(0o755)
    repo.commit({"b/c.go": types("C", "b")})
    repo.write(NEW)
    assert "b/b.go:3: A new type cycle" in repo.git("commit", "-am", "A cycle", check=False).stderr


def test_a_merge_in_progress_is_not_blamed_for_what_it_brings(repo):
    repo.git("branch", "work")
    repo.commit(NEW)
    repo.git("checkout", "work")
    repo.git("merge", "--no-commit", "--no-ff", "main")
    assert against(repo).code == against(repo, "HEAD").code == 0


def test_a_broken_file_in_either_parent_of_a_merge_is_warned_of(repo):
    repo.git("branch", "work")
    repo.commit({"c/c.go": "package c\ntype C struct {"})
    repo.git("checkout", "work")
    repo.git("merge", "--no-commit", "--no-ff", "main")
    repo.write({"c/c.go": types("C>D D>C", "c")})
    assert re.search(r"at the merge base \w+: c/c.go:2", against(repo, "HEAD").err)


def test_a_path_that_had_another_name(repo):
    repo.git("mv", "a", "app")
    assert against(repo, cwd="app").code == 0
    repo.write({"copy/a.go": OLD["a/a.go"], "a/a.go": OLD["a/a.go"]})
    assert against(repo, cwd="copy").code == 1


def test_a_rename_of_what_the_branch_accepted(repo):
    repo.write({"c/c.go": types("Cart>Item Item>Cart", "c")})
    repo.godeps("baseline")
    repo.write({"c/c.go": types("Cart>Ware Ware>Cart", "c")})
    assert against(repo).code == 0


@pytest.mark.parametrize("clone", [["--single-branch"], ["--no-single-branch"]])
def test_a_shallow_clone_is_told_the_command_that_cures_it(repo, tmp_path, clone):
    repo.git("checkout", "-b", "work")
    repo.commit(NEW)
    repo.git("clone", "--depth=1", *clone, repo.root.as_uri(), tmp_path / "shallow")
    shallow = Repo(tmp_path / "shallow")
    done = against(shallow, "origin/main")
    assert done.code == 2
    shallow.git(*shlex.split(re.search("`git (fetch.*?)`", done.err)[1]))
    assert against(shallow, "origin/main").code == 1


@pytest.mark.parametrize("ref", ["mian", "--output=x", ""])
def test_an_unknown_ref(repo, ref):
    done = against(repo, ref)
    assert (done.code, "git does not know" in done.err) == (2, True)


def test_without_git(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "needs the git program" in against(repo).err
    assert repo.godeps("check").code == 1


def test_the_change_that_mends_a_file_can_pass(repo):
    repo.commit({"b/b.go": "package b\nfunc {"})
    repo.write(OLD)
    done = against(repo)
    assert (done.code, "at the merge base" in done.err) == (0, True)


def test_ignored_files_links_and_submodules_are_not_new(repo, tmp_path):
    library = Repo(tmp_path / "library", {"go.mod": "module lib", "l.go": types("L>M M>L")})
    repo.git("submodule", "add", library.root, "lib")
    (repo.root / "a/link.go").symlink_to("../linked.txt")
    repo.commit(
        {".gitignore": "out/", "out/o.go": types("O>P P>O"), "linked.txt": types("K>L L>K", "a")}
    )
    assert against(repo).code == 0
    repo.write({"lib/n.go": types("N>O O>N")})
    assert against(repo).out.startswith("lib/n.go:")


@pytest.mark.parametrize("has_default", [True, False])
def test_a_remote_with_another_default_branch(repo, tmp_path_factory, has_default):
    repo.git("branch", "--move", "--force", "master")
    clone = repo.clone(tmp_path_factory.mktemp("clone"), "--single-branch")
    if not has_default:
        clone.git("remote", "set-head", "origin", "--delete")
    done = against(clone, "origin/main")
    assert (done.code, "`git fetch origin main:" in done.err) == (2, True)
    assert ("the default branch is 'origin/master'" in done.err) == has_default
