"""Tells the project's own files from foreign ones that merely lie in its folders.

A file is foreign if git does not track it, and it is ignored, or lies in a nested clone or work
tree, or lies among what a package manager or a build tool has installed.
"""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING
from unicodedata import normalize

from godeps.sources.folder import FolderTree
from godeps.sources.git.index import git_folders, read_index
from godeps.sources.git.index_format import REGULAR, SUBMODULE, Index, IndexEntry
from godeps.sources.project import Project
from godeps.sources.tree import ancestors, below, join, parent

if TYPE_CHECKING:
    from gitmatch import Pattern

# The last name is that of a module in Go's module cache.
_INSTALLED_NAME = re.compile(r"node_modules|site-packages|.+@v\d+\.\d+\.\d+.*")
# These mark a Python environment, Bazel's output base, and any tool's cache.
_INSTALLED_MARKS = frozenset(("pyvenv.cfg", "DO_NOT_BUILD_HERE", "CACHEDIR.TAG"))


def is_installed(project: Project, folder: str) -> bool:
    """Tell whether a folder's name or content shows that a tool fills it with others' files."""
    folders, files = project.peek(folder)
    is_marked = "conda-meta" in folders or not _INSTALLED_MARKS.isdisjoint(files)
    return is_marked or bool(_INSTALLED_NAME.fullmatch(folder.rpartition("/")[2]))


