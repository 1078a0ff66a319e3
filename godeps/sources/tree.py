"""Defines the interface through which all source is read, and the operations on its paths."""

import errno
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol

MAX_FILE_BYTES = 64 << 20
PAGE_SUFFIXES = (".md", ".markdown", ".mdx")
_HASHES = {"sha1": hashlib.sha1, "sha256": hashlib.sha256}


class Listing(NamedTuple):
    """The names in a folder, sorted. Links to folders are in neither list."""

    folders: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class AbsentSubmoduleError(OSError):
    """A folder is a submodule whose commit is not on this machine. `strerror` has the way out."""

    def __init__(self, advice: str, commit: str) -> None:
        super().__init__(0, advice)
        self.commit = commit


class Files(Protocol):
    """The part of a `Tree` that a worker process needs."""

    def read(self, path: str) -> bytes: ...


class Tree(Files, Protocol):
    """A read-only file tree. Paths use `/` and are relative to its root, which is "".

    `list` and `read` raise OSError, whose `strerror` is the cause.
    """

    def list(self, folder: str) -> Listing: ...

    def known_id(self, path: str) -> str | None:
        """Return the file's `content_id`, if the tree knows it without reading the file."""

    def is_from_git(self, path: str) -> bool:
        """Tell whether the file comes from git's objects, and not from disk."""

    def has_gaps(self) -> bool:
        """Tell whether reading has met something that git tracks and this machine lacks."""

    def excerpt(self, paths: Iterable[str]) -> Files:
        """Return a picklable object from which another process can read these files."""


class Excerpt(dict[str, bytes]):
    """Some files of a tree, held in memory."""

    @classmethod
    def of(cls, files: Files, paths: Iterable[str]) -> "Excerpt":
        """Leave out the files that cannot be read."""
        contents = cls()
        for path in paths:
            with suppress(OSError):
                contents[path] = files.read(path)
        return contents

    def read(self, path: str) -> bytes:
        if path not in self:
            raise not_found()
        return self[path]


def not_found() -> OSError:
    """Return the error for a path that a tree lacks."""
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))


def content_id(content: bytes, algorithm: str = "sha1") -> str:
    """Return git's blob id for this content, so that a commit's files need no hashing."""
    digest = _HASHES[algorithm](b"blob %d\0" % len(content), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


def is_blob(content: bytes, object_id: str) -> bool:
    """Tell whether this is the content that an id names, in a SHA-1 or a SHA-256 repository."""
    return content_id(content, "sha1" if len(object_id) == 40 else "sha256") == object_id


def check_size(size: int) -> None:
    """Raise OSError if a file of this size is too large to read."""
    if size > MAX_FILE_BYTES:
        raise OSError(0, f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def join(folder: str, name: str) -> str:
    """Join two paths of a tree, either of which may be empty."""
    return f"{folder}/{name}" if folder and name else folder or name


def parent(path: str) -> str:
    """Return the folder that holds a path."""
    return path.rpartition("/")[0]


def ancestors(folder: str) -> Iterator[str]:
    """Yield the folder itself, then each one above it, up to the root."""
    yield folder
    while folder:
        folder = parent(folder)
        yield folder


def below(path: str, folder: str) -> str | None:
    """Return the path relative to the folder ("" if they are equal), or None if it lies outside."""
    if not folder:
        return path
    if path == folder:
        return ""
    return path[len(folder) + 1 :] if path.startswith(folder + "/") else None


def printable(path: str) -> str:
    """Replace the bytes of a path that are not UTF-8 with `\\xNN`."""
    if path.isascii():
        return path
    return path.encode(errors="surrogateescape").decode(errors="backslashreplace")
