"""Checks single declarations in this process, for those who need more than `results.py` keeps.

A trace holds the checker's own objects, so it has the members of anonymous types, and the embedded
fields that a selector passes through. It cannot be cached.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from godeps.golang.check.checker import Checker
from godeps.golang.check.context import Recording, SpotFinder, Trace
from godeps.golang.check.declarations import check_declaration
from godeps.golang.check.flows import Flows
from godeps.golang.check.loading import LoadedFile, new_object
from godeps.golang.check.results import Holder, Note, Unresolved
from godeps.golang.check.spots import Words
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.model import Object, Symbol


class Traced(NamedTuple):
    """What one declaration uses."""

    trace: Trace
    uses: list[tuple[Symbol, int, Holder, int]]
    """Each use has its target, its role, its holder and its line."""
    unresolved: list[Unresolved]
    notes: list[Note]
    flows: Flows | None
    """Only a declaration that was checked whole has these."""


class Tracer:
    """Use it inside `deep_recursion`."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self._whole: dict[Declared, Traced] = {}

    def whole(self, file: LoadedFile, declared: Declared) -> Traced:
        """Check a declaration with all its body, once."""
        if declared not in self._whole:
            self._whole[declared] = self._check(file, declared, None)
        return self._whole[declared]

    def around(self, file: LoadedFile, declared: Declared, find: SpotFinder) -> Traced:
        """Check a declaration, but skip statements that no use at the given spots can rest on."""
        return self._whole.get(declared) or self._check(file, declared, find)

    def using(self, file: LoadedFile, words: Words) -> Iterator[tuple[Declared, Object, Traced]]:
        """Check each declaration that may use some names, but only what those uses rest on."""
        find = lru_cache(1)(words.spots)  # The names of a group share one tree.
        for declared, found in words.declarations(file):
            yield declared, found, self.around(file, declared, find)

    def _check(self, file: LoadedFile, declared: Declared, find: SpotFinder | None) -> Traced:
        recording = Recording([], trace := Trace([], [], [], []), find, None if find else Flows())
        found = new_object(file.path, file.scope.package, declared)
        tree = check_declaration(file.scope, declared, found, self.checker.sizes, recording)
        first_line, each = tree.line if tree else 0, iter(recording.uses)
        fields = zip(each, each, each, each, each, strict=True)
        uses = [(target, role, holder, first_line + row) for target, role, holder, row, _ in fields]
        return Traced(trace, uses, recording.unresolved, recording.notes, recording.flows)
