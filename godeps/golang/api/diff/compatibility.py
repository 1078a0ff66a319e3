"""Knows the changes of a type that leave all importers compiling, by the rules of apidiff."""

from godeps.golang.api.diff.type_matching import TypeMatching
from godeps.golang.types.model import (
    HAS_TYPE_PARAM,
    Basic,
    Chan,
    Func,
    Object,
    Signature,
    Term,
    Type,
    TypeParam,
    Var,
)
from godeps.golang.types.predeclared import SYNONYMS
from godeps.golang.types.relations import comparable
from godeps.golang.types.type_sets import type_set

_NARROW_TO_WIDE = (
    ("int8", "int16", "int32", "int", "int64"),
    ("uint8", "uint16", "uint32", "uint", "uint64"),
    ("float32", "float64"),
    ("complex64", "complex128"),
)


def is_widened(types: TypeMatching, old: Type, new: Type) -> bool:
    """Tell whether a defined type may change from one underlying type to another."""
    if isinstance(old, Chan) and isinstance(new, Chan):
        return new.direction == "chan" and types.same(old.element, new.element)
    if isinstance(old, Basic) and isinstance(new, Basic):
        was, now = (SYNONYMS.get(side.name, side.name) for side in (old, new))
        return any(was in row and now in row[row.index(was) :] for row in _NARROW_TO_WIDE)
    return False


def stays_callable(types: TypeMatching, old: Object, new: Object) -> bool:
    """Tell whether a function became a variable of its type, or only got looser constraints."""
    was, now = old.type(), new.type()
    if not (isinstance(old, Func) and isinstance(was, Signature) and isinstance(now, Signature)):
        return False
    if isinstance(new, Var):
        return types.same(was, now)
    if not was.type_params or len(was.type_params) != len(now.type_params):
        return False
    params = zip(was.type_params, now.type_params, strict=True)
    is_looser = all(_allows_no_less(types, *both) for both in params)
    return is_looser and types.same(_without_constraints(was), _without_constraints(now))


def _allows_no_less(types: TypeMatching, old: TypeParam, new: TypeParam) -> bool:
    if types.same(old.constraint, new.constraint):
        return True
    before, after = type_set(old), type_set(new)
    # Callers may infer other type arguments from a constraint, or this one from its only type.
    if old.constraint.traits & HAS_TYPE_PARAM or after.hidden:
        return False
    if before.terms and len(before.terms) == 1 and not before.terms[0].has_tilde:
        return False
    if after.is_comparable and not comparable(old):
        return False
    had = {method.name: method.type() for method in before.methods.values()}
    if not all(m.name in had and types.same(had[m.name], m.type()) for m in after.methods.values()):
        return False
    if before.terms is None or after.terms is None:
        return after.terms is None
    return all(any(_holds(types, term, other) for other in after.terms) for term in before.terms)


def _holds(types: TypeMatching, old: Term, new: Term) -> bool:
    if new.has_tilde:
        return types.same(old.type.underlying(), new.type)
    return not old.has_tilde and types.same(old.type, new.type)


def _without_constraints(found: Signature) -> Signature:
    return Signature(found.params, found.results, found.is_variadic, found.names, [])
