"""Tells which package-level type, function, variable or constant each mention in a body means.

`scopes.py` is enough for signatures and fields, where every name is a type. In a body, `p.X` may
also be a function or a value, `p` may be a variable, and the key of a literal may be a field. If
the source of `p` is absent, `p.X` counts as a type only if some file uses it where nothing but a
type is allowed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from godeps.golang.facts import AS_KEY, AS_TYPE, Mention
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Imported
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.stdlib.universe import UNIVERSE
from godeps.golang.types.identity import Environment, Types
from godeps.golang.types.objects import Object, TypeName, ValueName
from godeps.golang.types.scopes import Scopes, is_known


class References:
    """Resolves the mentions in a program that was read with bodies."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._types = Types(scopes)
        self._files: dict[SourceFile, _FileReferences] = {}

    def targets(
        self, package: Package, file: SourceFile, mentions: Iterable[Mention]
    ) -> Iterator[tuple[Mention, Object]]:
        """Yield each mention that refers to a package-level object, with that object."""
        resolve = self._of(package, file).resolve
        for mention in mentions:
            qualifier, name, context, _, _, line = mention
            if context == AS_KEY:
                target = self._key(package, file, mention)
            else:
                target = resolve(qualifier, name, context, line)
            if target is None:
                continue
            is_absent = target.package is None and not target.is_standard
            if is_absent and isinstance(target, ValueName) and target.id in self._absent_types:
                target = TypeName(*target)
            yield mention, target

    def _of(self, package: Package, file: SourceFile) -> _FileReferences:
        if file not in self._files:
            self._files[file] = _FileReferences(
                self._scopes, package, file, self._mentions_in(file)
            )
        return self._files[file]

    def _mentions_in(self, file: SourceFile) -> Iterator[Mention]:
        decls = file.facts.decls
        return chain.from_iterable(part for decl in decls for part in (decl.mentions, *decl.terms))

    @cached_property
    def _absent_types(self) -> set[str]:
        """Return the ids of the names that some file uses where only a type is allowed."""
        found = set()
        for package, file in self._scopes.program.selected_files():
            if self._scopes.of(package, file).has_absent_imports:
                resolve = self._of(package, file).resolve
                for qualifier, name, context, _, _, line in self._mentions_in(file):
                    if context == AS_TYPE and (target := resolve(qualifier, name, context, line)):
                        found.add(target.id)
        return found

    def _key(self, package: Package, file: SourceFile, mention: Mention) -> Object | None:
        """Return the constant or variable that the `k` of `T{k: v}` means.

        If T is a struct, `k` is a field and means none. If T's source is absent, that is not known.
        """
        outline, name, _, _, _, line = mention
        target = self._of(package, file).declared(name)
        if not isinstance(target, ValueName):
            return None
        if (declaration := target.declaration) and declaration[0].keyword == "func":
            return None
        literal = self._types.evaluate(outline, Environment(package.path, package, file))
        underlying = self._types.underlying(literal)
        if not underlying.is_opaque:
            return target if underlying.head != "struct" else None
        if literal.name and literal.is_opaque and not name[:1].isupper():
            return target  # Another package's unexported field cannot be named.
        message = (
            f"the key {name} is left out: the type of its literal is out of reach, "
            f"so it may be a field or {target.id}"
        )
        self._scopes.program.log.warn("undecided", message, file.path, line)
        return None


class _FileReferences:
    """Resolves the names in one file's bodies, each once."""

    def __init__(
        self, scopes: Scopes, package: Package, file: SourceFile, mentions: Iterable[Mention]
    ) -> None:
        self._scope = scopes.of(package, file)
        self._own, *self._dot_imports = self._scope.candidate_packages("")
        self._resolved: dict[tuple[str, str, bool], Object | None] = {}
        self._qualifiers = set()
        """These names stand before a dot and are not declared, so they must be packages."""
        for qualifier in {m[0] for m in mentions if m[0] and m[2] != AS_KEY}:
            if not self.declared(qualifier):
                self._qualifiers.add(qualifier)
        self._scope.expect_qualifiers(self._qualifiers)

    def resolve(self, qualifier: str, name: str, context: int, line: int) -> Object | None:
        key = qualifier, name, context == AS_TYPE
        if key not in self._resolved:
            if qualifier:
                self._resolved[key] = self._qualified(qualifier, name, context, line)
            else:
                self._resolved[key] = self.declared(name) or self._undeclared(name, context, line)
        return self._resolved[key]

    def declared(self, name: str) -> Object | None:
        """Look a name up in the file's package, and in the dot imports whose source is known."""
        found = _declared_in(self._own, name)
        if found or not (self._dot_imports and name[:1].isupper()):
            return found
        return next(filter(None, (_declared_in(other, name) for other in self._dot_imports)), None)

    def _qualified(self, qualifier: str, name: str, context: int, line: int) -> Object | None:
        if qualifier not in self._qualifiers or (qualifier == "C" and self._scope.uses_cgo):
            return None
        if self._may_be_dot_imported(qualifier):
            return None
        if not (imported := self._scope.package_called(qualifier, name, AS_TYPE, line)):
            return None
        if found := _declared_in(imported, name):
            return found
        if context == AS_TYPE:
            return self._scope.resolve(qualifier, name, context, line)
        if imported.package and not imported.is_vendored:
            self._scope.unresolved(
                f"{qualifier}.{name}: {imported.path} declares no such name", line
            )
            return None
        return ValueName(imported.path, name, None, imported.is_standard)

    def _may_be_dot_imported(self, name: str) -> bool:
        """Tell whether the X of `X.y` may be no package, but a name from an absent dot import."""
        return (
            name[:1].isupper()
            and not all(map(is_known, self._dot_imports))
            and not self._scope.candidate_packages(name)
        )

    def _undeclared(self, name: str, context: int, line: int) -> Object | None:
        if name in UNIVERSE or (name in self._qualifiers and not self._may_be_dot_imported(name)):
            return None
        if context == AS_TYPE:
            return self._scope.resolve("", name, context, line)
        found = self._scope.guess_dot_import(name, "name", line)
        return ValueName(*found) if found else None


def _declared_in(imported: Imported, name: str) -> Object | None:
    if package := imported.package:
        if name in package.types:
            return TypeName(imported.path, name, package, imported.is_standard)
        if name in package.values:
            return ValueName(imported.path, name, package, imported.is_standard)
    elif imported.is_standard and (found := standard_declarations(imported.path).get(name)):
        kind = TypeName if found.keyword in ("type", "alias") else ValueName
        return kind(imported.path, name, None, is_standard=True)
    return None
