"""Describes what decides about a type's implementations, so that two programs can be compared."""

from collections.abc import Hashable

from godeps.golang.types.formatting import format_type
from godeps.golang.types.lookup import own_members
from godeps.golang.types.model import Func, Interface, Struct, Type, TypeName
from godeps.golang.types.relations import kind_of, walk
from godeps.golang.types.type_sets import type_set


def method_texts(found: Type) -> dict[str, Hashable]:
    return {m.name: _text(m.type()) for m in own_members(found).values() if isinstance(m, Func)}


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


def _text(found: Type) -> Hashable:
    """Write a type, with the methods that the interface literals in it get by embedding."""
    required = [
        inherited.known_type
        for part in walk(found)
        if isinstance(part, Interface) and part.embedded
        for _, inherited in sorted(type_set(part).methods.items())
    ]
    names = [key for p in walk(found) if isinstance(p, Interface) for key in type_set(p).methods]
    texts = (format_type(part, lambda package: package.path, False) for part in (found, *required))
    return *sorted(names), *texts
