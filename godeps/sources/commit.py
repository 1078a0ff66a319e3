"""Reads the files of a git commit from git's objects, without checking them out."""

import errno
import os
import posixpath
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from godeps.errors import GodepsError
from godeps.sources.folder import FolderTree
from godeps.sources.git import Git
from godeps.sources.project import Project
from godeps.sources.tree import Files, Listing, ancestors, check_size, join

_LINK = "120000"
_SUBMODULE = "160000"
_MAX_LINKS = 40


@contextmanager
def project_at(project: Project, commit: str, with_ignored: bool = False) -> Iterator[Project]:
    """Yield the project with its folders as they are in a commit.

    `with_ignored` adds the work tree's files that git ignores, which no commit can have changed.
    """
    with ExitStack() as stack:
        tree = _CommitTree(FolderTree(project.root), stack)
        tree.mount("", commit)
        if with_ignored:
            tree.add_ignored()
        yield replace(project, tree=tree)


def repository_of(project: Project) -> Git:
    """Return the project's git repository, or raise GodepsError if it is in none."""
    if not project.in_git:
        raise GodepsError(f"{project.on_disk(project.top)} is not in a git repository")
    return Git(project.root)


class _Blob(NamedTuple):
    mode: str
    id: str
    repository: str
    """This is the folder of the repository or submodule that holds the blob."""


class _Excerpt(dict[str, bytes]):
    def read(self, path: str) -> bytes:
        if path not in self:
            raise _missing()
        return self[path]


class _CommitTree:
    def __init__(self, disk: FolderTree, stack: ExitStack) -> None:
        self._disk = disk
        self._stack = stack
        self._readers: dict[str, subprocess.Popen[bytes]] = {}
        self._blobs: dict[str, _Blob] = {}
        self._children: dict[str, set[str]] = defaultdict(set, {"": set()})
        self._from_disk: set[str] = set()

    def mount(self, folder: str, commit: str) -> None:
        """Add the files of a commit, and of its submodules, below a folder."""
        listing = Git(self._disk.root / folder).ask("ls-tree", "-r", "-z", "--full-tree", commit)
        for entry in filter(None, (listing or "").split("\0")):
            mode, _, object_id, name = entry.replace("\t", " ", 1).split(" ", 3)
            path = join(folder, name)
            if mode != _SUBMODULE:
                self._blobs[path] = _Blob(mode, object_id, folder)
                self._enter(path)
            elif (self._disk.root / path / ".git").exists():
                if not Git(self._disk.root / path).find_commit(object_id):
                    advice = f"run `git fetch origin {object_id}` in it"
                    raise GodepsError(f"{path}: this submodule lacks a commit; {advice}")
                self.mount(path, object_id)

    def add_ignored(self) -> None:
        arguments = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        for entry in filter(None, (Git(self._disk.root).ask(*arguments) or "").split("\0")):
            path = entry.rstrip("/")
            if path not in self._blobs and path not in self._children:
                self._from_disk.add(path)
                self._enter(path)
                if entry.endswith("/"):
                    self._children[path] = set()

    def list(self, folder: str) -> Listing:
        if self._is_on_disk(folder):
            return self._disk.list(folder)
        if folder not in self._children:
            raise _missing()
        names = sorted(self._children[folder])
        return Listing(
            folders=tuple(name for name in names if join(folder, name) in self._children),
            files=tuple(name for name in names if join(folder, name) not in self._children),
        )

    def read(self, path: str) -> bytes:
        for _ in range(_MAX_LINKS):
            if self._is_on_disk(path):
                return self._disk.read(path)
            if not (blob := self._blobs.get(path)):
                raise _missing()
            content = self._content(blob)
            if blob.mode != _LINK:
                return content
            target = content.decode(errors="surrogateescape")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))

    def known_id(self, path: str) -> str | None:
        blob = self._blobs.get(path)
        return blob.id if blob and blob.mode != _LINK and len(blob.id) == 40 else None

    def excerpt(self, paths: Iterable[str]) -> Files:
        contents = _Excerpt()
        for path in paths:
            with suppress(OSError):
                contents[path] = self.read(path)
        return contents

    def _enter(self, path: str) -> None:
        while path:
            path, _, name = path.rpartition("/")
            is_known = path in self._children
            self._children[path].add(name)
            if is_known:
                break

    def _is_on_disk(self, path: str) -> bool:
        return bool(self._from_disk) and not self._from_disk.isdisjoint(ancestors(path))

    def _content(self, blob: _Blob) -> bytes:
        if blob.repository not in self._readers:
            reader = Git(self._disk.root / blob.repository).start("cat-file", "--batch")
            self._readers[blob.repository] = self._stack.enter_context(reader)
            # Closing its input would not end git, since a forked worker may hold the pipe open.
            self._stack.callback(reader.kill)
        reader = self._readers[blob.repository]
        assert reader.stdin is not None
        assert reader.stdout is not None
        os.write(reader.stdin.fileno(), f"{blob.id}\n".encode())
        *_, size = [b"", *reader.stdout.readline().split()]
        if not size.isdigit():
            raise OSError(0, f"git lacks its object {blob.id[:12]}")
        try:
            check_size(int(size))
        except OSError:
            self._readers.pop(blob.repository).kill()
            raise
        return reader.stdout.read(int(size) + 1)[:-1]


def _missing() -> OSError:
    return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
