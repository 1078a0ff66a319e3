"""Computes with the exact values of constants. None stands for a value that is not known."""

import operator
import struct
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

# The specification asks for 256 bits. These limits keep a chain of constants from exploding.
_MAX_BITS = 1 << 16
_MAX_STRING_BYTES = 1 << 20


class Complex(NamedTuple):
    real: Fraction
    imag: Fraction


Value = bool | int | Fraction | Complex | bytes
"""A string is bytes, since it need not be UTF-8. A floating-point number is a Fraction."""

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
}  # fmt: skip
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "&^": lambda a, b: a & ~b,
}  # fmt: skip


def converted(value: Value | None, category: str, size: int = 0) -> Value | None:
    """Return the value as a basic type of this category and size holds it."""
    if value is None or isinstance(value, bool):
        return value if category == "bool" else None
    if isinstance(value, bytes):
        return value if category == "string" else None
    real, imag = value if isinstance(value, Complex) else (value, 0)
    if category == "complex":
        first, second = _rounded(real, size // 2), _rounded(imag, size // 2)
        return None if first is None or second is None else Complex(first, second)
    if imag:
        return None
    if category == "float":
        return _rounded(real, size)
    if real.denominator != 1:
        return None
    if category == "string":
        is_rune = 0 <= real <= 0x10FFFF and not 0xD800 <= real <= 0xDFFF
        return chr(int(real) if is_rune else 0xFFFD).encode()
    return int(real) if category in ("int", "uint") else None


def _rounded(number: int | Fraction, size: int) -> Fraction | None:
    try:
        if size == 4:
            return Fraction(struct.unpack("f", struct.pack("f", float(number)))[0])
        return Fraction(float(number) if size else number)
    except OverflowError:
        return None


def binary(left: Value | None, sign: str, right: Value | None) -> Value | None:
    """Apply a binary operator to two values that `converted` has given one category."""
    if left is None or right is None or type(left) is not type(right):
        return None
    if sign in COMPARISONS:
        return COMPARISONS[sign](left, right)
    if isinstance(left, bool):
        return {"&&": left and right, "||": left or right}.get(sign)
    if isinstance(left, bytes) and isinstance(right, bytes):
        fits = len(left) + len(right) <= _MAX_STRING_BYTES
        return left + right if sign == "+" and fits else None
    if isinstance(left, Complex) and isinstance(right, Complex):
        return _complex(left, sign, right)
    if sign in _ON_NUMBERS:
        return _within_limit(_ON_NUMBERS[sign](left, right))
    if isinstance(left, int) and isinstance(right, int):
        return _integer(left, sign, right)
    assert isinstance(left, Fraction)
    assert isinstance(right, Fraction)
    return _within_limit(left / right) if sign == "/" and right else None


def _integer(left: int, sign: str, right: int) -> Value | None:
    if sign in _ON_INTEGERS:
        return _ON_INTEGERS[sign](left, right)
    if sign in ("<<", ">>"):
        if not 0 <= right <= _MAX_BITS:
            return None
        return _within_limit(left << right) if sign == "<<" else left >> right
    if not right or sign not in ("/", "%"):
        return None
    quotient = int(Fraction(left, right))  # Go rounds towards zero.
    return quotient if sign == "/" else left - quotient * right


def _complex(left: Complex, sign: str, right: Complex) -> Complex | None:
    (a, b), (c, d) = left, right
    if sign in ("+", "-"):
        real, imag = _ON_NUMBERS[sign](a, c), _ON_NUMBERS[sign](b, d)
    elif sign == "*":
        real, imag = a * c - b * d, a * d + b * c
    elif sign == "/" and (norm := c * c + d * d):
        real, imag = (a * c + b * d) / norm, (b * c - a * d) / norm
    else:
        return None
    return None if None in (_within_limit(real), _within_limit(imag)) else Complex(real, imag)


def unary(sign: str, value: Value | None, unsigned_bits: int) -> Value | None:
    """Apply a unary operator. `unsigned_bits` is 0 unless the value's type is unsigned."""
    if value is None or isinstance(value, bytes):
        return None
    if isinstance(value, bool):
        return not value if sign == "!" else None
    if sign == "-":
        return Complex(-value.real, -value.imag) if isinstance(value, Complex) else -value
    if sign == "^" and isinstance(value, int):
        return value ^ ((1 << unsigned_bits) - 1) if unsigned_bits else ~value
    return value if sign == "+" else None


def _within_limit(number: int | Fraction) -> int | Fraction | None:
    bits = max(number.numerator.bit_length(), number.denominator.bit_length())
    return number if bits <= _MAX_BITS else None
