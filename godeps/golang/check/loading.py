"""Makes the objects of a package and of its files, each when it is first asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, TypeVar

from godeps.analysis.multimap import multimap
from godeps.golang.check.declarations import check_declaration, receiver_type
from godeps.golang.check.file_scope import FileScope
from godeps.golang.check.sources import FileSource, Sources
from godeps.golang.facts import Problem, unreadable
from godeps.golang.syntax.outline import Declared, Outline, methods_key, outline
from godeps.golang.types.model import (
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
from godeps.golang.types.sizes import Sizes

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_CLASSES: dict[str, type[Object]] = {"func": Func, "var": Var, "const": Const, "type": TypeName}


class LoadedFile:
    """A file of a package. It is read, and each of its objects is made, when first asked for."""

    def __init__(self, source: FileSource, package: LoadedPackage) -> None:
        self.path, self._source, self._package = source.path, source, package
        self.package_key = package.scope.key
        self.digest = ""
        """This stands for all in it that other files can depend on."""
        self._objects: dict[int, tuple[Declared, Object]] = {}
        self._unreadable: list[Problem] = []
        self.declared: dict[Object, Declared] = {}
        """This has the declaration of each object that has been made."""

    @cached_property
    def content(self) -> bytes:
        try:
            return self._source.content or self._package.sources.files.read(self.path)
        except OSError as error:
            self._unreadable = [unreadable(error)]
            return b""

    @cached_property
    def outline(self) -> Outline:
        return outline(self.content)

    @cached_property
    def scope(self) -> FileScope:
        package = self._package
        return FileScope(self._source, self.content, package.scope, package.sources, package.load)

    @property
    def problems(self) -> list[Problem]:
        return self.outline.problems + self._unreadable

    @cached_property
    def declarations(self) -> list[tuple[Declared, Object]]:
        """Return all in order, with `init` and `_`, and with names that it declares again."""
        return [*map(self.at, range(len(self.outline)))]

    def named(self, *keys: str) -> list[tuple[Declared, Object]]:
        """Return the declarations that have any of these keys of `Outline.positions`."""
        positions = self.outline.positions
        return [self.at(index) for index in sorted(i for k in keys for i in positions.get(k, ()))]

    def at(self, index: int) -> tuple[Declared, Object]:
        if index not in self._objects:
            declared, package = self.outline.at(index), self._package
            found = new_object(self.path, package.scope, declared)
            self._objects[index], self.declared[found] = (declared, found), declared
            # Unlike a `partial`, this needs no C stack for a chain of declarations.
            found.resolve = lambda: check_declaration(self.scope, declared, found, package.sizes)
            package.identify(declared, found)
        return self._objects[index]


class LoadedPackage:
    """Fills a package's scope on demand. With a warm cache, only the declaring files are read."""

    def __init__(
        self, key: str, sources: Sources, sizes: Sizes, load: Callable[[str], PackageScope]
    ) -> None:
        """`load` gives the scope of a package that this one imports."""
        self.sources, self.sizes, self.load, source = sources, sizes, load, sources.package(key)
        self.scope = PackageScope(
            key, source.path, source.name, source.is_standard, not source.files
        )
        self.files = {file.path: LoadedFile(file, self) for file in source.files}
        self._in_order = [*self.files.values()]
        self._homes: dict[str, list[int]] = defaultdict(list)
        """This has the files that have each key of `Outline.positions`, by their index."""
        self._aliases: list[str] = []
        self._aliases_of: dict[str, list[str]] = defaultdict(list)
        self._declarations = cache(self._find_declarations)
        self._methods = cache(self._find_methods)
        keys = self.sources.outline_keys(key, lambda path: self.files[path].content)
        for index, file in enumerate(self._in_order):
            names, aliases, file.digest = keys[file.path].decode().split("\n")
            self._aliases += aliases.split(" ")
            for name in names.split(" "):
                self._homes[name].append(index)
        self._homes.pop("_", None)
        self.scope.objects = _OnDemand(self._first, self._names)
        self.scope.declared = _OnDemand(self._declared, self._symbols)

    def follow_aliases(self) -> None:
        """Learn which types get methods that are declared on an alias."""
        for name in dict.fromkeys(self._aliases):
            if methods_key(name) in self._homes and (owner := receiver_type(self.scope, name)):
                self._aliases_of[owner.name].append(name)

    def identify(self, declared: Declared, found: Object) -> None:
        """Give a new object its symbol, unless it is nameless or its receiver is not valid."""
        scope, name = self.scope, declared.name
        if not declared.receiver:
            if name != "_" and (name, declared.keyword) != ("init", "func"):
                found.symbol = Symbol(scope.key, name)
            if isinstance(found, TypeName):
                found.find_methods = self._method_set
        elif owner := receiver_type(scope, written := declared.receiver.type_name):
            assert isinstance(found, Func)
            found.symbol, found.key = Symbol(scope.key, owner.name, name), member_key(name, scope)
            is_pointer = written != owner.name and scope.objects[written].type() is not owner.type()
            found.has_pointer_receiver = declared.has_pointer_receiver or is_pointer

    def _find_declarations(self, *keys: str) -> list[Object]:
        homes = sorted({index for key in keys for index in self._homes.get(key, ())})
        return [found for index in homes for _, found in self._in_order[index].named(*keys)]

    def _first(self, name: str) -> Object | None:
        return found[0] if (found := self._declarations(name)) else None

    def _find_methods(self, owner: str) -> dict[str, list[Object]]:
        """Return by name every declaration of a type's methods."""
        methods = self._declarations(*map(methods_key, {owner, *self._aliases_of.get(owner, ())}))
        return multimap((m.name, m) for m in methods if m.symbol and m.symbol.name == owner)

    def _method_set(self, owner: TypeName) -> dict[str, Func]:
        each = self._methods(owner.name).values() if owner is self._first(owner.name) else ()
        return {m.key: m for m, *_ in each if isinstance(m, Func) and m.name != "_"}

    def _declared(self, symbol: tuple[str, str]) -> list[Object] | None:
        name, member = symbol
        return self._methods(name).get(member) if member else self._declarations(name)

    def _names(self) -> Iterator[str]:
        return (name for name in self._homes if not name.endswith("."))

    def _symbols(self) -> Iterable[tuple[str, str]]:
        every = (found.symbol for file in self._in_order for _, found in file.declarations)
        return dict.fromkeys(symbol[1:] for symbol in every if symbol)


class _OnDemand(Mapping[_Key, _Value]):
    """Has each of some keys for which a function finds anything."""

    def __init__(
        self, find: Callable[[_Key], _Value | None], keys: Callable[[], Iterable[_Key]]
    ) -> None:
        self._find, self._keys = find, keys

    def get(self, key: _Key, default: Any = None) -> Any:
        return self._find(key) or default

    def __getitem__(self, key: _Key) -> _Value:
        if found := self._find(key):
            return found
        raise KeyError(key)

    def __iter__(self) -> Iterator[_Key]:
        return filter(self._find, self._keys())

    def __len__(self) -> int:
        return sum(1 for _ in self)


def new_object(path: str, package: PackageScope, declared: Declared) -> Object:
    """Return the object of a declaration, which has no type yet and is in no scope."""
    place = Place(path, declared.line, declared.offset, declared.start, declared.end)
    found = _CLASSES[declared.keyword](declared.name, package, None, place)
    if isinstance(found, TypeName):
        found.is_alias = declared.is_alias
        if not found.is_alias:
            found.known_type = Named(found, [])
    return found
