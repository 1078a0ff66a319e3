"""Reads a commit for the gate, with stand-ins for the files that are broken in it."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import cached_property

from godeps.config.settings import Settings
from godeps.gate.checks.base import CheckFactory
from godeps.gate.snapshot import Snapshot
from godeps.graph import Diagnostic
from godeps.sources.conflict_markers import conflict_sides
from godeps.sources.git.command import Git, GitError
from godeps.sources.git.commit_tree import CommitTree
from godeps.sources.git.history import before_last_change
from godeps.sources.project import Project
from godeps.sources.tree import AbsentSubmoduleError, Excerpt, Files, Listing, Tree

_EARLIER_VERSIONS = 10

Load = Callable[[Project, Settings], Snapshot]


class BaseReader:
    """One commit. Each snapshot of it is made when it is first asked for."""

    def __init__(
        self,
        commit: str,
        project: Project,
        settings: Settings,
        git: Git,
        load: Load,
        rules: Sequence[CheckFactory],
        stack: ExitStack,
    ) -> None:
        self.commit, self._git, self._rules = commit, git, rules
        self._project, self._settings, self._load, self._stack = project, settings, load, stack

    @property
    def errors(self) -> list[Diagnostic]:
        """Return what is broken in the source that has been read so far."""
        return _errors(self._as_committed)

    @property
    def absent_commits(self) -> set[str]:
        """Return the commits of the submodules whose files are not on this machine."""
        errors = self._tree.unreadable.values()
        return {error.commit for error in errors if isinstance(error, AbsentSubmoduleError)}

    def unread_submodules(self, unchanged: Container[str]) -> list[Diagnostic]:
        """Return why selected submodules were not read, apart from those at `unchanged` commits."""
        folders = {
            self._project.shown(folder)
            for folder, error in self._tree.unreadable.items()
            if not (isinstance(error, AbsentSubmoduleError) and error.commit in unchanged)
        }
        return [found for found in self._as_committed.diagnostics if found.file in folders]

    @cached_property
    def ours(self) -> Snapshot:
        """Return the commit with our side of each conflict. Both at once could form a cycle."""
        return self._amended(self._sides(0))

    @cached_property
    def theirs(self) -> Snapshot:
        """Return the commit with their side of each conflict."""
        return self._amended(self._sides(1))

    @cached_property
    def last_parsed(self) -> Snapshot:
        """Return the commit with each broken file as it last parsed, since errors hide cycles."""
        contents = self._sides(0)
        snapshot, git = self.ours, self._git
        versions = dict.fromkeys(self._broken(snapshot), self.commit)
        for _ in range(_EARLIER_VERSIONS):
            versions = {
                path: earlier
                for path in self._broken(snapshot)
                if path in versions and (earlier := before_last_change(git, versions[path], path))
            }
            if not versions:
                break
            for path, commit in versions.items():
                with suppress(GitError):  # The file may have been broken from the start.
                    text = git.run("cat-file", "--filters", f"{commit}:{path}")
                    contents[path] = conflict_sides(text.encode(errors="surrogateescape"))[0]
            snapshot = self._amended(contents)
        return snapshot

    @cached_property
    def _tree(self) -> CommitTree:
        tree = CommitTree(self._git, self.commit, with_ignored=True)
        return self._stack.enter_context(closing(tree))

    @cached_property
    def _as_committed(self) -> Snapshot:
        return self._load(replace(self._project, tree=self._tree), self._settings)

    def _sides(self, side: int) -> dict[str, bytes]:
        """Return each file that has conflict markers, with only one side of its conflicts."""
        contents = Excerpt.of(self._tree, self._broken(self._as_committed) if self.errors else ())
        sides = {path: conflict_sides(content) for path, content in contents.items()}
        return {path: both[side] for path, both in sides.items() if both[0] != contents[path]}

    def _amended(self, contents: Mapping[str, bytes]) -> Snapshot:
        if not contents:
            return self._as_committed
        tree = _AmendedTree(self._tree, dict(contents))
        return self._load(replace(self._project, tree=tree), self._settings)

    def _broken(self, snapshot: Snapshot) -> list[str]:
        for apply in self._rules:  # A rule may read tests, bodies or more packages.
            apply(snapshot)
        found = (error for error in _errors(snapshot) if error.code != "unreadable")
        return sorted({error.file for error in found if error.file})


def _errors(snapshot: Snapshot) -> list[Diagnostic]:
    return [found for found in snapshot.diagnostics if found.severity == "error"]


class _AmendedTree:
    """A `Tree` in which some files have another content."""

    def __init__(self, tree: Tree, contents: Mapping[str, bytes]) -> None:
        self._tree, self._contents = tree, contents

    def list(self, folder: str) -> Listing:
        return self._tree.list(folder)

    def read(self, path: str) -> bytes:
        return self._contents[path] if path in self._contents else self._tree.read(path)

    def known_id(self, path: str) -> str | None:
        return None if path in self._contents else self._tree.known_id(path)

    def is_from_git(self, path: str) -> bool:
        return self._tree.is_from_git(path)

    def has_gaps(self) -> bool:
        return self._tree.has_gaps()

    def excerpt(self, paths: Iterable[str]) -> Files:
        return Excerpt.of(self, paths)
