"""Describes what decides about a type's implementations, so that two programs can be compared."""

from collections.abc import Hashable, Iterable

from godeps.golang.api.texts import full_text
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import (
    Func,
    Interface,
    Object,
    Struct,
    Type,
    TypeName,
    deep_recursion,
)
from godeps.golang.types.relations import kind_of, walk
from godeps.golang.types.type_sets import type_set


def method_texts(found: Type) -> dict[str, Hashable]:
    methods = (member for member in own_members(found).values() if isinstance(member, Func))
    return {method.name: (method.has_pointer_receiver, _text(method.type())) for method in methods}


@deep_recursion()
def any_reshaped(versions: Iterable[tuple[Object | None, Object | None]]) -> bool:
    """Tell whether any of these old and new declarations can alter what implements what."""
    for pair in versions:
        old, new = (found if isinstance(found, TypeName) else None for found in pair)
        if shape(old) != shape(new) and (old or not _is_bare(new)):
            return True
    return False


def differing_methods(old: TypeName | None, new: TypeName | None) -> set[str] | None:
    """Return the keys of the methods that differ, if nothing else of a concrete type does."""
    if not (old and new) or new.is_alias or kind_of(new.type()) == "interface":
        return None
    if shape(old)[1:] != shape(new)[1:]:
        return None
    names = {
        name for name, _ in method_texts(old.type()).items() ^ method_texts(new.type()).items()
    }
    members = (own_members(side.type()).items() for side in (old, new))
    return {key for its in members for key, member in its if member.name in names}


def shape(name: TypeName | None) -> tuple[Hashable, ...]:
    """Describe all in a declaration that decides about implementations, for any program."""
    if not name:
        return ()
    found = name.type()
    under = found.underlying()
    rest: Hashable = kind_of(found)
    if isinstance(under, Struct) and under.embedded:
        # A field matters only in that it can hide a promoted method.
        rest = (
            frozenset(field.key for field in under.fields),
            tuple(_text(f.known_type) for f in under.embedded),
        )
    elif isinstance(under, Interface):
        required = type_set(found)
        rest = required.terms is None, required.is_comparable, bool(required.hidden)
    identity = _text(found) if name.is_alias else (name.name, name.package and name.package.path)
    return frozenset(method_texts(found).items()), identity, len(name.type_params()), rest


def _is_bare(name: TypeName | None) -> bool:
    """Tell whether a type has no method, not even by embedding, and is no alias."""
    if not name or name.is_alias:
        return False
    under = name.type().underlying()
    return not (method_texts(name.type()) or (isinstance(under, Struct) and under.embedded))


def _text(found: Type) -> Hashable:
    """Write a type, with the methods that the interface literals in it get by embedding."""
    required = [
        inherited.known_type
        for part in walk(found)
        if isinstance(part, Interface) and part.embedded
        for _, inherited in sorted(type_set(part).methods.items())
    ]
    names = [key for p in walk(found) if isinstance(p, Interface) for key in type_set(p).methods]
    return *sorted(names), *map(full_text, (found, *required))
