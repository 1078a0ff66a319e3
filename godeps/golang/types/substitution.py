"""Replaces type parameters by types, which is how generic types and functions are instantiated."""

from collections.abc import Sequence
from copy import copy
from typing import TypeVar

from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    UNKNOWN,
    Array,
    Chan,
    Field,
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
    TypeName,
    TypeParam,
    Union,
)

Bindings = dict[Type, Type]
"""This maps type parameters to types. `substitute` adds each part that it has rewritten."""

_Member = TypeVar("_Member", Field, Func)
# Each generic alias can double the size of the one before, so 30 lines make a billion parts.
_MAX_PARTS = 100_000


def bind(params: Sequence[TypeParam], args: Sequence[Type]) -> Bindings:
    """Pair parameters with arguments. One that lacks an argument is unknown."""
    return dict.fromkeys(params, UNKNOWN) | dict(zip(params, args, strict=False))


def instance(name: TypeName, args: list[Type]) -> Type:
    """Return a generic type or alias with these type arguments."""
    if name.is_alias:
        return substitute(name.type(), bind(name.type_params(), args))
    # An instance is shared where that is easy to see, so that its members are worked out once.
    key = tuple([(arg.element,) if isinstance(arg, Pointer) else arg for arg in args])
    if name.instances is None:
        name.instances = {}
    if key not in name.instances:
        name.instances[key] = Named(name, args, _expand)
    return name.instances[key]


def _expand(named: Named) -> Type:
    return in_instance(named.name.definition or UNKNOWN, named)


def in_instance(found: Type, named: Named) -> Type:
    """Rewrite a type from the declaration of a generic type, or of its method, for an instance."""
    return substitute(found, bind(named.name.type_params(), named.args)) if named.args else found


def substitute(found: Type, bindings: Bindings) -> Type:
    if not found.traits & HAS_TYPE_PARAM:
        return found
    if found not in bindings:
        rewritten = _rewritten(found, bindings)
        bindings[found] = rewritten if len(bindings) < _MAX_PARTS else UNKNOWN
    return bindings[found]


def _rewritten(found: Type, bindings: Bindings) -> Type:
    match found:
        case Named():
            return instance(found.name, [substitute(arg, bindings) for arg in found.args])
        case Pointer():
            return Pointer(substitute(found.element, bindings))
        case Slice():
            return Slice(substitute(found.element, bindings))
        case Signature():
            return with_type_params(found, found.type_params, bindings)
        case Array():
            return Array(found.length, substitute(found.element, bindings))
        case Map():
            return Map(substitute(found.key, bindings), substitute(found.element, bindings))
        case Chan():
            return Chan(found.direction, substitute(found.element, bindings))
        case Tuple():
            return Tuple([substitute(part, bindings) for part in found.types])
        case Struct():
            return Struct([_member(field, bindings) for field in found.fields], found.is_complete)
        case Union():
            return Union([Term(tilde, substitute(term, bindings)) for tilde, term in found.terms])
        case Interface():
            methods = [_member(method, bindings) for method in found.methods]
            return Interface(methods, [substitute(part, bindings) for part in found.embedded])
    return found


def with_type_params(found: Signature, kept: Sequence[TypeParam], bindings: Bindings) -> Signature:
    """Rewrite a signature, which stays generic in new copies of the `kept` type parameters."""
    fresh = [TypeParam(param.name, param.index, param.package) for param in kept]
    if fresh:
        bindings = bindings | dict(zip(kept, fresh, strict=True))
        for old, new in zip(kept, fresh, strict=True):
            new.constraint = substitute(old.constraint, bindings)
    params = [substitute(param, bindings) for param in found.params]
    results = [substitute(result, bindings) for result in found.results]
    return Signature(params, results, found.is_variadic, found.names, fresh)


def _member(member: _Member, bindings: Bindings) -> _Member:
    if not member.known_type.traits & HAS_TYPE_PARAM:
        return member
    rewritten = copy(member)
    rewritten.known_type = substitute(member.known_type, bindings)
    return rewritten
