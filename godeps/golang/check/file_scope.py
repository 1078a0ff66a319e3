"""Resolves the names that no function declares: in a file's imports, its package, the universe."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from godeps.golang.check.results import Note
from godeps.golang.check.sources import FileSource, Sources
from godeps.golang.names.package_namer import (
    PackageGuess,
    Report,
    is_from_only_import,
    without_taken_names,
)
from godeps.golang.scan.lexical import code_only
from godeps.golang.types.model import Object, PackageScope
from godeps.golang.types.predeclared import UNIVERSE

_WORD = re.compile(
    rb"(?<![\w.\x80-\xff])[A-Za-z_\x80-\xff][\w\x80-\xff]*+(?:\.(?=[A-Z\x80-\xff]))?"
)


class FileScope:
    """The scope of one file."""

    def __init__(
        self,
        file: FileSource,
        content: bytes,
        package: PackageScope,
        sources: Sources,
        load: Callable[[str], PackageScope],
    ) -> None:
        """`load` returns the scope of the package with a key."""
        self.path = file.path
        self.content = content
        self.package = package
        self.objects: dict[str, Object] = {}
        """This holds what `lookup` has found so far."""
        self.qualified_names: dict[tuple[str, str], Object] = {}
        """This holds the declared objects that `qualified` has found so far."""
        self.notes: list[Note] = []
        """These are about the declarations that were typed on demand, without a recording."""
        self.imports = {
            name: key
            for spec, key, own in file.links
            if (name := spec.alias or own) not in ("", ".")
        }
        """This has the key of each package whose name here is certain. That of `C` is empty."""
        self._sources = sources
        self._load = load
        self.links = file.links
        self._matches: dict[str, PackageGuess] = {}

    def lookup(self, name: str) -> Object | None:
        found = self.package.objects.get(name)
        if not found and name[:1].isupper():
            declaring = (other for other in self._dot_imports if name in other.objects)
            found = other.objects[name] if (other := next(declaring, None)) else None
        if found := found or UNIVERSE.get(name):
            self.objects[name] = found
        return found

    def undeclared(self, name: str, noun: str, report: Report) -> Object | None:
        """Attribute a name that `lookup` lacks to the one absent dot import, if there is one."""
        candidates = self._dot_imports if name[:1].isupper() else []
        absent = [package for package in candidates if package.is_absent]
        # Failing those, a Go newer than the stubs may have added the name.
        absent = absent or [p for p in candidates if not self._sources.package(p.key).is_own]
        is_found = is_from_only_import(name, noun, [package.path for package in absent], report)
        return absent[0].absent_name(name) if is_found else None

    def may_be_dot_imported(self, name: str) -> bool:
        """Tell whether the undeclared X of `X.y` is no package, but from an absent dot import."""
        is_possible = name[:1].isupper() and any(other.is_absent for other in self._dot_imports)
        return is_possible and not self.is_usual_name(name)

    def is_usual_name(self, name: str) -> bool:
        """Tell whether the path of an absent import suggests this name for its package."""
        match = self._match(name)
        return bool(match.paths) and not match.is_guess

    def qualified(self, qualifier: str, name: str, noun: str, report: Report) -> Object | None:
        """Return what `qualifier.name` denotes, where nothing declares the qualifier."""
        key = self.imports.get(qualifier)
        if key == "" and noun == "type":
            return self.package.c_type(name)
        if key is None:
            path = self._match(qualifier).only_path(qualifier, name, report)
            key = next((link.key for link in self.links if link.spec.path == path), "")
        if not key:
            return None
        package = self._load(key)
        if found := package.objects.get(name):
            self.qualified_names[qualifier, name] = found
            return found
        if not self._sources.package(key).is_own:
            return package.absent_name(name)
        cause = f"{package.path} declares no such {noun}"
        report("unresolved", f"cannot resolve {qualifier}.{name}: {cause}")
        return None

    def _match(self, qualifier: str) -> PackageGuess:
        """Match a qualifier with the imports whose packages are absent, and so have no name."""
        if qualifier not in self._matches:
            absent = [spec for spec, _, name in self.links if not name and spec.alias != "."]
            absent = without_taken_names(absent, self.imports)
            namer = self._sources.namer()
            match = namer.match([qualifier], absent)[qualifier]
            if match.is_guess and absent:  # The other qualifiers may settle it by elimination.
                match = namer.match({qualifier, *self._unexplained}, absent)[qualifier]
            self._matches[qualifier] = match
        return self._matches[qualifier]

    @cached_property
    def _unexplained(self) -> set[str]:
        """Return the words that stand only before a dot, which no local variable does."""
        words = Counter(_WORD.findall(code_only(self.content)))
        only = (word[:-1] for word in words if word.endswith(b".") and word[:-1] not in words)
        names = (word.decode(errors="replace") for word in only)
        return {name for name in names if name not in self.imports and not self.lookup(name)}

    @cached_property
    def _dot_imports(self) -> list[PackageScope]:
        return [self._load(link.key) for link in self.links if link.spec.alias == "."]
