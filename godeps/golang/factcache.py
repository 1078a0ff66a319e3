"""Facts in the cache: as JSON, under their file's content and the code that read it."""

import hashlib
import json
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import UnionType
from typing import Any, cast, get_args, get_origin

from godeps.golang.facts import Detail, FileFacts
from godeps.sources.cache import Cache

_Decoder = Callable[[Any], Any]
_parse = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class FactCache:
    def __init__(self, folder: Path, detail: Detail) -> None:
        self._cache = Cache(folder)
        self._prefix = f"{_reader_version()}{int(detail)}"
        self._decode = cast(_Decoder, _decoder(FileFacts))

    def get(self, content_id: str) -> FileFacts | None:
        try:
            data = self._cache.get(self._prefix + content_id)
            return None if data is None else cast(FileFacts, self._decode(_parse(data.decode())[0]))
        except (ValueError, TypeError, LookupError, RecursionError):
            return None

    def put(self, content_id: str, facts: FileFacts) -> None:
        self._cache.put(self._prefix + content_id, _encode(facts).encode())

    def close(self) -> None:
        self._cache.close()


@cache
def _reader_version() -> str:
    """A digest of the code that makes facts, which unlike a version number cannot be forgotten."""
    files = sorted(Path(__file__).parent.rglob("*.py"))
    for name in "tree_sitter", "tree_sitter_go":
        if (spec := find_spec(name)) and spec.origin:
            files += sorted(Path(spec.origin).parent.glob("_binding*"))
    digest = hashlib.sha1(repr(sys.version_info[:2]).encode(), usedforsecurity=False)
    for file in files:
        if file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _decoder(annotation: Any) -> _Decoder | None:
    """What turns JSON's lists back into the annotated tuples; None where there is nothing to do."""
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
    if record is tuple and not nested:
        return tuple

    def decode_record(fields: list[Any]) -> Any:
        for index, decode in nested:
            if value := fields[index]:
                fields[index] = decode(value)
            elif value is not None:
                fields[index] = ()
        return tuple.__new__(record, fields)

    return decode_record
