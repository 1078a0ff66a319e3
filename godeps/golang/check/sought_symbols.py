"""Tells by words and imports where code may use some symbols, so that little has to be checked.

A file can use a package-level name only if it imports that package. It can use a member only if
its package imports the member's package, directly or not.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from godeps.analysis.reachability import Reachability
from godeps.analysis.search import reached
from godeps.golang.check.checker import Checker
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.sources import key_of
from godeps.golang.check.spots import Words, words_in
from godeps.golang.load.packages import Package, SourceFile
from godeps.golang.types.lookup import has_hidden_members, members
from godeps.golang.types.model import Builtin, PackageScope, TypeName
from godeps.golang.types.predeclared import UNIVERSE

ANY_EXPORTED = "*"
"""This stands for the names that a package may have if its source is absent."""


class SymbolName(NamedTuple):
    """An import path, and a name such as `Now` or `DB.Exec`."""

    path: str
    name: str

    @property
    def id(self) -> str:
        return f"{self.path}.{self.name}"


class Sought(Hashable, Protocol):
    """The symbols to look for."""

    key: str
    """Two with the same key look for the same, in any run."""
    counts_own_package: bool
    """Whether a use counts if it lies in the symbol's own package."""

    def is_home(self, path: str) -> bool:
        """Tell whether a package may have any of the symbols."""

    def names_in(self, checker: Checker, key: str) -> tuple[Collection[str], Collection[str]]:
        """Return at least the sought names of a package: the top-level ones, and the members."""

    def builtin(self, name: str) -> SymbolName | None:
        """Return the symbol of a built-in function, if it is sought."""

    def choose(self, names: Sequence[SymbolName]) -> SymbolName | None:
        """Return the one of a symbol's names that is sought. Its declared name comes first."""


def member_words(checker: Checker, key: str) -> set[str]:
    """Return at least the names of the members that a package declares, without typing it."""
    if checker.package(key).is_absent:
        return {ANY_EXPORTED}
    words = set()
    for file in checker.files(key).values():
        for declared, _ in file.declarations:
            if declared.receiver:
                words.add(declared.name)
            elif declared.keyword == "type":
                words |= words_in(file.scope.content[declared.offset : declared.end])
    return words


def members_in_any_build(package: PackageScope, name: str) -> set[str]:
    """Return the names of a type's members, with the promoted ones."""
    declarations = package.declared.get((name, "")) or [package.objects[name]]
    types = [found.type() for found in declarations if isinstance(found, TypeName)]
    names = {key.partition(" ")[0] for found in types for key in members(found)}
    return names | {ANY_EXPORTED} if any(map(has_hidden_members, types)) else names


class WordFilter:
    """Serves all the builds of one program. Use it inside `deep_recursion`."""

    def __init__(self, checked: CheckedProgram) -> None:
        self._checked, program = checked, checked.program
        keys = [checked.sources.add(found) for found in program.with_imports(*program.packages)]
        links = cache(checked.sources.imported)
        imports = {key: links(key) for key in reached(keys, links)}
        self._reach = Reachability(imports, imports)
        self._homes = cache(lambda sought: _Homes(sought, checked, self._reach))

    def words(self, sought: Sought, package: Package, file: SourceFile) -> Words:
        """Return the words of a file that may be uses of what is sought."""
        key, reach, homes = key_of(package), self._reach, self._homes(sought)
        own = reach.bits_of([key])
        far = homes.among(reach.reached_from([key]) & ~(0 if sought.counts_own_package else own))
        if not (far or homes.builtins):
            return Words()
        (source,) = (f for f in self._checked.sources.package(key).files if f.path == file.path)
        near = far & (own | reach.bits_of({link.key for link in source.links if link.key}))
        if not (near or far & homes.with_members or homes.builtins):
            return Words()
        words = words_in(self._checked.read(file.path))
        top_level = *_among(words, homes.top_level, near), *words.intersection(homes.builtins)
        inner = _among(words, homes.members, far)
        return Words(frozenset(map(str.encode, top_level)), frozenset(map(str.encode, inner)))


def _among(words: set[str], declared: dict[str, int], packages: int) -> Iterable[str]:
    if declared.get(ANY_EXPORTED, 0) & packages:
        yield from (word for word in words if word[0].isupper())
    yield from (word for word in words if declared.get(word, 0) & packages)


class _Homes:
    """The packages that have each sought name. A set of them has the bits of a `Reachability`."""

    def __init__(self, sought: Sought, checked: CheckedProgram, reach: Reachability) -> None:
        self._sought, self._checked, self._reach = sought, checked, reach
        self.top_level: dict[str, int] = defaultdict(int)
        self.members: dict[str, int] = defaultdict(int)
        self._read = self._homes = self.with_members = 0
        functions = (name for name, found in UNIVERSE.items() if isinstance(found, Builtin))
        self.builtins = [name for name in functions if sought.builtin(name)]

    def among(self, packages: int) -> int:
        """Return those that may have a sought symbol, and learn their names."""
        for key in self._reach.targets_in(packages & ~self._read):
            if self._sought.is_home(self._checked.sources.identify(key)[0]):
                self._homes |= (bit := self._reach.bits_of([key]))
                top_level, inner = self._sought.names_in(self._checked.checker, key)
                self.with_members |= bit if inner else 0
                for names, index in (top_level, self.top_level), (inner, self.members):
                    for name in names:
                        index[name] |= bit
        self._read |= packages
        return packages & self._homes
