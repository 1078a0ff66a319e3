"""Parses signatures, fields and types that differ only in their names once, as a template.

`(v string) *Cart` and `(n int) *Item` share the template `(n1 n3) *n5`. tree-sitter parses the
template, and the real names are then filled into its mentions. Where that might give another
result, a function returns None and the caller parses the real text.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from godeps.golang.facts import AS_TYPE, Mention, Problem, TypeSpec, join_mentions, split_mentions
from godeps.golang.scan import declarations
from godeps.golang.scan.grammar import parse
from godeps.golang.scan.lexical import KEYWORDS

_NAME = re.compile(rf"\b(?=[A-Za-z_])(?!(?:{KEYWORDS})\b)(\w++)", re.ASCII)
# A template holds no comment or literal, and no block, where it matters if two names are equal.
_SAFE_FOR_TEMPLATE = re.compile(r"[\w\s.,*<\-()\[\]]*+(?:\{\}[\w\s.,*<\-()\[\]]*+)*", re.ASCII)

_Mentions = tuple[Mention, ...]
_Template = tuple[tuple[int, int, str, int, int], ...]
"""Each mention has a qualifier, name, kind, member and line. Names are indexes; -1 is none."""


@lru_cache(maxsize=1 << 14)
def signature_mentions(text: bytes, type_parameters: tuple[str, ...]) -> _Mentions | Problem:
    """Return what `declarations.signature` would, from templates where possible."""
    parameters, _, results = text.partition(b")")
    found = None
    if parameters.rfind(b"(") == 0 and b"\n" not in text:
        # Parameters and results are cached apart, since each repeats far more often than the pair.
        first, second = _list_mentions(parameters + b")"), _list_mentions(b"()" + results)
        found = None if first is None or second is None else first + second
    if found is None:
        return declarations.signature(text, type_parameters)
    return (
        tuple(m for m in found if m[0] or m[1] not in type_parameters) if type_parameters else found
    )


@lru_cache(maxsize=1 << 14)
def _list_mentions(text: bytes) -> _Mentions | None:
    return _from_template(text, _read_signature)


@lru_cache(maxsize=1 << 14)
def field_mentions(text: bytes) -> _Mentions | None:
    """Return the mentions of a struct field that is on one line and has no tag."""
    return _from_template(text, _read_field)


def element_mentions(text: bytes) -> _Mentions | None:
    """Return the mentions of an interface method that is on one line."""
    return _from_template(text, _read_element)


def simple_type_spec(text: bytes, line: int) -> TypeSpec | None:
    """Read a one-line declaration with no members or type parameters, such as `type A []B`."""
    if b"\n" in text or not text.isascii():
        return None
    parts = _NAME.split(text.decode())
    if (spec := _spec_template(*parts[::2])) is None:
        return None
    parts.append("")
    return TypeSpec(
        name=parts[1],
        line=line,
        is_alias=spec.is_alias,
        type_kind=spec.type_kind,
        base=spec.base and (parts[_index(spec.base[0])], parts[_index(spec.base[1])]),
        mentions=join_mentions(
            [
                (parts[_index(qualifier)], parts[_index(name)], AS_TYPE, kind, None, line)
                for qualifier, name, _, kind, _, _ in split_mentions(spec.mentions)
            ]
        ),
        terms=(),
    )


@lru_cache(maxsize=1 << 10)
def _spec_template(*gaps: str) -> TypeSpec | None:
    if gaps[0] != "type " or not _SAFE_FOR_TEMPLATE.fullmatch(
        (text := _numbered(gaps)).replace("=", "", 1)
    ):
        return None
    if (root := parse(text.encode())).has_error or root.named_child_count != 1:
        return None
    if (node := next(declarations.type_spec_nodes(root), None)) is None:
        return None
    spec = declarations.type_spec(node, 0)
    is_generic = bool(declarations.type_parameters_of(node)[0])
    return None if is_generic or _as_template(split_mentions(spec.mentions)) is None else spec


def _from_template(text: bytes, read: Callable[[bytes], _Mentions | None]) -> _Mentions | None:
    if not text.isascii():
        return None
    parts = _NAME.split(text.decode())
    if (template := _template(read, *parts[::2])) is None:
        return None
    parts.append("")
    return tuple(
        [
            (parts[qualifier], parts[name], AS_TYPE, kind, parts[member] or None, line)
            for qualifier, name, kind, member, line in template
        ]
    )


@lru_cache(maxsize=1 << 14)
def _template(read: Callable[[bytes], _Mentions | None], *gaps: str) -> _Template | None:
    text = _numbered(gaps)
    found = read(text.encode()) if _SAFE_FOR_TEMPLATE.fullmatch(text) else None
    return None if found is None else _as_template(found)


def _numbered(gaps: tuple[str, ...]) -> str:
    """Return the template's text, by putting n1, n3, n5... between the `gaps` around the names."""
    return gaps[0] + "".join(f"n{2 * i + 1}{gap}" for i, gap in enumerate(gaps[1:]))


def _as_template(found: Sequence[Mention]) -> _Template | None:
    if any(mention[2] != AS_TYPE for mention in found):
        return None
    try:
        return tuple(
            (_index(qualifier), _index(name), kind, _index(member), line)
            for qualifier, name, _, kind, member, line in found
        )
    except ValueError:  # The grammar took a keyword for a name.
        return None


def _index(name: str | None) -> int:
    return int(name[1:]) if name else -1


def _read_signature(text: bytes) -> _Mentions | None:
    found = declarations.signature(text, ())
    return None if isinstance(found, Problem) else found


def _read_field(text: bytes) -> _Mentions | None:
    return _read_member(b"type _ struct{%b\n}" % text)


def _read_element(text: bytes) -> _Mentions | None:
    return _read_member(b"type _ interface{%b\n}" % text)


def _read_member(declaration: bytes) -> _Mentions | None:
    root = parse(declaration)
    spec = None if root.has_error else next(declarations.type_specs(root, 0))
    return tuple(split_mentions(spec.mentions)) if spec and not spec.terms else None
