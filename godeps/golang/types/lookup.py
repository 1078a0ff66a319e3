"""Finds the field or method that `x.name` selects, and the method set of a type."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from godeps.analysis.search import reached
from godeps.golang.types.model import (
    UNKNOWN,
    Field,
    Func,
    Interface,
    Named,
    Object,
    Pointer,
    Struct,
    Symbol,
    Type,
    TypeName,
    TypeParam,
    pointed_at,
)
from godeps.golang.types.promotion import Provider, levels
from godeps.golang.types.substitution import in_instance
from godeps.golang.types.type_sets import type_set


class Embedding(NamedTuple):
    """A type whose members another has, and the way from that one to it."""

    type: Type
    is_indirect: bool = False
    """This is true if an embedded pointer lies on the way."""
    field: Field | None = None
    outer: Embedding | None = None

    def fields(self) -> list[Field]:
        """Return the embedded fields that lead here, outermost first."""
        found, step = [], self
        while step.field and step.outer:
            found.append(step.field)
            step = step.outer
        return found[::-1]


class FoundMember(NamedTuple):
    """A member as some type has it."""

    member: Object
    """This is a Field or a Func, or a plain Object for a member of an absent type."""
    holder: Embedding
    may_be_ambiguous: bool = False
    """This is true if an absent type at the same depth may have a member of that name too."""

    def type(self) -> Type:
        """Return the member's type, with the type arguments of the instance that holds it."""
        member, holder = self.member, self.holder.type
        if isinstance(holder, Named) and holder.args and _is_declared_on(member, holder):
            return in_instance(member.type(), holder)
        return member.type()

    @property
    def needs_pointer(self) -> bool:
        """Tell whether it is a method of `*T` and not of T, if T is the type that was asked."""
        member = self.member
        by_pointer = isinstance(member, Func) and member.has_pointer_receiver
        return by_pointer and not self.holder.is_indirect


UNDECIDED = FoundMember(Object("", None), Embedding(UNKNOWN))
"""This is the answer where absent or broken source hides which member a name selects."""


def _is_declared_on(member: Object, named: Named) -> bool:
    return isinstance(member, Func) and named.name.methods.get(member.key) is member


def lookup(found: Type, key: str) -> FoundMember | None:
    """Return the member of T or `*T` that has this `member_key`, or None if it surely has none.

    If only one absent type could have the member, the answer is a member of that type. That holds
    for a selector in code that compiles, but does not prove that there is such a member.
    """
    if isinstance(found, Pointer):
        found = found.element
    if not isinstance(found, Named):
        return _search(found, key)
    if key not in found.selections:
        # A declared method is found without parsing the type.
        if key not in found.name.methods and isinstance(under := found.underlying(), Pointer):
            # It has the fields of what it points to, and no methods.
            inner = _search(under.element, key)
            found.selections[key] = None if inner and isinstance(inner.member, Func) else inner
        else:
            found.selections[key] = _search(found, key)
    selection: FoundMember | None = found.selections[key]
    return selection


def _search(start: Type, key: str) -> FoundMember | None:
    if member := _own_member(start, key):
        return FoundMember(member, Embedding(start))
    is_exported = key[:1].isupper()
    hidden: set[TypeName | None] = set()
    for level in embeddings(start):
        found = [
            (FoundMember(member, at.owner), at.is_repeated)
            for at in level
            if (member := _own_member(at.owner.type, key))
        ]
        if found:
            # What is hidden at the same depth could only make the selector an error.
            if hidden:
                return UNDECIDED
            if len(found) > 1 or found[0][1]:
                return None
            selection = found[0][0]
            beside = [at.owner.type for at in level if at.owner is not selection.holder]
            rivals = [name for at in beside for name in _hiding(at) if is_exported or not name]
            return selection._replace(may_be_ambiguous=True) if rivals else selection
        for at in level:
            hiding = _hiding(at.owner.type)  # The fields of cgo's types need not be exported.
            hidden.update(name for name in hiding if is_exported or not (name and name.package))
    if len(hidden) == 1 and (name := next(iter(hidden))) and name.symbol:
        symbol = Symbol(name.symbol.package, name.name, key)
        return FoundMember(Object(key, name.package, symbol), Embedding(name.known_type))
    return UNDECIDED if hidden else None


def embeddings(start: Type) -> Iterator[list[Provider[Embedding]]]:
    """Yield the type itself, and then the types that it embeds, depth by depth."""
    return levels(Embedding(start), _embedded, _origin)