class ForeignFiles:
    """The foreign files of a project: `path in foreign`.

    The work tree decides for a commit too, since a merge base borrows its ignored files from there.
    """

    def __init__(self, project: Project, named: Iterable[str]) -> None:
        """The user has asked for the `named` folders, so none of them is foreign as a whole."""
        self._tree = project.tree
        is_disk = isinstance(project.tree, FolderTree)
        self._disk = project if is_disk else replace(project, tree=FolderTree(project.root))
        self._named = set(named)
        self._repositories: dict[str, _Repository | None] = {}
        self._foreign_folders: dict[str, bool] = {}
        self._without_rules: set[str] = set()

    def __contains__(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        if self._tree.is_from_git(path):
            return False
        if (repository := self._repository(folder)) and repository.tracks(path):
            return False
        is_foreign = self.has_folder(folder) or self._is_ignored(path, is_folder=False)
        return is_foreign and name in self._disk.files_in(folder)

    def may_hold_own_files(self, folder: str) -> bool:
        """Tell whether something of the project may be in a folder that cannot be listed."""
        repository = self._repository(folder)
        return not self.has_folder(folder) or bool(repository and repository.tracks_below(folder))

    def has_folder(self, folder: str) -> bool:
        """Tell whether everything in a folder is foreign, apart from what git tracks."""
        known = self._foreign_folders
        for step in _unknown_ancestors(folder, known):
            is_foreign = bool(step) and (
                known[parent(step)]
                or is_installed(self._disk, step)
                or self._is_foreign_repository(step)
                or self._is_ignored(step, is_folder=True)
            )
            repository = self._repository(step)
            if repository and repository.folder == step:  # It is a submodule, or the outermost.
                is_foreign = False
            elif is_foreign and step in self._named:
                is_foreign = False
                self._without_rules.add(step)  # A rule such as `*` would match all in it too.
            known[step] = is_foreign
        return known[folder]

    def _repository(self, folder: str) -> _Repository | None:
        """Return the repository or submodule that could track the files of a folder."""
        if folder in (known := self._repositories):
            return known[folder]
        for step in _unknown_ancestors(folder, known):
            known[step] = outer = known[parent(step)] if step else None
            if self._has_git(step) and (outer is None or step in self._named or outer.tracks(step)):
                known[step] = _Repository(self._disk, step)
        return known[folder]

    def _is_foreign_repository(self, folder: str) -> bool:
        return self._repository(folder) is not None and self._has_git(folder)

    def _has_git(self, folder: str) -> bool:
        folders, files = self._disk.peek(folder)
        return ".git" in folders or ".git" in files

    def _is_ignored(self, path: str, is_folder: bool) -> bool:
        repository = self._repository(parent(path))
        if repository is None or not self._without_rules.isdisjoint(ancestors(path)):
            return False
        return repository.ignores(path, is_folder)


def _unknown_ancestors(folder: str, known: Container[str]) -> list[str]:
    """Return the folder and those above it that are not known yet, the outermost first."""
    unknown = []
    while folder not in known:
        unknown.append(folder)
        if not folder:
            break
        folder = parent(folder)
    return unknown[::-1]


class _Repository:
    """The index and the ignore rules of one work tree. The user's own git config plays no part."""

    def __init__(self, disk: Project, folder: str) -> None:
        self.folder = folder
        self._disk = disk
        self._patterns: dict[str, list[Pattern[bytes]]] = {}

    def tracks(self, path: str) -> bool:
        """If the index cannot be read, anything may be tracked, and so nothing is left out."""
        if self._tracked is None:
            return True
        relative = _folded(below(path, self.folder) or "")
        return relative in self._tracked or any(
            f"{above}/" in self._tracked for above in ancestors(relative)
        )

    def tracks_below(self, folder: str) -> bool:
        start = _folded(f"{below(folder, self.folder)}/")
        return self.tracks(folder) or any(path.startswith(start) for path in self._tracked or ())

    def ignores(self, path: str, is_folder: bool) -> bool:
        """Tell whether the rule that decides on this very path, and not on its folder, ignores it.

        That is the last one to match, in the nearest file that has one.
        """
        for folder in ancestors(parent(path)):
            relative = (below(path, folder) or "").encode(errors="surrogateescape")
            for pattern in reversed(self._patterns_in(folder)):
                if pattern.match(relative, is_folder):
                    return not pattern.negative
            if folder == self.folder:
                break
        return False

    @cached_property
    def _index(self) -> Index | None:
        return read_index(self._disk.root / self.folder)

    @cached_property
    def _tracked(self) -> set[str] | None:
        """Return the tracked paths. A submodule also stands for all in it, with a `/`."""
        if self._index is None:
            return None
        files = b"\0".join(self._index.names).decode(errors="surrogateescape")
        folders = (f"{entry.path}/" for entry in self._index.special if entry.mode == SUBMODULE)
        return set(_folded("\0".join([files, *folders])).split("\0"))

    @cached_property
    def _unwatched_rule_files(self) -> dict[str, IndexEntry]:
        """Return each `.gitignore` that git obeys even if it is not on disk."""
        special = self._index.special if self._index else ()
        files = (e for e in special if e.mode in REGULAR and e.path.endswith(".gitignore"))
        return {join(self.folder, entry.path): entry for entry in files}

    def _read_hidden(self, path: str) -> bytes:
        from godeps.sources.git.blobs import Blobs
        from godeps.sources.git.command import Git, GitError

        entries = self._unwatched_rule_files
        blobs = Blobs(Git(self._disk.root / self.folder), None, [*entries.values()])
        try:
            return blobs.read_stored(entries[path])
        except GitError as error:
            raise GitError(f"{self._disk.shown(path)} is not checked out, and {error}") from None
        finally:
            blobs.close()

    def _patterns_in(self, folder: str) -> list[Pattern[bytes]]:
        if folder not in self._patterns:
            texts, root = [], self._disk.root
            if folder == self.folder:
                with suppress(OSError):
                    texts.append(FolderTree(git_folders(root / folder)[1]).read("info/exclude"))
            path = join(folder, ".gitignore")
            with suppress(OSError):
                if ".gitignore" not in self._disk.files_in(folder):
                    if path in self._unwatched_rule_files:
                        texts.append(self._read_hidden(path))
                elif not (root / path).is_symlink():
                    texts.append(self._disk.tree.read(path))
            self._patterns[folder] = _compile(texts)
        return self._patterns[folder]


def _compile(texts: Iterable[bytes]) -> list[Pattern[bytes]]:
    lines = (line for text in texts for line in text.removeprefix(BOM_UTF8).split(b"\n"))
    if not (rules := [line for line in lines if line and not line.startswith(b"#")]):
        return []
    import gitmatch

    # gitmatch 0.3 keeps a leading `/**` to one level. Without the slash it means the same to git.
    rules = [re.sub(rb"^(!?)/(?=\*\*(?:/|\s*$))", rb"\1", rule) for rule in rules]
    return gitmatch.compile(rules).patterns


def _folded(path: str) -> str:
    """Even out case and accents, which macOS and Windows may spell unlike the index."""
    return normalize("NFC", path.lower())
