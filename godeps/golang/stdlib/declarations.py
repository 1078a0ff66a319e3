"""Reads the standard library's declarations from the generated table declarations.txt."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class StandardDeclaration(NamedTuple):
    """One package-level name of the standard library."""

    keyword: str
    """This is type, alias, func, var or const."""
    encoding: str = ""
    """This is a type's definition or an integer's value, as parse/type_encoding.py encodes them."""
    methods: tuple[tuple[str, str], ...] = ()
    """Each method that is declared on a type has its name and its encoded signature."""
    pointer_methods: tuple[str, ...] = ()
    """These are the names of those with a pointer receiver."""


@cache
def standard_declarations(path: str) -> dict[str, StandardDeclaration]:
    """Return a package's exports and the types that they need, or nothing if it is unknown."""
    declarations = {}
    for line in _sections().get(path, "").splitlines():
        keyword, *words = line.split()
        if keyword in ("type", "alias"):
            name, definition, *methods = words
            parts = [word.partition("=") for word in methods]
            pairs = tuple((method, rest.removeprefix("*")) for method, _, rest in parts)
            by_pointer = tuple(method for method, _, rest in parts if rest[0] == "*")
            declarations[name] = StandardDeclaration(keyword, definition, pairs, by_pointer)
        else:
            for name, _, value in (word.partition("=") for word in words):
                declarations[name] = StandardDeclaration(keyword, value and f"#{value}")
    return declarations


@cache
def _sections() -> dict[str, str]:
    text = Path(__file__).with_name("declarations.txt").read_text(encoding="utf-8")
    sections = (section.partition("\n") for section in text.split("\npackage ")[1:])
    return {path: lines for path, _, lines in sections}
