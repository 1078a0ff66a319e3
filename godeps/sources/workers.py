"""Share work out among processes.

Not concurrent.futures, which takes twice as long to import and needs threads besides.
"""

import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from godeps.errors import GodepsError
from godeps.sources.content_ids import can_fork

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_in_workers(
    work: Callable[[Task], Result], tasks: Iterator[Task], most: int
) -> Generator[Result, None, None]:
    """The results, in any order. If no process can be started, the tasks are left untouched."""
    workers: dict[Connection, BaseProcess] = {}
    try:
        with suppress(OSError):
            _start(work, most, workers)
        # One task at a time: a worker is sent something only while it listens, so none can block.
        busy = [connection for connection in workers if _hand_over(connection, tasks)]
        while busy:
            for connection in cast(list[Connection], wait(busy)):
                with _alive():
                    result = connection.recv()
                if isinstance(result, Exception):
                    raise result
                if not _hand_over(connection, tasks):
                    busy.remove(connection)
                yield result
    finally:
        for process in workers.values():
            process.kill()
        for connection, process in workers.items():
            connection.close()
            process.join()


def _start(work: Callable[[Any], Any], most: int, workers: dict[Connection, BaseProcess]) -> None:
    """Each is entered in `workers` at once, to be stopped whatever happens next."""
    if multiprocessing.current_process().daemon:  # It may have no children.
        return
    forks = can_fork()
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    with _ctrl_c_held_back(forks):
        while len(workers) < most:
            ours, theirs = context.Pipe()
            inherited = [*workers, ours] if forks else []
            with theirs:
                process = context.Process(
                    target=_serve, args=(work, theirs, inherited), daemon=True
                )
                process.start()
            workers[ours] = process


def _hand_over(connection: Connection, tasks: Iterator[Any]) -> bool:
    for task in tasks:
        with _alive():
            connection.send(task)
        return True
    return False


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise GodepsError("a worker process died (out of memory?); try --jobs 1") from None


@contextmanager
def _ctrl_c_held_back(forks: bool) -> Iterator[None]:
    """Or a worker could get it before it has come to ignore it, and print a traceback."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # The first spawn would, and that lets Ctrl-C through.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], connection: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for parents_end in inherited:
        parents_end.close()  # So that the pipe breaks if the parent is killed.
    gc.disable()  # Facts hold no cycles.
    with suppress(EOFError, OSError):
        while True:
            task = connection.recv()
            try:
                result = work(task)
            except Exception as error:
                result = error
            connection.send(result)
