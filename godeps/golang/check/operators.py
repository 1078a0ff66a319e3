"""Checks basic literals, and the operators that are written with signs."""

from collections.abc import Callable
from fractions import Fraction

from godeps.golang.check.context import (
    OPERANDS,
    Constant,
    Context,
    Operand,
    TypeOperand,
    handles,
    type_of,
)
from godeps.golang.syntax import literals
from godeps.golang.syntax.trees import Node
from godeps.golang.types import values
from godeps.golang.types.model import UNKNOWN, Basic, Chan, Pointer, Type
from godeps.golang.types.predeclared import (
    UNTYPED,
    UNTYPED_BOOL,
    UNTYPED_COMPLEX,
    UNTYPED_FLOAT,
    UNTYPED_INT,
    UNTYPED_RUNE,
    UNTYPED_STRING,
)
from godeps.golang.types.type_sets import structure
from godeps.golang.types.values import Complex, Value


def _literal(untyped: Type, read: Callable[[bytes], Value | None], *node_types: str) -> None:
    @handles(OPERANDS, *node_types)
    def check(cx: Context, node: Node) -> Operand:
        return Constant(untyped, read(node.text or b"")) if cx.evaluates else untyped


def _imaginary(text: bytes) -> Value | None:
    size = literals.number(text[:-1].decode())
    return None if size is None else Complex(Fraction(0), size)


_literal(UNTYPED_INT, lambda text: literals.integer(text.decode()), "int_literal")
_literal(UNTYPED_FLOAT, lambda text: literals.number(text.decode()), "float_literal")
_literal(UNTYPED_COMPLEX, _imaginary, "imaginary_literal")
_literal(UNTYPED_RUNE, literals.rune, "rune_literal")
_literal(UNTYPED_STRING, literals.string, "raw_string_literal", "interpreted_string_literal")


def converted(value: Value | None, target: Type) -> Value | None:
    """Return a constant's value as a type holds it."""
    under = target.underlying()
    return values.converted(value, under.category, under.size) if isinstance(under, Basic) else None


def common_type(left: Type, right: Type) -> Type:
    """Return the type of an operation on two operands, which Go requires to match."""
    if left in UNTYPED:
        return right if right not in UNTYPED or UNTYPED[right] > UNTYPED[left] else left
    return right if left is UNKNOWN and right not in UNTYPED else left


@handles(OPERANDS, "binary_expression")
def _binary(cx: Context, node: Node) -> Operand:
    first, operator, second = node.children
    left = OPERANDS[first.kind_id](cx, first)
    right = OPERANDS[second.kind_id](cx, second)
    sign = operator.type
    if not (isinstance(left, Type) and isinstance(right, Type)):
        if isinstance(left, Constant) and isinstance(right, Constant):
            return _folded(left, sign, right)
        left, right = type_of(left), type_of(right)
    if sign in values.COMPARISONS:
        if cx.flows and not (isinstance(left, Basic) or isinstance(right, Basic)):
            cx.assign(left, right)
            cx.assign(right, left)
            cx.flows.whole += left, right
        return UNTYPED_BOOL
    if sign in ("<<", ">>"):
        return UNTYPED_INT if left is UNTYPED_FLOAT else left
    return left if left is right else common_type(left, right)


def _folded(left: Constant, sign: str, right: Constant) -> Constant:
    if sign in ("<<", ">>"):
        result = UNTYPED_INT if left.type in (UNTYPED_FLOAT, UNTYPED_COMPLEX) else left.type
        first, second = (values.converted(each.value, "int") for each in (left, right))
        return Constant(result, values.binary(first, sign, second))
    result = common_type(left.type, right.type)
    value = values.binary(converted(left.value, result), sign, converted(right.value, result))
    if sign in values.COMPARISONS:
        return Constant(UNTYPED_BOOL, value)
    return Constant(result, converted(value, result))


@handles(OPERANDS, "unary_expression", "pointer_type")
def _unary(cx: Context, node: Node) -> Operand:
    operator, inner = node.children
    operand, sign = OPERANDS[inner.kind_id](cx, inner), operator.type
    if sign == "*":
        return indirect(operand)
    found = type_of(operand)
    if sign == "&":
        return Pointer(found)
    if sign == "<-":
        if isinstance(operand, TypeOperand) and isinstance(operand.type, Chan):
            return TypeOperand(Chan("<-chan", operand.type.element))
        return under.element if isinstance(under := structure(found), Chan) else UNKNOWN
    if not isinstance(operand, Constant):
        return found
    under = found.underlying()
    is_unsigned = isinstance(under, Basic) and under.category == "uint"
    bits = 8 * (under.size or cx.sizes.word) if isinstance(under, Basic) and is_unsigned else 0
    return Constant(found, values.unary(sign, operand.value, bits))


def indirect(operand: Operand) -> Operand:
    """Apply `*`, which makes a pointer type of a type, and follows a pointer."""
    if isinstance(operand, TypeOperand):
        return TypeOperand(Pointer(operand.type))
    return under.element if isinstance(under := structure(type_of(operand)), Pointer) else UNKNOWN
