"""Resolves type names in the file's imports, its package and the universe, as the compiler does."""

from __future__ import annotations

from functools import cached_property, partial

from godeps.golang.facts import AS_CALLEE, AS_TYPE, Import
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Imported, Program
from godeps.golang.names.declared_types import DeclaredType
from godeps.golang.names.package_namer import (
    PackageGuess,
    PackageNamer,
    is_from_only_import,
    without_taken_names,
)
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.stdlib.universe import PREDECLARED


class Scopes:
    """Holds the scope of each file of a program, and answers questions about named types."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._scopes: dict[SourceFile, _FileNames] = {}
        self._underlying_kinds: dict[str, str] = {}

    @cached_property
    def namer(self) -> PackageNamer:
        """Build the namer on first use, since it has to look at every selected file."""
        namer = PackageNamer()
        for package, file in self.program.selected_files():
            self._of(package, file).add_evidence(namer)
        return namer

    def _of(self, package: Package, file: SourceFile) -> _FileNames:
        if file not in self._scopes:
            self._scopes[file] = _FileNames(self, package, file)
        return self._scopes[file]

    def resolve(
        self, package: Package, file: SourceFile, qualifier: str, name: str, context: int, line: int
    ) -> DeclaredType | None:
        """Return the package-level type that a name denotes. Doubts are logged unless line is 0."""
        if not qualifier and name in package.types:
            return DeclaredType(package.path, name, package)
        return self._of(package, file).resolve(qualifier, name, context, line)

    def underlying_kind(self, start: DeclaredType) -> str:
        """Return the kind of a type's underlying type, such as "struct", or "unknown"."""
        chain = []
        current: DeclaredType | None = start
        type_kind = "unknown"
        while current:
            if current.id in self._underlying_kinds:  # Known, or a cycle of definitions.
                type_kind = self._underlying_kinds[current.id]
                break
            chain.append(current.id)
            self._underlying_kinds[current.id] = "unknown"
            type_kind, current = self._definition(current)
        self._underlying_kinds.update(dict.fromkeys(chain, type_kind))
        return type_kind

    def is_alias(self, type_name: DeclaredType) -> bool:
        if declaration := type_name.declaration:
            return declaration[0].is_alias
        standard = standard_package(type_name.path)
        return bool(standard and (t := standard.types.get(type_name.name)) and t.is_alias)

    def package_name(self, target: DeclaredType) -> str:
        """Return the name of an object's package, which is inferred if its source is absent."""
        package = target.package or standard_package(target.path)
        return package.name if package else self.namer.name_of(target.path)

    def _definition(self, type_name: DeclaredType) -> tuple[str, DeclaredType | None]:
        """Return the type's kind, and the named type that it is defined as, if there is one."""
        if not type_name.package:
            standard = standard_package(type_name.path)
            known = standard.types.get(type_name.name) if standard else None
            return known.type_kind if known else "unknown", None
        spec, file = type_name.package.types[type_name.name]
        if spec.type_kind != "named":
            return spec.type_kind, None
        if not spec.base:
            return "unknown", None
        qualifier, name = spec.base
        base = self.resolve(type_name.package, file, qualifier, name, AS_TYPE, spec.line)
        return PREDECLARED.get(name, "unknown") if not qualifier else "unknown", base


class _FileNames:
    """Resolves the names in one file."""

    def __init__(self, scopes: Scopes, package: Package, file: SourceFile) -> None:
        self._scopes = scopes
        self._program = scopes.program
        self._package = package
        self._file = file
        self._named: dict[str, Imported] = {}
        self._dot_imports: list[Imported] = []
        self._absent: list[Import] = []
        """These imports have no source here, so their package names are not known."""
        self._matches: dict[str, PackageGuess] | None = None
        self._uses_cgo = False
        for found in file.facts.imports:
            if found.path == "C":
                self._uses_cgo = True
            elif found.alias != "_":
                self._add_import(found)
        self._absent = without_taken_names(self._absent, self._named)

    def add_evidence(self, namer: PackageNamer) -> None:
        if self._absent:
            namer.learn(self._unexplained_qualifiers(), self._absent)

    def resolve(self, qualifier: str, name: str, context: int, line: int) -> DeclaredType | None:
        """Resolve a name that the file's package does not declare."""
        if not qualifier:
            return None if name in PREDECLARED else self._dot_imported(name, context, line)
        if qualifier == "C" and self._uses_cgo:
            return None
        imported = self._named.get(qualifier) or self._by_convention(qualifier, name, context, line)
        if not imported:
            return None
        if found := _declared_in(imported, name):
            return found
        if context != AS_TYPE:
            if context != AS_CALLEE or _is_known(imported):
                return None
            message = f"{qualifier}.{name}, called in an array length, is taken to be a type"
            self._report(line, "guessed", message)
        elif imported.package and not imported.is_vendored:
            message = f"cannot resolve {qualifier}.{name}: {imported.path} declares no such type"
            self._report(line, "unresolved", message)
            return None
        return DeclaredType(imported.path, name, None, imported.is_standard)

    def _add_import(self, found: Import) -> None:
        imported = self._program.imported(found.path, self._package)
        known = imported.package or standard_package(found.path)
        if found.alias == ".":
            self._dot_imports.append(imported)
        elif name := found.alias or (known and known.name):
            self._named[name] = imported
        if not known and found.alias != ".":
            self._absent.append(found)

    def _unexplained_qualifiers(self) -> set[str]:
        used = {name.rpartition(".")[0] for name in self._file.facts.type_names()}
        return used - self._named.keys() - {"", "C" if self._uses_cgo else ""}

    def _by_convention(self, qualifier: str, name: str, context: int, line: int) -> Imported | None:
        if self._matches is None:
            self._matches = self._scopes.namer.match(self._unexplained_qualifiers(), self._absent)
        match = self._matches.get(qualifier)
        if match is None:  # In an array length only, where it may as well be a variable.
            match = self._scopes.namer.match([qualifier], self._absent)[qualifier]
            if match.is_guess or context not in (AS_TYPE, AS_CALLEE):
                return None
        if not (path := match.only_path(qualifier, name, partial(self._report, line))):
            return None
        self._named[qualifier] = self._program.imported(path, self._package)
        return self._named[qualifier]

    def _dot_imported(self, name: str, context: int, line: int) -> DeclaredType | None:
        candidates = self._dot_imports if name[:1].isupper() else []
        for imported in candidates:
            if found := _declared_in(imported, name):
                return found
        if context != AS_TYPE:
            return None
        absent = [imported for imported in candidates if not _is_known(imported)]
        # Failing those, a Go newer than the table may have added the type.
        absent = absent or [imported for imported in candidates if not imported.package]
        paths = [imported.path for imported in absent]
        if is_from_only_import(name, "type", paths, partial(self._report, line)):
            return DeclaredType(absent[0].path, name, None, absent[0].is_standard)
        return None

    def _report(self, line: int, code: str, message: str) -> None:
        if line and self._file.selected:
            severity = "note" if code == "guessed" else "warning"
            self._program.log.add_notes(self._file.path, [(severity, code, message, line)])


def _is_known(imported: Imported) -> bool:
    """Tell whether a package's declarations are known, from its source or the standard table."""
    return bool(imported.package or standard_package(imported.path))


def _declared_in(imported: Imported, name: str) -> DeclaredType | None:
    known = imported.package or standard_package(imported.path)
    if known and name in known.types:
        return DeclaredType(imported.path, name, imported.package, imported.is_standard)
    return None
