"""Converts facts to and from the bytes that workers return and the disk cache keeps."""

from msgspec import DecodeError, msgpack

from godeps.golang.facts import FileFacts

serialise = msgpack.Encoder().encode
_decode = msgpack.Decoder(FileFacts).decode


def deserialise(data: bytes) -> FileFacts | None:
    """Return the facts, or None if the data is malformed."""
    try:
        return _decode(data)
    except (DecodeError, ValueError):
        return None
