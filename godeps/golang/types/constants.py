"""Does Go's arithmetic on integer constants."""

import operator
from collections.abc import Callable

_MAX_BITS = 512  # As in the compiler.


def _quotient(left: int, right: int) -> int:
    """Divide as Go does, by truncating towards zero where Python rounds down."""
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "<<": operator.lshift,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "&^": lambda left, right: left & ~right,
}


def calculate(symbol: str, left: int, right: int) -> int | None:
    """Apply a binary operator, or return None where the compiler would report an error."""
    if symbol in ("/", "%") and right == 0:
        return None
    if symbol in ("<<", ">>") and not 0 <= right <= _MAX_BITS:
        return None
    value = _OPERATIONS[symbol](left, right)
    return value if value.bit_length() <= _MAX_BITS else None
