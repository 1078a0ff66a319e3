"""Checks single declarations in this process, for those who need more than `results.py` keeps.

A trace holds the checker's own objects, so it has the members of anonymous types, and the embedded
fields that a selector passes through. It cannot be cached.
"""

from typing import NamedTuple

from godeps.golang.check.checker import Checker, LoadedFile, new_object
from godeps.golang.check.context import Recording, SpotFinder, Trace
from godeps.golang.check.declarations import check_declaration
from godeps.golang.check.results import Holder, Unresolved
from godeps.golang.syntax.outline import Declared
from godeps.golang.types.model import Symbol


class Traced(NamedTuple):
    """What one declaration uses."""

    trace: Trace
    uses: list[tuple[Symbol, Holder, int]]
    """Each use has its target, its holder and its line."""
    unresolved: list[Unresolved]


class Tracer:
    """Use it inside `deep_recursion`."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self._whole: dict[Declared, Traced] = {}

    def whole(self, file: LoadedFile, declared: Declared) -> Traced:
        """Check a declaration with all its body, once."""
        if declared not in self._whole:
            self._whole[declared] = self._check(file, declared, Recording([], Trace([], [], [])))
        return self._whole[declared]

    def around(self, file: LoadedFile, declared: Declared, find: SpotFinder) -> Traced:
        """Check a declaration, but skip statements that no use at the given spots can rest on."""
        recording = Recording([], Trace([], [], []), find)
        return self._whole.get(declared) or self._check(file, declared, recording)

    def _check(self, file: LoadedFile, declared: Declared, recording: Recording) -> Traced:
        found = new_object(file.scope, declared)
        tree = check_declaration(file.scope, declared, found, self.checker.sizes, recording)
        first_line, each = tree.line if tree else 0, iter(recording.uses)
        fields = zip(each, each, each, each, each, strict=True)
        uses = [(target, holder, first_line + row) for target, _, holder, row, _ in fields]
        assert recording.trace
        return Traced(recording.trace, uses, recording.unresolved)
