"""Turns the PATH arguments into a tree of files and the folders to read in it."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from godeps.errors import GodepsError
from godeps.sources.folder import FolderTree, tree_name
from godeps.sources.tree import Listing, Tree, ancestors, below, printable

if TYPE_CHECKING:
    from godeps.sources.git.command import Git


@dataclass(frozen=True)
class Project:
    """A tree of files and the folders in it that the user named. It caches folder listings."""

    tree: Tree
    root: Path
    folders: tuple[str, ...]
    """These are the PATH arguments, as folders of the tree."""
    in_git: bool
    """This is true if the tree's root is a git root. If not, it is the root of the file system."""
    named: tuple[str, ...] = ()
    """These are the PATH arguments, if `folders` are only those parts that a config covers."""
    _listings: dict[str, Listing] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def top(self) -> str:
        """Return the deepest folder that holds every PATH."""
        return posixpath.commonpath(self.folders)

    @cached_property
    def base(self) -> str:
        """Return the folder that paths in output are relative to."""
        return "" if self.in_git else posixpath.commonpath(self.named or self.folders)

    @cached_property
    def outermost(self) -> str:
        """Return the git root or, outside git, the root of the enclosing workspace or module."""
        if self.in_git:
            return ""
        roots = (self.nearest_folder_with(name, self.base) for name in ("go.work", "go.mod"))
        return min((root for root in roots if root is not None), key=len, default=self.base)

    def within(self, folder: str) -> "Project":
        """Return the part of the project that lies in a folder. Paths in output stay the same."""
        inner = {folder if below(folder, path) is not None else path for path in self.folders}
        folders = tuple(sorted(path for path in inner if below(path, folder) is not None))
        return self.with_folders(folders, self.named or self.folders)

    def with_folders(self, folders: tuple[str, ...], named: tuple[str, ...] = ()) -> "Project":
        """Return the project with other PATHs. The two share their cached listings."""
        other = replace(self, folders=folders, named=named)
        object.__setattr__(other, "_listings", self._listings)
        return other

    def find_upward(self, name: str) -> str | None:
        """Return the nearest folder with this file, from the PATHs up to the outermost folder."""
        folder = self.nearest_folder_with(name, self.top)
        return None if folder is None or below(folder, self.outermost) is None else folder

    def shown(self, path: str) -> str:
        """Return a path of the tree as output shows it. Bytes that are not UTF-8 become `\\xNN`."""
        relative = path.removeprefix(self._base_prefix)
        if not relative or (self.base and relative == path):
            relative = posixpath.relpath(f"/{path}", f"/{self.base}")
        return relative if relative.isascii() else printable(relative)

    @cached_property
    def _base_prefix(self) -> str:
        return posixpath.join(self.base, "")

    def path_of(self, shown: str) -> str:
        """Return the path in the tree of the file that output calls `shown`."""
        return posixpath.normpath(posixpath.join(self.base, shown))

    def read_shown(self, shown: str) -> bytes:
        return self.tree.read(self.path_of(shown))

    def on_disk(self, path: str) -> str:
        """Return the absolute form of a path of the tree, for error messages."""
        return printable(str(self.root / path))

    def path_in_config(
        self, folder: str, text: str, location: str = "godeps.toml", home: str | None = None
    ) -> Path:
        """Resolve a path that the config or a page in `folder` names, following links.

        A repository that someone has just cloned must not be able to write outside itself. Outside
        git, the limit is `home`, by default the folder.
        """
        if "\0" in text:
            raise GodepsError(f"{location}: {text!r} cannot be the name of a file")
        path = Path(os.path.realpath(self.root / folder / text.replace("\\", "/")))
        limit = self.root if self.in_git else self.root / (folder if home is None else home)
        parts = path.relative_to(limit).parts if path.is_relative_to(limit) else None
        if parts is None or ".git" in map(str.lower, parts):
            raise GodepsError(f"{location}: {text!r} lies outside the project")
        return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

    def repository(self) -> "Git":
        """Return the git repository, or raise GodepsError if the project is in none."""
        from godeps.sources.git.command import Git

        if not self.in_git:
            raise GodepsError(f"{self.on_disk(self.top)} is not in a git repository")
        return Git(self.root)

    @contextmanager
    def at_commit(self, commit: str, with_ignored: bool = False) -> Iterator["Project"]:
        """Yield the project with its folders as they are in a commit."""
        from godeps.sources.git.commit_tree import CommitTree

        with closing(CommitTree(self.repository(), commit, with_ignored)) as tree:
            yield replace(self, tree=tree)

    def without_cached_listings(self) -> "Project":
        """Return a copy that lists each folder anew, and so sees added and deleted files."""
        return replace(self)

    def list(self, folder: str) -> Listing:
        """List a folder, or raise OSError."""
        if folder not in self._listings:
            self._listings[folder] = self.tree.list(folder)
        return self._listings[folder]

    def peek(self, folder: str) -> Listing:
        """List a folder. One that is absent or unreadable counts as empty."""
        try:
            return self.list(folder)
        except (OSError, ValueError):  # ValueError: a NUL in a name that came from source.
            return Listing()

    def files_in(self, folder: str) -> tuple[str, ...]:
        return self.peek(folder).files

    def nearest_folder_with(self, name: str, folder: str) -> str | None:
        return next((above for above in ancestors(folder) if name in self.files_in(above)), None)


def open_project(paths: Sequence[str | os.PathLike[str]]) -> Project:
    """Return the project for these PATHs, or raise GodepsError if one is no folder."""
    folders = [_folder(os.fspath(path)) for path in paths or ["."]]
    try:
        top = Path(os.path.commonpath(folders))
    except ValueError:
        raise GodepsError("the PATHs lie on different drives") from None
    git_root = next((p for p in (top, *top.parents) if os.path.exists(p / ".git")), None)
    root = git_root or Path(top.anchor)
    inside = {tree_name("/".join(folder.relative_to(root).parts)) for folder in folders}
    tree = with_tracked_files(FolderTree(root)) if git_root else FolderTree(root)
    return Project(tree, root, tuple(sorted(inside)), in_git=git_root is not None)


def with_tracked_files(disk: FolderTree) -> Tree:
    """Return a git checkout's files, with the source that git tracks and keeps off the disk."""
    from godeps.sources.git.checkout import Checkout

    checkout = Checkout(disk)
    if checkout.is_plain:
        return disk
    from godeps.sources.git.work_tree import WorkTree

    return WorkTree(checkout)


def _folder(path: str) -> Path:
    if os.path.basename(path) == "...":
        path = os.path.dirname(path) or "."
    if not os.path.exists(path):
        raise GodepsError(f"{path}: no such folder")
    if not os.path.isdir(path):
        raise GodepsError(f"{path}: this is a file; give the folder that holds the Go package")
    return Path(path).resolve()
