"""Loads the scopes of packages, whose objects are typed when they are first asked."""

from __future__ import annotations

from godeps.golang.check.loading import LoadedFile, LoadedPackage
from godeps.golang.check.sources import Sources
from godeps.golang.syntax.doc_comments import doc_sentences
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import (
    Builtin,
    Object,
    PackageScope,
    Symbol,
    TypeName,
    member_key,
)
from godeps.golang.types.predeclared import UNSAFE_FUNCTIONS, UNSAFE_POINTER
from godeps.golang.types.sizes import Sizes


class Checker:
    """The types of one program. Use it, and the objects that it gives, in `deep_recursion`."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.sizes = Sizes(sources.target.platform)
        self._packages: dict[str, LoadedPackage] = {}
        self._docs: dict[str, dict[int, str]] = {}

    def package(self, key: str) -> PackageScope:
        return (self._packages.get(key) or self._load(key)).scope

    def files(self, key: str) -> dict[str, LoadedFile]:
        """Return a package's files by their paths."""
        return (self._packages.get(key) or self._load(key)).files

    def loaded(self) -> list[str]:
        """Return the keys of the packages that have been asked for so far."""
        return sorted(self._packages)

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
            content = self.files(found.package.key)[path].content
            self._docs[path] = doc_sentences(content, range(len(content) + 2))
        return self._docs[path].get(found.place.line, "")

    def _load(self, key: str) -> LoadedPackage:
        self._packages[key] = package = LoadedPackage(key, self.sources, self.sizes, self.package)
        if package.scope.path == "unsafe" and package.scope.is_standard:
            _complete_unsafe(package.scope)
        package.follow_aliases()
        return package


def _complete_unsafe(package: PackageScope) -> None:
    """The source of package unsafe only documents what the compiler builds in."""
    package.is_absent = False
    package.objects = objects = {**package.objects}
    for name in ("Pointer", *UNSAFE_FUNCTIONS):
        place = known.place if (known := package.objects.get(name)) else None
        kind = TypeName if name == "Pointer" else Builtin
        objects[name] = found = kind(name, package, Symbol(package.key, name), place)
        if isinstance(found, TypeName):
            found.known_type = found.definition = UNSAFE_POINTER
