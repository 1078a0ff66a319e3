"""Groups the files of a folder into packages."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product, starmap

from godeps.golang.build.conditions import ALWAYS, Condition, Conjunction, is_met
from godeps.golang.build.target import Target
from godeps.golang.facts import FileFacts, TypeSpec
from godeps.golang.load.diagnostics import DiagnosticLog
from godeps.graph import is_test_file
from godeps.sources.tree import join


class SourceFile:
    """A file of a package, with its facts."""

    def __init__(
        self,
        path: str,
        facts: FileFacts,
        selected: bool,
        condition: Condition = ALWAYS,
        is_usual: bool = True,
    ) -> None:
        self.path, self.facts = path, facts
        self.head = facts
        """These facts have at least the package clause, the constraint and the imports."""
        self.selected = selected
        """A file outside the selection is read only to learn what names mean."""
        self.condition = condition
        """These are the builds that compile it, if the program holds the files of every build."""
        self.is_usual = is_usual
        """This is false if only builds other than the usual one, linux/amd64, compile it."""

    def in_one_build(self) -> SourceFile:
        return SourceFile(self.path, self.facts, self.selected)


class VendoredFile(SourceFile):
    """A file that is read past its imports only on demand, as most are just passed through."""

    def __init__(
        self,
        path: str,
        head: FileFacts,
        read: Callable[[str], FileFacts],
        condition: Condition = ALWAYS,
        is_usual: bool = True,
    ) -> None:
        super().__init__(path, head, False, condition, is_usual)
        del self.facts
        self._read = read

    @cached_property
    def facts(self) -> FileFacts:  # type: ignore[override]
        return self._read(self.path)

    def in_one_build(self) -> SourceFile:
        return VendoredFile(self.path, self.head, self._read)


_Declaration = tuple[TypeSpec, SourceFile]


@dataclass(eq=False)
class Package:
    """The files that share a folder and a package name, and what they declare."""

    path: str
    name: str
    folder: str
    files: list[SourceFile]
    _owners: dict[str, str | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def types(self) -> dict[str, _Declaration]:
        """Return the first declaration of each type. Selected and usual files go first."""
        return self._declarations[0]

    @cached_property
    def redeclared(self) -> dict[str, list[_Declaration]]:
        """Return all declarations of each type that has several, as in files for two ports."""
        return self._declarations[1]

    @cached_property
    def _declarations(self) -> tuple[dict[str, _Declaration], dict[str, list[_Declaration]]]:
        types: dict[str, _Declaration] = {}
        redeclared: dict[str, list[_Declaration]] = {}
        for file in sorted(self.files, key=lambda file: (not file.selected, not file.is_usual)):
            for spec in file.facts.types:
                if (first := types.setdefault(spec.name, new := (spec, file))) is not new:
                    redeclared.setdefault(spec.name, [first]).append(new)
        return types, redeclared

    @cached_property
    def imports(self) -> set[str]:
        """Return the paths that the selected files import."""
        return {i.path for file in self.files if file.selected for i in file.facts.imports} - {"C"}

    @cached_property
    def all_imports(self) -> set[str]:
        """Return the paths that any file imports. A vendored package has no selected file."""
        return {spec.path for file in self.files for spec in file.head.imports} - {"C"}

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
    named = [file for file in files if file.head.package]
    named = [file for file in named if file.is_usual and not is_test_file(file.path)] or named
    main_name = _main_name(named, import_path) if named else folder.rpartition("/")[2] or "main"
    import_path = import_path or main_name
    by_name: dict[str, list[SourceFile]] = defaultdict(list, {main_name: []})
    for file in files:
        name = file.head.package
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
        packages.append(package := Package(path, name, folder, members))
        if any(file.selected for file in members):
            _warn_of_redeclared(package, log)
    return packages


def in_build(packages: list[Package], build: Target, log: DiagnosticLog) -> list[Package]:
    """Return the packages of a folder in one build, given those with the files of every build."""
    every = [file for package in packages for file in package.files]
    if all(file.condition is ALWAYS for file in every):
        return packages
    files = [file.in_one_build() for file in every if is_met(file.condition, build)]
    return group_packages(packages[0].folder, packages[0].path, files, log)


def _main_name(files: Sequence[SourceFile], import_path: str) -> str:
    """Choose the folder's package. If files disagree, prefer a name that can be imported."""
    sources = [file for file in files if not is_test_file(file.path)]
    if len(names := {file.head.package for file in sources}) == 1:
        return names.pop()
    counts = Counter(file.head.package for file in sources)
    counts = counts or Counter(file.head.package.removesuffix("_test") for file in files)
    last = import_path.rpartition("/")[2]
    return min(counts, key=lambda name: (name != last, name == "main", -counts[name], name))


def _warn_of_redeclared(package: Package, log: DiagnosticLog) -> None:
    for name, ((first, first_file), *others) in package.redeclared.items():
        for spec, file in others:
            if file.selected and file.is_usual:
                place = f"{first_file.path.rpartition('/')[2]}:{first.line}"
                message = f"{name} is also declared at {place}; the two are drawn as one"
                log.warn("redeclared", message, file.path, spec.line)
