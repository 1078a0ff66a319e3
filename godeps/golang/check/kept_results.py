"""Keeps on disk what the checker found for one question, so that an edit in a body redoes one file.

The keys of `digests.py` would take a skim of every file that the code can see. A question looks at
few of those, so its results rest only on the outlines of the packages that the checker has loaded.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache

from godeps.analysis.search import breadth_first
from godeps.golang.check.checker import Checker
from godeps.golang.check.digests import surroundings
from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.sources import ProgramSources
from godeps.golang.load.answers import Answers
from godeps.sources.cache import digest


class KeptResults:
    """The results for one question, by file. Use it inside `deep_recursion`."""

    def __init__(self, sources: ProgramSources, checker: Checker, question: object) -> None:
        """`question` is all that the results rest on besides the source, as JSON data."""
        self._sources, self._checker = sources, checker
        self._digest = cache(self._find_digest)
        self._answers = Answers(sources.program, {"": ((), ["results", question])})
        outlines, old = self._answers.known.get("", ({}, {}))
        # Each package comes after one that imports it, which makes it known.
        holds = all(sources.knows(key) and self._digest(key) == outlines[key] for key in outlines)
        self._old: dict[str, str] = old if holds else {}
        self._new: dict[str, str] = {}
        self._homes: dict[str, None] = {}

    def get(self, file: LoadedFile, work: Callable[[], bytes], part: object = None) -> bytes:
        """Return `work()` for a file. `part` tells apart several results of one file."""
        key = ascii((file.path, self._sources.program.content_ids.get(file.path), part))
        self._homes[file.package_key] = None
        self._new[key] = self._old.get(key) or b64encode(work()).decode()
        return b64decode(self._new[key])

    def save(self) -> None:
        """Keep the results that were asked for, in place of the last run's."""
        sources, loaded = self._sources, set(self._checker.loaded())
        if sources.program.cache_folder and not self._new.keys() <= self._old.keys():
            used = breadth_first(self._homes, lambda key: sorted(sources.imported(key) & loaded))
            outlines = {key: self._digest(key) for key, _ in used}
            read = filter(None, map(sources.in_tree, outlines))
            self._answers.add({"": (outlines, self._new)}, read)

    def _find_digest(self, key: str) -> str:
        around = surroundings(self._sources, self._sources.package(key))
        return digest((around, [file.digest for file in self._checker.files(key).values()]))
