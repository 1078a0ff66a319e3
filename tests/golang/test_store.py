import multiprocessing
import threading

import pytest

from godeps import GodepsError
from godeps.golang.facts import Detail
from godeps.golang.store import FactPool
from godeps.sources.folder import FolderTree
from tests.support.trees import write_tree

PADDING = "// " + "x" * 600_000 + "\n"
FILES = {f"f{n}.go": f"package m\n{PADDING}type T{n} T{n + 1}" for n in range(12)}


@pytest.fixture
def tree(tmp_path):
    return FolderTree(write_tree(tmp_path, FILES))


def read_all(tree, jobs, progress=None):
    return FactPool(Detail.NAMES, jobs, progress).fetch(tree, list(FILES))


def test_workers_give_the_same_facts_and_report_progress(tree):
    seen = []

    def progress(done, total):
        seen.append((done, total, len(multiprocessing.active_children())))

    assert read_all(tree, 2, progress) == read_all(tree, 1)
    assert seen[0][2] == 2
    assert [counts[:2] for counts in seen] == [(n, 12) for n in range(1, 13)]


def test_workers_are_spawned_when_another_thread_runs(tree):
    results = []
    thread = threading.Thread(target=lambda: results.append(read_all(tree, 2)))
    thread.start()
    thread.join()
    assert results == [read_all(tree, 1)]


def test_a_killed_worker_is_an_error_and_leaves_no_process(tree):
    def kill_a_worker(done, total):
        if done == 1:
            multiprocessing.active_children()[0].kill()

    with pytest.raises(GodepsError, match="worker process died"):
        read_all(tree, 2, kill_a_worker)
    assert not multiprocessing.active_children()
