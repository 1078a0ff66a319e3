"""Chooses the revisions that `--against` compares the work tree with.

`sources/git/history.py` finds the commits, and has the advice for shallow clones and unknown refs.
"""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from godeps.config import options
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.gate.snapshot import Snapshot
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic
from godeps.progress_listener import Listener
from godeps.sources.project import Project
from godeps.sources.tree import AbsentSubmoduleError

if TYPE_CHECKING:
    from godeps.gate.base_reader import BaseReader

Reading = Callable[[], Snapshot]


class MergeBases:
    """The merge bases of the work tree and a ref. There are none without a ref."""

    def __init__(
        self, ref: str | None, project: Project, settings: Settings, listener: Listener
    ) -> None:
        self._project, self._settings, self._listener = project, settings, listener
        self._commits: list[str] = []
        self._same_files: list[str] = []
        if ref is not None:
            from godeps.sources.git.history import commit_of, is_staged, merge_bases

            git = project.repository()
            self._commits, tip = merge_bases(git, ref), commit_of(git, ref)
            # After a squash or a cherry-pick, history does not show that the ref has it all.
            self._same_files = [tip] if tip not in self._commits and is_staged(git, tip) else []

    def readers(
        self,
        now: Snapshot,
        stack: ExitStack,
        extractor: Extractor,
        snapshot: Callable[[list[Program]], Snapshot],
    ) -> list[Reading]:
        """Return a function for each snapshot whose findings count as old.

        They are to be tried in order while any finding is left, and work until `stack` closes.
        `now` is the work tree.
        """
        if not self._commits:
            return []
        from godeps.gate.base_reader import BaseReader
        from godeps.sources.git.history import merged

        def load(project: Project, settings: Settings) -> Snapshot:
            return snapshot(extractor.programs(project, settings, may_be_empty=True))

        project, settings = self._project, self._settings
        git, commits = stack.enter_context(merged(project.repository(), self._commits))
        reader = partial(BaseReader, git=git, load=load, stack=stack)
        bases = [reader(commit, project, settings) for commit in commits]
        others = [reader(commit, project, settings) for commit in self._same_files]
        if project.folders != (project.outermost,) or settings[options.PACKAGE]:
            # What is selected now may have been elsewhere, or have had another path.
            whole = replace(project, folders=(project.outermost,))
            everything = settings.overriding({options.PACKAGE: ()})
            others += [reader(commit, whole, everything) for commit in commits]
        absent = now.absent_submodules
        _refuse_changed_submodules(absent, [*bases, *others], project)
        unchanged = {error.commit for error in absent.values()}
        readings = [reading for base in bases for reading in self._readings(base)]
        readings += [partial(_ours, other) for other in others]
        return readings + [
            partial(_refuse, base.commit, unread)
            for base in bases
            for unread in base.unread_submodules(unchanged)
        ]

    def _readings(self, base: "BaseReader") -> list[Reading]:
        # A broken file must not stop the change that mends it.
        for found in base.errors:
            self._listener.message(f"at the merge base {base.commit[:10]}: {found}", "warning")
        if not base.errors:
            return [partial(_ours, base)]
        return [partial(_ours, base), lambda: base.theirs, lambda: base.last_parsed]


def _ours(base: "BaseReader") -> Snapshot:
    return base.ours


def _refuse(commit: str, unread: Diagnostic) -> NoReturn:
    """Stop the run: a finding is left, and it may be old in a submodule that was not read."""
    raise GodepsError(f"at the merge base {commit[:10]}: {unread}")


def _refuse_changed_submodules(
    absent: Mapping[str, AbsentSubmoduleError], bases: list["BaseReader"], project: Project
) -> None:
    """Raise GodepsError if the change adds or updates a submodule that cannot be read."""
    for folder, error in absent.items():
        if not any(error.commit in base.absent_commits for base in bases):
            raise GodepsError(
                f"{project.shown(folder)}: the merge base does not have it at this commit, "
                f"and {error.strerror}, or leave it out with --exclude"
            )
