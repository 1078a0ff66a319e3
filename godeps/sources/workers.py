"""Runs tasks in worker processes.

Most runs start none, so multiprocessing is imported only with the first. concurrent.futures takes
twice as long to import, and also needs threads.
"""

from __future__ import annotations

import gc
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast

from godeps.errors import GodepsError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_in_workers(
    work: Callable[[Task], Result], tasks: Iterator[Task], count: int
) -> Generator[Result, None, None]:
    """Yield `work(task)` for each task, in any order, from up to `count` processes.

    If no process can be started, this yields nothing and takes nothing from `tasks`.
    """
    return run_shares(work, [tasks] * count)


def run_shares(
    work: Callable[[Task], Result], shares: Sequence[Iterator[Task]]
) -> Generator[Result, None, None]:
    """Do as `run_in_workers` does, but with a worker for each of these sources of tasks."""
    from multiprocessing.connection import wait

    with _workers(work, len(shares)) as connections:
        share_of = dict(zip(connections, shares, strict=False))
        # A worker gets one task at a time, and only while it listens, so neither side can block.
        busy = [
            connection for connection, share in share_of.items() if _send_next(connection, share)
        ]
        while busy:
            for connection in cast("list[Connection]", wait(busy)):
                result = _receive(connection)
                if not _send_next(connection, share_of[connection]):
                    busy.remove(connection)
                yield result


def adjacent_shares(tasks: Sequence[Task], count: int) -> list[Iterator[Task]]:
    """Divide tasks so that neighbours stay together. Any share goes on until no task is left."""
    bounds = [len(tasks) * index // count for index in range(count + 1)]
    stretches = [deque(tasks[start:end]) for start, end in pairwise(bounds)]

    def share(own: deque[Task]) -> Iterator[Task]:
        while own:
            yield own.popleft()
        while longest := max(stretches, key=len):
            yield longest.pop()

    return [share(own) for own in stretches]


@contextmanager
def meanwhile(work: Callable[[], Result], is_worth_it: bool) -> Iterator[Callable[[], Result]]:
    """Start `work` in a fork of this process, and give a function to call once for its result.

    Without a fork, that function does the work, since sending its input would cost too much.
    """
    with _workers(lambda _: work(), int(is_worth_it and can_fork())) as connections:
        if connections:
            _send_next(connections[0], iter([None]))
        yield partial(_receive, connections[0]) if connections else work


def can_fork() -> bool:
    """Tell whether forking is safe, which it is only on Linux and with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def _workers(work: Callable[[Any], Any], count: int) -> Iterator[list[Connection]]:
    """Give the connection to each worker that could be started, and stop them all afterwards."""
    workers: dict[Connection, BaseProcess] = {}
    try:
        if count:
            with suppress(OSError):
                _start(work, count, workers)
        yield list(workers)
    finally:
        for process in workers.values():
            process.kill()
        for connection, process in workers.items():
            connection.close()
            process.join()


def _start(work: Callable[[Any], Any], count: int, workers: dict[Connection, BaseProcess]) -> None:
    """Start the workers, adding each to `workers` at once so that it is stopped after an error."""
    import multiprocessing

    if multiprocessing.current_process().daemon:  # A daemon may have no children.
        return
    forks = can_fork()
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    with _ctrl_c_blocked(forks):
        while len(workers) < count:
            ours, theirs = context.Pipe()
            inherited = [*workers, ours] if forks else []
            with theirs:
                process = context.Process(
                    target=_serve, args=(work, theirs, inherited), daemon=True
                )
                process.start()
            workers[ours] = process


def _send_next(connection: Connection, tasks: Iterator[Any]) -> bool:
    """Send the next task to a worker, and tell whether there was one."""
    for task in tasks:
        with _reporting_death():
            connection.send(task)
        return True
    return False


def _receive(connection: Connection) -> Any:
    with _reporting_death():
        result = connection.recv()
    if isinstance(result, Exception):
        raise result
    return result


@contextmanager
def _reporting_death() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise GodepsError("a worker process died (out of memory?); try --jobs 1") from None


@contextmanager
def _ctrl_c_blocked(forks: bool) -> Iterator[None]:
    """Delay Ctrl-C while workers start, since one that does not yet ignore it would crash."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # If the first spawn did this, it would unblock Ctrl-C.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], connection: Connection, inherited: list[Connection]) -> None:
    """Answer tasks until the parent closes the connection. This runs in the worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for parents_end in inherited:
        parents_end.close()  # The pipe then breaks if the parent is killed.
    gc.disable()  # Facts hold no cycles.
    with suppress(EOFError, OSError):
        while True:
            task = connection.recv()
            try:
                result = work(task)
            except Exception as error:
                result = error
            connection.send(result)
