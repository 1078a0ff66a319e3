"""The facts of many files: from this run, from the cache, or parsed."""

import os
import sys
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from godeps.golang.facts import Detail, FileFacts, unreadable
from godeps.golang.packing import is_skipped, pack, unpack
from godeps.golang.target import Target
from godeps.sources.tree import Files, Tree, content_id

if TYPE_CHECKING:
    from godeps.sources.cache import Cache

Progress = Callable[[int, int], None]
"""Told how many of how many files have been read."""

# Effort is counted in bytes read and hashed. A byte that is parsed counts many times over.
_PARSING_EFFORT = 24
_EFFORT_PER_WORKER = 60 << 20
_MAX_WORKERS = 32
_MAX_FILES_PER_TASK = 64
# Files are read, hashed and looked up a batch at a time, which takes one query of the cache.
_BATCH_BYTES = 512 << 10


class _Source(NamedTuple):
    path: str
    key: str
    content: bytes


class _Packed(NamedTuple):
    key: str
    data: bytes
    is_current: bool


class FactPool:
    """Facts by content, which the trees of several revisions share."""

    def __init__(
        self,
        detail: Detail,
        jobs: int | None,
        progress: Progress | None = None,
        cache_folder: Path | None = None,
    ) -> None:
        """Without `jobs`, there is one for each core."""
        self._cache = None
        if cache_folder:
            from godeps.golang.factcache import fact_cache

            self._cache = fact_cache(cache_folder, detail)
        self._detail = detail
        self._jobs = min(jobs or _usable_cores(), _MAX_WORKERS)
        self._progress = progress
        self._facts: dict[str, FileFacts] = {}

    def fetch(
        self, tree: Tree, paths: list[str], target: Target | None = None
    ) -> dict[str, FileFacts]:
        keys = {path: key for path in paths if (key := tree.known_id(path))}
        known = self._recall(keys.values(), target)
        found = {path: known[key] for path, key in keys.items() if key in known}
        waiting = deque(path for path in paths if path not in found)
        with closing(self._read_all(tree, waiting, target)) as batches:
            for batch in batches:
                found.update(batch)
                if self._progress:
                    self._progress(len(found), len(paths))
        if self._cache:
            self._cache.close()
        return found

    def _read_all(
        self, tree: Tree, waiting: deque[str], target: Target | None
    ) -> Generator[dict[str, FileFacts], None, None]:
        """Here, until the files so far suggest that the rest are worth workers."""
        total, effort, may_share = len(waiting), 0, True
        while waiting:
            sources, errors = _next_batch(tree, waiting)
            known = self._recall([source.key for source in sources], target)
            for _, key, content in sources:
                effort += len(content) * (1 if key in known else _PARSING_EFFORT)
                if key not in known:
                    known[key] = self._facts[key] = _parse(content, self._detail, target)
                    if self._cache:
                        self._cache.put(key, pack(known[key]))
            yield errors | {path: known[key] for path, key, _ in sources}
            effort_left = effort * len(waiting) // (total - len(waiting))
            workers = min(effort_left // _EFFORT_PER_WORKER, self._jobs, len(waiting))
            if may_share and workers > 1:
                yield from self._read_in_workers(tree, waiting, target, workers)
                may_share = False

    def _read_in_workers(
        self, tree: Tree, waiting: deque[str], target: Target | None, workers: int
    ) -> Iterator[dict[str, FileFacts]]:
        """What they cannot settle, such as a file that cannot be read, is left waiting."""
        from godeps.golang.workers import share_out

        def tasks() -> Iterator[tuple[Files, list[str]]]:
            while waiting:
                # They shrink towards the end, so that the workers finish together.
                size = min(len(waiting) // (8 * workers) + 1, _MAX_FILES_PER_TASK)
                paths = [waiting.popleft() for _ in range(size)]
                yield tree.excerpt(paths), paths

        if self._cache:
            self._cache.close()  # A connection to SQLite must not be carried into a fork.
        work = partial(_pack_files, self._detail, target, self._cache)
        unsettled: list[str] = []
        with closing(share_out(work, tasks(), workers)) as results:
            for result in results:
                known = self._unpack(filter(None, result.values()), target)
                found = {path: known[p.key] for path, p in result.items() if p and p.key in known}
                unsettled += (path for path in result if path not in found)
                yield found
        waiting += unsettled

    def _recall(self, keys: Collection[str], target: Target | None) -> dict[str, FileFacts]:
        """By key, the facts that need no parsing."""
        known = {key: facts for key in keys if suffice(facts := self._facts.get(key), target)}
        if self._cache:
            entries = self._cache.get([key for key in keys if key not in known])
            known |= self._unpack((_Packed(key, *entry) for key, entry in entries.items()), target)
        return known

    def _unpack(self, records: Iterable[_Packed], target: Target | None) -> dict[str, FileFacts]:
        known = {}
        for key, data, is_current in records:
            if suffice(facts := unpack(data), target):
                known[key] = self._facts[key] = facts
                if self._cache and not is_current:
                    self._cache.put(key, data)
        return known


def suffice(facts: FileFacts | None, target: Target | None) -> TypeGuard[FileFacts]:
    """Those of a file that was skipped for one build do not, for another that it is in."""
    if facts is None or not facts.is_skipped:
        return facts is not None
    return target is not None and not target.satisfies(facts.constraint)


def _next_batch(files: Files, waiting: deque[str]) -> tuple[list[_Source], dict[str, FileFacts]]:
    """The files that were read, and the facts that say why the others were not."""
    contents, errors, size = {}, {}, 0
    while waiting and size < _BATCH_BYTES:
        path = waiting.popleft()
        try:
            contents[path] = files.read(path)
            size += len(contents[path])
        except OSError as error:
            errors[path] = FileFacts(problems=(unreadable(error),))
    return [_Source(path, content_id(data), data) for path, data in contents.items()], errors


def _pack_files(
    detail: Detail, target: Target | None, cache: "Cache | None", task: tuple[Files, list[str]]
) -> dict[str, _Packed | None]:
    """A worker's task. None stands for a file that it could not read."""
    files, paths = task
    found: dict[str, _Packed | None] = dict.fromkeys(paths)
    waiting = deque(paths)
    while waiting:
        sources, _ = _next_batch(files, waiting)
        entries = cache.get([source.key for source in sources]) if cache else {}
        for path, key, content in sources:
            entry = entries.get(key)
            if entry and (not is_skipped(entry.value) or suffice(unpack(entry.value), target)):
                found[path] = _Packed(key, *entry)
            else:
                found[path] = _Packed(key, pack(_parse(content, detail, target)), is_current=False)
    return found


def _parse(source: bytes, detail: Detail, target: Target | None) -> FileFacts:
    from godeps.golang.reader import read_facts

    return read_facts(source, detail, target)


def _usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
