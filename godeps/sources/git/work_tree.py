"""Reads a checkout that lacks tracked files on disk, such as a sparse one."""

import os
import shlex
from collections import defaultdict

from godeps.sources.git.blobs import Blobs
from godeps.sources.git.checkout import Checkout
from godeps.sources.git.command import Git, GitError
from godeps.sources.git.index_format import SUBMODULE, IndexEntry
from godeps.sources.git.tracked_tree import TrackedTree
from godeps.sources.tree import join


class WorkTree(TrackedTree):
    """The files on disk, and from git's objects the source that is tracked but not there."""

    def __init__(self, checkout: Checkout) -> None:
        super().__init__(checkout)
        absent: dict[str, list[IndexEntry]] = defaultdict(list)
        for repository, entry in checkout.absent:
            absent[repository].append(entry)
        for repository, entries in absent.items():
            self._add(repository, Blobs(Git(self._disk.path(repository)), None, entries))
        self._links.update(checkout.links)
        for folder in [*self.unreadable]:
            # A copy of a checkout, as into a container, may have a submodule's files but no `.git`.
            if any(self._disk.path(folder).rglob("*.go")):
                del self.unreadable[folder]
        for folder, commit in checkout.moved_heads.items():
            if self._lacks(folder, commit):
                self.unreadable[folder] = OSError(
                    0,
                    "this submodule is checked out without the commit that is recorded for it; "
                    "run `git submodule update --recursive`, or record its own with `git add`",
                )

    def _add(self, folder: str, blobs: Blobs) -> None:
        """Add only the files that are not on disk. A submodule without `.git` may have some."""
        blobs.entries = [
            entry
            for entry in blobs.entries
            if entry.mode == SUBMODULE
            or not os.path.lexists(self._disk.path(join(folder, entry.path)))
        ]
        super()._add(folder, blobs)

    def _lacks(self, submodule: str, commit: str) -> bool:
        """Tell whether the recorded commit is missing from the history of the submodule's HEAD."""
        git = Git(self._disk.path(submodule)).offline()
        try:
            is_known = git.find_commit(commit)
        except GitError:  # Without git, the files on disk are all there is to go by.
            return False
        return not is_known or git.ask("merge-base", "--is-ancestor", commit, "HEAD") is None

    def _is_on_disk(self, path: str) -> bool:
        return True

    def _outside(self, path: str, target: str) -> str:
        return path  # Only a real link may lead there, so that the disk's own limits hold.

    def _advice(self, submodule: str, commit: str) -> str:
        is_nested = any(submodule.startswith(f"{above}/") for above in self._checkout.submodules)
        command = ["git", "submodule", "update", "--init", "--recursive"]
        return (
            "this submodule is not checked out; "
            f"run `{shlex.join(command if is_nested else [*command, '--', submodule])}`"
        )

    def _content(self, path: str) -> bytes:
        try:
            return super()._content(path)
        except GitError as error:
            self._has_gaps = True
            raise OSError(0, f"it is not checked out, and {error}") from None
