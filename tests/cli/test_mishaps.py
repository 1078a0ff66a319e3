"""What goes wrong around a run: memory, the disk, signals, and files that change under it."""

import errno
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from godeps.sources.folder import FolderTree
from tests.support.graphs import run
from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

DEPTH = 100_000


def limited(kind, most):
    def apply():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(kind, (most, most))

    return apply


@pytest.fixture
def tree(tmp_path):
    return write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": types("A>B"), "sub/s.go": types("S")})


@pytest.mark.parametrize(
    "declaration",
    [
        f"func (B) M({'struct{ a ' * DEPTH}A{'}' * DEPTH}) {{}}",
        f"func (B) M() {'{' * DEPTH}_ = A{{}}{'}' * DEPTH}",
    ],
    ids=["type", "body"],
)
def test_a_cycle_is_seen_at_any_depth_within_2_gb(tree, declaration):
    write_tree(tree, {"deep.go": f"package m\n{declaration}"})
    cap = limited(resource.RLIMIT_AS, 2 << 30)
    done = run("check", "--edges", "declared,body", cwd=tree, preexec_fn=cap)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(("method", "victim"), [("read", "a.go"), ("list", "sub")])
@pytest.mark.parametrize("code", [errno.EACCES, errno.ENOENT])
def test_what_is_unreadable_or_vanishes_is_exit_2(tree, monkeypatch, method, victim, code):
    # The tests may run as root, whom no permission stops.
    works = getattr(FolderTree, method)

    def fails(self, path):
        if path.endswith(f"/{victim}"):
            raise OSError(code, os.strerror(code))
        return works(self, path)

    monkeypatch.setattr(FolderTree, method, fails)
    done = godeps_in(tree, "check")
    assert (done.code, done.out) == (2, "")
    assert f"{victim}: cannot be read: {os.strerror(code)}" in done.err


def test_a_full_disk_leaves_the_old_file(tree):
    write_tree(tree, {"godeps.svg": "the old one"})
    before = sorted(os.listdir(tree))
    done = run("graph", cwd=tree, preexec_fn=limited(resource.RLIMIT_FSIZE, 500))
    assert (done.returncode, "godeps.svg: cannot be written" in done.stderr) == (2, True)
    assert ((tree / "godeps.svg").read_text(), sorted(os.listdir(tree))) == ("the old one", before)


def processes_in(group):
    members = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, its_group = stat.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        members += [stat.parent.name] * (int(its_group) == group and state != "Z")
    return members


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("send", "number", "code"), [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -9)]
)
def test_a_run_that_is_stopped_leaves_nothing_behind(tree, send, number, code):
    slow = "".join(f"type T{n} []T{n}\n" for n in range(30_000))
    write_tree(tree, {f"p{n}/p.go": f"package p{n}\n{slow}" for n in range(24)})
    process = subprocess.Popen(
        [sys.executable, "-m", "godeps", "graph", "--jobs", "2", "--no-cache"],
        cwd=tree,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: len(processes_in(process.pid)) == 3)
    send(process.pid, number)
    assert (process.communicate()[1].strip(), process.returncode) == (b"", code)
    wait_until(lambda: not processes_in(process.pid))
    assert not list(tree.glob("*.svg")) + list(tree.glob(".godeps*"))
