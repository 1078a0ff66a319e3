"""Keeps on disk what was worked out from whole packages, until one of their files changes."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from graphlib import TopologicalSorter
from typing import Any, TypeVar

from godeps.analysis.cycles.tangles import tangles
from godeps.golang.cache.on_disk import answer_cache
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.sources.cache import digest
from godeps.sources.content_ids import content_ids

_Key = TypeVar("_Key")

Question = tuple[Iterable[Package], object]
"""A question has the packages that its answer rests on, and all else that it does, as JSON data."""


class Answers:
    """The answers to some questions. A hit costs no parsing, and does not load the checker."""

    def __init__(
        self,
        program: Program,
        questions: Mapping[Any, Question],
        of_imports: Callable[[Package], object] | None = None,
    ) -> None:
        """With `of_imports`, an answer also rests on all that its packages import, at any depth.

        That function returns what matters of each such package besides its files, as JSON data.
        """
        self._program, self._of_imports = program, of_imports
        self._cache = answer_cache(program.cache_folder) if program.cache_folder else None
        self.known: dict[Any, Any] = {}
        """This has the answers so far, by the keys of the questions."""
        if self._cache and questions:
            self._questions = {key: ([*on], more) for key, (on, more) in questions.items()}
            self._keys = self._find_keys()
            with closing(self._cache) as cache:
                stored = cache.get([*self._keys.values()])
            self.known = {q: json.loads(stored[k]) for q, k in self._keys.items() if k in stored}

    def add(self, new: Mapping[Any, object], read: Iterable[Package] = ()) -> None:
        """Add answers, which must be JSON data. They were `read` from more packages, if any."""
        self.known |= new
        if self._cache and new:
            with closing(self._cache) as cache:
                # What rests on a file that was edited meanwhile must not get the old key.
                loaded = self._program.content_ids
                paths = [*self._paths, *(file.path for package in read for file in package.files)]
                now = content_ids(self._program.project.tree, paths, cache)
                if all(now.get(path) == loaded.get(path) for path in paths):
                    for question, answer in new.items():
                        cache.put(self._keys[question], json.dumps(answer).encode())

    def _find_keys(self) -> dict[Any, str]:
        program, ids = self._program, self._program.content_ids
        packages = {package for on, _ in self._questions.values() for package in on}
        if self._of_imports:
            packages = set(program.with_imports(*packages))
        self._paths = sorted(file.path for package in packages for file in package.files)
        digests = {
            p: digest([p.path, [(f.path, f.selected, ids.get(f.path)) for f in p.files]])
            for p in packages
        }
        if more := self._of_imports:
            digests = {p: digest([own, more(p)]) for p, own in digests.items()}
            digests = fold_imports(digests, program.imported_packages)
        target = program.selection.target
        build = [type(target).__name__, target.platform, sorted(target.tags), target.release_limit]
        return {
            key: digest([build, sorted(map(digests.__getitem__, on)), more])
            for key, (on, more) in self._questions.items()
        }


def fold_imports(own: dict[_Key, str], imported: Callable[[_Key], set[_Key]]) -> dict[_Key, str]:
    """Fold into each digest those of its imports. Listing them all for each would be quadratic."""
    imports = {own[p]: {own[other] for other in imported(p)} for p in own}
    pairs = [(one, other) for one, its in imports.items() for other in its]
    # Tests can make packages import each other, and those share a digest.
    group = {one: one for one in imports}
    for tangle in tangles(pairs):
        group |= dict.fromkeys(tangle, digest(sorted(tangle)))
    below: dict[str, set[str]] = {one: set() for one in group.values()}
    for one, other in pairs:
        below[group[one]] |= {group[other]} - {group[one]}
    folded: dict[str, str] = {}
    for one in TopologicalSorter(below).static_order():
        folded[one] = digest([one, sorted(folded[other] for other in below[one])])
    return {package: digest([one, folded[group[one]]]) for package, one in own.items()}
