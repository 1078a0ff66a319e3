"""Reads Go's number literals, which have many spellings for one value."""

from contextlib import suppress
from decimal import Context

NUMBER = r"0x[\w.]+(?:(?<=p)[-+]\w+)?|\.?\d[\w.]*(?:(?<=e)[-+]\w+)?"
"""This matches a number whose prefix and exponent are in lower case, as gofmt writes them."""
_MAX_DIGITS = 80


def integer_value(literal: str) -> int | None:
    """Return None for a literal that is no integer, or is very long."""
    if len(digits := literal.replace("_", "")) < _MAX_DIGITS:
        with suppress(ValueError):
            return int(digits, 8 if digits[0] == "0" and digits.isdigit() else 0)
    return None


def canonical_number(literal: str) -> str:
    """Return one spelling for `0644` and `0o644`, or for `1.50` and `15e-1`.

    `1` and `1.0` stay apart, since they give a variable different types.
    """
    if (value := integer_value(literal)) is not None:
        return str(value)
    # These settings round nothing, and turn what is no decimal number into NaN or infinity.
    exact = Context(prec=len(literal), traps=[])
    number = exact.create_decimal(literal.replace("_", "")).normalize(exact)
    return f"{number:e}" if number.is_finite() else literal
