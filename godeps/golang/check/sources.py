"""Describes a program's packages as plain data, which is all that a checker needs of it.

The description can go to a worker process, which the program itself cannot.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from godeps.golang.build.target import Target
from godeps.golang.cache.derived import derived
from godeps.golang.facts import FileFacts, Import, Tier
from godeps.golang.load.packages import Package, SourceFile, VendoredFile
from godeps.golang.load.program import Imported, Program
from godeps.golang.names.package_namer import PackageNamer
from godeps.golang.names.scopes import Scopes
from godeps.golang.scan.file import read_facts
from godeps.golang.stdlib.packages import standard_package
from godeps.golang.stdlib.stubs import standard_source
from godeps.golang.syntax.outline import outline_keys
from godeps.sources.tree import Files, content_id, printable

_IN_TREE, _STANDARD, _ABSENT = "tree:", "std:", "absent:"


class Link(NamedTuple):
    """An import, and the package that it leads to."""

    spec: Import
    key: str
    name: str
    """This is the package's own name, or "" if its source is absent."""


class FileSource(NamedTuple):
    path: str
    links: tuple[Link, ...]
    content: bytes | None = None
    """Only a file of the standard library's stubs, which no tree holds, has this."""


class PackageSource(NamedTuple):
    key: str
    path: str
    name: str
    is_standard: bool
    is_own: bool = False
    """This is true if it is in the tree and not vendored, so that it surely has no other names."""
    files: tuple[FileSource, ...] = ()
    """The selected files come first. An absent package has none."""


def key_of(package: Package) -> str:
    """Return the `PackageScope.key` of a package in the tree. It is valid Unicode."""
    return f"{_IN_TREE}{printable(package.folder)}:{package.name}"


def standard_key(path: str) -> str:
    """Return the key of a standard package that the tree does not hold."""
    return _STANDARD + path


def absent_key(path: str) -> str:
    """Return the key of a package whose source is nowhere to be had."""
    return _ABSENT + path


def is_in_tree(key: str) -> bool:
    return key.startswith(_IN_TREE)


def is_absent(key: str) -> bool:
    return key.startswith(_ABSENT)


class Sources:
    """Packages by key. Those that the tree does not hold are described on demand."""

    def __init__(
        self, files: Files, packages: dict[str, PackageSource], namer: PackageNamer, target: Target
    ) -> None:
        self.files = files
        self.packages = packages
        self.target = target
        self._namer = namer

    def namer(self) -> PackageNamer:
        return self._namer

    def package(self, key: str) -> PackageSource:
        if key not in self.packages:
            self.packages[key] = self._describe(key)
        return self.packages[key]

    def outline_keys(self, key: str, read: Callable[[str], bytes]) -> dict[str, bytes]:
        """Return by path what the files of a package declare."""
        return {file.path: outline_keys(read(file.path)) for file in self.package(key).files}

    def imported(self, key: str) -> set[str]:
        """Return the keys of the packages that a package imports."""
        return {link.key for file in self.package(key).files for link in file.links if link.key}

    def _describe(self, key: str) -> PackageSource:
        path, is_standard = key.partition(":")[2], key.startswith(_STANDARD)
        name, files = "", []
        for file_name, content in (standard_source(path) if is_standard else None) or ():
            facts = read_facts(content, Tier.IMPORTS, self.target)
            if not facts.is_skipped:
                links = tuple(_outside_link(spec, is_standard=True) for spec in facts.imports)
                files.append(FileSource(f"{path}/{file_name}", links, content))
                name = facts.package
        known = standard_package(path) if is_standard else None
        name = name or (known.name if known else self.namer().name_of(path))
        return PackageSource(key, path, name, is_standard, files=tuple(files))


def _outside_link(spec: Import, is_standard: bool) -> Link:
    known = standard_package(spec.path)
    key = (_STANDARD if is_standard or known else _ABSENT) + spec.path
    return Link(spec, key, known.name if known else "")


