"""Computes method sets: the declared methods of a type, and those that embedding promotes."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from godeps.golang.load.packages import Package
from godeps.golang.stdlib.declarations import standard_declarations
from godeps.golang.types.identity import MAX_DEPTH, Environment, Type, Types, member_key
from godeps.golang.types.objects import TypeName
from godeps.golang.types.promotion import MOST_MEMBERS_TO_COPY, Provider, levels

_Declared = tuple[str, str, Environment]
"""A declared method has its key, its encoded signature and the environment of that."""


class Selected(NamedTuple):
    """What a name selects."""

    depth: int
    signature: Type | None
    """It is None for a field, and for a name that is or may be ambiguous."""


Selections = Mapping[str, Selected]
"""The keys come from `member_key`."""


@dataclass(frozen=True, eq=False)
class Shared:
    """What wide embedded types promote. All types that embed them alike have the same object."""

    selections: Selections


class MethodSet(NamedTuple):
    """The fields and methods of a type at any depth."""

    own: Selections
    """These hide the shared ones with the same key."""
    shared: Shared
    is_complete: bool
    """This is false if absent source may add methods."""


_Provider = tuple[Provider[Type], bool]
"""The flag is false if an absent type may hide its exported names, or make them ambiguous."""


class _Members(NamedTuple):
    """The fields and methods that a type has directly, without promotion."""

    signatures: dict[str, Type | None]
    """A field has None, and is listed because it shadows deeper methods of its name."""
    embedded: list[Type]
    is_complete: bool


class MethodSets:
    """Computes method sets, and remembers the members of each type on the way."""

    def __init__(
        self, types: Types, only: Container[str] | None = None, has_type_arguments: bool = True
    ) -> None:
        """Both options save evaluating all methods of a generic type for each of its instances.

        `only` has the keys of the methods that matter, and other declared ones are left out.
        Without `has_type_arguments`, the names in a method set are right, but not the signatures.
        """
        self._types, self._only, self._has_type_arguments = types, only, has_type_arguments
        self._members: dict[Type, _Members] = {}
        self._declared: dict[Package, dict[str | None, list[_Declared]]] = {}
        self._shared = cache(lambda providers: Shared(self._select(providers)))

    def of_pointer_to(self, start: Type, env: Environment) -> MethodSet:
        """Return the method set of *T, which has the methods of both kinds of receiver."""
        narrow: list[_Provider] = []
        wide: list[_Provider] = []
        is_complete = True
        for level in levels(start, lambda outer: self._members_of(outer).embedded, _origin):
            if level[0].depth == MAX_DEPTH:
                self._types.warn_too_deep(env)
                break
            here = [(provider, self._members_of(provider.owner)) for provider in level]
            gaps = sum(not members.is_complete for _, members in here)
            for provider, members in here:
                is_safe = is_complete and gaps == (not members.is_complete)
                is_wide = provider.depth and len(members.signatures) > MOST_MEMBERS_TO_COPY
                (wide if is_wide else narrow).append((provider, is_safe))
            is_complete = is_complete and not gaps
        own, shared = self._select(narrow), self._shared(tuple(wide))
        for key in own if wide else ():
            own[key] = _shallower(shared.selections.get(key), own[key])
        return MethodSet(own, shared, is_complete)

    def _select(self, providers: Iterable[_Provider]) -> dict[str, Selected]:
        found: dict[str, Selected] = {}
        for (owner, depth, is_repeated), is_safe in providers:
            for key, signature in self._members[owner].signatures.items():
                counts = not is_repeated and (is_safe or "@" in key)
                selected = Selected(depth, signature if counts else None)
                found[key] = _shallower(found.get(key), selected)
        return found

    def _members_of(self, owner: Type) -> _Members:
        if owner not in self._members:
            underlying = self._types.underlying(owner)
            signatures: dict[str, Type | None] = {}
            embedded = []
            is_complete = not underlying.is_opaque or underlying.is_from_c
            if underlying.head == "interface":
                signatures.update(interface_methods(underlying))
                is_complete = not any(part.is_opaque for part in underlying.parts)
            elif underlying.head == "struct":
                for field in underlying.parts:
                    signatures[field.head[1:]] = None
                    if field.head[0] == "+":
                        embedded.append(self._embedded(field.parts[0]))
            for key, encoding, env in self._declared_on(owner.name) if owner.name else ():
                signatures[key] = self._types.evaluate(encoding, env, owner.parts)
            self._members[owner] = _Members(signatures, embedded, is_complete)
        return self._members[owner]

    def _embedded(self, written: Type) -> Type:
        inner = written.parts[0] if written.head == "*" else written
        is_erased = inner.parts and not self._has_type_arguments
        return self._types.named(inner.name) if inner.name and is_erased else inner

    def _declared_on(self, name: TypeName) -> list[_Declared]:
        if not (package := name.package):
            known = standard_declarations(name.path).get(name.name) if name.is_standard else None
            return list(self._keyed(known.methods, Environment(name.path))) if known else []
        if package not in self._declared:
            by_owner = self._declared[package] = defaultdict(list)
            for file in package.files:
                env = Environment(package.path, package, file)
                for methods in file.facts.methods:
                    by_owner[package.owner(methods.receiver)] += self._keyed(
                        methods.signatures, env
                    )
        return self._declared[package][name.name]

    def _keyed(self, methods: Iterable[tuple[str, str]], env: Environment) -> Iterator[_Declared]:
        for name, encoding in methods:
            key = member_key(name, env.path)
            if self._only is None or key in self._only:
                yield key, encoding, env


def interface_methods(interface: Type) -> Iterator[tuple[str, Type]]:
    return ((part.head[1:], part.parts[0]) for part in interface.parts if part.head[0] == ".")


def _shallower(one: Selected | None, other: Selected) -> Selected:
    """Return the shallower of two members with one name. At the same depth they are ambiguous."""
    if one is None or other.depth < one.depth:
        return other
    return one if one.depth < other.depth else Selected(one.depth, None)


def _origin(embedded: Type) -> object:
    """Return the generic type of an instance, since all its instances have the same members."""
    return embedded.head if embedded.name else embedded
