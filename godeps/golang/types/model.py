"""Defines Go's types, the objects that names denote, and the scope of a package.

Objects are lazy: a declaration is typed when its type is first asked for. An alias is no type of
its own, so its name gives the type that it stands for.

Types nest without limit, and the functions on them recurse. So they call each other directly or in
list comprehensions, never through a property, a generator, `map` or `f(*args)`. Python then needs
no room on the C stack, and any depth is safe inside `deep_recursion`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from godeps.golang.types.values import Value

# What a type is or contains. These are the bits of `Type.traits`.
HAS_TYPE_PARAM = 1
HAS_UNKNOWN = 2
HAS_ABSENT = 4


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Lift Python's limit on recursion. Work on types and objects belongs inside this."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(100_000_000)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class Type:
    """A Go type. Compare two with `type_sets.identical`."""

    traits = 0
    identity = 0
    """`type_sets.identity` keeps its answer here."""

    def underlying(self) -> Type:
        return self


def _traits(types: Iterable[Type]) -> int:
    traits = 0
    for part in types:
        traits |= part.traits
    return traits


UNKNOWN = Type()
"""This is the type of what absent or broken source hides. Every operation passes it on."""
UNKNOWN.traits = HAS_UNKNOWN


class Basic(Type):
    """A predeclared type, `unsafe.Pointer`, or the type of an untyped constant."""

    def __init__(self, name: str, category: str, size: int = 0, default: Basic | None = None):
        self.name = name
        self.category = category
        """This is bool, int, uint, float, complex, string, pointer or nil."""
        self.size = size
        """This is in bytes, or 0 if the platform decides."""
        self.default = default
        """Only an untyped type has this: the type that a variable gets from it."""


class Pointer(Type):
    def __init__(self, element: Type) -> None:
        self.element = element
        self.traits = element.traits


def pointed_at(found: Type) -> Type:
    """Return the T of `*T`, or any other type as it is."""
    return found.element if isinstance(found, Pointer) else found


class Slice(Type):
    def __init__(self, element: Type) -> None:
        self.element = element
        self.traits = element.traits


class Array(Type):
    def __init__(self, length: int | None, element: Type) -> None:
        self.length = length
        self.element = element
        self.traits = element.traits | (HAS_UNKNOWN if length is None else 0)


class Map(Type):
    def __init__(self, key: Type, element: Type) -> None:
        self.key = key
        self.element = element
        self.traits = key.traits | element.traits


class Chan(Type):
    def __init__(self, direction: str, element: Type) -> None:
        self.direction = direction
        """This is `chan`, `<-chan` or `chan<-`."""
        self.element = element
        self.traits = element.traits


class Tuple(Type):
    """The results of a call that has none, or several."""

    def __init__(self, types: list[Type]) -> None:
        self.types = types
        self.traits = _traits(types)


class Signature(Type):
    """The type of a function, or of a method without its receiver."""

    def __init__(
        self,
        params: list[Type],
        results: list[Type],
        is_variadic: bool,
        names: list[str],
        type_params: list[TypeParam],
    ) -> None:
        self.params = params
        """The last is a slice if the function is variadic."""
        self.results = results
        self.is_variadic = is_variadic
        self.names = names
        """These name the parameters and then the results. One without a name has ""."""
        self.type_params = type_params
        self.result = results[0] if len(results) == 1 else Tuple(results)
        """This is the type of a call."""
        self.traits = _traits(params) | self.result.traits | (HAS_TYPE_PARAM if type_params else 0)


class Struct(Type):
    def __init__(self, fields: list[Field], is_complete: bool = True) -> None:
        self.fields = fields
        self.is_complete = is_complete
        """This is false if a syntax error may hide a field."""
        self.by_key = {field.key: field for field in reversed(fields)}
        self.embedded = [field for field in fields if field.is_embedded]
        self.traits = _traits([f.known_type for f in fields]) | (0 if is_complete else HAS_UNKNOWN)


class Term(NamedTuple):
    has_tilde: bool
    type: Type


class Union(Type):
    """An element of an interface such as `~int | string`."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        self.traits = _traits([term.type for term in terms])


class Interface(Type):
    """An interface as it is written. `type_sets.type_set` gives all that it requires."""

    type_set: Any = None

    def __init__(self, methods: list[Func], embedded: list[Type]) -> None:
        self.methods = methods
        self.embedded = embedded
        self.traits = _traits([method.known_type for method in methods]) | _traits(embedded)


class TypeParam(Type):
    traits = HAS_TYPE_PARAM

    def __init__(self, name: str, index: int, package: PackageScope | None = None) -> None:
        self.name = name
        self.index = index
        self.package = package
        self.constraint: Type = UNKNOWN


