"""Parses signatures, fields and types that differ only in their names once, as a template.

`(v string) *Cart` and `(n int) *Item` share the template `(n1 n3) *n5`. tree-sitter parses the
template, and the real names are then filled into its mentions. Where that might give another
result, a function returns None and the caller parses the real text.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from godeps.golang.facts import (
    AS_TYPE,
    JoinedMentions,
    Mention,
    Problem,
    TypeSpec,
    concatenated,
    join_mentions,
    split_mentions,
)
from godeps.golang.scan import declarations
from godeps.golang.scan.grammar import parse
from godeps.golang.scan.lexical import KEYWORDS

_NAME = re.compile(rf"\b(?=[A-Za-z_])(?!(?:{KEYWORDS})\b)(\w++)", re.ASCII)
# A template holds no comment or literal, and no block, where it matters if two names are equal.
_SAFE_FOR_TEMPLATE = re.compile(r"[\w\s.,*<\-()\[\]]*+(?:\{\}[\w\s.,*<\-()\[\]]*+)*", re.ASCII)
# These change no mention, and leaving them out makes far fewer templates.
_POINTERS_AND_SLICES = re.compile(r" (?<=[\w)] )(?:\*|\[\])++(?=\w)")

Form = str
"""The joined mentions of a field or method, with `{0}` for its name and `{1}` for its line."""


@lru_cache(maxsize=1 << 14)
def signature_form(text: bytes) -> Form | None:
    """Return the form of a signature whose receiver has no type parameters."""
    parameters, _, results = text.partition(b")")
    if parameters.rfind(b"(") or b"\n" in text:
        return None
    # Parameters and results are cached apart, since each repeats far more often than the pair.
    first, second = _list_form(b"_%b)" % parameters), _list_form(b"_()" + results)
    if first is None or second is None:
        return None
    return concatenated([first, second]) if first and second else first or second


@lru_cache(maxsize=1 << 14)
def _list_form(text: bytes) -> Form | None:
    return _form(text, _read_signature)


@lru_cache(maxsize=1 << 14)
def field_form(text: bytes) -> Form | None:
    """Return the form of a struct field that is on one line and has no tag."""
    return _form(text, _read_field)


@lru_cache(maxsize=1 << 14)
def element_form(text: bytes) -> Form | None:
    """Return the form of an interface method that is on one line."""
    return _form(text, _read_element)


def simple_type_spec(text: bytes, line: int) -> TypeSpec | None:
    """Read a one-line declaration with no members or type parameters, such as `type A []B`."""
    if b"\n" in text or not text.isascii():
        return None
    parts = _NAME.split(text.decode())
    if (spec := _spec_template(*parts[::2])) is None:
        return None
    base = spec.base and (spec.base[0].format(*parts), spec.base[1].format(*parts))
    mentions = JoinedMentions(spec.mentions.format(*parts).format("", line))
    return TypeSpec(parts[1], line, spec.is_alias, spec.type_kind, base, mentions, ())


@lru_cache(maxsize=1 << 10)
def _spec_template(*gaps: str) -> TypeSpec | None:
    if gaps[0] != "type " or not _SAFE_FOR_TEMPLATE.fullmatch(
        (text := _numbered(gaps)).replace("=", "", 1)
    ):
        return None
    if (root := parse(text.encode())).has_error or root.named_child_count != 1:
        return None
    node = next(declarations.type_spec_nodes(root), None)
    if node is None or declarations.type_parameters_of(node)[0]:
        return None
    spec = declarations.type_spec(node, 0)
    if (mentions := _as_template(split_mentions(spec.mentions))) is None:
        return None
    base = spec.base and (_field(spec.base[0]), _field(spec.base[1]))
    return spec._replace(base=base, mentions=JoinedMentions(mentions))


def _form(text: bytes, read: Callable[[bytes], list[Mention] | None]) -> Form | None:
    if not text.isascii():
        return None
    parts = _NAME.split(_POINTERS_AND_SLICES.sub(" ", text.decode()))
    if (template := _template(read, *parts[::2])) is None:
        return None
    if parts[1:] and not parts[0]:
        parts[1] = "{0}"
    return template.format(*parts)


@lru_cache(maxsize=1 << 14)
def _template(read: Callable[[bytes], list[Mention] | None], *gaps: str) -> str | None:
    text = _numbered(gaps)
    found = read(text.encode()) if _SAFE_FOR_TEMPLATE.fullmatch(text) else None
    return None if found is None else _as_template(found)


def _numbered(gaps: tuple[str, ...]) -> str:
    """Return the template's text, by putting n1, n3, n5... between the `gaps` around the names."""
    return gaps[0] + "".join([f"n{2 * i + 1}{gap}" for i, gap in enumerate(gaps[1:])])


def _as_template(found: Sequence[Mention]) -> str | None:
    """Return a format string that makes a form from the parts of a text."""
    if any(mention[2] != AS_TYPE for mention in found):
        return None
    try:
        return join_mentions(
            [
                (_field(qualifier), _field(name), AS_TYPE, kind, _field(member), "{{1}}")
                for qualifier, name, _, kind, member, _ in found
            ]
        )
    except ValueError:  # The grammar took a keyword for a name.
        return None


def _field(name: str | None) -> str:
    """Turn the n3 of a template into the {3} of a format string."""
    return f"{{{int(name[1:])}}}" if name else ""


def _read_signature(text: bytes) -> list[Mention] | None:
    found = declarations.signature(text.removeprefix(b"n1"), ())
    return None if isinstance(found, Problem) else [(*m[:4], "n1", 0) for m in found]


def _read_field(text: bytes) -> list[Mention] | None:
    return _read_member(b"type _ struct{%b\n}" % text)


def _read_element(text: bytes) -> list[Mention] | None:
    return _read_member(b"type _ interface{%b\n}" % text)


def _read_member(declaration: bytes) -> list[Mention] | None:
    root = parse(declaration)
    spec = None if root.has_error else next(declarations.type_specs(root, 0))
    return split_mentions(spec.mentions) if spec and not spec.terms else None
