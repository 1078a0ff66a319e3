"""Share work out among processes.

Not concurrent.futures, whose import and threads would cost a warm run most of what it gains.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from godeps.errors import GodepsError

Job = TypeVar("Job")
Result = TypeVar("Result")


def share_out(
    work: Callable[[Job], Result], jobs: Iterator[Job], most: int
) -> Generator[Result, None, None]:
    """The results, in any order. If no process can be started, the jobs are left untouched."""
    workers: dict[Connection, BaseProcess] = {}
    try:
        with suppress(OSError), _ctrl_c_held_back():
            while len(workers) < most and not multiprocessing.current_process().daemon:
                connection, process = _start(work)
                workers[connection] = process
        # One job at a time: a worker is sent something only while it listens, so none can block.
        busy = [connection for connection in workers if _hand_over(connection, jobs)]
        while busy:
            for connection in cast(list[Connection], wait(busy)):
                with _alive():
                    result = connection.recv()
                if isinstance(result, Exception):
                    raise result
                if not _hand_over(connection, jobs):
                    busy.remove(connection)
                yield result
    finally:
        for process in workers.values():
            process.kill()
        for connection, process in workers.items():
            connection.close()
            process.join()


def _start(work: Callable[[Any], Any]) -> tuple[Connection, BaseProcess]:
    # Forking is quickest, but safe only on Linux and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_serve, args=(work, theirs), daemon=True)
        process.start()
    return ours, process


def _hand_over(connection: Connection, jobs: Iterator[Any]) -> bool:
    for job in jobs:
        with _alive():
            connection.send(job)
        return True
    return False


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise GodepsError("a worker process died (out of memory?); try --jobs 1") from None


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Or a worker could get it before it has come to ignore it, and print a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.disable()  # Facts hold no cycles.
    with suppress(EOFError, OSError):
        while True:
            job = connection.recv()
            try:
                result = work(job)
            except Exception as error:
                result = error
            connection.send(result)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