class Named(Type):
    """A defined type, or an instance of a generic one. That of an absent package is opaque."""

    def __init__(
        self, name: TypeName, args: list[Type], expand: Callable[[Named], Type] | None = None
    ) -> None:
        self.name = name
        self.args = args
        self.traits = _traits(args) | (HAS_ABSENT if name.is_absent else 0)
        self.absent = name if name.is_absent else None
        """This is the absent type that it is, or is defined as. `underlying` sets it."""
        self.selections: dict[str, Any] = {}
        """`lookup.lookup` keeps its answers here."""
        self._expand = expand
        self._underlying: Type | None = None

    def underlying(self) -> Type:
        if self._underlying is None:
            name = self.name
            name.complete()
            if name.definition is None or name.is_expanding:  # It is defined by way of itself.
                return UNKNOWN
            name.is_expanding = True
            definition = self._expand(self) if self._expand else name.definition
            self._underlying = definition.underlying()
            name.is_expanding = False
            if isinstance(definition, Named):
                self.absent = definition.absent
        return self._underlying


class Symbol(NamedTuple):
    """Names a package-level object, or a member of a package-level type, in any process."""

    package: str
    """This is the `key` of the package."""
    name: str
    member: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name


class Place(NamedTuple):
    """Where an object is declared. Offsets count the bytes of the file."""

    file: str
    line: int
    offset: int
    """This is where the name starts."""
    start: int
    end: int
    """`start` and `end` enclose the whole function, spec or field."""


class Written(NamedTuple):
    """A package-level name in a declaration. Types keep neither their lines nor their aliases."""

    offset: int
    line: int
    target: Object
    kind: str
    """This is the part of the declaration that holds it, such as constraint, field or value."""


def member_key(name: str, package: PackageScope | None) -> str:
    """Return what tells members apart: unexported names of different packages differ."""
    return name if not package or name[:1].isupper() else f"{name} {package.path}"


class Object:
    """What a name denotes."""

    resolve: Callable[[], object] | None = None
    """This types the declaration, and is None once it has been called."""
    written: Sequence[Written] = ()
    """These are the names that `resolve` met, in order. A field's are with its type's."""

    def __init__(
        self,
        name: str,
        package: PackageScope | None,
        symbol: Symbol | None = None,
        place: Place | None = None,
        known_type: Type = UNKNOWN,
    ) -> None:
        self.name = name
        self.package = package
        self.symbol = symbol
        """This is None for what is predeclared or local, and for a member of an unnamed type."""
        self.place = place
        self.known_type = known_type

    @property
    def is_exported(self) -> bool:
        return self.name[:1].isupper()

    def complete(self) -> None:
        if resolve := self.resolve:
            self.resolve = None
            resolve()

    def type(self) -> Type:
        if self.resolve:
            self.complete()
        return self.known_type


class Var(Object):
    """A package-level variable."""


class Const(Object):
    known_value: Value | None = None

    def value(self) -> Value | None:
        """Return the exact value, or None if it is not known."""
        self.complete()
        return self.known_value


class Builtin(Object):
    """A built-in function, a function of package unsafe, or `iota`."""


class Field(Object):
    key = ""
    is_embedded = False
    tag = ""


class Func(Object):
    """A function or method. A method's type is in terms of its type's own type parameters."""

    key = ""
    has_pointer_receiver = False


class TypeName(Object):
    is_alias = False
    is_absent = False
    """Such a name is not declared in any source at hand, and may as well be a value."""
    is_expanding = False
    embedding_depth = 0
    instances: dict[object, Named] | None = None
    definition: Type | None = None
    """This is the right side of the declaration, once `complete` has run."""
    known_type_params: list[TypeParam] = []  # noqa: RUF012 (it is replaced, never changed)
    find_methods: Callable[[TypeName], dict[str, Func]] | None = None

    @cached_property
    def methods(self) -> dict[str, Func]:
        """Return the methods that are declared on it, by `member_key`."""
        return self.find_methods(self) if self.find_methods else {}

    def type(self) -> Type:
        return super().type() if self.is_alias else self.known_type

    def type_params(self) -> list[TypeParam]:
        self.complete()
        return self.known_type_params


class PackageScope:
    """A package, and what it declares."""

    def __init__(self, key: str, path: str, name: str, is_standard: bool, is_absent: bool) -> None:
        self.key = key
        """This is unique in a program, even where several vendor folders hold one import path."""
        self.path = path
        self.name = name
        self.is_standard = is_standard
        self.is_absent = is_absent
        self.objects: Mapping[str, Object] = {}
        """If a name is declared several times, this has the first."""
        self.declared: Mapping[tuple[str, str], list[Object]] = {}
        """This has every declaration of each (name, "") and each (type, method)."""
        self._absent: dict[str, TypeName] = {}

    def absent_name(self, name: str) -> TypeName:
        """Return the object for a name that the package must declare, though no source shows it."""
        if name not in self._absent:
            found = self._absent[name] = TypeName(name, self, Symbol(self.key, name))
            found.is_absent = True
            found.known_type = Named(found, [])
        return self._absent[name]

    def c_type(self, name: str) -> TypeName:
        """Return cgo's type `C.name`, which is absent and has no package, symbol or methods."""
        if (name := f"C.{name}") not in self._absent:
            found = self._absent[name] = TypeName(name, None)
            found.is_absent = True
            found.known_type = Named(found, [])
        return self._absent[name]
