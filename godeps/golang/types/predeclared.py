"""Holds the types and objects of Go's universe block, and the types of untyped constants."""

from godeps.golang.stdlib.universe import BUILTIN_FUNCTIONS
from godeps.golang.types.model import (
    UNKNOWN,
    Basic,
    Builtin,
    Const,
    Func,
    Interface,
    Named,
    Object,
    Signature,
    Type,
    TypeName,
    Var,
)

_BASIC = {
    basic.name: basic
    for basic in (
        Basic("bool", "bool", 1),
        Basic("string", "string"),
        Basic("int", "int"),
        Basic("uint", "uint"),
        Basic("uintptr", "uint"),
        Basic("byte", "uint", 1),
        Basic("rune", "int", 4),
        *(Basic(f"{c}{8 * size}", c, size) for c in ("int", "uint") for size in (1, 2, 4, 8)),
        *(Basic(f"float{8 * size}", "float", size) for size in (4, 8)),
        *(Basic(f"complex{8 * size}", "complex", size) for size in (8, 16)),
    )
}
BOOL, STRING, INT, UINTPTR, BYTE, RUNE, FLOAT32, FLOAT64, COMPLEX64, COMPLEX128 = (
    _BASIC[name]
    for name in "bool string int uintptr byte rune float32 float64 complex64 complex128".split()
)
SYNONYMS = {"byte": "uint8", "rune": "int32"}
UNSAFE_POINTER = Basic("unsafe.Pointer", "pointer")

UNTYPED_BOOL = Basic("untyped bool", "bool", default=BOOL)
UNTYPED_STRING = Basic("untyped string", "string", default=STRING)
UNTYPED_INT = Basic("untyped int", "int", default=INT)
UNTYPED_RUNE = Basic("untyped rune", "int", default=RUNE)
UNTYPED_FLOAT = Basic("untyped float", "float", default=FLOAT64)
UNTYPED_COMPLEX = Basic("untyped complex", "complex", default=COMPLEX128)
UNTYPED_NIL = Basic("untyped nil", "nil")
UNTYPED: dict[Type, int] = {
    UNTYPED_NIL: 0, UNTYPED_BOOL: 1, UNTYPED_STRING: 1,
    UNTYPED_INT: 1, UNTYPED_RUNE: 2, UNTYPED_FLOAT: 3, UNTYPED_COMPLEX: 4,
}  # fmt: skip
"""Of two untyped operands, the one with the higher rank gives the result its type."""


def default_type(found: Type) -> Type:
    """Return the type that a variable gets from a value of this type."""
    if isinstance(found, Basic):
        return UNKNOWN if found is UNTYPED_NIL else found.default or found
    return found


def _type_name(name: str, known: Type) -> TypeName:
    found = TypeName(name, None, known_type=known)
    found.definition = known
    return found


def _defined(name: str, definition: Type) -> Named:
    found = _type_name(name, definition)
    found.known_type = named = Named(found, [])
    return named


def _boolean(value: bool) -> Const:
    found = Const(str(value).lower(), None, known_type=UNTYPED_BOOL)
    found.known_value = value
    return found


_ERROR_METHOD = Func("Error", None, known_type=Signature([], [STRING], False, [""], []))
_ERROR_METHOD.key = "Error"
ANY = Interface([], [])
ERROR = _defined("error", Interface([_ERROR_METHOD], []))
COMPARABLE = _defined("comparable", Interface([], []))
IOTA = Builtin("iota", None)
UNSAFE_FUNCTIONS = "Add Alignof Offsetof Sizeof Slice SliceData String StringData".split()

UNIVERSE: dict[str, Object] = {
    found.name: found
    for found in (
        *(_type_name(name, basic) for name, basic in _BASIC.items()),
        *(Builtin(name, None) for name in BUILTIN_FUNCTIONS),
        _type_name("any", ANY),
        ERROR.name,
        COMPARABLE.name,
        _boolean(True),
        _boolean(False),
        IOTA,
        Var("nil", None, known_type=UNTYPED_NIL),
        Var("_", None),
    )
}
