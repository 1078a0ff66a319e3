"""One side of an API diff: the packages of one build, and the entries for what they declare."""

import re
from collections.abc import Mapping
from functools import cache

from godeps.analysis.diff.api_changes import ApiEntry
from godeps.golang.api.packages import has_source
from godeps.golang.api.texts import Texts
from godeps.golang.check.loading import LoadedFile
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.scan.lexical import code_only
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Field, Func, Object, Type
from godeps.graph import is_test_file

_CLAUSE = re.compile(rb"\bpackage\b")


class ApiRevision:
    """A package is read when it is first asked for. Use it inside `deep_recursion`."""

    def __init__(self, program: Program, folders: Mapping[str, str]) -> None:
        """`folders` has the folder of each package that may be asked for, by its import path."""
        self.program = program
        self.checked = CheckedProgram(program)
        self.texts = Texts(self.checked.checker)
        self.members = cache(self._members)
        self._folders = folders
        self._files = cache(self._files_by_path)

    def package(self, path: str) -> Package | None:
        """Return the package that an importer gets, if this build has it."""
        if path not in self._folders:
            return None
        package = self.program.packages_in(self._folders[path])[0]
        has_files = any(not is_test_file(file.path) for file in package.files)
        return package if has_files and package.path == path else None

    def is_selected(self, path: str) -> bool:
        package = self.package(path)
        return bool(package and any(file.selected for file in package.files))

    def files(self, path: str) -> list[tuple[SourceFile, LoadedFile]]:
        """Return a package's files, less the tests."""
        if not (package := self.package(path)):
            return []
        loaded = self.checked.checker.files(self.checked.sources.add(package))
        return [(file, loaded[file.path]) for file in package.files if not is_test_file(file.path)]

    def find(self, path: str, name: str) -> Object | None:
        package = self.package(path)
        return self.checked.scope(package).objects.get(name) if package else None

    def exported(self, path: str, name: str) -> Object | None:
        """Return a declaration, if it is in the API. Package main has none."""
        found = self.find(path, name) if name[:1].isupper() else None
        is_importable = found and found.package and found.package.name != "main"
        return found if found and is_importable and self._counts(found) else None

    def entry(self, text: str, at: Object) -> ApiEntry:
        """Return an entry that is placed at an object, if that is in the tree."""
        if not (at.place and at.package and has_source(at)):
            return ApiEntry(text)
        file = self._files(at.package.key)[0][at.place.file]
        shown = self.program.project.shown(file.path)
        return ApiEntry(text, shown, at.place.line, file.facts.generated)

    def declaration(self, found: Object) -> ApiEntry:
        return self.entry(self.texts.of_declaration(found), found)

    def clause(self, package: Package) -> ApiEntry:
        """Return an entry for the package clause of the first file."""
        file, loaded = self.files(package.path)[0]
        found = _CLAUSE.search(code_only(loaded.scope.content))
        line = found.string.count(b"\n", 0, found.start()) + 1 if found else None
        shown = self.program.project.shown(file.path)
        return ApiEntry(f"package {package.name}", shown, line, file.facts.generated)

    def _members(self, found: Type) -> dict[str, Field | Func]:
        """Return the members that are in the API, before promotion."""
        members = own_members(found).values()
        return {m.name: m for m in members if m.is_exported and self._counts(m)}

    def _counts(self, found: Object) -> bool:
        """Tests add nothing to an API, and nor do the excluded files of a selected package."""
        if not (found.place and found.package and has_source(found)):
            return True
        return found.place.file in self._files(found.package.key)[1]

    def _files_by_path(self, key: str) -> tuple[dict[str, SourceFile], set[str]]:
        """Return a package's files, and the paths of those that count."""
        package = self.checked.sources.in_tree(key)
        assert package
        counted = [file for file in package.files if file.selected] or package.files
        paths = {file.path for file in counted if not is_test_file(file.path)}
        return {file.path: file for file in package.files}, paths
