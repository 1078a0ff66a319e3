"""Tells whether a type implements an interface or is comparable, and what it is made of.

An answer is None where absent or broken source leaves it open.
"""

from collections.abc import Iterator

from godeps.golang.types.lookup import UNDECIDED, method
from godeps.golang.types.model import (
    HAS_ABSENT,
    HAS_UNKNOWN,
    UNKNOWN,
    Array,
    Basic,
    Chan,
    Func,
    Interface,
    Map,
    Named,
    Pointer,
    Signature,
    Slice,
    Struct,
    Term,
    Tuple,
    Type,
    TypeParam,
    Union,
)
from godeps.golang.types.type_sets import allows, identical, identity, type_set

_KINDS = {
    Array: "array", Basic: "basic", Chan: "chan", Signature: "func", Interface: "interface",
    Map: "map", Pointer: "pointer", Slice: "slice", Struct: "struct",
}  # fmt: skip
_UNCERTAIN = HAS_ABSENT | HAS_UNKNOWN
_MAX_NESTED_INSTANCES = 100


def kind_of(found: Type) -> str:
    """Return the kind of a type's underlying type, as a graph's nodes have it."""
    return _KINDS.get(type(found.underlying()), "unknown")


def parts(found: Type) -> list[Type]:
    """Return the types that a type is written with. Those of a named type are its arguments."""
    match found:
        case Named():
            return found.args
        case Pointer() | Slice() | Array() | Chan():
            return [found.element]
        case Map():
            return [found.key, found.element]
        case Signature():
            return [*found.params, *found.results]
        case Tuple():
            return found.types
        case Struct():
            return [field.known_type for field in found.fields]
        case Interface():
            return [*(member.known_type for member in found.methods), *found.embedded]
        case Union():
            return [term.type for term in found.terms]
    return []


def walk(start: Type) -> Iterator[Type]:
    """Yield a type and all its `parts`, at any depth, each once."""
    seen, stack = {start}, [start]
    while stack:
        yield (found := stack.pop())
        for part in reversed(parts(found)):
            if part not in seen:
                seen.add(part)
                stack.append(part)


def same_form(first: Type, second: Type) -> bool:
    """Tell whether two types would be identical if their `parts` were. Not for interfaces."""
    if isinstance(first, Named) and isinstance(second, Named):
        return first.name is second.name and len(first.args) == len(second.args)
    if isinstance(first, Array) and isinstance(second, Array):
        return first.length == second.length or None in (first.length, second.length)
    if isinstance(first, Chan) and isinstance(second, Chan):
        return first.direction == second.direction
    if isinstance(first, Signature | Struct) and isinstance(second, Signature | Struct):
        return _outline(first) == _outline(second)
    if isinstance(first, Pointer | Slice | Map):
        return type(first) is type(second)
    return identity(first) == identity(second)


def _outline(found: Signature | Struct) -> object:
    if isinstance(found, Struct):
        return [(field.key, field.is_embedded, field.tag) for field in found.fields]
    return len(found.type_params), len(found.params), len(found.results), found.is_variadic


def may_be_identical(first: Type, second: Type) -> bool:
    """Tell whether two types could be identical, since an absent type may be an alias of any."""
    pending, seen = [(first, second)], set()
    while pending:
        left, right = pair = pending.pop()
        if pair in seen or _is_opaque(left) or _is_opaque(right) or identical(left, right):
            continue
        seen.add(pair)
        if not (left.traits | right.traits) & _UNCERTAIN:
            return False
        if not (isinstance(left, Interface) and isinstance(right, Interface)):
            if not same_form(left, right):
                return False
            pending += zip(parts(left), parts(right), strict=True)
    return True


def _is_opaque(found: Type) -> bool:
    return found is UNKNOWN or (isinstance(found, Named) and found.name.is_absent)


def has_method(found: Type, wanted: Func) -> bool | None:
    """Tell whether a type's method set has a method of this name and signature."""
    if not (selection := method(found, wanted.key)):
        return False
    if selection is UNDECIDED:
        return None
    if identical(has := selection.type(), wanted.known_type):
        return True
    return None if may_be_identical(has, wanted.known_type) else False


def implements(found: Type, interface: Type) -> bool | None:
    """Tell whether a type is in an interface's type set. Ask about `*T` for T's pointer methods."""
    methods, terms, needs_comparable, hidden = type_set(interface)
    answer = None if hidden else True
    for wanted in methods.values():
        if (has := has_method(found, wanted)) is False:
            return False
        answer = answer and has
    if terms is not None:
        own = type_set(found).terms
        if own is None or not all(allows(terms, Term(*term)) for term in own):
            return None if found.underlying() is UNKNOWN else False
    return answer if not needs_comparable or (can := comparable(found)) else can


def comparable(start: Type) -> bool | None:
    """Tell whether `==` is allowed on values of a type."""
    answer: bool | None = True
    seen, stack = set(), [(start, 0)]
    while stack:
        found, depth = stack.pop()
        if identity(found) in seen:
            continue
        seen.add(identity(found))
        under = found.underlying()
        # An instance that holds larger instances of its own type would never end.
        depth += isinstance(found, Named) and bool(found.args)
        if isinstance(under, Slice | Map | Signature):
            return False
        if depth > _MAX_NESTED_INSTANCES:
            return None
        if under is UNKNOWN or (isinstance(under, Struct) and not under.is_complete):
            answer = None
        if isinstance(under, Struct | Array):
            stack += [(part, depth) for part in parts(under)]
        elif isinstance(under, TypeParam) and not (allowed := type_set(under)).is_comparable:
            if allowed.terms is None:
                return None if allowed.hidden else False
            stack += [(term.type, depth) for term in allowed.terms]
    return answer
