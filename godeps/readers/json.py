"""Read the JSON that godeps writes, with its sites and diagnostics."""

import json
import re
from collections.abc import Callable
from functools import partial
from posixpath import basename
from typing import Any, TypeVar

from godeps.errors import GodepsError
from godeps.graph import DESCRIBING_TEXTS, Diagnostic, Edge, Graph, Member, Node, Site
from godeps.readers.builder import LARGEST_NUMBER, FormatError, GraphBuilder, excerpt, with_location

T = TypeVar("T")

_SCHEMA = 1
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
_SEPARATORS = re.compile(r"[\s,:]*")


def read_json(text: str, shown: str) -> Graph:
    """Return the graph, or raise a GodepsError that calls the file `shown`."""
    document = _parse(text, shown)
    if "schema" not in document:
        raise GodepsError(f'{shown}: JSON, but not a graph from godeps: it has no "schema"')
    with with_location(shown, partial(_line_of, text, "schema")):
        if (schema := _required(document, "schema", int)) != _SCHEMA:
            raise FormatError(f"schema {excerpt(schema)} is unknown to this godeps; upgrade it")
    with with_location(shown, partial(_line_of, text, "level")):
        level = _optional(document, "level", str) or "type"

    def read_each(key: str, take: Callable[[object], None]) -> None:
        with with_location(shown, partial(_line_of, text, key)):
            items = _required(document, key, list)
        for index, item in enumerate(items):
            with with_location(shown, partial(_line_of, text, key, index)):
                take(item)

    builder = GraphBuilder()
    diagnostics: list[Diagnostic] = []
    read_each("nodes", lambda item: builder.add_node(_node(item)))
    read_each("edges", lambda item: builder.add_edge(_edge(item)))
    if "diagnostics" in document:
        read_each("diagnostics", lambda item: diagnostics.append(_diagnostic(item)))
    return builder.build(level, diagnostics)


def _parse(text: str, shown: str) -> dict[str, Any]:
    try:
        document: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise GodepsError(f"{shown}:{error.lineno}: not valid JSON: {problem}") from None
    except ValueError:
        raise GodepsError(f"{shown}: holds a number with thousands of digits") from None
    return document


def _node(item: object) -> Node:
    package = _required(item, "package", str)
    package_name = _optional(item, "package_name", str)
    size = _optional(item, "size", int)
    members = _optional(item, "members", list)
    doc, type_parameters, definition = (_optional(item, key, str) or "" for key in DESCRIBING_TEXTS)
    return Node(
        id=_required(item, "id", str),
        name=_required(item, "name", str),
        package=package,
        package_name=basename(package) if package_name is None else package_name,
        kind=_required(item, "kind", str),
        external=bool(_optional(item, "external", bool)),
        generated=bool(_optional(item, "generated", bool)),
        abstract=bool(_optional(item, "abstract", bool)),
        file=_optional(item, "file", str),
        line=_line(item),
        size=1 if size is None else size,
        members=None if members is None else tuple(map(_member, members)),
        doc=doc,
        type_parameters=type_parameters,
        definition=definition,
    )


def _member(item: object) -> Member:
    return Member(
        name=_required(item, "name", str),
        kind=_required(item, "kind", str),
        type=_required(item, "type", str),
        exported=_required(item, "exported", bool),
        file=_optional(item, "file", str),
        line=_line(item),
    )


def _edge(item: object) -> Edge:
    kinds = _required(item, "kinds", list)
    if not all(isinstance(kind, str) for kind in kinds):
        raise FormatError(f'"kinds" must list text, not {excerpt(kinds)}')
    sites = tuple(map(_site, _optional(item, "sites", list) or ()))
    weight = _optional(item, "weight", int)
    return Edge(
        source=_required(item, "source", str),
        target=_required(item, "target", str),
        kinds=tuple(kinds),
        weight=max(1, len(sites)) if weight is None else weight,
        sites=sites,
    )


def _site(item: object) -> Site:
    file, kind = _required(item, "file", str), _required(item, "kind", str)
    return Site(file, _line(item) or 0, kind, _optional(item, "member", str))


def _diagnostic(item: object) -> Diagnostic:
    severity: Any = _required(item, "severity", str)
    if severity not in ("error", "warning", "note"):
        raise FormatError(f'"severity" must be error, warning or note, not {excerpt(severity)}')
    return Diagnostic(
        severity=severity,
        code=_required(item, "code", str),
        message=_required(item, "message", str),
        file=_optional(item, "file", str),
        line=_line(item),
    )


def _line(item: object) -> int | None:
    line = _optional(item, "line", int)
    if line is not None and not 0 <= line <= LARGEST_NUMBER:
        raise FormatError(f"{excerpt(line)} is no line number")
    return line or None


def _required(item: object, key: str, expected: type[T]) -> T:
    if (value := _optional(item, key, expected)) is None:
        raise FormatError(f'"{key}" is missing')
    return value


def _optional(item: object, key: str, expected: type[T]) -> T | None:
    if not isinstance(item, dict):
        raise FormatError(f"expected an object, not {excerpt(item)}")
    value: T | None = item.get(key)
    # `isinstance` would accept true as a whole number.
    if value is not None and type(value) is not expected:
        raise FormatError(f'"{key}" must be {_TYPE_NAMES[expected]}, not {excerpt(value)}')
    return value


def _line_of(text: str, key: str, index: int | None = None) -> int:
    """Return the line on which a key's value, or one item of it, starts in a valid JSON object."""
    decode = json.JSONDecoder().raw_decode

    def next_value(position: int) -> int:
        separators = _SEPARATORS.match(text, position)
        return separators.end() if separators else position

    found = text.index("{")
    position = next_value(found + 1)
    while text[position] != "}":
        name, end = decode(text, position)
        position = next_value(end)
        if name == key:  # Of two equal keys, the last counts.
            found = position
        position = next_value(decode(text, position)[1])
    if index is not None:
        found = next_value(found + 1)
        for _ in range(index):
            found = next_value(decode(text, found)[1])
    return text.count("\n", 0, found) + 1
