"""Loads the scopes of packages, whose objects are typed when they are first asked."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from godeps.golang.check.declarations import check_declaration, receiver_type
from godeps.golang.check.file_scope import FileScope
from godeps.golang.check.sources import FileSource, Sources
from godeps.golang.facts import Problem, unreadable
from godeps.golang.syntax.doc_comments import doc_sentences
from godeps.golang.syntax.outline import Declared, outline
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import (
    Builtin,
    Const,
    Func,
    Named,
    Object,
    PackageScope,
    Place,
    Symbol,
    TypeName,
    Var,
    member_key,
)
from godeps.golang.types.predeclared import UNSAFE_FUNCTIONS, UNSAFE_POINTER
from godeps.golang.types.sizes import Sizes

_CLASSES: dict[str, type[Object]] = {"func": Func, "var": Var, "const": Const, "type": TypeName}


class LoadedFile(NamedTuple):
    scope: FileScope
    declarations: list[tuple[Declared, Object]]
    """These are in the file's order, with `init` and `_`, and with names that it declares again."""
    problems: list[Problem]


class Checker:
    """The types of one program. Use it, and the objects that it gives, in `deep_recursion`."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.sizes = Sizes(sources.target.platform)
        self._packages: dict[str, PackageScope] = {}
        self._files: dict[str, dict[str, LoadedFile]] = {}
        self._docs: dict[str, dict[int, str]] = {}

    def package(self, key: str) -> PackageScope:
        """Return a package's scope. This reads its files, but parses only grouped declarations."""
        return self._packages.get(key) or self._load(key)

    def files(self, key: str) -> dict[str, LoadedFile]:
        """Return a package's files by their paths."""
        self.package(key)
        return self._files[key]

    def loaded(self) -> list[str]:
        """Return the keys of the packages that have been read so far."""
        return sorted(self._files)

    def find(self, symbol: Symbol) -> Object | None:
        """Return the first declaration of a symbol, or None if no source declares it."""
        package = self.package(symbol.package)
        found = package.objects.get(symbol.name)
        if not symbol.member or not isinstance(found, TypeName):
            return None if symbol.member else found
        return own_members(found.type()).get(member_key(symbol.member, package))

    def doc(self, found: Object) -> str:
        """Return the first sentence of the comment above an object's name, or ""."""
        if not (found.package and found.place):
            return ""
        path = found.place.file
        if path not in self._docs:
            content = self.files(found.package.key)[path].scope.content
            self._docs[path] = doc_sentences(content, range(len(content) + 2))
        return self._docs[path].get(found.place.line, "")

    def _load(self, key: str) -> PackageScope:
        source = self.sources.package(key)
        package = PackageScope(key, source.path, source.name, source.is_standard, not source.files)
        self._packages[key] = package
        files = self._files[key] = {file.path: self._read(file, package) for file in source.files}
        if source.path == "unsafe" and source.is_standard:
            _complete_unsafe(package)
        methods = [
            (file.scope, declared, found)
            for file in files.values()
            for declared, found in file.declarations
            if declared.receiver and isinstance(found, Func)
        ]
        for scope, declared, method in methods:
            if owner := receiver_type(scope, declared):
                method.symbol = Symbol(key, owner.name, method.name)
                method.key = member_key(method.name, package)
                method.has_pointer_receiver = declared.has_pointer_receiver
                if declared.receiver and declared.receiver.type_name != owner.name:
                    alias = package.objects[declared.receiver.type_name]
                    method.has_pointer_receiver |= alias.type() is not owner.known_type
                package.declared.setdefault((owner.name, method.name), []).append(method)
                if method.name != "_":
                    owner.methods.setdefault(method.key, method)
        return package

    def _read(self, source: FileSource, package: PackageScope) -> LoadedFile:
        problems: list[Problem] = []
        try:
            content = source.content or self.sources.files.read(source.path)
        except OSError as error:
            content, problems = b"", [unreadable(error)]
        scope = FileScope(source, content, package, self.sources, self.package)
        declarations, found_problems = outline(content)
        objects = []
        for declared in declarations:
            found = new_object(scope, declared)
            found.resolve = self._resolver(scope, declared, found)
            objects.append((declared, found))
            name = declared.name
            is_nameless = name == "_" or (name, declared.keyword) == ("init", "func")
            if not (declared.receiver or is_nameless):
                found.symbol = Symbol(package.key, name)
                package.objects.setdefault(name, found)
                package.declared.setdefault((name, ""), []).append(found)
        return LoadedFile(scope, objects, problems + found_problems)

    def _resolver(
        self, scope: FileScope, declared: Declared, found: Object
    ) -> Callable[[], object]:
        """Unlike a `partial`, this needs no C stack for a chain of declarations."""
        return lambda: check_declaration(scope, declared, found, self.sizes)


def new_object(scope: FileScope, declared: Declared) -> Object:
    """Return the object of a declaration, which has no type yet and is in no scope."""
    place = Place(scope.path, declared.line, declared.offset, declared.start, declared.end)
    found = _CLASSES[declared.keyword](declared.name, scope.package, None, place)
    if isinstance(found, TypeName):
        found.is_alias, found.methods = declared.is_alias, {}
        if not found.is_alias:
            found.known_type = Named(found, [])
    return found


def _complete_unsafe(package: PackageScope) -> None:
    """The source of package unsafe only documents what the compiler builds in."""
    package.is_absent = False
    for name in ("Pointer", *UNSAFE_FUNCTIONS):
        place = known.place if (known := package.objects.get(name)) else None
        kind = TypeName if name == "Pointer" else Builtin
        package.objects[name] = found = kind(name, package, Symbol(package.key, name), place)
        if isinstance(found, TypeName):
            found.known_type = found.definition = UNSAFE_POINTER
