"""Joins files from git's objects and files on disk into one tree, and follows links across both."""

import errno
import os
import posixpath
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from godeps.sources.git.blobs import Blobs, is_source
from godeps.sources.git.checkout import Checkout
from godeps.sources.git.command import Git, GitError
from godeps.sources.git.index_format import LINK, SUBMODULE, IndexEntry
from godeps.sources.git.submodules import repository_with
from godeps.sources.tree import (
    PAGE_SUFFIXES,
    AbsentSubmoduleError,
    Excerpt,
    Files,
    Listing,
    join,
    not_found,
    parent,
)

_MAX_LINKS = 40


class TrackedTree(ABC):
    """A `Tree` whose files come from git's objects where they were added, and else from disk."""

    def __init__(self, checkout: Checkout) -> None:
        self.unreadable: dict[str, OSError] = {}
        """This says, for each submodule that cannot be read, why not."""
        self._checkout, self._disk = checkout, checkout.disk
        self._has_gaps = False
        self._stores: list[Blobs] = []
        self._files: dict[str, tuple[IndexEntry, Blobs]] = {}
        self._links: dict[str, str | None] = {}
        """This has each link's target, or None until that is read."""
        self._children: dict[str, set[str]] = defaultdict(set, {"": set()})

    @abstractmethod
    def _is_on_disk(self, path: str) -> bool:
        """Tell whether what the disk has at this path belongs to the tree."""

    @abstractmethod
    def _outside(self, path: str, target: str) -> str:
        """Return the path to read on disk for one whose links lead out of the repository."""

    @abstractmethod
    def _advice(self, submodule: str, commit: str) -> str:
        """Say what to do about a submodule whose commit is not on this machine."""

    def add_commit(self, git: Git, folder: str, commit: str) -> None:
        """Add the files of a commit below a folder."""
        entries = []
        for line in git.records("ls-tree", "-r", "-z", "--full-tree", commit):
            mode, _, object_id, name = line.replace("\t", " ", 1).split(" ", 3)
            entries.append(IndexEntry(name, int(mode, 8), object_id))
        self._add(folder, Blobs(git, commit, entries))

    def close(self) -> None:
        """End the git processes that reading has started."""
        for blobs in self._stores:
            blobs.close()

    def list(self, folder: str) -> Listing:
        real = self._resolve(folder)
        if _is_outside(real):
            return self._disk.list(self._outside(folder, real))
        if real in self.unreadable:
            self._has_gaps = True
            raise self.unreadable[real]
        if real not in self._children and not self._is_on_disk(real):
            raise not_found()
        folders, files = map(set, self._list_on_disk(real))
        for name in self._children.get(real, ()):
            (folders if join(real, name) in self._children else files).add(name)
        files -= folders | {name for name in files if self._is_link_to_folder(join(real, name))}
        return Listing(tuple(sorted(folders)), tuple(sorted(files)))

    def read(self, path: str) -> bytes:
        real = self._resolve(path)
        if _is_outside(real):
            return self._disk.read(self._outside(path, real))
        if real in self._files:
            return self._content(real)
        if self._is_on_disk(real):
            return self._disk.read(real)
        raise not_found()

    def known_id(self, path: str) -> str | None:
        if path not in self._files:
            return None
        entry, blobs = self._files[path]
        with suppress(GitError):  # Reading the file then reports it.
            if entry.mode != LINK and len(entry.id) == 40 and not blobs.is_filtered(entry):
                return entry.id
        return None

    def is_from_git(self, path: str) -> bool:
        return path in self._files

    def has_gaps(self) -> bool:
        return self._has_gaps

    def excerpt(self, paths: Iterable[str]) -> Files:
        return Excerpt.of(self, paths)

    def _add(self, folder: str, blobs: Blobs) -> None:
        self._stores.append(blobs)
        for entry in blobs.entries:
            path = join(folder, entry.path)
            if entry.mode == SUBMODULE:
                self._add_submodule(path, entry.id)
                continue
            self._files[path] = entry, blobs
            if entry.mode == LINK:
                self._links[path] = None
            if is_source(entry) or path.lower().endswith(PAGE_SUFFIXES):
                self._enter(path)
            else:  # Such a file is only read through a link.
                self._enter(parent(path), is_folder=True)

    def _add_submodule(self, folder: str, commit: str) -> None:
        self._enter(folder, is_folder=True)
        if git := repository_with(commit, folder, self._checkout):
            try:
                self.add_commit(git, folder, commit)
            except GitError as error:
                self.unreadable[folder] = OSError(0, str(error))
        else:
            self.unreadable[folder] = AbsentSubmoduleError(self._advice(folder, commit), commit)

    def _enter(self, path: str, is_folder: bool = False) -> None:
        """Put a path in the listings of the folders above it."""
        if is_folder:
            self._children.setdefault(path, set())
        while path:
            path, _, name = path.rpartition("/")
            if name in self._children[path]:
                break
            self._children[path].add(name)

    def _list_on_disk(self, folder: str) -> Listing:
        try:
            return self._disk.list(folder) if self._is_on_disk(folder) else Listing()
        except (FileNotFoundError, NotADirectoryError):
            if folder not in self._children:
                raise
            return Listing()

    def _content(self, path: str) -> bytes:
        entry, blobs = self._files[path]
        return blobs.read(entry)

    def _is_link_to_folder(self, path: str) -> bool:
        if path in self._links and path.endswith(".go"):  # No other could pass for a Go file.
            with suppress(OSError):
                real = self._resolve(path)
                is_on_disk = _is_outside(real) or self._is_on_disk(real)
                return real in self._children or (is_on_disk and self._disk.path(real).is_dir())
        return False

    def _resolve(self, path: str) -> str:
        """Follow the links in a path. The result starts with `..` if they leave the tree."""
        if not self._links:
            return path
        real, names, followed = "", path.split("/")[::-1], 0
        while names:
            name = names.pop()
            if name == ".." and real and not _is_outside(real):
                real = parent(real)
            elif name not in ("", "."):
                real = join(real, name)
            if real in self._links:
                if (followed := followed + 1) > _MAX_LINKS:
                    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
                names += self._target(real).split("/")[::-1]
                real = parent(real)
            elif not names and _is_outside(real):  # It may come back in by another way.
                inside = self._from_root(os.path.normpath(self._disk.path(real)))
                if not _is_outside(inside):
                    real, names = "", inside.split("/")[::-1]
        return real

    def _target(self, link: str) -> str:
        """Return a link's target, relative to its folder."""
        if (target := self._links[link]) is None:
            target = self._links[link] = self._content(link).decode(errors="surrogateescape")
        return "../" * link.count("/") + self._from_root(target) if target[:1] == "/" else target

    def _from_root(self, absolute: str) -> str:
        return posixpath.join(*os.path.relpath(absolute, self._disk.root).split(os.sep))


def _is_outside(path: str) -> bool:
    return path == ".." or path.startswith("../")
