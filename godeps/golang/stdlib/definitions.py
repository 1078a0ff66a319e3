"""Gives the standard library's types in the form of facts, from their encodings in the table.

The table has no Go text, no lines and no types of plain fields, so the facts lack those too.
"""

import re
from collections.abc import Iterator
from functools import cache

from godeps.golang.facts import TYPE_PARAMETER, Definition, MemberSpec, TypeText, TypeUse
from godeps.golang.stdlib.declarations import standard_declarations

_NAME = re.compile(r"(?<![^(,])(?:([\w/.]+)\.)?([A-Za-z_]\w*)(?![^(),])|\$(\d+)")
_KEYWORDS = ("map", "func", "struct", "interface", "chan")


@cache
def standard_type(path: str, name: str) -> tuple[Definition, tuple[MemberSpec, ...]] | None:
    """Return a type's definition and its declared methods. A qualifier is a whole import path."""
    found = standard_declarations(path).get(name)
    if not found or found.keyword not in ("type", "alias"):
        return None
    methods = tuple(MemberSpec(m, "method", 0, _text(encoded)) for m, encoded in found.methods)
    head, _, rest = found.encoding.partition("(")
    if head not in ("struct", "interface"):
        return Definition("type", name, 0, _text(found.encoding)), methods
    members = tuple(_member(part, head) for part in _parts(rest[:-1]))
    return Definition("type", name, 0, members=members), methods


def _member(encoded: str, owner: str) -> MemberSpec:
    head, _, rest = encoded.partition("(")
    if head[0] == "+":
        return MemberSpec(head[1:], "embed", 0, _text(rest[:-1]))
    if head[0] == ".":
        return MemberSpec(head[1:], "field" if owner == "struct" else "method", 0, _text(rest[:-1]))
    return MemberSpec(head.rpartition(".")[2].strip("|"), "embed", 0, _text(encoded))


def _text(encoded: str) -> TypeText:
    uses = (
        TypeUse(TYPE_PARAMETER, index, 0) if index else TypeUse(path, name, 0)
        for path, name, index in _NAME.findall(encoded)
        if name not in _KEYWORDS
    )
    return TypeText(encoded, encoded, tuple(uses))


def _parts(encoded: str) -> Iterator[str]:
    """Split at the commas that are outside parentheses."""
    depth, start = 0, 0
    for offset, character in enumerate(f"{encoded}," if encoded else ""):
        depth += (character == "(") - (character == ")")
        if character == "," and not depth:
            yield encoded[start:offset]
            start = offset + 1
