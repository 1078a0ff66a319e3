"""Reads the standard library's packages and exported types from the table packages.txt."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple


class StandardType(NamedTuple):
    is_alias: bool
    type_kind: str


class StandardPackage(NamedTuple):
    name: str
    types: dict[str, StandardType]


def is_standard_package(path: str) -> bool:
    """Tell whether the table has a package with this import path."""
    return path in _table()


def standard_paths() -> Collection[str]:
    """Return the import paths of all standard packages."""
    return _table().keys()


@cache
def standard_package(path: str) -> StandardPackage | None:
    """Return the name and exported types of a standard package, or None for any other path."""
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
