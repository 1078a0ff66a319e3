"""Reads the commonest declarations, which have one item on each line, with regular expressions.

Each function returns what its counterpart in declarations.py would, or None if the declaration
needs a full parse.
"""

import re
from functools import lru_cache

from godeps.golang.facts import (
    AS_TYPE,
    Form,
    Import,
    Mention,
    TypeSpec,
    form_of,
    form_of_types,
    join_forms,
    split_mentions,
)
from godeps.golang.scan import declarations
from godeps.golang.scan.grammar import parse
from godeps.golang.scan.lexical import any_byte_but, any_number_of, optional, without_comments
from godeps.golang.scan.simple_types import NAME, PARAMETER_NAMES, names_in_signature, names_in_type

_LINE_END = rb"[ \t\r]*+%b\n" % optional(rb"//[^\n]*+")
_LINE_ENDS = rb"(\n(?=\t\w)|%b(?<=\n))[ \t]*+" % any_number_of(_LINE_END)
_PATH = rb'%b"([ !#-\[\]-~]*+)"' % optional(rb"(%b|\.) " % NAME)
_TAG = optional(rb"`(?<=[ \t]`)[^`\n]*+`")
# The last choice takes the rest, which is the closing bracket if all went well.
_IMPORT_LINE = re.compile(rb"%b%b|((?s:.+))" % (_LINE_ENDS, _PATH))
_MEMBER_LINE = re.compile(
    rb"%b(?=[\w*])(%b|)[ \t]*+(%b*+)%b|((?s:.+))"
    % (_LINE_ENDS, NAME, any_byte_but(b"\"'`/;\r\n"), _TAG)
)
_CLOSING = re.compile(rb"%b[)}]" % _LINE_ENDS)

_PACKAGE = re.compile(rb"package (%b)" % NAME)
_LONE_IMPORT = re.compile(rb"import %b" % _PATH)
_TYPE_HEAD = re.compile(
    rb"type (%b) (= |)(?=(?P<pointer>\*)|(?P<slice>\[\])|(?P<array>\[)|(?P<chan>chan\b|<)"
    rb"|(?P<map>map\b)|(?P<func>func\b)|(?P<struct>struct\b)|(?P<interface>interface\b)|(?P<named>))"
    % NAME
)
_TYPE_NAME = re.compile(rb"\*?%b(%b)" % (optional(rb"(%b)\." % NAME), NAME))
_RECEIVER = re.compile(rb"\((%b) \*?(%b)\)" % (NAME, NAME))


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


def type_spec(text: bytes, line: int) -> TypeSpec | None:
    """Read a simple type, a struct, or an interface that has no type constraints."""
    if b"/*" in text:
        text = without_comments(text)
    if not (head := _TYPE_HEAD.match(text)):
        return None
    name, is_alias, type_kind = head[1].decode(), bool(head[2]), head.lastgroup or ""
    written = text[head.end() :]
    if written.startswith((b"struct {", b"interface {")) and not is_alias:
        return _with_members(name, type_kind, written, line)
    if b"\n" in written or (names := names_in_type(written)) is None:
        return None
    form = form_of_types(names, "alias" if is_alias else "underlying")
    base = _name(found) if (found := _TYPE_NAME.match(written)) else None
    return TypeSpec(name, line, is_alias, type_kind, base, join_forms([(form, "", line)]), ())


def _with_members(name: str, type_kind: str, written: bytes, first_line: int) -> TypeSpec | None:
    *lines, (*_, rest) = _MEMBER_LINE.findall(written, len(f"{type_kind} {{"))
    is_struct = type_kind == "struct"
    if not _CLOSING.fullmatch(rest) or (not is_struct and b"`" in written):
        return None
    read, members, terms = _field_form if is_struct else _element_form, [], list[tuple[Mention]]()
    line = first_line
    for gap, member, after, _ in lines:
        line += gap.count(b"\n")
        if member and after[:1] not in b".":
            # Without their names and gofmt's alignment, most members equal one that was read.
            if (form := read(after.rstrip())) is None:
                return None
            members.append((form, member.decode(), line))
        elif (member or is_struct) and (found := _TYPE_NAME.fullmatch((member + after).rstrip())):
            mention = (*_name(found), AS_TYPE, "embed", None, line)
            if is_struct:
                members.append((form_of([mention]), mention[1], line))
            else:
                terms.append((mention,))
        else:
            return None
    return TypeSpec(name, first_line, False, type_kind, None, join_forms(members), tuple(terms))


def _name(found: re.Match[bytes]) -> tuple[str, str]:
    return (found[1] or b"").decode(), found[2].decode()


@lru_cache(maxsize=1 << 14)
def signature_form(text: bytes) -> Form | None:
    """Read the signature of a method whose receiver has no type parameters."""
    return None if (names := names_in_signature(text)) is None else form_of_types(names, "method")


@lru_cache(maxsize=1 << 14)
def _field_form(after_name: bytes) -> Form | None:
    more = PARAMETER_NAMES.match(after_name)
    names = names_in_type(after_name[more.end() :] if more else after_name)
    return _parsed_form(b"struct", after_name) if names is None else form_of_types(names, "field")


@lru_cache(maxsize=1 << 14)
def _element_form(after_name: bytes) -> Form | None:
    return signature_form(after_name) or _parsed_form(b"interface", after_name)


def _parsed_form(keyword: bytes, after_name: bytes) -> Form | None:
    """Parse one field or method, so that the rest of its type need not be parsed."""
    root = parse(b"type _ %b{_ %b\n}" % (keyword, after_name))
    if root.has_error or root.named_child_count != 1:
        return None
    spec = next(declarations.type_specs(root, 0))
    found = split_mentions(spec.mentions)
    is_named = not spec.terms and all(mention[3] in ("field", "method") for mention in found)
    return form_of(found) if is_named else None


@lru_cache(maxsize=64)
def receiver(text: bytes) -> declarations.Receiver | None:
    """Read any receiver, with a full parse if needed. None means that it is not valid."""
    if match := _RECEIVER.fullmatch(text):
        return declarations.Receiver(match[2].decode(), (), match[1].decode(), 0)
    return declarations.receiver(text)
