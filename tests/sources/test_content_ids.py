"""Content ids, from this process and from a fork."""

import os
import signal
import subprocess
import sys

import pytest

from godeps.sources.content_ids import content_ids
from godeps.sources.folder import FolderTree
from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

FILES = {f"f{n}.go": types(f"T{n}") for n in range(500)}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture
def tree(tmp_path):
    return FolderTree(write_tree(tmp_path / "tree", {"go.mod": GO_MOD, **FILES}))


@pytest.fixture
def children(monkeypatch):
    """The process ids of the forks. The test runner's own thread would rule them out."""
    pids, fork = [], os.fork
    monkeypatch.setattr("godeps.sources.content_ids.can_fork", lambda: True)
    monkeypatch.setattr(os, "fork", lambda: pids.append(fork()) or pids[-1])
    yield pids
    assert not any(os.path.exists(f"/proc/{pid}") for pid in pids)


def ids(tree, jobs):
    batches = content_ids(tree, ["absent.go", *FILES], jobs)
    return {path: key for batch in batches for path, key in batch.items()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_they_are_those_of_git(tree, git, children, jobs):
    gits = subprocess.check_output([git, "hash-object", *FILES], cwd=tree.root, text=True)
    assert ids(tree, jobs) == dict(zip(FILES, gits.split(), strict=True))
    assert len(children) == jobs - 1


def test_a_fork_that_dies_leaves_the_rest_to_its_parent(tree, children, monkeypatch):
    parent, read = os.getpid(), FolderTree.read

    def read_or_die(self, path):
        if path == "f200.go" and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        return read(self, path)

    monkeypatch.setattr(FolderTree, "read", read_or_die)
    assert ids(tree, 2) == ids(tree, 1)
    assert children


def test_so_does_one_that_cannot_start(tree, children, monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert ids(tree, 2) == ids(tree, 1)


def test_a_warm_gate_sees_an_edit(tree, children, tmp_path):
    check = "check", "--jobs", 2, "--cache-dir", tmp_path / "cache"
    assert godeps_in(tree.root, *check).code == 0
    write_tree(tree.root, {"f499.go": types("A>B B>A")})
    done = godeps_in(tree.root, *check)
    assert (done.code, len(children)) == (1, 1)
    assert done == godeps_in(tree.root, "check", "--no-cache")
