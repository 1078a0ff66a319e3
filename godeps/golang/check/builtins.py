"""Checks calls of the built-in functions, and of those in package unsafe."""

from fractions import Fraction
from functools import reduce

from godeps.golang.check.context import Constant, Context, Operand, TypeOperand, type_of, value_of
from godeps.golang.check.operators import common_type, converted
from godeps.golang.scan.grammar import unparenthesized
from godeps.golang.syntax.trees import Node
from godeps.golang.types import predeclared, values
from godeps.golang.types.lookup import lookup
from godeps.golang.types.model import (
    UNKNOWN,
    Array,
    Basic,
    Field,
    Map,
    Pointer,
    Slice,
    Struct,
    Tuple,
    Type,
    member_key,
    pointed_at,
)
from godeps.golang.types.predeclared import ANY, INT, UINTPTR, UNTYPED, default_type
from godeps.golang.types.type_sets import structure
from godeps.golang.types.values import Complex

_NO_RESULT = Tuple([])
_FIXED_RESULTS: dict[str, Type] = {
    **dict.fromkeys(["clear", "close", "delete", "panic", "print", "println"], _NO_RESULT),
    "copy": INT,
    "recover": ANY,
    "Add": predeclared.UNSAFE_POINTER,
    "String": predeclared.STRING,
    "StringData": Pointer(predeclared.BYTE),
}


def builtin_call(cx: Context, name: str, nodes: list[Node], args: list[Operand]) -> Operand:
    """Return the result. `args` are the checked `nodes`, with the results of a call spread out."""
    first = type_of(args[0]) if args else UNKNOWN
    under = structure(first)
    if name == "panic" and nodes:
        cx.assign(first, ANY)
    elif name == "delete" and isinstance(under, Map):
        cx.assign(type_of(args[-1]), under.key)
    if name in _FIXED_RESULTS or not args:
        return _FIXED_RESULTS.get(name, UNKNOWN)
    match name:
        case "len" | "cap":
            return _length(args[0], under) if cx.evaluates else INT
        case "append":
            if nodes[-1].type != "variadic_argument":
                element = under.element if isinstance(under, Slice) else UNKNOWN
                for arg in args[1:]:
                    cx.assign(type_of(arg), element)
            return first
        case "make":
            return args[0].type if isinstance(args[0], TypeOperand) else UNKNOWN
        case "new":
            return Pointer(
                args[0].type if isinstance(args[0], TypeOperand) else default_type(first)
            )
        case "min" | "max":
            return _extreme("<" if name == "min" else ">", args)
        case "complex":
            return _complex(args[0], args[-1])
        case "real" | "imag":
            return _part(args[0], name)
        case "Slice":
            return Slice(under.element) if isinstance(under, Pointer) else UNKNOWN
        case "SliceData":
            return Pointer(under.element) if isinstance(under, Slice) else UNKNOWN
    if cx.flows and nodes:
        cx.flows.laid_out.append(_selected_from(cx, nodes[0]) if name == "Offsetof" else first)
    if not cx.evaluates:
        return UINTPTR
    if name == "Offsetof":
        return Constant(UINTPTR, _offset(cx, unparenthesized(nodes[0])))
    layout = cx.sizes.layout(first)
    return Constant(UINTPTR, layout and (layout.size if name == "Sizeof" else layout.alignment))


def _length(operand: Operand, under: Type) -> Operand:
    if isinstance(text := value_of(operand), bytes):
        return Constant(INT, len(text))
    under = pointed_at(under).underlying()
    return Constant(INT, under.length) if isinstance(under, Array) else INT


def _extreme(sign: str, args: list[Operand]) -> Operand:
    result = reduce(common_type, map(type_of, args))
    found = [converted(value_of(arg), result) for arg in args]
    if None in found:
        return result
    return Constant(result, reduce(lambda a, b: b if values.binary(b, sign, a) else a, found))


def _complex(real: Operand, imag: Operand) -> Operand:
    part = common_type(type_of(real), type_of(imag))
    if not isinstance(under := part.underlying(), Basic):
        return UNKNOWN
    result = predeclared.COMPLEX64 if under.size == 4 else predeclared.COMPLEX128
    result = predeclared.UNTYPED_COMPLEX if part in UNTYPED else result
    first, second = (values.converted(value_of(each), "float") for each in (real, imag))
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return Constant(result, Complex(first, second))
    return result


def _part(operand: Operand, name: str) -> Operand:
    if not isinstance(under := type_of(operand).underlying(), Basic):
        return UNKNOWN
    result = predeclared.FLOAT32 if under.size == 8 else predeclared.FLOAT64
    result = predeclared.UNTYPED_FLOAT if under in UNTYPED else result
    if isinstance(value := values.converted(value_of(operand), "complex"), Complex):
        return Constant(result, value.real if name == "real" else value.imag)
    return result


def _selected_from(cx: Context, node: Node) -> Type:
    """Return the type of the x in `x.f`."""
    if (node := unparenthesized(node)).type != "selector_expression":
        return UNKNOWN
    with cx.unrecorded():
        return cx.value(node.named_children[0])


def _offset(cx: Context, node: Node) -> int | None:
    if node.type != "selector_expression":
        return None
    owner, right = _selected_from(cx, node), node.named_children[1]
    selection = lookup(owner, member_key(cx.name(right), cx.file.package))
    if not selection or not isinstance(selection.member, Field):
        return None
    owner = under.element if isinstance(under := owner.underlying(), Pointer) else owner
    offset = 0
    for field in [*selection.holder.fields(), selection.member]:
        layout, struct = cx.sizes.layout(owner), owner.underlying()
        if not layout or not isinstance(struct, Struct) or field not in struct.fields:
            return None
        offset += layout.offsets[struct.fields.index(field)]
        owner = field.known_type
    return offset
