"""Gives the standard library's types in the form of facts, from their encodings in the table.

The table has no Go text, no lines and no types of plain fields, so the facts lack those too.
"""

import re
from collections.abc import Callable, Iterator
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
    methods = tuple(
        MemberSpec(m, "method", 0, _text(encoded), has_pointer_receiver=m in found.pointer_methods)
        for m, encoded in found.methods
    )
    head, _, rest = found.encoding.partition("(")
    if head not in ("struct", "interface"):
        return Definition("type", name, 0, _text(found.encoding)), methods
    members = tuple(_member(part, head) for part in _parts(rest[:-1]))
    return Definition("type", name, 0, members=members), methods


def go_text(encoded: str, spell: Callable[[str], str]) -> str:
    """Turn an encoding into Go text without parameter names. `spell` writes each type's name."""
    head, _, rest = encoded.partition("(")
    terms = list(_parts(rest[:-1]))
    parts = [go_text(term, spell) for term in terms]
    if head == "func":
        arrow = terms.index("->")
        results = ", ".join(parts[arrow + 1 :])
        results = f"({results})" if parts[arrow + 2 :] else results
        return f"func({', '.join(parts[:arrow])}) {results}".rstrip()
    if head in ("*", "[]", "...", "chan", "chan<-", "<-chan"):
        return f"{head}{' ' * ('chan' in head)}{parts[0]}"
    if head in ("map", "[n]"):
        return f"{head.removesuffix('[n]')}[{parts[0]}]{parts[1]}"
    if head in ("struct", "interface"):
        body = f"{{ {'; '.join(parts)} }}" if parts else "{}"
        return "any" if head + body == "interface{}" else head + body
    if not head[:1].isalpha():
        return " ".join([head.lstrip(".+#"), *parts])
    return spell(head) + (f"[{', '.join(parts)}]" if parts else "")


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
