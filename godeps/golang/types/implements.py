"""Finds which types implement which interfaces, through an index of methods."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Generic, TypeVar

from godeps.golang.facts import TypeSpec
from godeps.golang.load.packages import SourceFile
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.identity import Environment, Type, Types
from godeps.golang.types.method_sets import (
    MethodSet,
    MethodSets,
    Selections,
    Shared,
    interface_methods,
)
from godeps.golang.types.objects import TypeName
from godeps.golang.types.scopes import Scopes
from godeps.graph import Site
from godeps.wording import counted

_Wanted = list[tuple[str, Type]]
_Owner = TypeVar("_Owner", bound=Hashable)


def implements_sites(
    scopes: Scopes, own: Iterable[TypeName], outside: Iterable[TypeName]
) -> Iterator[tuple[str, str, Site]]:
    """Yield (type id, interface id, site) for each `own` type that implements an interface.

    The interfaces come from `own` and `outside`, and the site is the type's declaration.
    """
    types = Types(scopes)
    concrete: list[tuple[TypeName, TypeSpec, SourceFile]] = []
    interfaces: dict[str, Type] = {}
    incomplete_interfaces: list[str] = []
    undecided_pairs: list[str] = []
    for is_own, names in ((True, own), (False, outside)):
        for name in sorted(names, key=lambda name: name.id):
            if scopes.is_alias(name) or _is_generic(name):
                continue
            named = types.named(name)
            if (underlying := types.underlying(named)).head == "interface":
                interfaces[name.id] = underlying
            elif is_own and (declaration := name.declaration):
                concrete.append((name, *declaration))
            elif underlying.is_opaque:
                incomplete_interfaces.append(name.id)

    keys = {key for interface in interfaces.values() for key, _ in interface_methods(interface)}
    method_sets, index = MethodSets(types, keys), _Implementers()
    sites: dict[str, Site] = {}
    incomplete_types: list[str] = []
    for name, spec, file in concrete:
        env = Environment(name.path, name.package, file)
        index.add(name.id, methods := method_sets.of_pointer_to(types.named(name), env))
        sites[name.id] = Site(
            scopes.program.project.shown(file.path), spec.line, "implements", None
        )
        if not methods.is_complete:
            incomplete_types.append(name.id)

    for target, interface in interfaces.items():
        if any(part.head == "|" for part in interface.parts):
            continue
        if any(part.is_opaque for part in interface.parts):
            incomplete_interfaces.append(target)
        elif wanted := list(interface_methods(interface)):
            sources = index.find(wanted, exactly=True)
            yield from ((source, target, sites[source]) for source in sorted(sources))
            possible = index.find(wanted, exactly=False)
            undecided_pairs += (f"{source} -> {target}" for source in possible - sources)

    gaps = [
        f"{counted(len(found), noun)} {why} (such as {min(found)})"
        for found, noun, why in (
            (incomplete_types, "type", "whose methods are not all known"),
            (incomplete_interfaces, "possible interface", "whose methods are not all known"),
            (undecided_pairs, "pair", "whose signatures may or may not be identical"),
        )
        if found
    ]
    if gaps:
        message = f"absent source may hide implements edges: {'; '.join(gaps)}"
        scopes.program.log.warn("implements-hidden", message)


def may_implement(method_sets: MethodSets, types: Types, name: TypeName, of: TypeName) -> bool:
    """Tell whether nothing that is known keeps a type from implementing an interface.

    Unlike `implements_sites`, this takes aliases and generic types, and trusts absent source.
    """
    interface = types.underlying(types.named(of))
    if interface.head != "interface" or any(part.head == "|" for part in interface.parts):
        return interface.is_opaque
    methods = method_sets.of_pointer_to(types.named(name), Environment(name.path, name.package))
    for key, wanted in interface_methods(interface):
        found = methods.own.get(key) or methods.shared.selections.get(key)
        if found and (found.signature or not found.depth):
            if found.signature is not wanted:
                return False
        elif methods.is_complete:
            return False
    return True


class _Implementers:
    """Finds the types that have some methods, whether as their own or as shared ones."""

    def __init__(self) -> None:
        self._method_sets: dict[str, MethodSet] = {}
        self._sharers: dict[Shared, list[str]] = defaultdict(list)
        self._own, self._shared = _Index[str](), _Index[Shared]()

    def add(self, name: str, methods: MethodSet) -> None:
        self._method_sets[name] = methods
        self._own.add(name, methods.own)
        if methods.shared not in self._sharers:
            self._shared.add(methods.shared, methods.shared.selections)
        self._sharers[methods.shared].append(name)

    def find(self, wanted: _Wanted, exactly: bool) -> set[str]:
        """Return the types that have all the wanted methods.

        Without `exactly`, a signature also counts if absent source may make it identical.
        """
        if not all(key in self._own or key in self._shared for key, _ in wanted):
            return set()
        own, shared = self._own.owners(wanted, exactly), self._shared.owners(wanted, exactly)
        rarest = min(own, key=lambda k: len(own[k]) + sum(len(self._sharers[s]) for s in shared[k]))

        @cache
        def lacking(inherited: Shared) -> list[str]:
            return [key for key in own if inherited not in shared[key]]

        def has_all(name: str) -> bool:
            selections, inherited, _ = self._method_sets[name]
            return all(name in own[key] for key in lacking(inherited)) and all(
                name in own[key] for key in selections.keys() & own.keys()
            )

        return set(filter(has_all, own[rarest].union(*(self._sharers[s] for s in shared[rarest]))))


class _Index(Generic[_Owner]):
    """Finds what has a method, by its name and then its signature."""

    def __init__(self) -> None:
        self._owners: dict[str, dict[Type, set[_Owner]]] = defaultdict(dict)
        self._uncertain: dict[str, list[Type]] = defaultdict(list)
        self._possible: dict[tuple[str, Type], set[_Owner]] = {}

    def __contains__(self, key: str) -> bool:
        return bool(self._owners.get(key))

    def add(self, owner: _Owner, selections: Selections) -> None:
        for key, (_, signature) in selections.items():
            if signature:
                if signature.is_uncertain and signature not in self._owners[key]:
                    self._uncertain[key].append(signature)
                self._owners[key].setdefault(signature, set()).add(owner)

    def owners(self, wanted: _Wanted, exactly: bool) -> dict[str, set[_Owner]]:
        """Return the owners of each method, by its key."""
        found: dict[str, set[_Owner]] = {}
        for key, signature in wanted:
            owners = self._owners[key].get(signature, set())
            owners = owners if exactly else self._possible_owners(key, signature)
            found[key] = found[key] & owners if key in found else owners
        return found

    def _possible_owners(self, key: str, wanted: Type) -> set[_Owner]:
        if (key, wanted) not in self._possible:
            owners = self._owners[key]
            candidates = owners if wanted.is_uncertain else self._uncertain[key]
            alike = (
                owners[candidate]
                for candidate in candidates
                if _may_be_identical(candidate, wanted)
            )
            self._possible[key, wanted] = owners.get(wanted, set()).union(*alike)
        return self._possible[key, wanted]


def _may_be_identical(first: Type, second: Type) -> bool:
    """Tell whether two types could be identical, if an opaque type may be an alias of any."""
    pending, seen = [(first, second)], set()
    while pending:
        left, right = pair = pending.pop()
        if left is right or left.is_opaque or right.is_opaque or pair in seen:
            continue
        seen.add(pair)
        if left.head != right.head or not (left.is_uncertain or right.is_uncertain):
            return False
        if left.head != "interface":  # There, one opaque part may stand for many methods.
            if len(left.parts) != len(right.parts):
                return False
            pending += zip(left.parts, right.parts, strict=True)
    return True


def _is_generic(name: TypeName) -> bool:
    if declaration := name.declaration:
        return declaration[0].is_generic
    known = standard_declarations(name.path).get(name.name)
    return known is not None and "$" in known.encoding
