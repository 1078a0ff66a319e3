"""Computes the content ids of many files.

Hashing is a fifth of a warm run, so a fork does it while the caller looks up the earlier ids, and
the caller helps rather than wait. This does not use workers.py: importing multiprocessing and
sending each batch as a task makes a warm `check` of Go's source about a tenth slower.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO

from godeps.sources.folder import FolderTree
from godeps.sources.tree import Tree, content_id

_BATCH = 64
_FILES_WORTH_A_FORK = 400
_UNREADABLE = "-"


def can_fork() -> bool:
    """Tell whether forking is safe, which it is only on Linux and with no other thread running."""
    return sys.platform == "linux" and threading.active_count() == 1


def content_ids(
    tree: Tree, paths: Sequence[str], jobs: int
) -> Generator[dict[str, str], None, None]:
    """Yield the ids by path, a batch at a time. A file that cannot be read is left out."""
    batches = deque(paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH))
    is_worth_it = jobs > 1 and len(paths) >= _FILES_WORTH_A_FORK and isinstance(tree, FolderTree)
    if is_worth_it and can_fork():
        with suppress(OSError), _hashing_in_a_fork(tree, batches) as pipe:
            line = b""
            while batches:
                if (line := line + pipe.readline()).endswith(b"\n"):
                    yield _readable(batches.popleft(), line.decode().split())
                    line = b""
                else:  # The fork works from the front, so the two meet.
                    batch = batches.pop()
                    yield _readable(batch, _ids(tree, batch))
    for batch in batches:
        yield _readable(batch, _ids(tree, batch))


def _ids(tree: Tree, paths: Sequence[str]) -> list[str]:
    ids = []
    for path in paths:
        try:
            ids.append(tree.known_id(path) or content_id(tree.read(path)))
        except OSError:
            ids.append(_UNREADABLE)
    return ids


def _readable(paths: Sequence[str], ids: list[str]) -> dict[str, str]:
    return {path: key for path, key in zip(paths, ids, strict=True) if key != _UNREADABLE}


@contextmanager
def _hashing_in_a_fork(tree: Tree, batches: Iterable[Sequence[str]]) -> Iterator[BinaryIO]:
    """Start a child process, and yield the pipe to which it writes a line of ids for each batch.

    Reading the pipe never waits.
    """
    parent, child = os.getpid(), 0
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with open(reading, "rb") as pipe, open(writing, "wb") as sink:
        try:
            if child := os.fork():
                sink.close()
                yield pipe
            else:
                pipe.close()  # The pipe then breaks if the parent is killed.
                for batch in batches:
                    sink.write(f"{' '.join(_ids(tree, batch))}\n".encode())
                    sink.flush()
        finally:
            if os.getpid() != parent:
                os._exit(0)
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
