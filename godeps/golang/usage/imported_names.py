"""Lists the names that a file uses through one of its imports."""

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING

from godeps.golang.load.answers import Answers
from godeps.golang.load.build_search import BuildSearch
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Imported, Program
from godeps.golang.names.scopes import Scopes
from godeps.golang.stdlib.packages import standard_package
from godeps.graph import Site

if TYPE_CHECKING:
    from godeps.golang.check.import_uses import ImportUses

UNTOLD = "_"
"""This stands for the names of a blank import, and for those that cannot be told."""


class ImportedNames:
    """Checks each file in a build that compiles it, as a name may mean another thing in others."""

    def __init__(self, program: Program) -> None:
        self._program, self._search = program, BuildSearch(program)
        self._scopes, self._finders = cache(Scopes), cache(_finder)
        self._found: dict[tuple[SourceFile, str], list[tuple[str, Site]]] = {}

    def of(
        self, package: Package, imports: Collection[tuple[SourceFile, str]]
    ) -> list[tuple[str, Site]]:
        """Return the id and site of each use of a name through these (file, path as written).

        An import whose names cannot all be told, or that is blank, has the id `path._`.
        """
        by_build: dict[Program, list[tuple[SourceFile, str]]] = {}
        for file, written in imports:
            if (file, written) not in self._found:
                build = self._search.with_file(package, file) or self._search.every
                by_build.setdefault(self._program.in_build(build), []).append((file, written))
        for program, wanted in by_build.items():
            self._find(program, package, wanted)
        return sorted({use for pair in imports for use in self._found[pair]}, key=_source_order)

    def _find(self, program: Program, whole: Package, wanted: list[tuple[SourceFile, str]]) -> None:
        homes = {f.path: p for p in program.packages_in(whole.folder) for f in p.files}
        questions = {}
        for file, written in wanted:
            package = homes.get(file.path, whole)
            imported = [program.imported(i.path, package) for i in file.facts.imports]
            names = [(found.path, self._name(program, found)) for found in imported]
            has_dots = any(found.alias == "." for found in file.facts.imports)
            rests_on = program.with_imports(package) if has_dots else [package]
            questions[file, written] = rests_on, ["imported", file.path, written, names]
        answers = Answers(program, questions)
        if missing := [pair for pair in wanted if pair not in answers.known]:
            finder = self._finders(program)
            answers.add(
                {(f, w): finder.of(homes.get(f.path, whole), f.path, w) for f, w in missing}
            )
        for (file, written), (uses, is_complete, notes) in answers.known.items():
            path, shown = program.imported(written, whole).path, program.project.shown(file.path)
            found = [(f"{path}.{name}", Site(shown, *site)) for name, *site in uses]
            self._found[file, written] = found + [
                (f"{path}.{UNTOLD}", Site(shown, spec.line, "import", None))
                for spec in file.facts.imports
                if spec.path == written and (spec.alias == "_" or not (uses and is_complete))
            ]
            # A file may be excluded because it is broken.
            if file.selected or program.selection.keeps(file.path, file.facts):
                self._program.log.add_notes(file.path, notes)

    def _name(self, program: Program, imported: Imported) -> object:
        """Return an imported package's name, or all that other files tell of it."""
        known = imported.package or standard_package(imported.path)
        return known.name if known else repr(self._scopes(program).namer.evidence(imported.path))


def _finder(program: Program) -> "ImportUses":
    from godeps.golang.check.import_uses import ImportUses

    return ImportUses(program)


def _source_order(use: tuple[str, Site]) -> tuple[object, ...]:
    name, site = use
    return site.file, site.line, name, site.kind, site.member or ""