def _embedded(outer: Embedding) -> Iterator[Embedding]:
    if isinstance(under := outer.type.underlying(), Struct):
        for field in under.embedded:
            if isinstance(inner := field.known_type, Pointer):
                yield Embedding(inner.element, True, field, outer)
            else:
                yield Embedding(inner, outer.is_indirect, field, outer)


def _origin(embedding: Embedding) -> Hashable:
    """All instances of a generic type have members of the same names."""
    return embedding.type.name if isinstance(embedding.type, Named) else embedding.type


def _own_member(found: Type, key: str) -> Field | Func | None:
    if isinstance(found, Named) and key in found.name.methods:
        return found.name.methods[key]
    under = found.underlying()
    if isinstance(under, Struct):
        return under.by_key.get(key)
    return type_set(found).methods.get(key) if isinstance(under, Interface | TypeParam) else None


def own_members(found: Type) -> dict[str, Field | Func]:
    """Return the members that a type has before promotion, by `member_key`."""
    members: dict[str, Field | Func] = {}
    under = found.underlying()
    if isinstance(under, Struct):
        members |= {field.key: field for field in under.fields if field.name != "_"}
    elif isinstance(under, Interface | TypeParam):
        members |= type_set(found).methods
    return members | found.name.methods if isinstance(found, Named) else members


def _hiding(found: Type) -> tuple[TypeName | None, ...]:
    """Return the absent types that may give a type more members. None is an unknown one."""
    under = found.underlying()
    if under is UNKNOWN or isinstance(under, Interface | TypeParam):
        return type_set(found).hidden
    return (None,) if isinstance(under, Struct) and not under.is_complete else ()


def has_hidden_members(found: Type) -> bool:
    """Tell whether absent or broken source may give T or `*T` members that are not known."""
    return any(_hiding(at.owner.type) for level in embeddings(pointed_at(found)) for at in level)


def embedders(starts: Iterable[Type]) -> dict[Type, list[Type]]:
    """Return these types and all that they embed at any depth, each with those that embed it.

    An instance counts as its generic type. One pass serves many types, whose ways often meet.
    """
    found: dict[Type, list[Type]] = {start: [] for start in starts}
    for outer in (queue := list(found)):
        for embedding in _embedded(Embedding(outer)):
            inner = embedding.type
            if (inner := inner.name.known_type if isinstance(inner, Named) else inner) not in found:
                queue.append(inner)
            found.setdefault(inner, []).append(outer)
    return found


def new_embedded(start: Type, seen: set[Hashable]) -> Iterator[Type]:
    """Yield what a type embeds at any depth, unless an earlier call with this `seen` did."""
    for outer in (queue := [Embedding(start)]):
        for inner in _embedded(outer):
            if (origin := _origin(inner)) not in seen:
                seen.add(origin)
                queue.append(inner)
                yield inner.type


def with_hidden_methods(starts: Iterable[Type]) -> set[Type]:
    """Return the `embedders` to which absent source may give methods. cgo's types have none."""
    outer = embedders(starts)
    hiding = [inner for inner in outer if any(not name or name.package for name in _hiding(inner))]
    return reached(hiding, outer.__getitem__)


def members(found: Type) -> dict[str, FoundMember]:
    """Return every field and method that T or `*T` surely has, promoted ones included."""
    selected: dict[str, FoundMember | None] = {}
    hidden: list[TypeName | None] = []
    for level in embeddings(pointed_at(found)):
        here: dict[str, FoundMember | None] = {}
        for embedding, _, is_repeated in level:
            for key, member in own_members(embedding.type).items():
                is_hidden = hidden and (member.is_exported or None in hidden)
                is_sure = not (is_repeated or key in here or is_hidden)
                here[key] = FoundMember(member, embedding) if is_sure else None
        selected = here | selected
        hidden += [name for at in level for name in _hiding(at.owner.type)]
    return {key: selection for key, selection in selected.items() if selection}


def method(found: Type, key: str) -> FoundMember | None:
    """Return a method of the type's method set, or UNDECIDED, or None if it surely lacks it."""
    under = found.element.underlying() if isinstance(found, Pointer) else None
    if isinstance(under, Interface | TypeParam | Pointer):
        return None
    selection = lookup(found, key)
    if not selection or isinstance(selection.member, Field):
        return None
    if selection.may_be_ambiguous or not isinstance(selection.member, Func):
        return UNDECIDED
    return None if selection.needs_pointer and not under else selection
