"""Converts facts to and from JSON, in which workers return them and the disk cache keeps them."""

import json
from collections.abc import Callable
from functools import partial
from types import UnionType
from typing import Any, cast, get_args, get_origin

from godeps.golang.facts import FileFacts

_Decoder = Callable[[Any], Any]
_load = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def serialise(facts: FileFacts) -> bytes:
    return _encode(facts).encode()


def deserialise(data: bytes) -> FileFacts | None:
    """Return the facts, or None if the data is clearly malformed. Fields are not validated."""
    try:
        return cast(FileFacts, _decode_facts(_load(data.decode())[0]))
    except (ValueError, TypeError, LookupError, RecursionError):
        return None


def _decoder(annotation: Any) -> _Decoder | None:
    """Return a function that turns JSON's lists into the annotated tuples, if one is needed."""
    if hasattr(annotation, "_fields"):
        return _record_decoder(annotation, list(annotation.__annotations__.values()))
    arguments = get_args(annotation)
    if get_origin(annotation) is tuple:
        if arguments[-1] is not ...:
            return _record_decoder(tuple, list(arguments))
        item = _decoder(arguments[0])
        return (lambda items: tuple(map(item, items))) if item else tuple
    return _decoder(arguments[0]) if isinstance(annotation, UnionType) else None


def _record_decoder(record: type, annotations: list[Any]) -> _Decoder:
    nested = [(i, decode) for i, a in enumerate(annotations) if (decode := _decoder(a))]
    if not nested:
        return tuple if record is tuple else partial(tuple.__new__, record)

    def decode_record(fields: list[Any]) -> Any:
        for index, decode in nested:
            if value := fields[index]:
                fields[index] = decode(value)
            elif value is not None:
                fields[index] = ()
        return tuple.__new__(record, fields)

    return decode_record


_decode_facts = cast(_Decoder, _decoder(FileFacts))
