"""Read the JSON that godeps writes, with its sites and diagnostics."""

import json
import re
from collections.abc import Callable
from functools import partial
from posixpath import basename
from typing import Any, TypeVar

import msgspec

from godeps.errors import GodepsError
from godeps.graph import Diagnostic, Edge, Graph, Node, Site
from godeps.readers.builder import LARGEST_NUMBER, FormatError, GraphBuilder, excerpt, with_location

T = TypeVar("T")

_SCHEMA = 1
_SEPARATORS = re.compile(r"[\s,:]*")


def read_json(text: str, shown: str) -> Graph:
    """Return the graph, or raise a GodepsError that calls the file `shown`."""
    document = _parse(text, shown)
    if "schema" not in document:
        raise GodepsError(f'{shown}: JSON, but not a graph from godeps: it has no "schema"')
    with with_location(shown, partial(_line_of, text, "schema")):
        if (schema := _as(int, document["schema"], "schema")) != _SCHEMA:
            raise FormatError(f"schema {excerpt(schema)} is unknown to this godeps; upgrade it")
    with with_location(shown, partial(_line_of, text, "level")):
        level = _as(str, document.get("level") or "type", "level")

    def read_each(key: str, take: Callable[[object], None]) -> None:
        with with_location(shown, partial(_line_of, text, key)):
            items = _as(list, document.get(key), key)
        for index, item in enumerate(items):
            with with_location(shown, partial(_line_of, text, key, index)):
                take(item)

    builder = GraphBuilder()
    diagnostics: list[Diagnostic] = []
    read_each("nodes", lambda item: builder.add_node(_node(item)))
    read_each("edges", lambda item: builder.add_edge(_edge(item)))
    if "diagnostics" in document:
        read_each("diagnostics", lambda item: diagnostics.append(_as(Diagnostic, _given(item))))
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
    given = _given(item)
    if "members" in given:
        given["members"] = [*map(_given, _as(list, given["members"], "members"))]
    package_name = basename(str(given.get("package")))
    return _as(Node, {"package_name": package_name, **given, "all_members": ()})


def _edge(item: object) -> Edge:
    given = _given(item)
    sites = [*map(_site, _as(list, given.get("sites", []), "sites"))]
    return _as(Edge, {"weight": max(1, len(sites)), **given, "sites": sites})


def _site(item: object) -> Site:
    given = _given(item)
    file, kind = (_as(str, given.get(key), key) for key in ("file", "kind"))
    member = _as(str, given["member"], "member") if "member" in given else None
    return Site(file, given.get("line", 0), kind, member)


def _given(item: object) -> dict[str, Any]:
    """Return an object's keys, less those that are null or give the line 0."""
    given = {key: value for key, value in _as(dict, item).items() if value is not None}
    if not 0 <= (line := _as(int, given.pop("line", 0), "line")) <= LARGEST_NUMBER:
        raise FormatError(f"{excerpt(line)} is no line number")
    return given | {"line": line} if line else given


def _as(expected: type[T], value: object, key: str = "") -> T:
    """Check a value, and make it the record that is expected. A message names it by `key`."""
    try:
        return msgspec.convert(value, expected)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem = str(error)[:160].replace("`$.", "`")
        raise FormatError(f'"{key}": ' * bool(key) + problem[0].lower() + problem[1:]) from None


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
