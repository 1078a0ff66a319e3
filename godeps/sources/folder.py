"""Reads the files of a folder on disk."""

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from godeps.sources.tree import Files, Listing, check_size

# Opening a named pipe would otherwise wait for a writer.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


@dataclass(frozen=True)
class FolderTree:
    """A `Tree` of the files below `root` on disk."""

    root: Path

    def list(self, folder: str) -> Listing:
        folders, files = [], []
        with os.scandir(self._on_disk(folder)) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.name)
                elif not (entry.is_symlink() and os.path.isdir(entry.path)):
                    files.append(entry.name)
        return Listing(_in_order(folders), _in_order(files))

    def known_id(self, path: str) -> None:
        return None

    def is_from_git(self, path: str) -> bool:
        return False

    def has_gaps(self) -> bool:
        return False

    def excerpt(self, paths: Iterable[str]) -> Files:
        return self

    def read(self, path: str) -> bytes:
        # The built-in `open` would make twice as many system calls.
        descriptor = os.open(self._on_disk(path), _OPEN_FLAGS)
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                raise OSError(0, "it is not a regular file")
            check_size(status.st_size)
            content = os.read(descriptor, status.st_size + 1)
            while len(content) != status.st_size and (more := os.read(descriptor, 1 << 20)):
                content += more  # The file changed, or its file system reports a wrong size.
                check_size(len(content))
            return content
        finally:
            os.close(descriptor)

    def stat(self, path: str) -> os.stat_result:
        return os.stat(self._on_disk(path))

    def path(self, path: str) -> Path:
        """Return a path of the tree as the operating system names it."""
        return Path(self._on_disk(path))

    def _on_disk(self, path: str) -> str:
        if not path.isascii():
            path = os.fsdecode(path.encode(errors="surrogateescape"))
        return self._prefix + path

    @cached_property
    def _prefix(self) -> str:
        return os.path.join(self.root, "")


def _in_order(names: list[str]) -> tuple[str, ...]:
    return tuple(sorted(names if "".join(names).isascii() else map(tree_name, names)))


def tree_name(name: str) -> str:
    """Convert a file name from the operating system to UTF-8 text, whatever the locale."""
    return name if name.isascii() else os.fsencode(name).decode(errors="surrogateescape")
