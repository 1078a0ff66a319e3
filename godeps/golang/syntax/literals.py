"""Reads the exact values of Go's literals."""

import re
from fractions import Fraction
from functools import lru_cache

_MAX_DIGITS = 4000
_MAX_EXPONENT = 10_000
_NUMBER = re.compile(
    r"0x(?P<hex>[0-9a-f]*)\.?(?P<hex_fraction>[0-9a-f]*)(?:p(?P<binary>[-+]?\d{1,6}))?"
    r"|(?P<decimal>\d*)\.?(?P<fraction>\d*)(?:e(?P<exponent>[-+]?\d{1,6}))?"
)
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_SIMPLE_ESCAPES = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


def integer(literal: str) -> int | None:
    """Return None for a literal that is not valid, or is very long."""
    digits = literal.replace("_", "")
    try:
        base = 8 if digits[:1] == "0" and digits.isdigit() else 0
        return int(digits, base) if len(digits) < _MAX_DIGITS else None
    except ValueError:
        return None


def number(literal: str) -> Fraction | None:
    """Read a floating-point literal, or an imaginary one without its `i`."""
    text = literal.replace("_", "").lower()
    if len(text) >= _MAX_DIGITS or not (match := _NUMBER.fullmatch(text)):
        whole = integer(text)
        return None if whole is None else Fraction(whole)
    if match["hex"] is not None:
        mantissa, base = int(f"0{match['hex']}{match['hex_fraction']}", 16), 2
        exponent = int(match["binary"] or 0) - 4 * len(match["hex_fraction"])
    else:
        mantissa, base = int(f"0{match['decimal']}{match['fraction']}"), 10
        exponent = int(match["exponent"] or 0) - len(match["fraction"])
    return mantissa * Fraction(base) ** exponent if abs(exponent) <= _MAX_EXPONENT else None


def string(literal: bytes) -> bytes:
    """Return the bytes of a string or rune literal, which is given with its quotes."""
    if literal[:1] == b"`":
        return literal[1:-1].replace(b"\r", b"")
    parts = _ESCAPE.split(literal[1:-1])
    parts[1::2] = map(_unescaped, parts[1::2])
    return b"".join(parts)


def rune(literal: bytes) -> int | None:
    if len(content := string(literal)) == 1:
        return content[0]
    text = content.decode(errors="replace")
    return ord(text) if len(text) == 1 else None


@lru_cache(maxsize=1024)  # Generated code embeds whole files as escapes.
def _unescaped(escape: bytes) -> bytes:
    """Read what follows a backslash."""
    if len(escape) == 1:
        return bytes([_SIMPLE_ESCAPES.get(escape[0], escape[0])])
    if len(escape) == 3:
        return bytes([int(escape, 8) if escape.isdigit() else int(escape[1:], 16)])
    return chr(min(int(escape[1:], 16), 0x10FFFF)).encode(errors="replace")
