"""Reads what git tracks from its index file, without the git program.

The format is described in gitformat-index(5).
"""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

FOLDER, LINK, SUBMODULE = 0o040000, 0o120000, 0o160000

_REGULAR = (0o100644, 0o100755, 0o100664)
_HEADER = struct.Struct(">4sII")
_ASSUME_UNCHANGED, _EXTENDED = 0x8000, 0x4000
_SKIP_WORKTREE = 0x4000  # This one is among the extended flags.
_SHA256 = re.compile(rb"^\s*objectformat\s*=\s*sha256", re.IGNORECASE | re.MULTILINE)


class Entry(NamedTuple):
    """A path that git tracks."""

    path: str
    mode: int
    id: str
    is_unwatched: bool = False
    """This is true if git does not look for it on disk, so that its absence is no deletion."""


class _IndexFile(NamedTuple):
    names: list[bytes]
    special: list[Entry]


def git_folders(work_tree: Path) -> tuple[Path, Path]:
    """Return a work tree's own git folder, and the one that it shares with linked work trees."""
    own = work_tree / ".git"
    if os.path.isfile(own):
        own = work_tree / _line_in(own).removeprefix("gitdir: ")
    return own, own / _line_in(own / "commondir") if os.path.isfile(own / "commondir") else own


def is_at(work_tree: Path, commit: str) -> bool:
    """Tell whether HEAD is plainly this commit. If not, only git can tell for sure."""
    with suppress(OSError):
        own, shared = git_folders(work_tree)
        head = _line_in(own / "HEAD")
        return commit == (_line_in(shared / head[5:]) if head.startswith("ref: ") else head)
    return False


def tracked_paths(work_tree: Path) -> list[str]:
    """Return the paths in the index, or raise OSError or ValueError if it cannot be read.

    A submodule ends in `/`, as does a folder that a sparse index holds as one entry. The result for
    a split index may also have paths that were removed since it was split.
    """
    names = (name for file in _index_files(work_tree) for name in file.names)
    return b"\0".join(names).decode(errors="surrogateescape").split("\0")


def special_entries(work_tree: Path) -> list[Entry]:
    """Return the index's links, submodules and unwatched files. Only rare forms of it need git."""
    try:
        files = _index_files(work_tree)
    except (OSError, ValueError):
        # Git explains the damage, if there is any sign that the disk may not have everything.
        with suppress(OSError):
            own = git_folders(work_tree)[0]
            signs = (work_tree / ".gitmodules", own / "info/sparse-checkout")
            if (own / "index").exists() and any(sign.exists() for sign in signs):
                return list(_ask_git(work_tree))
        return []
    found = [entry for file in files for entry in file.special]
    if found and (files[1:] or any(entry.mode == FOLDER for entry in found)):
        return list(_ask_git(work_tree))  # It joins a split index, and expands a sparse one.
    return found


def _index_files(work_tree: Path) -> list[_IndexFile]:
    """Return the index and, if it is split, its shared part."""
    own, shared = git_folders(work_tree)
    if (own / "HEAD").exists() and not (own / "index").exists():
        return []
    id_bytes = 32 if _SHA256.search((shared / "config").read_bytes()) else 20
    index = (own / "index").read_bytes()
    parts = (p for p in own.glob("sharedindex.*") if bytes.fromhex(p.suffix[1:]) in index)
    return [parse_index(content, id_bytes) for content in (index, *map(Path.read_bytes, parts))]


@lru_cache(maxsize=4)  # A run asks about the same index several times.
def parse_index(index: bytes, id_bytes: int) -> _IndexFile:
    """Read one index file whose object ids have this length, or raise ValueError."""
    try:
        return _entries(index, id_bytes)
    except (IndexError, struct.error):
        raise ValueError("the index is cut short") from None


def _entries(index: bytes, id_bytes: int) -> _IndexFile:
    signature, version, count = _HEADER.unpack_from(index)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError("this is no index of a known version")
    fixed = struct.Struct(f">24xI12x{id_bytes}sH")
    names, special, entry, name = [], [], _HEADER.size, b""
    for _ in range(count):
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
        names.append(name + b"/" if mode == SUBMODULE else name)
        if is_unwatched or mode not in _REGULAR:
            path = name.decode(errors="surrogateescape")
            special.append(Entry(path, mode, object_id.hex(), is_unwatched))
    return _IndexFile(names, special)


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """Return the number at a position in git's offset encoding, and the position after it."""
    value = data[position] & 0x7F
    while data[position] & 0x80:
        position += 1
        value = (value + 1) << 7 | data[position] & 0x7F
    return value, position + 1


def _ask_git(work_tree: Path) -> Iterator[Entry]:
    from godeps.sources.git.command import Git

    for line in Git(work_tree).records("ls-files", "-z", "--stage", "-v"):
        fields, _, path = line.partition("\t")
        tag, mode, object_id, _ = fields.split()
        entry = Entry(path, int(mode, 8), object_id, tag == "S" or tag.islower())
        if entry.is_unwatched or entry.mode not in _REGULAR:
            yield entry


def _line_in(file: Path) -> str:
    return file.read_text("utf-8", "surrogateescape").rstrip("\n")
