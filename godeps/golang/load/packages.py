"""Groups the files of a folder into packages."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, starmap

from godeps.golang.build.conditions import ALWAYS, Condition, Conjunction, is_met
from godeps.golang.build.target import Target
from godeps.golang.facts import FileFacts, TypeSpec
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.graph import is_test_file
from godeps.sources.tree import join


@dataclass(eq=False)
class SourceFile:
    """A file of a package, with its facts."""

    path: str
    facts: FileFacts
    selected: bool
    """A file outside the selection is read only to learn what names mean."""
    condition: Condition = ALWAYS
    """These are the builds that compile it, if the program holds the files of every build."""
    is_usual: bool = True
    """This is false if only builds other than the usual one, linux/amd64, compile it."""


@dataclass(eq=False)
class Package:
    """The files that share a folder and a package name, and what they declare."""

    path: str
    name: str
    folder: str
    files: list[SourceFile]
    _owners: dict[str, str | None] = field(default_factory=dict, init=False, repr=False)
    types: dict[str, tuple[TypeSpec, SourceFile]] = field(default_factory=dict)
    redeclared: dict[str, list[tuple[TypeSpec, SourceFile]]] = field(default_factory=dict)
    """This has all the declarations of each type that has several, as in files for two ports."""

    @cached_property
    def imports(self) -> set[str]:
        """Return the paths that the selected files import."""
        return {i.path for file in self.files if file.selected for i in file.facts.imports} - {"C"}

    @cached_property
    def all_imports(self) -> set[str]:
        """Return the paths that any file imports. A vendored package has no selected file."""
        return {spec.path for file in self.files for spec in file.facts.imports} - {"C"}

    def aliases(self, name: str) -> Iterator[str]:
        """Yield the name, then follow `type A = B` and `type A = *B` within the package."""
        seen = set()
        while name in self.types and name not in seen:
            yield name
            seen.add(name)
            spec = self.types[name][0]
            if not spec.is_alias or not spec.base or spec.base[0]:
                return
            name = spec.base[1]

    def owner(self, receiver: str) -> str | None:
        """Return the defined type that a receiver stands for, through any aliases."""
        if (declared := self.types.get(receiver)) and not declared[0].is_alias:
            return receiver
        if receiver not in self._owners:
            chain, owner = [receiver], None
            for name in self.aliases(receiver):
                if name in self._owners:
                    owner = self._owners[name]
                    break
                chain.append(name)
                owner = None if self.types[name][0].is_alias else name
            self._owners.update(dict.fromkeys(chain, owner))
        return self._owners[receiver]

    def owners(self, receiver: str, seen: tuple[str, ...] = ()) -> Iterator[tuple[str, Condition]]:
        """Yield each type that `owner` is in some builds, with those builds."""
        if not self.redeclared or self.redeclared.keys().isdisjoint(self.aliases(receiver)):
            if owner := self.owner(receiver):
                yield owner, ALWAYS
            return
        name = next(name for name in self.aliases(receiver) if name in self.redeclared)
        for spec, file in () if name in seen else self.redeclared[name]:
            if not spec.is_alias:
                yield name, file.condition
            elif spec.base and not spec.base[0]:
                for owner, builds in self.owners(spec.base[1], (*seen, name)):
                    yield (
                        owner,
                        tuple(
                            filter(None, starmap(Conjunction.meet, product(builds, file.condition)))
                        ),
                    )


def group_packages(
    folder: str, import_path: str, files: Sequence[SourceFile], log: DiagnosticLog
) -> list[Package]:
    """Return the packages of one folder, starting with the one that importers get."""
    named = [file for file in files if file.facts.package]
    named = [file for file in named if file.is_usual and not is_test_file(file.path)] or named
    main_name = _main_name(named, import_path) if named else folder.rpartition("/")[2] or "main"
    import_path = import_path or main_name
    by_name: dict[str, list[SourceFile]] = defaultdict(list, {main_name: []})
    for file in files:
        name = file.facts.package
        # Another build may give the package another name. A program stays apart: none imports it.
        is_renamed = not file.is_usual and name != "main" and not name.endswith("_test")
        by_name[main_name if is_renamed or not name else name].append(file)
    packages = []
    for name, members in by_name.items():
        if name == main_name:
            path = import_path
        elif name == f"{main_name}_test" and all(is_test_file(file.path) for file in members):
            path = f"{import_path}_test"
        else:
            path = join(import_path, f"({name})")
            if first := next((file for file in members if file.selected and file.is_usual), None):
                message = f"package {name} is in {main_name}'s folder, so it is called {path!r}"
                log.warn("mixed-packages", message, first.path)
        packages.append(_package(path, name, folder, members, log))
    return packages


def in_build(packages: list[Package], build: Target, log: DiagnosticLog) -> list[Package]:
    """Return the packages of a folder in one build, given those with the files of every build."""
    every = [file for package in packages for file in package.files]
    if all(file.condition is ALWAYS for file in every):
        return packages
    files = [SourceFile(f.path, f.facts, f.selected) for f in every if is_met(f.condition, build)]
    return group_packages(packages[0].folder, packages[0].path, files, log)


def _main_name(files: Sequence[SourceFile], import_path: str) -> str:
    """Choose the folder's package. If files disagree, prefer a name that can be imported."""
    sources = [file for file in files if not is_test_file(file.path)]
    if len(names := {file.facts.package for file in sources}) == 1:
        return names.pop()
    counts = Counter(file.facts.package for file in sources)
    counts = counts or Counter(file.facts.package.removesuffix("_test") for file in files)
    last = import_path.rpartition("/")[2]
    return min(counts, key=lambda name: (name != last, name == "main", -counts[name], name))


def _package(
    path: str, name: str, folder: str, files: list[SourceFile], log: DiagnosticLog
) -> Package:
    package = Package(path, name, folder, files)
    for file in sorted(files, key=lambda file: (not file.selected, not file.is_usual)):
        for spec in file.facts.types:
            first, first_file = package.types.setdefault(spec.name, (spec, file))
            # Files of equal content share their facts.
            if first is spec and first_file is file:
                continue
            package.redeclared.setdefault(spec.name, [(first, first_file)]).append((spec, file))
            if file.selected and file.is_usual:
                place = f"{first_file.path.rpartition('/')[2]}:{first.line}"
                message = f"{spec.name} is also declared at {place}; the two are drawn as one"
                log.warn("redeclared", message, file.path, spec.line)
    return package
