"""Finds where the files on disk are not all that git tracks."""

import os
from contextlib import suppress
from dataclasses import dataclass, field

from godeps.sources.folder import FolderTree, tree_name
from godeps.sources.git.index import git_folders, is_at, read_index
from godeps.sources.git.index_format import LINK, SUBMODULE, IndexEntry
from godeps.sources.tree import is_blob, join


@dataclass
class Checkout:
    """What the index of a repository, and those of its submodules, say about the disk."""

    disk: FolderTree
    absent: list[tuple[str, IndexEntry]] = field(default_factory=list)
    """These are tracked, not deleted, and not on disk. Each comes with its repository's folder."""
    links: dict[str, str] = field(default_factory=dict)
    """This has the target of each tracked link that is on disk."""
    has_links_as_text: bool = False
    """With `core.symlinks=false`, git writes a link as a file that holds the target's path."""
    submodules: list[str] = field(default_factory=list)
    """These are the folders of the submodules that are checked out."""
    moved_heads: dict[str, str] = field(default_factory=dict)
    """This has the recorded commit of each submodule that may be checked out at another."""

    def __post_init__(self) -> None:
        self._inspect("")

    @property
    def is_plain(self) -> bool:
        """Tell whether reading the disk is enough."""
        return not (self.absent or self.has_links_as_text or self.moved_heads)

    def _inspect(self, repository: str) -> None:
        index = read_index(self.disk.path(repository))
        for entry in index.special if index else ():
            path = join(repository, entry.path)
            if entry.is_unwatched and not os.path.lexists(self.disk.path(path)):
                self.absent.append((repository, entry))
            elif entry.mode == SUBMODULE:
                self._inspect_submodule(repository, entry)
            elif entry.mode == LINK:
                self._inspect_link(path, entry.id)

    def _inspect_submodule(self, repository: str, entry: IndexEntry) -> None:
        folder = join(repository, entry.path)
        on_disk = self.disk.path(folder)
        if os.path.islink(on_disk) or not os.path.isdir(on_disk):
            return  # It was deleted or replaced.
        if not os.path.exists(git_folders(on_disk)[0] / "index"):
            self.absent.append((repository, entry))
        elif folder not in self.submodules:  # A conflict lists a path once for each side.
            self.submodules.append(folder)
            if not is_at(on_disk, entry.id):
                self.moved_heads[folder] = entry.id
            self._inspect(folder)

    def _inspect_link(self, path: str, object_id: str) -> None:
        with suppress(OSError):
            if os.path.islink(on_disk := self.disk.path(path)):
                self.links[path] = tree_name(os.readlink(on_disk)).replace(os.sep, "/")
            elif is_blob(content := self.disk.read(path), object_id):
                self.links[path] = content.decode(errors="surrogateescape")
                self.has_links_as_text = True
