"""Keeps the uses that rules have asked for, also on disk, so that a warm run needs no checker."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from godeps.golang.build.conditions import ALWAYS, Condition, all_of
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.names.scopes import Scopes
from godeps.graph import Site
from godeps.sources.tree import parent

if TYPE_CHECKING:
    from godeps.golang.check.sought_symbols import Sought
    from godeps.golang.check.sought_uses import UseFinder


class SymbolUse(NamedTuple):
    path: str
    """The import path of the symbol's package."""
    id: str
    site: Site
    condition: Condition
    """The builds in which the site means this symbol."""


class UsedSymbols:
    """Serves all the builds and rules of one program."""

    def __init__(self, program: Program) -> None:
        self._program, self._scopes = program, Scopes(program)
        self._uses: dict[tuple[str, SourceFile], list[SymbolUse]] = {}
        self.unresolved: dict[tuple[str, SourceFile], list[tuple[str, int]]] = {}
        """The names and lines of the possible uses on values of unknown type, by key and file."""
        self._evidence = cache(self._find_evidence)

    def of(self, sought: "Sought", package: Package, file: SourceFile) -> list[SymbolUse]:
        if (sought.key, file) not in self._uses:
            self.read([(sought, package, file)])
        return self._uses[sought.key, file]

    def read(self, wanted: Iterable[tuple["Sought", Package, SourceFile]]) -> None:
        """Find the uses in many files at once, since each call hashes all that they import."""
        program = self._program
        new = {(s.key, f): (s, p, f) for s, p, f in wanted if (s.key, f) not in self._uses}
        questions = {key: ([p], ["uses", s.key, f.path]) for key, (s, p, f) in new.items()}
        answers = Answers(program, questions, of_imports=self._evidence)
        if missing := [key for key in new if key not in answers.known]:
            from godeps.golang.types.model import deep_recursion

            with deep_recursion():
                answers.add({key: self._finder.of(*new[key]) for key in missing})
        for key, (_, _, file) in new.items():
            uses, self.unresolved[key], errors = answers.known[key]
            self._uses[key] = [self._use(file, use, other) for use, by in uses for other in by]
            # A file may be excluded because it is broken.
            if errors and (file.selected or program.selection.keeps(file.path, file.facts)):
                program.log.add_notes(file.path, errors)

    def _use(self, file: SourceFile, use: Any, other: str) -> SymbolUse:
        path, name, *site = use
        packages = self._program.packages_in(parent(other)) if other else ()
        needed = next((f.condition for p in packages for f in p.files if f.path == other), ALWAYS)
        condition = all_of([file.condition, needed]) if other else file.condition
        shown = self._program.project.shown(file.path)
        return SymbolUse(path, f"{path}.{name}", Site(shown, *site), condition)

    def _find_evidence(self, package: Package) -> object:
        """Return what other files tell of the names of the absent packages that one imports."""
        imported = (self._program.imported(path, package) for path in sorted(package.all_imports))
        absent = (found.path for found in imported if not (found.package or found.is_standard))
        return [self._scopes.namer.evidence(path) for path in absent]

    @cached_property
    def _finder(self) -> "UseFinder":
        from godeps.golang.check.sought_uses import UseFinder

        return UseFinder(self._program, self._scopes)
