"""Gets the facts of files from memory or the disk cache, and parses those that are in neither."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeGuard

from godeps.golang.build.target import Target
from godeps.golang.cache.serialisation import deserialise, serialise
from godeps.golang.facts import FileFacts, Tier, unreadable
from godeps.sources.content_ids import content_ids
from godeps.sources.tree import Files, Tree, content_id

Progress = Callable[[int, int], None]
"""This callback gets the number of files that have been read, and their total."""

ReadFile = tuple[str, str, FileFacts]
"""A file's path, content id and facts. The id is "" if the file cannot be read."""

_BYTES_WORTH_A_WORKER = 2500 << 10
_BYTES_TO_JUDGE_BY = 256 << 10
_MANY_FILES = 1000
"""With more files than this, a smaller sample shows that every core is worth using."""
_MAX_WORKERS = 32
_BATCH_FILES = 80
"""Each step is done for a whole batch before the next. That suits the processor's caches."""


class FactsByContent:
    """Keeps facts by content id, so that the trees of several revisions share them."""

    def __init__(
        self,
        tier: Tier,
        jobs: int | None,
        progress: Progress | None = None,
        cache_folder: Path | None = None,
    ) -> None:
        """If `jobs` is None, there may be one worker for each core."""
        self._cache = None
        if cache_folder:
            from godeps.golang.cache.on_disk import fact_cache

            self._cache = fact_cache(cache_folder, tier)
        self.tier = tier
        self.jobs = min(jobs or _usable_cores(), _MAX_WORKERS)
        self.progress = progress
        self._facts: dict[str, FileFacts] = {}
        self.cache_folder = cache_folder
        self._by_tier = {tier: self}

    def at_tier(self, tier: Tier) -> "FactsByContent":
        """Return the keeper of facts at another tier, which shares this one's settings."""
        if tier not in self._by_tier:
            self._by_tier[tier] = FactsByContent(tier, self.jobs, None, self.cache_folder)
        return self._by_tier[tier]

    def look_up(self, tree: Tree, paths: list[str], target: Target | None) -> list[ReadFile]:
        """Return those files that need no parsing, as they are now."""
        cache = self._cache if self._cache and self._cache.exists() else None
        if not (cache or self._facts):
            return []
        keys, known = content_ids(tree, paths, cache), self._facts
        new = [key for key in keys.values() if not (key in known and is_usable(known[key], target))]
        if cache:
            known |= {key: f for key, data in cache.get(new).items() if (f := deserialise(data))}
            cache.close()
        return [(p, key, f) for p, key in keys.items() if is_usable(f := known.get(key), target)]

    def parse(
        self, tree: Tree, paths: list[str], target: Target | None
    ) -> Generator[list[ReadFile], None, None]:
        """Yield the files in batches, in any order. One that `target` excludes may be skipped."""
        done = 0
        with closing(self._parse_all(tree, deque(paths), target)) as batches:
            for batch in batches:
                done += len(batch)
                if self.progress:
                    self.progress(done, len(paths))
                yield batch
        if self._cache:
            self._cache.close()

    def _parse_all(
        self, tree: Tree, waiting: deque[str], target: Target | None
    ) -> Generator[list[ReadFile], None, None]:
        """Parse in this process, until the sizes so far suggest that the rest are worth workers."""
        files, size, may_use_workers = 0, 0, True
        while waiting:
            batch = [waiting.popleft() for _ in range(min(files + 1, len(waiting), _BATCH_FILES))]
            sources, errors = _read(tree, batch)
            kept = [self._keep(*file) for file in _parse(sources, self.tier, target)]
            yield kept + [(p, "", FileFacts(problems=(unreadable(e),))) for p, e in errors.items()]
            files, size = files + len(batch), size + sum(map(len, sources.values()))
            size_left = size * len(waiting) // files
            workers = min(size_left // _BYTES_WORTH_A_WORKER, self.jobs, len(waiting))
            is_plain = workers == self.jobs and len(waiting) > _MANY_FILES
            if may_use_workers and workers > 1 and (is_plain or size >= _BYTES_TO_JUDGE_BY):
                yield from self._parse_in_workers(tree, waiting, target, workers)
                may_use_workers = False

    def _parse_in_workers(
        self, tree: Tree, waiting: deque[str], target: Target | None, workers: int
    ) -> Iterator[list[ReadFile]]:
        """A file that a worker cannot read stays in `waiting`, for the caller to report why."""
        from godeps.sources.workers import adjacent_shares, run_shares

        paths, size = [*waiting], min(len(waiting) // (16 * workers) + 1, _BATCH_FILES)
        batches = [paths[start : start + size] for start in range(0, len(paths), size)]
        # Neighbouring files are alike, so each worker meets fewer distinct types and constraints.
        shares = [
            ((tree.excerpt(batch), batch) for batch in share)
            for share in adjacent_shares(batches, workers)
        ]
        unread = dict.fromkeys(paths)
        work = partial(_parse_and_serialise, self.tier, target)
        with closing(run_shares(work, shares)) as results:
            for result in results:
                kept = []
                for path, key, serialised in result:
                    if facts := deserialise(serialised):
                        del unread[path]
                        kept.append(self._keep(path, key, facts, serialised))
                yield kept
        waiting.clear()
        waiting += unread

    def _keep(
        self, path: str, key: str, facts: FileFacts, serialised: bytes | None = None
    ) -> ReadFile:
        """Files with the same content share their facts, which shows that they are the same."""
        if not is_usable(self._facts.get(key), None):
            self._facts[key] = facts
            if self._cache:
                self._cache.put(key, serialised or serialise(facts))
        return path, key, self._facts[key]


def is_usable(facts: FileFacts | None, target: Target | None) -> TypeGuard[FileFacts]:
    """Tell whether facts serve this target. A skipped file's do only if it is skipped again."""
    if facts is None or not facts.is_skipped:
        return facts is not None
    return target is not None and not target.satisfies(facts.constraint)


def _parse_and_serialise(
    tier: Tier, target: Target | None, task: tuple[Files, list[str]]
) -> list[tuple[str, str, bytes]]:
    """Return the path, content id and serialised facts of each file that can be read."""
    parsed = _parse(_read(*task)[0], tier, target)
    return [(path, key, serialise(facts)) for path, key, facts in parsed]


def _read(files: Files, paths: list[str]) -> tuple[dict[str, bytes], dict[str, OSError]]:
    sources, errors = {}, {}
    for path in paths:
        try:
            sources[path] = files.read(path)
        except OSError as error:
            errors[path] = error
    return sources, errors


def _parse(sources: dict[str, bytes], tier: Tier, target: Target | None) -> Iterator[ReadFile]:
    from godeps.golang.scan.file import read_all_facts

    ids = [content_id(source) for source in sources.values()]
    return zip(sources, ids, read_all_facts(sources.values(), tier, target), strict=True)


def _usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
