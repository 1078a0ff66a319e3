"""Reads the commonest declarations, which have one item on each line, with regular expressions.

Each function returns what its counterpart in declarations.py would, or None if the declaration
needs a full parse.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from godeps.golang.facts import Import, Mention, TypeSpec, join_mentions
from godeps.golang.scan import declarations
from godeps.golang.scan.lexical import KEYWORDS, any_number_of
from godeps.golang.scan.templates import element_mentions, field_mentions, simple_type_spec

_NAME = rb"(?!(?:%b)\b)[A-Za-z_]\w*+" % KEYWORDS.encode()
_LINE_ENDS = rb"(%b(?<=\n))[ \t]*+" % any_number_of(rb"[ \t\r]*+(?://[^\n]*+)?+\n")
_PATH = rb'(?:(%b|\.) )?"([ !#-\[\]-~]*+)"' % _NAME
_TAG = rb"(?:(?<=[ \t])`[^`\n]*+`)?"
# The last choice takes the rest, which is the closing bracket if all went well.
_IMPORT_LINE = re.compile(rb"%b%b|((?s:.+))" % (_LINE_ENDS, _PATH))
_MEMBER_LINE = rb"""%b([\w*][^"'`/;\r\n]*+)%b|((?s:.+))"""
_MEMBERS: dict[str, tuple[Callable[[bytes], tuple[Mention, ...] | None], re.Pattern[bytes]]] = {
    "struct": (field_mentions, re.compile(_MEMBER_LINE % (_LINE_ENDS, _TAG))),
    "interface": (element_mentions, re.compile(_MEMBER_LINE % (_LINE_ENDS, b""))),
}
_CLOSING = re.compile(rb"%b[)}]" % _LINE_ENDS)

_PACKAGE = re.compile(rb"package (%b)" % _NAME)
_LONE_IMPORT = re.compile(rb"import %b" % _PATH)
_HEAD = re.compile(rb"type (%b) (struct|interface) \{" % _NAME)
_RECEIVER = re.compile(rb"\((%b) \*?(%b)\)" % (_NAME, _NAME))


def package_name(text: bytes) -> str | None:
    match = _PACKAGE.fullmatch(text)
    return match[1].decode() if match else None


def imports(text: bytes, line: int) -> list[Import] | None:
    if lone := _LONE_IMPORT.fullmatch(text):
        return [Import(lone[2].decode(), lone[1].decode() if lone[1] else None, line)]
    if not text.startswith(b"import ("):
        return None
    *lines, (*_, rest) = _IMPORT_LINE.findall(text, len(b"import ("))
    if not _CLOSING.fullmatch(rest):
        return None
    found = []
    for gap, alias, path, _ in lines:
        line += gap.count(b"\n")
        found.append(Import(path.decode(), alias.decode() or None, line))
    return found


def type_spec(text: bytes, first_line: int) -> TypeSpec | None:
    """Read a struct, an interface that has only methods, or a type with no members."""
    if not (head := _HEAD.match(text)):
        return simple_type_spec(text, first_line)
    type_kind = head[2].decode()
    read, lines_of = _MEMBERS[type_kind]
    *lines, (_, _, rest) = lines_of.findall(text, head.end())
    if not _CLOSING.fullmatch(rest):
        return None
    mentions = []
    line = first_line
    for gap, field, _ in lines:
        line += gap.count(b"\n")
        # Removing gofmt's alignment makes more fields equal, and so gives more cache hits.
        if (found := read(b" ".join(field.split()))) is None:
            return None
        for qualifier, name, context, kind, member, _ in found:
            mentions.append((qualifier, name, context, kind, member, line))
    return TypeSpec(
        head[1].decode(), first_line, False, type_kind, None, join_mentions(mentions), ()
    )


@lru_cache(maxsize=64)
def receiver(text: bytes) -> declarations.Receiver | None:
    """Read any receiver, with a full parse if needed. None means that it is not valid."""
    if match := _RECEIVER.fullmatch(text):
        return declarations.Receiver(match[2].decode(), (), match[1].decode(), 0)
    return declarations.receiver(text)
