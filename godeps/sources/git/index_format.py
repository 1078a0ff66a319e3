"""Parses git's index file, as gitformat-index(5) describes it."""

import struct
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

FOLDER, LINK, SUBMODULE = 0o040000, 0o120000, 0o160000
REGULAR = (0o100644, 0o100755, 0o100664)

_HEADER = struct.Struct(">4sII")
_EXTENSION = struct.Struct(">4sI")
_ASSUME_UNCHANGED, _EXTENDED = 0x8000, 0x4000
_SKIP_WORKTREE = 0x4000  # This one is among the extended flags.


class IndexEntry(NamedTuple):
    """A path that git tracks."""

    path: str
    mode: int
    id: str
    is_unwatched: bool = False
    """This is true if git does not look for it on disk, so that its absence is no deletion."""


class Index(NamedTuple):
    """Every path that git tracks, and the entries of those that are not plain files on disk."""

    names: list[bytes]
    special: list[IndexEntry]


class _File(NamedTuple):
    names: list[bytes]
    special: dict[int, tuple[int, str, bool]]
    """This has the fields of an `IndexEntry` after its path, by position."""
    link: bytes
    """In a split index, this is the id of the shared part, and then what has changed in that."""


def parse_index(content: bytes, id_bytes: int, read_shared: Callable[[str], bytes]) -> Index:
    """Raise ValueError if the index is damaged, or of a form that only git can list."""
    try:
        file = _parse_file(content, id_bytes)
        if any(shared_id := file.link[:id_bytes]):
            shared = _parse_file(read_shared(shared_id.hex()), id_bytes)
            file = _joined(shared, file, file.link[id_bytes:])
        special = [
            IndexEntry(file.names[position].decode(errors="surrogateescape"), *fields)
            for position, fields in file.special.items()
        ]
    except (IndexError, struct.error):
        raise ValueError("the index is cut short") from None
    if any(entry.mode == FOLDER for entry in special):
        raise ValueError("a sparse index leaves some folders' files to git's objects")
    return Index(file.names, special)


def _parse_file(index: bytes, id_bytes: int) -> _File:
    signature, version, count = _HEADER.unpack_from(index)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError("this is no index of a known version")
    fixed = struct.Struct(f">24xI12x{id_bytes}sH")
    names, special, entry, name = [], {}, _HEADER.size, b""
    for position in range(count):
        mode, object_id, flags = fixed.unpack_from(index, entry)
        start, is_unwatched = entry + fixed.size, flags >= _ASSUME_UNCHANGED
        if flags & _EXTENDED:
            is_unwatched |= bool(int.from_bytes(index[start : start + 2]) & _SKIP_WORKTREE)
            start += 2
        if version == 4:  # The name starts as the last one does, less so many bytes.
            dropped, start = _varint(index, start)
            end = index.index(0, start)
            name, entry = name[: len(name) - dropped] + index[start:end], end + 1
        else:  # The entry is padded to a multiple of eight bytes.
            end = index.index(0, start)
            name, entry = index[start:end], end + 8 - (end - entry) % 8
        names.append(name)
        if is_unwatched or mode not in REGULAR:
            special[position] = mode, object_id.hex(), is_unwatched
    return _File(names, special, _link_extension(index[entry:-id_bytes]))


def _link_extension(extensions: bytes) -> bytes:
    link, offset = b"", 0
    while offset < len(extensions):
        name, size = _EXTENSION.unpack_from(extensions, offset)
        offset += _EXTENSION.size + size
        if name == b"link":
            link = extensions[offset - size : offset]
        elif name != b"sdir" and not name[:1].isupper():  # A capital marks an optional one.
            raise ValueError("the index has an unknown extension")
    return link


def _joined(shared: _File, top: _File, bitmaps: bytes) -> _File:
    """Apply a split index to its shared part. It lists the replaced entries first, unnamed."""
    deleted, rest = _bitmap(bitmaps)
    replaced, _ = _bitmap(rest)
    joined, used = _File([], {}, b""), 0

    def add(name: bytes, file: _File, position: int) -> None:
        if position in file.special:
            joined.special[len(joined.names)] = file.special[position]
        joined.names.append(name)

    for position, name in enumerate(shared.names):
        is_replaced = next(replaced)
        if not next(deleted):
            add(name, *((top, used) if is_replaced else (shared, position)))
        used += is_replaced
    for position in range(used, len(top.names)):
        add(top.names[position], top, position)
    return joined


def _bitmap(data: bytes) -> tuple[Iterator[int], bytes]:
    """Return the bits of an EWAH bitmap, with no end of zeros after them, and the data after it."""
    count = int.from_bytes(data[4:8])
    words = iter(struct.unpack_from(f">{count}Q", data[8:]))

    def bits() -> Iterator[int]:
        for marker in words:  # It has a bit, how many words repeat it, and how many words follow.
            yield from repeat(marker & 1, 64 * (marker >> 1 & 0xFFFFFFFF))
            for _, word in zip(range(marker >> 33), words, strict=False):
                yield from (word >> shift & 1 for shift in range(64))

    return chain(bits(), repeat(0)), data[12 + 8 * count :]


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """Return the number at a position in git's offset encoding, and the position after it."""
    value = data[position] & 0x7F
    while data[position] & 0x80:
        position += 1
        value = (value + 1) << 7 | data[position] & 0x7F
    return value, position + 1
