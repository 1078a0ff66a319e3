"""Writes types and constant values as Go text, for people to read."""

import json
from collections.abc import Callable
from decimal import Context
from fractions import Fraction

from godeps.golang.types.model import (
    Array,
    Basic,
    Chan,
    Field,
    Interface,
    Map,
    Named,
    PackageScope,
    Pointer,
    Signature,
    Slice,
    Struct,
    Tuple,
    Type,
    TypeParam,
    Union,
)
from godeps.golang.types.predeclared import ANY
from godeps.golang.types.values import Complex, Value

Qualifier = Callable[[PackageScope], str]
"""This gives the text before the dot of a package's names, or "" to write them bare."""

_Piece = Type | str
# Through aliases, a few lines of source can make a type whose text is exponentially long.
_MAX_PIECES = 100_000


def relative_to(home: PackageScope | None) -> Qualifier:
    """Qualify names as a file of this package would."""
    return lambda package: "" if package is home else package.name


def format_type(start: Type, qualifier: Qualifier, with_names: bool = True) -> str:
    """Return a type on one line. What is unknown is `?`. `with_names` is about parameters."""
    written: list[str] = []
    stack: list[_Piece] = [start]
    while stack and len(written) < _MAX_PIECES:
        if isinstance(piece := stack.pop(), str):
            written.append(piece)
        else:
            stack += reversed(_pieces(piece, qualifier, with_names))
    return "".join(written) + ("…" if stack else "")


def _pieces(found: Type, qualifier: Qualifier, with_names: bool) -> list[_Piece]:
    match found:
        case Basic() | TypeParam():
            return [found.name]
        case Named():
            prefix = qualifier(found.name.package) if found.name.package else ""
            name = f"{prefix}.{found.name.name}" if prefix else found.name.name
            return [name, "[", *_joined([[a] for a in found.args]), "]"] if found.args else [name]
        case Pointer():
            return ["*", found.element]
        case Slice():
            return ["[]", found.element]
        case Array():
            return [f"[{'?' if found.length is None else found.length}]", found.element]
        case Map():
            return ["map[", found.key, "]", found.element]
        case Chan(direction="chan", element=Chan(direction="<-chan")):
            return ["chan (", found.element, ")"]
        case Chan():
            return [f"{found.direction} ", found.element]
        case Tuple():
            return ["(", *_joined([[part] for part in found.types]), ")"]
        case Signature():
            return ["func", *_signature(found, with_names)]
        case Struct():
            return ["struct{", *_joined([_field(field) for field in found.fields], "; "), "}"]
        case Union():
            return _joined([["~" * tilde, term] for tilde, term in found.terms], " | ")
        case Interface() if found is not ANY:
            elements: list[list[_Piece]] = [[part] for part in found.embedded]
            for method in found.methods:
                if isinstance(signature := method.known_type, Signature):
                    elements.append([method.name, *_signature(signature, with_names)])
            return ["interface{", *_joined(elements, "; "), "}"]
    return ["any" if found is ANY else "?"]


def _field(field: Field) -> list[_Piece]:
    tag = f" {json.dumps(field.tag, ensure_ascii=False)}" if field.tag else ""
    return ["" if field.is_embedded else f"{field.name} ", field.known_type, tag]


def _signature(found: Signature, with_names: bool) -> list[_Piece]:
    entries: list[list[_Piece]] = [
        [f"{name} " if name and with_names else "", part]
        for name, part in zip(found.names, [*found.params, *found.results], strict=True)
    ]
    params, results = entries[: len(found.params)], entries[len(found.params) :]
    if found.is_variadic and isinstance(last := found.params[-1], Slice):
        params[-1][1:] = ["...", last.element]
    pieces: list[_Piece] = ["(", *_joined(params), ")"]
    if found.type_params:
        pieces[:0] = ["[", *_joined([[f"{p.name} ", p.constraint] for p in found.type_params]), "]"]
    if len(results) == 1 and not results[0][0]:
        return [*pieces, " ", *results[0]]
    return [*pieces, " (", *_joined(results), ")"] if results else pieces


def _joined(groups: list[list[_Piece]], separator: str = ", ") -> list[_Piece]:
    return [piece for group in groups for piece in (separator, *group)][1:]


def format_value(value: Value | None) -> str:
    """Return a constant's value as a literal. A number that is no integer is rounded."""
    if value is None or isinstance(value, bool):
        return "?" if value is None else str(value).lower()
    if isinstance(value, bytes):
        return json.dumps(value.decode(errors="backslashreplace"), ensure_ascii=False)
    if isinstance(value, Complex):
        return f"({format_value(value.real)} + {format_value(value.imag)}i)"
    number = Fraction(value)
    digits = Context(prec=200 if number.denominator == 1 else 17)
    return f"{digits.divide(number.numerator, number.denominator):g}"
