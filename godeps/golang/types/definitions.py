"""Looks up the definitions of names, reading each package's on first use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from godeps.golang.facts import AS_TYPE, TYPE_PARAMETER, Definition, Detail, MemberSpec, TypeUse
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.load.program import Program
from godeps.golang.stdlib.definitions import standard_type
from godeps.golang.stdlib.universe import PREDECLARED
from godeps.golang.types.identity import Environment
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes

Defined = tuple[Definition, Environment]
"""A definition comes with the environment in which its names are resolved."""


class _Index(NamedTuple):
    by_name: dict[str, Defined]
    methods: dict[str | None, list[tuple[MemberSpec, Environment]]]
    """The keys are the names of defined types."""


class Definitions:
    """Serves a program that was loaded with any detail. Files that are left out define nothing."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.scopes = Scopes(program)
        self._indexes: dict[Package, _Index] = {}
        self._resolved: dict[tuple[SourceFile, str, str], TypeName | None] = {}
        self._unprepared: dict[SourceFile, tuple[Definition, ...]] = {}

    def read(self, packages: Iterable[Package]) -> None:
        """Read these packages together, which is quicker than one at a time."""
        new = [package for package in packages if package not in self._indexes]
        facts = self.program.detailed_facts(new, Detail.DEFINITIONS)
        for package in new:
            index = self._indexes[package] = _Index({}, defaultdict(list))
            for file in filter(facts.__contains__, package.files):
                env = Environment(package.path, package, file)
                self._unprepared[file] = facts[file].definitions
                for found in facts[file].definitions:
                    if found.keyword == "methods":
                        index.methods[package.owner(found.name)] += (
                            (m, env) for m in found.members
                        )
                    elif found.name not in ("_", "init"):  # Nothing can refer to these.
                        index.by_name.setdefault(found.name, (found, env))

    def in_package(self, package: Package) -> dict[str, Defined]:
        """Return a package's types, functions, variables and constants by name."""
        return self._index(package).by_name

    def of_type(self, name: TypeName) -> Defined | None:
        """Return a type's definition, or None if its source is absent or left out."""
        if name.package:
            found = self.in_package(name.package).get(name.name)
            return found if found and found[0].keyword == "type" else None
        standard = standard_type(name.path, name.name) if name.is_standard else None
        return (standard[0], Environment(name.path)) if standard else None

    def methods(self, name: TypeName) -> list[tuple[MemberSpec, Environment]]:
        """Return the methods that are declared on a type, by file and then by line."""
        if name.package:
            return self._index(name.package).methods[name.name]
        standard = standard_type(name.path, name.name) if name.is_standard else None
        return [(method, Environment(name.path)) for method in standard[1]] if standard else []

    def resolve(self, use: TypeUse, env: Environment) -> TypeName | None:
        """Return the package-level type that a name denotes, or None. Doubts are logged."""
        qualifier, name, line, _, _ = use
        if qualifier == TYPE_PARAMETER:
            return None
        if not (env.package and env.file):
            is_predeclared = not qualifier and name in PREDECLARED
            return None if is_predeclared else TypeName(qualifier or env.path, name, None, True)
        if (key := (env.file, qualifier, name)) not in self._resolved:
            if qualifier and (definitions := self._unprepared.pop(env.file, None)):
                scope = self.scopes.of(env.package, env.file)
                scope.expect_qualifiers(set(_qualifiers(definitions)) - {"", TYPE_PARAMETER})
            found = self.scopes.resolve(env.package, env.file, qualifier, name, AS_TYPE, line)
            self._resolved[key] = found
        return self._resolved[key]

    def _index(self, package: Package) -> _Index:
        if package not in self._indexes:
            self.read([package])
        return self._indexes[package]


def _qualifiers(definitions: Iterable[Definition]) -> Iterator[str]:
    for found in definitions:
        for text in (found.type, found.type_parameters, *(m.type for m in found.members)):
            yield from (use.qualifier for use in text.uses)
