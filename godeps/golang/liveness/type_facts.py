"""Puts the checker's types and symbols into facts."""

from collections.abc import Hashable, Iterator

from godeps.golang.check.checker import Checker
from godeps.golang.check.sources import is_in_tree
from godeps.golang.liveness.facts import (
    ASSERTED_NAME,
    REFLECTS_ON_METHODS,
    SELECTED_NAME,
    UNNAMED_INTERFACE,
    fact_of,
    member_name,
    name_of,
    short_hash,
)
from godeps.golang.types.lookup import lookup, new_embedded, own_members
from godeps.golang.types.model import (
    UNKNOWN,
    Func,
    Interface,
    Named,
    Object,
    PackageScope,
    Signature,
    Struct,
    Symbol,
    Type,
    TypeParam,
    member_key,
)
from godeps.golang.types.relations import parts
from godeps.golang.types.type_sets import type_set

METHOD_REFLECTION = {
    "reflect": ("Method", "MethodByName", "Methods"),
    "text/template": ("Execute", "ExecuteTemplate"),
    "html/template": ("Execute", "ExecuteTemplate"),
}


class TypeFacts(dict[Symbol, str]):
    """Gives for each symbol the facts that its use implies. It serves one checker."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self._named: dict[Named, list[str]] = {}
        self._embedded: set[Hashable] = set()
        self._embedded_methods: set[str] = set()

    def __missing__(self, symbol: Symbol) -> str:
        key, _, member = symbol
        if self.is_own_key(key):
            found = fact_of(symbol)
        elif member in METHOD_REFLECTION.get(key.partition(":")[2], ()):
            found = REFLECTS_ON_METHODS  # Rule 16.
        else:
            found = SELECTED_NAME + member_name(member, key) if member else ""  # Rule 18.
        self[symbol] = found
        return found

    def is_own_key(self, key: str) -> bool:
        return is_in_tree(key) and self.checker.sources.package(key).is_own

    def is_own(self, found: Object) -> bool:
        """Tell whether the project declares it at package level, or in such a type."""
        return bool(found.symbol and self.is_own_key(found.symbol.package))

    def hidden_methods(self, type_name: str, member: Object) -> list[Func]:
        """Return the methods among `hidden_by`.

        A lookup that fails walks all that is embedded, so names of no such method are ruled out.
        """
        for inner in new_embedded(_underlying(type_name, member), self._embedded):
            members = own_members(inner).items()
            self._embedded_methods.update(key for key, each in members if isinstance(each, Func))
        if member_key(member.name, member.package) not in self._embedded_methods:
            return []
        return [each for each in hidden_by(type_name, member) if isinstance(each, Func)]

    def within(self, start: Type) -> list[str]:
        """Return the project's types that a type is written with, and all its interfaces."""
        if isinstance(start, Named) and start in self._named:
            return self._named[start]
        found, seen, stack = [], {start}, [start]
        while stack:
            inner = parts(each := stack.pop())
            if isinstance(each, Named) and not each.name.symbol and each.name.package:
                inner = [*inner, each.underlying()]  # A function declares it.
            elif fact := self.of_type(each):
                found.append(fact)
            for part in inner:
                if part not in seen:
                    seen.add(part)
                    stack.append(part)
        if isinstance(start, Named):
            self._named[start] = found
        return found

    def of_type(self, found: Type) -> str:
        """Return the fact for one of the project's types, or for what can hold them, or else ""."""
        if isinstance(found, TypeParam):
            return of_type_params(found.package)
        if not isinstance(found, Named | Interface):
            return ""
        name = found.name if isinstance(found, Named) else None
        if name and name.symbol and self.is_own(name):
            return fact_of(name.symbol)
        if not (isinstance(found.underlying(), Interface) and type_set(found).methods):
            return ""
        if name and not name.package:
            return name.name
        if name and name.symbol:
            return fact_of(name.symbol)
        return UNNAMED_INTERFACE + short_hash(" ".join(sorted(type_set(found).methods)))


def of_type_params(package: PackageScope | None) -> str:
    """One fact stands for all type parameters of a package."""
    return f"{short_hash(package.key if package else '')}.[]"


def shape(method: Object) -> str:
    """Return a method's name with the numbers of its parameters and results."""
    if not isinstance(found := method.type(), Signature):
        return name_of(method)
    return f"{name_of(method)}/{len(found.params)}/{len(found.results)}"


def asserted_name(method: Object) -> str:
    return ASSERTED_NAME + shape(method)


def hidden_by(type_name: str, member: Object) -> Iterator[Object]:
    """Yield what a struct's embedded fields would promote, but for this member of the struct."""
    if isinstance(under := _underlying(type_name, member), Struct):
        key = member_key(member.name, member.package)
        found = (lookup(field.known_type, key) for field in under.embedded)
        yield from (each.member for each in found if each)


def _underlying(type_name: str, member: Object) -> Type:
    owner = member.package.objects.get(type_name) if member.package else None
    return owner.type().underlying() if owner else UNKNOWN


def declared_methods(interface: Type) -> Iterator[Func]:
    """Yield each declaration of an interface's methods. Two embedded ones may share a name."""
    seen, stack = set(), [interface]
    while stack:
        found = stack.pop()
        origin = found.name if isinstance(found, Named) else found
        if origin not in seen and isinstance(under := found.underlying(), Interface):
            seen.add(origin)
            yield from under.methods
            stack += under.embedded
