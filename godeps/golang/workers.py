"""Parse files, in worker processes when there is enough to parse."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from godeps.errors import GodepsError
from godeps.golang.facts import Detail, FileFacts

_Batch = list[tuple[str, bytes]]
_Parsed = list[tuple[str, FileFacts]]

_BATCH_BYTES = 512 << 10
# Starting a worker costs about as much as parsing this many batches.
_BATCHES_PER_WORKER = 3
_MAX_WORKERS = 32


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parse_all(
    sources: Iterable[tuple[str, bytes]], detail: Detail, jobs: int
) -> Iterator[tuple[str, FileFacts]]:
    """The facts of each (key, source), in any order. Only a few sources are held at a time."""
    batches = _batches(sources)
    first = list(islice(batches, min(jobs, _MAX_WORKERS) * _BATCHES_PER_WORKER))
    workers = len(first) // _BATCHES_PER_WORKER
    if workers > 1:
        return _parse_in_workers(chain(first, batches), detail, workers)
    return chain.from_iterable(_parse(batch, detail) for batch in chain(first, batches))


def _batches(sources: Iterable[tuple[str, bytes]]) -> Iterator[_Batch]:
    batch, size = [], 0
    for key, source in sources:
        batch.append((key, source))
        size += len(source)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parse(batch: _Batch, detail: Detail) -> _Parsed:
    from godeps.golang.reader import read_facts

    return [(key, read_facts(source, detail)) for key, source in batch]


def _parse_in_workers(
    batches: Iterator[_Batch], detail: Detail, workers: int
) -> Iterator[tuple[str, FileFacts]]:
    import multiprocessing
    import threading
    from concurrent.futures import FIRST_COMPLETED, wait
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forking is quickest, but safe only on Linux and with no other thread running.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker)
    try:
        submitted = (pool.submit(_parse, batch, detail) for batch in batches)
        running = set(islice(submitted, workers * _BATCHES_PER_WORKER))
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running.update(islice(submitted, len(done)))
            for future in done:
                yield from future.result()
    except BrokenProcessPool:
        raise GodepsError("a worker process died (out of memory?); try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import gc
    import multiprocessing
    import signal
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.disable()  # Facts hold no cycles.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
