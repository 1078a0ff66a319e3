"""Reads the commonest declarations, which have one item on each line, with regular expressions.

Each function returns what its counterpart in declarations.py would, or None if the declaration
needs a full parse.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from godeps.golang.facts import Import, TypeSpec, concatenated
from godeps.golang.scan import declarations
from godeps.golang.scan.lexical import KEYWORDS, any_number_of
from godeps.golang.scan.templates import Form, element_form, field_form, simple_type_spec

_NAME = rb"(?!(?:%b)\b)[A-Za-z_]\w*+" % KEYWORDS.encode()
_LINE_ENDS = rb"(%b(?<=\n))[ \t]*+" % any_number_of(rb"[ \t\r]*+(?://[^\n]*+)?+\n")
_PATH = rb'(?:(%b|\.) )?"([ !#-\[\]-~]*+)"' % _NAME
_TAG = rb"(?:(?<=[ \t])`[^`\n]*+`)?"
# The last choice takes the rest, which is the closing bracket if all went well.
_IMPORT_LINE = re.compile(rb"%b%b|((?s:.+))" % (_LINE_ENDS, _PATH))
_MEMBER_LINE = rb"""%b(?=[\w*])(%b)?+[ \t]*+([^"'`/;\r\n]*+)%b|((?s:.+))"""
_MEMBERS: dict[str, tuple[Callable[[bytes], Form | None], re.Pattern[bytes]]] = {
    "struct": (field_form, re.compile(_MEMBER_LINE % (_LINE_ENDS, _NAME, _TAG))),
    "interface": (element_form, re.compile(_MEMBER_LINE % (_LINE_ENDS, _NAME, b""))),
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
    *lines, (*_, rest) = lines_of.findall(text, head.end())
    if not _CLOSING.fullmatch(rest):
        return None
    mentions = []
    line = first_line
    for gap, name, after_name, _ in lines:
        line += gap.count(b"\n")
        # Without their names and gofmt's alignment, most fields equal one that was read before.
        if (form := read((b"_ " + after_name if name else after_name).rstrip())) is None:
            return None
        mentions.append(form.format(name.decode(), line))
    return TypeSpec(
        head[1].decode(), first_line, False, type_kind, None, concatenated(mentions), ()
    )


@lru_cache(maxsize=64)
def receiver(text: bytes) -> declarations.Receiver | None:
    """Read any receiver, with a full parse if needed. None means that it is not valid."""
    if match := _RECEIVER.fullmatch(text):
        return declarations.Receiver(match[2].decode(), (), match[1].decode(), 0)
    return declarations.receiver(text)
