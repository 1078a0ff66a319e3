"""Finds the named types that can be seen in one type, and where each is written.

The type tells what is there. The names that its declaration was written with add the lines, and
the aliases, which are part of an API though they are no types of their own.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from godeps.golang.types.model import (
    UNKNOWN,
    Field,
    Func,
    Interface,
    Named,
    Place,
    Pointer,
    Signature,
    Struct,
    Type,
    TypeName,
    TypeParam,
    Written,
)
from godeps.golang.types.predeclared import UNSAFE_POINTER
from godeps.golang.types.relations import parts


class Visible(NamedTuple):
    target: TypeName | TypeParam | None
    """None is `unsafe.Pointer`, where that is not written."""
    written: Written | None
    """This is None if the type was inferred, or is a type argument from elsewhere."""
    is_embedded: bool = False
    """This is true if a struct or interface literal embeds it."""


def visible_types(start: Type, file: str, written: Sequence[Written]) -> Iterator[Visible]:
    """Yield the names in a type, less those of unexported members and those behind an alias.

    `written` are the names in the text that declares it, which lies in `file`.
    """
    names: dict[object, list[Written]] = defaultdict(list)
    found: list[Visible] = []
    for name in written:
        if isinstance(target := name.target, TypeName):
            if target.is_alias and target.type_params():
                found.append(Visible(target, name))
            else:
                stands_for_type = target.is_alias or target.known_type is UNSAFE_POINTER
                names[target.type() if stands_for_type else target].append(name)
    hidden: list[Place] = []
    seen, stack = set(), [(start, False)]
    while stack:
        if (step := stack.pop()) in seen:
            continue
        seen.add(step)
        part, is_embedded = step
        aliases = names.get(part, ())
        own = names.get(part.name, ()) if isinstance(part, Named) else ()
        for name in (*aliases, *own):
            assert isinstance(name.target, TypeName)
            found.append(Visible(name.target, name, is_embedded))
        if aliases and not own:
            continue
        if isinstance(part, Named):
            if part.name.package and not own:
                found.append(Visible(part.name, None, is_embedded))
            stack += [(argument, False) for argument in part.args]
        elif isinstance(part, TypeParam):
            found.append(Visible(part, None))
        elif isinstance(part, Struct | Interface):
            stack += _in_literal(part, hidden)
        elif part is UNSAFE_POINTER:
            found.append(Visible(None, None))
        else:
            is_embedded &= isinstance(part, Pointer)
            stack += [(inner, is_embedded) for inner in parts(part)]
            if isinstance(part, Signature):
                stack += [(param.constraint, False) for param in part.type_params]
    if hidden:
        yield from _outside(found, [place for place in hidden if place.file == file])
    else:
        yield from found


def _in_literal(literal: Struct | Interface, hidden: list[Place]) -> Iterator[tuple[Type, bool]]:
    """Yield the visible parts of a literal. The places of the others are added to `hidden`."""
    members: Sequence[Field | Func]
    members = literal.fields if isinstance(literal, Struct) else literal.methods
    shared = {member.place.start for member in members if member.place and member.is_exported}
    for member in members:
        is_embedded = isinstance(member, Field) and member.is_embedded
        if is_embedded or member.is_exported:
            yield member.known_type, is_embedded
        elif member.place and member.place.start not in shared:
            hidden.append(member.place)
    for element in literal.embedded if isinstance(literal, Interface) else ():
        yield element, may_be_interface(element)


def _outside(found: list[Visible], hidden: Collection[Place]) -> Iterator[Visible]:
    for visible in found:
        name = visible.written
        if not (name and any(place.start <= name.offset < place.end for place in hidden)):
            yield visible


def may_be_interface(found: Type) -> bool:
    under = found.underlying()
    return under is UNKNOWN or isinstance(under, Interface)
