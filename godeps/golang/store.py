"""Fetch the facts of many files, in worker processes when there is enough to read."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from godeps.errors import GodepsError
from godeps.golang.facts import FileFacts, Problem
from godeps.sources.tree import Tree

Progress = Callable[[int, int], None]
"""Told how many of how many files have been read."""

_BATCH_BYTES = 512 << 10
# Starting a worker costs about as much as reading this many batches.
_BATCHES_PER_WORKER = 4


class FactStore:
    """Reads each file of a tree once."""

    def __init__(self, tree: Tree, jobs: int = 1, progress: Progress | None = None) -> None:
        self._tree = tree
        self._jobs = jobs
        self._progress = progress
        self._facts: dict[str, FileFacts] = {}

    def __getitem__(self, path: str) -> FileFacts:
        if path not in self._facts:
            self._facts[path] = _read_file(self._tree, path)
        return self._facts[path]

    def prefetch(self, paths: Iterable[str]) -> None:
        missing = [path for path in dict.fromkeys(paths) if path not in self._facts]
        batches = self._batches(missing)
        workers = min(self._jobs, len(batches) // _BATCHES_PER_WORKER)
        results: Iterator[dict[str, FileFacts]]
        if workers > 1:
            results = _read_in_workers(self._tree, batches, workers)
        else:
            results = (_read_batch(self._tree, batch) for batch in batches)
        done = 0
        for result in results:
            self._facts.update(result)
            done += len(result)
            if self._progress:
                self._progress(done, len(missing))

    def _batches(self, paths: Sequence[str]) -> list[list[str]]:
        """The largest files go first, so that no worker is left with one at the end."""
        sizes = dict.fromkeys(paths, 0)
        for path in paths:
            with suppress(OSError):  # Reading the file will report it.
                sizes[path] = self._tree.size(path)
        batches: list[list[str]] = []
        room = 0
        for path in sorted(paths, key=sizes.__getitem__, reverse=True):
            if room <= 0:
                batches.append([])
                room = _BATCH_BYTES
            batches[-1].append(path)
            room -= sizes[path]
        return batches


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _read_file(tree: Tree, path: str) -> FileFacts:
    from godeps.golang.reader import read_facts

    try:
        return read_facts(tree.read(path))
    except OSError as error:
        return FileFacts(problems=(unreadable(error),))


def unreadable(error: OSError) -> Problem:
    return Problem(None, f"cannot be read: {error.strerror}", "unreadable")


def _read_batch(tree: Tree, paths: Sequence[str]) -> dict[str, FileFacts]:
    return {path: _read_file(tree, path) for path in paths}


def _read_in_workers(
    tree: Tree, batches: list[list[str]], workers: int
) -> Iterator[dict[str, FileFacts]]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forking is quickest, but safe only on Linux and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(min(workers, 61), context, _start_worker)  # Windows allows 61.
    try:
        yield from pool.map(_read_batch, [tree] * len(batches), batches)
    except BrokenProcessPool:
        raise GodepsError("a worker process died (out of memory?); try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import multiprocessing

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
