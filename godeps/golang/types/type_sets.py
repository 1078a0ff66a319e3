"""Works out what an interface or a constraint requires of a type, and when types are identical.

The two need each other: interfaces are identical if their type sets are, and a type set is an
intersection of terms.
"""

from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from godeps.golang.types.model import (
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
    TypeName,
    TypeParam,
    Union,
)
from godeps.golang.types.predeclared import COMPARABLE, SYNONYMS
from godeps.golang.types.substitution import bind, substitute


class TypeSet(NamedTuple):
    """All that an interface requires, with what it embeds."""

    methods: dict[str, Func]
    """These are by `member_key`."""
    terms: list[Term] | None = None
    """This is None if no term restricts the types."""
    is_comparable: bool = False
    hidden: tuple[TypeName | None, ...] = ()
    """These embedded types are absent, or unknown where None. They may require more."""


_UNKNOWN_SET = TypeSet({}, hidden=(None,))
_MAX_EMBEDDING_OF_ITSELF = 2


def type_set(found: Type) -> TypeSet:
    """Return the type set of an interface, a type parameter, a union or a lone term."""
    if isinstance(found, TypeParam):
        return (
            _UNKNOWN_SET if isinstance(found.constraint, TypeParam) else type_set(found.constraint)
        )
    if found is COMPARABLE:
        return TypeSet({}, is_comparable=True)
    under = found.underlying()
    if under is UNKNOWN:
        return TypeSet({}, hidden=(found.absent if isinstance(found, Named) else None,))
    if isinstance(under, Union):
        return _union(under)
    if not isinstance(under, Interface):
        return TypeSet({}, [Term(False, found)])
    if under.type_set is None:
        under.type_set = _UNKNOWN_SET  # An interface that embeds itself gets this.
        # An instance that embeds a larger instance of its own type would never end.
        name = found.name if isinstance(found, Named) else None
        if not name:
            under.type_set = _intersection(under)
        elif name.embedding_depth < _MAX_EMBEDDING_OF_ITSELF:
            name.embedding_depth += 1
            under.type_set = _intersection(under)
            name.embedding_depth -= 1
    known: TypeSet = under.type_set
    return known


def _intersection(interface: Interface) -> TypeSet:
    methods = {method.key: method for method in reversed(interface.methods)}
    terms: list[Term] | None = None
    is_comparable = False
    hidden: dict[TypeName | None, None] = {}
    for embedded in interface.embedded:
        inner = _UNKNOWN_SET if isinstance(embedded, TypeParam) else type_set(embedded)
        methods = inner.methods | methods
        is_comparable |= inner.is_comparable
        hidden |= dict.fromkeys(inner.hidden)
        if terms is None or inner.terms is None:
            terms = inner.terms if terms is None else terms
        else:
            outer = terms
            terms = [term for term in outer if allows(inner.terms, term)]
            terms += [t for t in inner.terms if allows(outer, t) and not allows(terms, t)]
    return TypeSet(methods, terms, is_comparable, tuple(hidden))


def _union(union: Union) -> TypeSet:
    terms: dict[tuple[bool, int], Term] = {}
    for term in union.terms:
        under = term.type.underlying()
        if under is UNKNOWN:
            return _UNKNOWN_SET
        inner = type_set(term.type) if isinstance(under, Interface) else TypeSet({}, [term])
        if inner.terms is None:
            return _UNKNOWN_SET if inner.hidden else TypeSet({})
        terms |= {(part.has_tilde, identity(part.type)): part for part in inner.terms}
    return TypeSet({}, list(terms.values()))


def allows(terms: list[Term], wanted: Term) -> bool:
    """Tell whether the terms hold every type that `wanted` does."""
    exact, under = identity(wanted.type), identity(wanted.type.underlying())
    for has_tilde, term in terms:
        if identity(term) == (under if has_tilde else 0 if wanted.has_tilde else exact):
            return True
    return False


def core_type(found: Type) -> Type | None:
    """Return the underlying type, or the one that all types of a type parameter share, if any."""
    if not isinstance(found, TypeParam):
        return found.underlying()
    unders = [term.type.underlying() for term in type_set(found).terms or ()]
    if len({identity(under) for under in unders}) == 1:
        return unders[0]
    channels = [under for under in unders if isinstance(under, Chan)]
    if len(channels) == len(unders) and len({identity(c.element) for c in channels}) == 1:
        return next((c for c in channels if c.direction != "chan"), channels[0])
    return None


def structure(found: Type) -> Type:
    """Return the underlying type that an operation such as indexing, a call or `*` works on.

    For a type parameter any term will do, since Go allows only what all terms agree on.
    """
    if not isinstance(found, TypeParam):
        return found.underlying()
    terms = type_set(found).terms
    return terms[0].type.underlying() if terms else UNKNOWN


_identities: dict[Hashable, int] = {}
_numbers = count(1)


def identical(first: Type, second: Type) -> bool:
    """Tell whether two types are surely identical. An absent type is so only to itself."""
    return not first.traits & HAS_UNKNOWN and identity(first) == identity(second)


def identity(found: Type) -> int:
    """Return a number that identical types share. Unknown parts count as equal here."""
    if not found.identity:
        found.identity = next(_numbers)  # It stays if nothing else is identical.
        if (shape := _shape(found)) is not None:
            found.identity = _identities.setdefault(shape, found.identity)
    return found.identity


_POSITIONS: list[TypeParam] = []


def _shape(found: Type) -> Hashable | None:
    match found:
        case Basic():
            return SYNONYMS.get(found.name, found.name)
        case Named() if found.args:
            return "instance", identity(found.name.known_type), *[identity(a) for a in found.args]
        case Pointer() | Slice():
            return type(found).__name__, identity(found.element)
        case Array():
            return "array", found.length, identity(found.element)
        case Map():
            return "map", identity(found.key), identity(found.element)
        case Chan():
            return found.direction, identity(found.element)
        case Tuple():
            return "tuple", *[identity(part) for part in found.types]
        case Signature():
            params = found.type_params
            _POSITIONS.extend(TypeParam("", i) for i in range(len(_POSITIONS), len(params)))
            bindings = bind(params, _POSITIONS)
            parts = [*[param.constraint for param in params], *found.params, *found.results]
            parts = [substitute(part, bindings) for part in parts] if params else parts
            counts = len(params), len(found.params)
            return "func", found.is_variadic, counts, *[identity(part) for part in parts]
        case Struct():
            return "struct", *[
                (field.key, field.is_embedded, field.tag, identity(field.known_type))
                for field in found.fields
            ]
        case Interface() | Union():
            methods, terms, is_comparable, hidden = type_set(found)
            return (
                frozenset([(key, identity(method.known_type)) for key, method in methods.items()]),
                None if terms is None else frozenset([(t, identity(term)) for t, term in terms]),
                is_comparable,
                frozenset([name and identity(name.known_type) for name in hidden]),
            )
    return None
