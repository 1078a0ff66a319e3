"""What goes wrong around a run: memory, the disk, signals, and files that change under it."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from godeps.sources.folder import FolderTree
from tests.support.graphs import run
from tests.support.limits import limited, unprivileged, within_2_gb
from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

DEPTH = 100_000


@pytest.fixture
def tree(tmp_path):
    return write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": types("A>B"), "sub/s.go": types("S")})


@pytest.mark.parametrize(
    "declaration",
    [
        f"func (B) M({'struct{ a ' * DEPTH}A{'}' * DEPTH}) {{}}",
        f"func (B) M() {'{' * DEPTH}_ = A{{}}{'}' * DEPTH}",
        f"func (B) M() {{ _ = {'new([]any{' * (DEPTH // 2)}A{{}}{'})' * (DEPTH // 2)} }}",
    ],
    ids=["type", "body", "new"],
)
def test_a_cycle_is_seen_at_any_depth_within_2_gb(tree, declaration):
    write_tree(tree, {"deep.go": f"package m\n{declaration}"})
    done = run("check", "--edges", "declared,body", cwd=tree, preexec_fn=within_2_gb)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize(
    "link", ["type T{} = T{}", "type T{} struct{{ *T{} }}", "type T{} interface{{ T{} }}"]
)
def test_a_ring_of_aliases_or_embeddings_is_one_finding(tree, link):
    size = 2000  # Beyond Python's limit on recursion.
    ring = "\n".join(link.format(n, (n + 1) % size) for n in range(size))
    write_tree(tree, {"ring.go": f"package m\n{ring}\nfunc (T0) M() {{}}"})
    done = run("check", "--format", "json", cwd=tree, preexec_fn=within_2_gb)
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.returncode, len(finding["members"]), len(finding["cut"])) == (1, size, 1)
    flags = "--edges", "declared,body,implements", "--format", "json"
    done = run("graph", *flags, cwd=tree, preexec_fn=within_2_gb)
    assert len(json.loads(done.stdout)["edges"]) == size + 1


def test_a_file_of_100_mb_is_refused_by_name(tree):
    with (tree / "big.go").open("wb") as file:
        file.truncate(100_000_000)
    done = run("check", cwd=tree, preexec_fn=within_2_gb)
    assert (done.returncode, done.stdout) == (2, "")
    assert "big.go: cannot be read: it is larger than the limit of 64 MiB" in done.stderr


@pytest.mark.parametrize("victim", ["a.go", "sub", "go.mod", "godeps.toml", "godeps.baseline"])
def test_what_is_unreadable_is_exit_2(tree, victim):
    (tree / victim).touch()
    (tree / victim).chmod(0)
    done = run("check", cwd=tree, preexec_fn=unprivileged)
    (tree / victim).chmod(0o700)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{victim}: cannot be read: Permission denied" in done.stderr


@pytest.mark.parametrize(("victim", "remove"), [("a.go", os.unlink), ("sub", shutil.rmtree)])
def test_what_vanishes_once_it_is_listed_is_exit_2(tree, monkeypatch, victim, remove):
    works = FolderTree.list

    def list_and_remove(self, folder):
        listing = works(self, folder)
        if self.root / folder == tree:
            remove(tree / victim)
        return listing

    monkeypatch.setattr(FolderTree, "list", list_and_remove)
    done = godeps_in(tree, "check")
    assert (done.code, done.out) == (2, "")
    assert f"{victim}: cannot be read: No such file" in done.err


def test_a_full_disk_leaves_the_old_file(tree):
    write_tree(tree, {"godeps.svg": "the old one"})
    before = sorted(os.listdir(tree))
    done = run("graph", cwd=tree, preexec_fn=limited(resource.RLIMIT_FSIZE, 500))
    assert (done.returncode, "godeps.svg: cannot be written" in done.stderr) == (2, True)
    assert ((tree / "godeps.svg").read_text(), sorted(os.listdir(tree))) == ("the old one", before)


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("check >&-", 2, "error: stdout cannot be written: it is closed\n"),
        ("check >/dev/full", 2, "error: stdout cannot be written: No space left on device\n"),
        ("check -o out.txt >&-", 0, None),
        ("--help >&-", 0, ""),
        ("graph 2>&-", 0, ""),
        ("graph 2>/dev/full", 0, ""),
        ("graph <&- >&- 2>&-", 0, ""),
        ("graph --unknown 2>&-", 2, ""),
        ("graph --unknown 2>/dev/full", 2, ""),
    ],
)
def test_a_stream_that_cannot_be_written(tree, line, code, message):
    command = ["sh", "-c", f'unset PYTHONUNBUFFERED; "$0" -m godeps {line}', sys.executable]
    done = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in (None, done.stderr)


@pytest.mark.parametrize("module", ["click", "godeps.graph", "godeps.cli.check", "godeps.extract"])
def test_ctrl_c_while_a_module_loads(tree, module):
    script = f"""if True:
        import sys
        def interrupt(event, arguments):
            if event == "exec" and arguments[0].co_filename.endswith(FILES):
                raise KeyboardInterrupt
        FILES = tuple("/{module.replace(".", "/")}" + end for end in (".py", "/__init__.py"))
        sys.addaudithook(interrupt)
        from godeps.cli import main
        main()"""
    command = [sys.executable, "-c", script, "check"]
    done = subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (130, "")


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


@pytest.mark.parametrize("command", ["check", "baseline"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.go", b"package m\n<<<<<<< HEAD\ntype A B\n=======\ntype A C\n>>>>>>> x\n"),
        ("a.go", b"package m\ntype A struct {\n\tb *"),
        ("a.go", b""),
        ("a.go", b"package m\n\0"),
        ("a.go", b"package m\n// caf\xe9"),
        ("a.go", "package m".encode("utf-16")),
        ("go.mod", b"module m\nrequire (\n"),
        ("go.work", b"use (\n"),
        ("godeps.toml", b"exclude = [\n"),
    ],
)
def test_the_gate_is_never_green_on_a_broken_file(tree, command, name, content):
    write_tree(tree, {name: content})
    done = godeps_in(tree, command)
    assert (done.code, done.out, f"error: {name}" in done.err) == (2, "", True)
    assert not (tree / "godeps.baseline").exists()


def test_a_closed_pipe_does_not_hide_a_finding(tree):
    write_tree(tree, {"a.go": types("A>B B>A")})
    reading, writing = os.pipe()
    os.close(reading)
    done = run("check", cwd=tree, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")
