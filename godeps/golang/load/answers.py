"""Keeps on disk what was worked out from whole packages, until one of their files changes."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from godeps.golang.cache.on_disk import answer_cache
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.sources.content_ids import content_ids

Question = tuple[Iterable[Package], object]
"""A question has the packages that its answer rests on, and all else that it does, as JSON data."""


class Answers:
    """The answers to some questions. A hit costs no parsing, and does not load the checker."""

    def __init__(self, program: Program, questions: Mapping[Any, Question]) -> None:
        self._program = program
        self._cache = answer_cache(program.cache_folder) if program.cache_folder else None
        self.known: dict[Any, Any] = {}
        """This has the answers so far, by the keys of the questions."""
        if self._cache and questions:
            self._questions = {key: ([*on], more) for key, (on, more) in questions.items()}
            self._keys = self._find_keys()
            with closing(self._cache) as cache:
                stored = cache.get([*self._keys.values()])
            self.known = {q: json.loads(stored[k]) for q, k in self._keys.items() if k in stored}

    def add(self, new: Mapping[Any, object]) -> None:
        """Add answers, which must be JSON data."""
        self.known |= new
        if self._cache and new:
            now = self._find_keys()
            with closing(self._cache) as cache:
                for question, answer in new.items():
                    # What rests on a file that was edited meanwhile must not get the old key.
                    if now[question] == self._keys[question]:
                        cache.put(now[question], json.dumps(answer).encode())

    def _find_keys(self) -> dict[Any, str]:
        program = self._program
        packages = {package for on, _ in self._questions.values() for package in on}
        paths = [file.path for package in packages for file in package.files]
        ids = content_ids(program.project.tree, sorted(paths), self._cache)
        digests = {
            p: _digest([p.path, [(f.path, f.selected, ids.get(f.path)) for f in p.files]])
            for p in packages
        }
        target = program.selection.target
        build = [type(target).__name__, target.platform, sorted(target.tags)]
        return {
            key: _digest([build, sorted(map(digests.__getitem__, on)), more])
            for key, (on, more) in self._questions.items()
        }


def _digest(data: object) -> str:
    return hashlib.sha1(json.dumps(data).encode(), usedforsecurity=False).hexdigest()
