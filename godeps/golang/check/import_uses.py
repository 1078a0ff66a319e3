"""Finds the package-level names that a file uses through an import."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from godeps.golang.check.checker import Checker
from godeps.golang.check.files import Extent, check_file
from godeps.golang.check.results import WRITE, CheckedFile, Note
from godeps.golang.check.sources import FileSource, PackageSource, ProgramSources, is_absent
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.types.model import Symbol, deep_recursion

_OPAQUE = "opaque:"
_KEY = re.compile(rb"(?<!\.)[\w\x80-\xff]+\s*:")


class UsedNames(NamedTuple):
    uses: list[tuple[str, int, str, str | None]]
    """Each use has its name, and the line, kind and member of its site."""
    is_complete: bool
    """This is false if broken or absent source may hide a use."""
    notes: list[Note]


class _OpaqueImports(ProgramSources):
    """Treats imported packages as absent, so that `p.Name` counts even if p's source lacks it.

    It also saves reading them. Only a dot import needs types, to tell a literal's keys from values.
    """

    def _describe(self, key: str) -> PackageSource:
        if key.startswith(_OPAQUE):
            return PackageSource(key, key.removeprefix(_OPAQUE), "", is_standard=False)
        return super()._describe(key)

    def _file(self, package: Package, file: SourceFile) -> FileSource:
        links = (
            link._replace(key=link.key and _OPAQUE + link.spec.path)
            for link in super()._file(package, file).links
        )
        return FileSource(file.path, tuple(links))


class ImportUses:
    """Checks the files of one build."""

    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _opaque(self) -> tuple[ProgramSources, Checker]:
        return (sources := _OpaqueImports(self._program)), Checker(sources)

    @cached_property
    def _typed(self) -> tuple[ProgramSources, Checker]:
        return (sources := ProgramSources(self._program)), Checker(sources)

    def of(self, package: Package, path: str, written: str) -> UsedNames:
        """Return what the file at `path` uses of the package that it imports as `written`."""
        (file,) = (file for file in package.files if file.path == path)
        is_dot = any((spec.path, spec.alias) == (written, ".") for spec in file.facts.imports)
        sources, checker = self._typed if is_dot else self._opaque
        key = sources.add(package)
        (source,) = (source for source in sources.package(key).files if source.path == path)
        if not (links := [link for link in source.links if link.spec.path == written]):
            return UsedNames([], False, [])
        qualifier = "" if is_dot or links[1:] else links[0].spec.alias or links[0].name
        part = Extent(sought=frozenset([Symbol(key, qualifier)] if qualifier else []))
        with deep_recursion():
            loaded = checker.files(key)[path]
            checked = check_file(checker, loaded, part)
        uses = [
            (target.name, line, *holder[:2])
            for declared in checked.declarations
            for target, _, holder, line, _ in checked.uses(declared)
            if target.package == links[0].key and not target.member
        ]
        notes = [note for note in checked.notes if note.severity != "warning"]
        in_doubt = file.facts.problems or any(note.severity == "error" for note in notes)
        if is_dot:
            keys = _keys(checked, loaded.scope.content) if is_absent(links[0].key) else ()
            in_doubt = in_doubt or any(keys) or len(notes) < len(checked.notes)
        return UsedNames(uses, not in_doubt, notes)


def _keys(checked: CheckedFile, content: bytes) -> Iterator[bool]:
    """Tell of each supposed field of an absent type whether it could be the key of a map."""
    for declared in checked.declarations:
        offsets = [found.offset for found in declared.unresolved if found.name[:1].isupper()]
        offsets += (
            use.offset
            for use in checked.uses(declared)
            if use.role == WRITE and use.target.member and is_absent(use.target.package)
        )
        yield from (bool(_KEY.match(content, offset)) for offset in offsets)
