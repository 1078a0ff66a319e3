"""Reads git's index, to tell without the git program whether a checkout may lack tracked files.

The format is that of gitformat-index(5).
"""

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FOLDER, LINK, SUBMODULE = 0o040000, 0o120000, 0o160000

_REGULAR = 0o100000
_ASSUME_UNCHANGED, _EXTENDED = 0x8000, 0x4000
_SKIP_WORKTREE = 0x4000  # This one is among the extended flags.


class Entry(NamedTuple):
    """A path that git tracks."""

    path: str
    mode: int
    id: str
    is_unwatched: bool = False
    """This is true if git does not look for it on disk, so that its absence is no deletion."""


def git_folder(root: Path) -> Path:
    """Return the folder with a checkout's index. In a submodule or worktree, `.git` names it."""
    with suppress(OSError):
        return root / _text(root / ".git").removeprefix("gitdir: ")
    return root / ".git"


def common_folder(root: Path) -> Path:
    """Return the folder with the objects and settings that all worktrees share."""
    folder = git_folder(root)
    with suppress(OSError):
        return folder / _text(folder / "commondir")
    return folder


def is_at(root: Path, commit: str) -> bool:
    """Tell whether HEAD is plainly this commit. If not, only git can tell for sure."""
    with suppress(OSError):
        head = _text(git_folder(root) / "HEAD")
        if head.startswith("ref: "):
            head = _text(common_folder(root) / head.removeprefix("ref: "))
        return head == commit
    return False


def special_entries(root: Path) -> list[Entry]:
    """Return the index's links, submodules and unwatched files."""
    folder = git_folder(root)
    if not os.path.isfile(folder / "index"):
        return []
    shared = [folder / name for name in os.listdir(folder) if name.startswith("sharedindex.")]
    with suppress(OSError, ValueError, IndexError, struct.error):
        config = (common_folder(root) / "config").read_bytes()
        id_size = 32 if re.search(rb"(?im)^\s*objectformat\s*=\s*sha256", config) else 20
        found = [e for file in (folder / "index", *shared) for e in _parse(file, id_size)]
        if not found or not (shared or any(entry.mode == FOLDER for entry in found)):
            return found
    # Git joins the parts of a split index, expands a sparse one, and explains a damaged one.
    return list(_ask_git(root))


def _parse(file: Path, id_size: int) -> Iterator[Entry]:
    data = file.read_bytes()
    signature, version, count = struct.unpack_from(">4sII", data)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError("unknown format")
    fixed = struct.Struct(f">24xI12x{id_size}sH")
    start, name = 12, b""
    for _ in range(count):
        mode, object_id, flags = fixed.unpack_from(data, start)
        at, is_unwatched = start + fixed.size, flags >= _ASSUME_UNCHANGED
        if flags & _EXTENDED:
            is_unwatched |= bool(int.from_bytes(data[at : at + 2]) & _SKIP_WORKTREE)
            at += 2
        if version == 4:  # A name says how many bytes to drop from the last one, and what to add.
            dropped, at = _varint(data, at)
            end = data.index(0, at)
            name, start = name[: len(name) - dropped] + data[at:end], end + 1
        else:  # NULs pad an entry to a multiple of eight bytes.
            end = data.index(0, at)
            name, start = data[at:end], start + (end - start + 8) // 8 * 8
        if is_unwatched or mode & ~0o777 != _REGULAR:
            yield Entry(name.decode(errors="surrogateescape"), mode, object_id.hex(), is_unwatched)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = data[at] & 0x7F
    while data[at] & 0x80:
        at += 1
        value = (value + 1) << 7 | data[at] & 0x7F
    return value, at + 1


def _ask_git(root: Path) -> Iterator[Entry]:
    from godeps.sources.git import Git

    for line in Git(root).records("ls-files", "-z", "--stage", "-v"):
        fields, _, path = line.partition("\t")
        tag, mode, object_id, _ = fields.split()
        entry = Entry(path, int(mode, 8), object_id, tag == "S" or tag.islower())
        if entry.is_unwatched or entry.mode in (LINK, SUBMODULE):
            yield entry


def _text(file: Path) -> str:
    return os.fsdecode(file.read_bytes()).rstrip("\r\n")