class ProgramSources(Sources):
    """The packages of a program. Imports are followed only as far as they are asked for."""

    def __init__(self, program: Program, scopes: Scopes | None = None) -> None:
        """The names of absent packages are learnt from `scopes`, which builds may share."""
        super().__init__(program.project.tree, {}, PackageNamer(), program.selection.target)
        self.program = program
        self._scopes = scopes or Scopes(program)
        self._found: dict[str, Imported] = {}
        self._has_all = False

    def _add_selected(self) -> None:
        """This is put off, since each of a thousand builds may be asked about one package."""
        for package in () if self._has_all else self.program.packages:
            self.add(package)
        self._has_all = True

    def _imported(self, key: str) -> Imported:
        if key not in self._found:
            self._add_selected()
        return self._found[key]

    def namer(self) -> PackageNamer:
        return self._scopes.namer

    def add(self, package: Package) -> str:
        """Make a package of the tree known, whether or not it is selected, and return its key."""
        if (key := key_of(package)) not in self._found:
            is_standard = self.program.modules.is_standard(package.path, package.folder)
            self._found[key] = Imported(package.path, package, is_standard)
        return key

    def outline_keys(self, key: str, read: Callable[[str], bytes]) -> dict[str, bytes]:
        """The cache saves reading the files that no lookup needs."""
        known = self.program.content_ids
        ids = {
            path: content_id(content) if content else known.get(path, "")
            for path, _, content in self.package(key).files
        }
        return derived(self.program.cache_folder, outline_keys, ids, read)

    def knows(self, key: str) -> bool:
        """Tell whether a key from another run is of a package that has been met, or is absent."""
        self._add_selected()
        return key in self._found or not is_in_tree(key)

    def in_tree(self, key: str) -> Package | None:
        """Return the program's package for a key that this has given out, if it is in the tree."""
        return self._imported(key).package if is_in_tree(key) else None

    def identify(self, key: str) -> tuple[str, bool]:
        """Return a package's import path and whether it is standard, without reading it."""
        if is_in_tree(key):
            found = self._imported(key)
            return found.path, found.is_standard
        return key.partition(":")[2], key.startswith(_STANDARD)

    def follow_all_imports(self) -> None:
        """Describe each package of the tree that those known so far import, directly or not."""
        self._add_selected()
        while pending := self._found.keys() - self.packages.keys():
            found = filter(None, (self._found[key].package for key in pending))
            self.program.prefetch_heads(found)
            for key in sorted(pending):
                self.package(key)

    def reached(self) -> list[Package]:
        """Return every package of the tree that the types of those known so far can rest on."""
        self.follow_all_imports()
        return [found.package for found in self._found.values() if found.package]

    def for_workers(self) -> Sources:
        """Return a picklable copy. `follow_all_imports` must have been called."""
        in_tree = {key: self.packages[key] for key in self._found}
        paths = [file.path for package in in_tree.values() for file in package.files]
        files = self.program.project.tree.excerpt(paths)
        return Sources(files, in_tree, self.namer(), self.target)

    def _describe(self, key: str) -> PackageSource:
        if not is_in_tree(key):
            return super()._describe(key)
        path, package, is_standard, _ = self._imported(key)
        assert package
        is_vendored = any(isinstance(file, VendoredFile) for file in package.files)
        ordered = sorted(package.files, key=lambda file: (not file.selected, not file.is_usual))
        files = tuple(self._file(package, file) for file in ordered)
        return PackageSource(key, path, package.name, is_standard, not is_vendored, files)

    def _file(self, package: Package, file: SourceFile) -> FileSource:
        links = self._links(package, file.head)
        # To guess the name of an absent package takes what the whole file says of it.
        if isinstance(file, VendoredFile) and not all(link.name for link in links):
            links = self._links(package, file.facts)
        return FileSource(file.path, links)

    def _links(self, package: Package, facts: FileFacts) -> tuple[Link, ...]:
        links = []
        for spec in facts.imports:
            if spec.path == "C":
                links.append(Link(spec, "", "C"))
            elif spec.alias != "_":
                imported = self.program.imported(spec.path, package)
                if imported.package:
                    self._found.setdefault(key := key_of(imported.package), imported)
                    links.append(Link(spec, key, imported.package.name))
                else:
                    links.append(_outside_link(spec, imported.is_standard))
        return tuple(links)
