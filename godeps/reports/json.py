"""Writes a dataclass as JSON. Its fields are the keys, and no list is shortened."""

import json
from dataclasses import fields, is_dataclass

from godeps.graph import Member, Node, Site

SCHEMA_VERSION = 1

_DECIMALS = 3
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def as_json(answer: object) -> str:
    """Put each item of a list on a line of its own, so that the text suits grep and diff."""
    lines = []
    for key, value in {"schema": SCHEMA_VERSION, **_fields(answer)}.items():
        if value and isinstance(value, list):
            items = ",\n    ".join(map(_encode, value))
            lines.append(f'  "{key}": [\n    {items}\n  ]')
        else:
            lines.append(f'  "{key}": {_encode(value)}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _fields(value: object) -> dict[str, object]:
    assert is_dataclass(value)
    return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}


def _plain(value: object) -> object:
    if isinstance(value, Site | Node | Member):
        return value.as_json()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return round(value, _DECIMALS)
    return _fields(value) if is_dataclass(value) else value
