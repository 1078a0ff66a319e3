"""Reads the files of a git commit from git's objects, without checking them out."""

from godeps.sources.folder import FolderTree
from godeps.sources.git.checkout import Checkout
from godeps.sources.git.command import Git, GitError
from godeps.sources.git.tracked_tree import TrackedTree
from godeps.sources.tree import ancestors, join, printable


class CommitTree(TrackedTree):
    """The source of a commit and its submodules. A missing object raises GitError."""

    def __init__(self, git: Git, commit: str, with_ignored: bool = False) -> None:
        """`with_ignored` adds the files on disk that git ignores, which no commit has changed."""
        super().__init__(Checkout(FolderTree(git.root)))
        self._commit = commit
        self._ignored: set[str] = set()
        try:
            self.add_commit(git, "", commit)
        except GitError as error:
            raise GitError(f"the commit {commit[:10]} cannot be read: {error}") from None
        for repository in ("", *self._checkout.submodules) if with_ignored else ():
            self._add_ignored(repository)

    def _add_ignored(self, repository: str) -> None:
        arguments = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        without_global_rules = ("-c", "core.excludesFile=")  # The work tree is read without them.
        for name in Git(self._disk.path(repository)).records(*without_global_rules, *arguments):
            path = join(repository, name.rstrip("/"))
            if self._files.keys().isdisjoint(ancestors(path)):
                self._ignored.add(path)
                self._enter(path, is_folder=name.endswith("/"))

    def _is_on_disk(self, path: str) -> bool:
        return bool(self._ignored) and not self._ignored.isdisjoint(ancestors(path))

    def _outside(self, path: str, target: str) -> str:
        return target

    def _advice(self, submodule: str, commit: str) -> str:
        if submodule in self._checkout.submodules:
            return f"this submodule lacks a commit; run `git fetch origin {commit}` in it"
        if any(join(above, entry.path) == submodule for above, entry in self._checkout.absent):
            return "this submodule is not checked out; run `git submodule update --init`"
        return f"no repository here has this submodule's commit; run `git fetch ITS-URL {commit}`"

    def _content(self, path: str) -> bytes:
        try:
            return super()._content(path)
        except GitError as error:
            location = f"{printable(path)} at {self._commit[:10]}"
            raise GitError(f"{location} cannot be read: {error}") from None
