"""Content ids, and when the cache may vouch for them."""

import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from godeps.sources.cache import Cache
from godeps.sources.content_ids import content_ids
from godeps.sources.folder import FolderTree
from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

FILES = {"a.go": types("A>B B>C"), "p/b.go": types("B", "p"), "z.go": types("Z")}

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows hashes every file")


@pytest.fixture
def tree(tmp_path):
    return FolderTree(write_tree(tmp_path / "tree", {"go.mod": GO_MOD, **FILES}))


@pytest.fixture
def settled(monkeypatch):
    """Let a minute seem to have passed since any edit."""
    clock = SimpleNamespace(time_ns=lambda: time.time_ns() + 60 * 10**9)
    monkeypatch.setattr("godeps.sources.content_ids.time", clock)


@pytest.fixture
def run(tree, tmp_path, monkeypatch):
    """Return the ids, and the files that were read for them."""
    paths, read = [], FolderTree.read
    monkeypatch.setattr(FolderTree, "read", lambda t, path: paths.append(path) or read(t, path))

    def ids_and_reads(*more):
        paths.clear()
        cache = Cache(tmp_path / "cache")
        ids = content_ids(tree, [*more, *FILES], cache)
        cache.close()
        return ids, sorted(paths)

    return ids_and_reads


def edit_keeping_size_and_time(path, old, new):
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text(path.read_text().replace(old, new))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_they_are_those_of_git_and_are_hashed_once(tree, git, run, settled):
    gits = subprocess.check_output([git, "hash-object", *FILES], cwd=tree.root, text=True)
    ids = dict(zip(FILES, gits.split(), strict=True))
    assert [run(), run()] == [(ids, [*FILES]), (ids, [])]


def test_a_file_that_cannot_be_read_is_left_out(tree, run, settled):
    (tree.root / "p/folder.go").mkdir()
    for _ in range(2):
        assert run("absent.go", "p/folder.go")[0] == content_ids(tree, [*FILES])


def test_an_edit_is_seen_and_costs_only_its_folder(tree, run, settled):
    before, _ = run()
    edit_keeping_size_and_time(tree.root / "z.go", "Z", "Y")
    ids, reads = run()
    assert (reads, ids) == (["a.go", "z.go"], content_ids(tree, [*FILES]))
    assert ids != before


@pytest.mark.parametrize("is_at_epoch", [False, True])
def test_times_that_an_edit_may_not_change_are_not_trusted(tree, run, monkeypatch, is_at_epoch):
    now = 0 if is_at_epoch else time.time_ns()
    status = SimpleNamespace(st_ctime_ns=now, st_mtime_ns=now, st_size=1, st_ino=1)
    monkeypatch.setattr(FolderTree, "stat", lambda *_: status)
    monkeypatch.setattr("godeps.sources.content_ids.time", SimpleNamespace(time_ns=lambda: later))
    later = now + (60 if is_at_epoch else 2) * 10**9
    assert run()[1] == run()[1] == [*FILES]


def test_a_warm_gate_sees_an_edit(tree, tmp_path, settled):
    check = "check", "--cache-dir", tmp_path / "cache"
    assert [godeps_in(tree.root, *check).code for _ in range(3)] == [0, 0, 0]
    edit_keeping_size_and_time(tree.root / "a.go", "*C", "*A")
    done = godeps_in(tree.root, *check)
    assert done.code == 1
    assert done == godeps_in(tree.root, "check", "--no-cache")
