"""Reads the files of a git commit from git's objects, without checking them out."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from godeps.errors import GodepsError
from godeps.sources.checkout import Checkout
from godeps.sources.folder import FolderTree
from godeps.sources.git import Git, GitError
from godeps.sources.project import Project, printable
from godeps.sources.tracked_tree import TrackedTree
from godeps.sources.tree import ancestors, join


@contextmanager
def project_at(project: Project, commit: str, with_ignored: bool = False) -> Iterator[Project]:
    """Yield the project with its folders as they are in a commit."""
    with closing(CommitTree(project, commit, with_ignored)) as tree:
        yield replace(project, tree=tree)


def repository_of(project: Project) -> Git:
    """Return the project's git repository, or raise GodepsError if it is in none."""
    if not project.in_git:
        raise GodepsError(f"{project.on_disk(project.top)} is not in a git repository")
    return Git(project.root)


class CommitTree(TrackedTree):
    """The source of a commit and its submodules. A missing object raises GitError."""

    def __init__(self, project: Project, commit: str, with_ignored: bool = False) -> None:
        """`with_ignored` adds the files on disk that git ignores, which no commit has changed."""
        super().__init__(Checkout(FolderTree(project.root)))
        self._commit = commit
        self._ignored: set[str] = set()
        try:
            self.add_commit(Git(project.root), "", commit)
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
            place = f"{printable(path)} at {self._commit[:10]}"
            raise GitError(f"{place} cannot be read: {error}") from None
