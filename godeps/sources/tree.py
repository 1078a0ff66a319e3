"""The interface through which all source is read."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

MAX_FILE_BYTES = 64 << 20


class Listing(NamedTuple):
    """The names in a folder, sorted. Links to folders are in neither list."""

    folders: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Files(Protocol):
    def read(self, path: str) -> bytes: ...


class Tree(Files, Protocol):
    """A read-only file tree. Paths use `/` and are relative to its root, which is "".

    `list` and `read` raise OSError, whose `strerror` is the cause.
    """

    def list(self, folder: str) -> Listing: ...

    def known_id(self, path: str) -> str | None:
        """The file's `content_id`, if the tree can tell it without reading."""

    def excerpt(self, paths: Iterable[str]) -> Files:
        """What can be sent to another process, for it to read these files."""


def content_id(content: bytes) -> str:
    """The id that git gives this content, so that a commit's files need not be read to be known."""
    digest = hashlib.sha1(b"blob %d\0" % len(content), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise OSError(0, f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def ancestors(folder: str) -> Iterator[str]:
    """The folder itself, then each one above it, up to the root."""
    yield folder
    while folder:
        folder = parent(folder)
        yield folder


def below(path: str, folder: str) -> str | None:
    """The path relative to the folder ("" for the folder itself), or None if it lies outside."""
    if not folder:
        return path
    if path == folder:
        return ""
    return path[len(folder) + 1 :] if path.startswith(folder + "/") else None
