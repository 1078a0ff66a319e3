"""Reads the paths that git tracks from its index file, without the git program.

The format is described in gitformat-index(5).
"""

import re
from collections.abc import Iterator
from pathlib import Path

_HEADER_BYTES = 12
_STAT_BYTES = 40
_EXTENDED_FLAG = 0x40
_SHA256 = re.compile(rb"^\s*objectformat\s*=\s*sha256", re.IGNORECASE | re.MULTILINE)


def git_folders(work_tree: Path) -> tuple[Path, Path]:
    """Return a work tree's own git folder, and the one that it shares with linked work trees."""
    own = work_tree / ".git"
    if own.is_file():
        own = work_tree / _path_in(own).removeprefix("gitdir: ")
    return own, own / _path_in(own / "commondir") if (own / "commondir").is_file() else own


def tracked_paths(work_tree: Path) -> list[str]:
    """Return the paths in the index, or raise OSError or ValueError if it cannot be read.

    A folder that a sparse index holds as one entry ends in `/`. The result for a split index may
    also have paths that were removed since it was split.
    """
    own, shared = git_folders(work_tree)
    if not (own / "index").exists():
        return []
    id_bytes = 32 if _SHA256.search((shared / "config").read_bytes()) else 20
    index = (own / "index").read_bytes()
    names = list(_names(index, id_bytes))
    for base in own.glob("sharedindex.*"):
        if bytes.fromhex(base.suffix[1:]) in index:
            names += _names(base.read_bytes(), id_bytes)
    return b"\0".join(names).decode(errors="surrogateescape").split("\0")


def _names(index: bytes, id_bytes: int) -> Iterator[bytes]:
    version, count = int.from_bytes(index[4:8]), int.from_bytes(index[8:_HEADER_BYTES])
    if not index.startswith(b"DIRC") or version not in (2, 3, 4):
        raise ValueError("this is no index of a known version")
    entry, name = _HEADER_BYTES, b""
    try:
        for _ in range(count):
            flags = entry + _STAT_BYTES + id_bytes
            start = flags + (4 if index[flags] & _EXTENDED_FLAG else 2)
            if version == 4:  # The name starts as the last one does, less so many bytes.
                dropped, start = _varint(index, start)
                end = index.index(0, start)
                name, entry = name[: len(name) - dropped] + index[start:end], end + 1
            else:  # The entry is padded to a multiple of eight bytes.
                end = index.index(0, start)
                name, entry = index[start:end], end + 8 - (end - entry) % 8
            yield name
    except IndexError:
        raise ValueError("the index is cut short") from None


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """Return the number at a position in git's offset encoding, and the position after it."""
    value = data[position] & 0x7F
    while data[position] & 0x80:
        position += 1
        value = (value + 1) << 7 | data[position] & 0x7F
    return value, position + 1


def _path_in(file: Path) -> str:
    return file.read_text("utf-8", "surrogateescape").rstrip("\n")
