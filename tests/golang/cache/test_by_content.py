import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from godeps import GodepsError
from godeps.golang.cache.by_content import FactsByContent
from godeps.golang.cache.by_path import FactsByPath
from godeps.golang.facts import Tier
from godeps.sources.folder import FolderTree
from godeps.sources.project import open_project
from tests.support.repos import Repo, godeps_in
from tests.support.trees import GO_MOD, write_tree

PADDING = "// " + "x" * 600_000 + "\n"
FILES = {f"f{n}.go": f"package m\n{PADDING}type T{n} T{n + 1}" for n in range(12)}


@pytest.fixture
def tree(tmp_path):
    return FolderTree(write_tree(tmp_path, FILES))


def read_all(tree, jobs, progress=None, cache=None):
    return FactsByPath(tree, FactsByContent(Tier.NAMES, jobs, progress, cache)).read(FILES)


def worker_counts(tree, jobs):
    """How many workers there were at each report of progress."""
    counts = []
    facts = read_all(tree, jobs, lambda *_: counts.append(len(multiprocessing.active_children())))
    assert facts == read_all(tree, 1)
    return set(counts)


def test_workers_give_the_same_facts(tree):
    assert worker_counts(tree, 2) == {0, 2}


def test_progress_is_reported(tree):
    seen = []
    read_all(tree, 2, lambda done, total: seen.append((done, total)))
    assert seen == [(n, 12) for n in range(1, 13)]


def test_a_package_is_grouped_while_files_that_it_asks_about_are_with_the_workers(tmp_path):
    """Whether tools.go counts depends on the last folder, which has not arrived by then."""
    cycle = "type A struct{ *B }\ntype B struct{ *A }\n"
    files = {f"p{n:02}/f.go": f"package p\n{PADDING}{cycle}" for n in range(12)}
    for name, imported in ("pinned", "z/tool"), ("plain", "z/library"):
        head = f'//go:build tools\n\npackage p\nimport _ "example.com/m/{imported}"\n'
        files[f"p02/{name}.go"] = f"{head}type {name}1 *{name}2\ntype {name}2 *{name}1"
    files |= {"z/tool/a.go": "package main", "z/library/a.go": "package library", "go.mod": GO_MOD}
    write_tree(tmp_path, files)
    one, two = (godeps_in(tmp_path, "check", "--no-cache", "--jobs", n) for n in (1, 2))
    assert one == two
    assert "plain1" in two.out
    assert "pinned1" not in two.out


def test_files_with_one_content_share_their_facts(tmp_path):
    tree = FolderTree(write_tree(tmp_path, dict.fromkeys(FILES, FILES["f0.go"])))
    assert len(set(map(id, read_all(tree, 2).values()))) == 1


def test_little_work_starts_no_worker(tmp_path):
    files = {name: text.replace("x" * 10, "x") for name, text in FILES.items()}
    assert worker_counts(FolderTree(write_tree(tmp_path, files)), 2) == {0}


def in_a_thread(function, *arguments):
    with ThreadPoolExecutor() as threads:
        return threads.submit(function, *arguments).result()


def test_workers_are_spawned_when_another_thread_runs(tree, tmp_path):
    kinds = set()

    def progress(done, total):
        kinds.update(type(worker).__name__ for worker in multiprocessing.active_children())

    assert in_a_thread(read_all, tree, 2, progress, tmp_path / "cache") == read_all(tree, 1)
    assert kinds == {"SpawnProcess"}


@pytest.mark.parametrize("prelude", ["", "Thread(target=Event().wait, daemon=True).start()"])
def test_ctrl_c_cannot_reach_a_worker_that_is_starting(prelude):
    script = f"""
from functools import partial
from signal import *
from threading import Event, Thread
from godeps.sources.workers import run_in_workers
{prelude}
(blocked,) = run_in_workers(partial(pthread_sigmask, SIG_BLOCK), iter([[]]), 1)
print(SIGINT in blocked, SIGINT in pthread_sigmask(SIG_BLOCK, []))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True False\n"


def test_the_work_is_done_even_if_no_process_can_be_started(tree, monkeypatch):
    def refuse(process):
        raise BlockingIOError

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
    assert worker_counts(tree, 2) == {0}


def test_a_file_that_a_worker_cannot_read_is_a_problem(tree):
    (tree.root / "f7.go").unlink()
    facts = read_all(tree, 2)
    assert facts == read_all(tree, 1)
    assert facts["f7.go"].problems[0].code == "unreadable"


def test_workers_read_a_commit(tree, git):
    Repo(tree.root, {})
    with open_project([tree.root]).at_commit("HEAD") as project:
        assert worker_counts(project.tree, 2) == {0, 2}
        assert read_all(project.tree, 2) == read_all(tree, 1)


def test_a_killed_worker_is_an_error_and_leaves_no_process(tree):
    def kill_the_workers(done, total):
        for worker in multiprocessing.active_children():
            worker.kill()

    with pytest.raises(GodepsError, match="worker process died"):
        read_all(tree, 2, kill_the_workers)
    assert not multiprocessing.active_children()
