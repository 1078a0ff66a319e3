"""The facts of many files, each content parsed once."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from godeps.golang.facts import Detail, FileFacts, Problem
from godeps.golang.workers import parse_all
from godeps.sources.tree import Tree, content_id

Progress = Callable[[int, int], None]
"""Told how many of how many files have been read."""


class FactPool:
    """Facts by content, which the trees of several revisions share."""

    def __init__(
        self,
        detail: Detail,
        jobs: int,
        progress: Progress | None = None,
        cache_folder: Path | None = None,
    ) -> None:
        self._cache = None
        if cache_folder:
            from godeps.golang.factcache import FactCache

            self._cache = FactCache(cache_folder, detail)
        self._detail = detail
        self._jobs = jobs
        self._progress = progress
        self._facts: dict[str, FileFacts] = {}

    def fetch(self, tree: Tree, paths: list[str]) -> dict[str, FileFacts]:
        found: dict[str, FileFacts] = {}
        waiting: dict[str, list[str]] = {}

        def unknown_sources() -> Iterator[tuple[str, bytes]]:
            for path in paths:
                try:
                    key = tree.known_id(path)
                    source = b"" if key and self._knows(key) else tree.read(path)
                except OSError as error:
                    found[path] = FileFacts(problems=(unreadable(error),))
                    continue
                key = key or content_id(source)
                if self._knows(key):
                    found[path] = self._facts[key]
                elif key in waiting:
                    waiting[key].append(path)
                else:
                    waiting[key] = [path]
                    yield key, source

        for key, facts in parse_all(unknown_sources(), self._detail, self._jobs):
            self._facts[key] = facts
            found.update(dict.fromkeys(waiting.pop(key), facts))
            if self._cache:
                self._cache.put(key, facts)
            if self._progress:
                self._progress(len(found), len(paths))
        if self._cache:
            self._cache.close()
        return found

    def _knows(self, key: str) -> bool:
        if key not in self._facts and self._cache and (facts := self._cache.get(key)):
            self._facts[key] = facts
        return key in self._facts


class FactStore:
    """The facts of one tree's files, by path."""

    def __init__(self, tree: Tree, pool: FactPool) -> None:
        self._tree = tree
        self._pool = pool
        self._facts: dict[str, FileFacts] = {}

    def __getitem__(self, path: str) -> FileFacts:
        if path not in self._facts:
            self.prefetch([path])
        return self._facts[path]

    def prefetch(self, paths: Iterable[str]) -> None:
        """Reading many files at once lets them be parsed side by side."""
        missing = [path for path in dict.fromkeys(paths) if path not in self._facts]
        self._facts.update(self._pool.fetch(self._tree, missing))


def unreadable(error: OSError) -> Problem:
    return Problem(None, f"cannot be read: {error.strerror}", "unreadable")
