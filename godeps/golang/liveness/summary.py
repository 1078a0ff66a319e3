"""Defines what liveness needs of a file, as plain data that workers return and the cache keeps."""

import zlib
from typing import NamedTuple

from msgspec import msgpack

from godeps.golang.check.results import Note

Listed = tuple[str, str, int, int]
"""A declaration or member has its fact, its kind, its line and its last line."""

IN_TYPE = "+"
"""This goes before the kind of a member that its type's declaration holds."""


class Summary(NamedTuple):
    listed: list[Listed]
    follows: dict[str, str]
    """This has the facts that follow from each fact."""
    shared: dict[str, str]
    """This has more of those, which other files may repeat."""
    named: str
    """These declarations must stay exported for this file to compile."""
    linked: list[str]
    """These are the targets of its `//go:linkname` lines."""
    errors: list[Note]


def serialise(summary: Summary) -> bytes:
    return zlib.compress(msgpack.encode(summary), 1)


def deserialise(data: bytes) -> Summary:
    return msgpack.decode(zlib.decompress(data), type=Summary)
