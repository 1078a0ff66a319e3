"""The standard library's packages and exported types, from the generated table beside this file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

PREDECLARED = {
    **dict.fromkeys(["any", "comparable", "error"], "interface"),
    **dict.fromkeys(
        "bool byte complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string "
        "uint uint8 uint16 uint32 uint64 uintptr".split(),
        "basic",
    ),
}
"""The kind of each predeclared type."""

UNIVERSE = frozenset(PREDECLARED) | frozenset(
    "append cap clear close complex copy delete false imag iota len make max min new nil panic "
    "print println real recover true".split()
)
"""Every predeclared name."""


class StandardType(NamedTuple):
    is_alias: bool
    shape: str


class StandardPackage(NamedTuple):
    name: str
    types: dict[str, StandardType]


def is_standard_package(path: str) -> bool:
    return path in _table()


@cache
def standard_package(path: str) -> StandardPackage | None:
    if path not in _table():
        return None
    name, *entries = _table()[path].split()
    types = {}
    for entry in entries:
        type_name, _, kind = entry.partition(":")
        types[type_name] = StandardType(kind.startswith("alias="), kind.removeprefix("alias="))
    return StandardPackage(name, types)


@cache
def _table() -> dict[str, str]:
    lines = Path(__file__).with_name("packages.txt").read_text(encoding="utf-8").splitlines()
    return {path: rest for path, _, rest in (line.partition(" ") for line in lines) if path != "#"}
