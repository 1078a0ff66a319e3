"""Chooses the revisions that `--against` compares the work tree with.

`sources/git/history.py` finds the commits, and has the advice for shallow clones and unknown refs.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from godeps.config import options
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.gate.base_reader import BaseReader
from godeps.gate.checks.base import CheckFactory
from godeps.gate.snapshot import Snapshot
from godeps.golang.load.program import Program
from godeps.graph import Diagnostic
from godeps.progress_listener import Listener
from godeps.sources.git.history import commit_of, is_staged, merge_bases, merged
from godeps.sources.project import Project
from godeps.sources.tree import AbsentSubmoduleError


class MergeBases:
    """The merge bases of the work tree and a ref."""

    def __init__(self, ref: str, project: Project, settings: Settings, listener: Listener) -> None:
        self._project, self._settings, self._listener = project, settings, listener
        self._warned: set[tuple[str, Diagnostic]] = set()
        git = project.repository()
        self._commits, tip = merge_bases(git, ref), commit_of(git, ref)
        # After a squash or a cherry-pick, history does not show that the ref has it all.
        self._same_files = [tip] if tip not in self._commits and is_staged(git, tip) else []

    def revisions(
        self,
        now: Snapshot,
        stack: ExitStack,
        extractor: Extractor,
        snapshot: Callable[[list[Program]], Snapshot],
        rules: Sequence[CheckFactory],
    ) -> Callable[[], Iterator[Snapshot]]:
        """Return a function that yields the snapshots whose findings count as old.

        Take the next one only while a finding is left, and before `stack` closes. `now` is the
        work tree.
        """

        if not self._commits:  # There is no commit yet.
            return lambda: iter(())

        def load(project: Project, settings: Settings) -> Snapshot:
            return snapshot(extractor.programs(project, settings, may_be_empty=True))

        project, settings = self._project, self._settings
        git, commits = stack.enter_context(merged(project.repository(), self._commits))
        reader = partial(BaseReader, git=git, load=load, rules=rules, stack=stack)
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
        return partial(self._snapshots, bases, others, unchanged)

    def _snapshots(
        self, bases: list[BaseReader], others: list[BaseReader], unchanged: set[str]
    ) -> Iterator[Snapshot]:
        for base in bases:
            self._warn_of_errors(base)
            yield base.ours
            if base.errors:  # There may be more now, in source that only a rule reads.
                yield base.theirs
                self._warn_of_errors(base)
                yield base.last_parsed
        yield from (other.ours for other in others)
        for base in bases:  # The finding that is left may be old in a submodule.
            if unread := base.unread_submodules(unchanged):
                raise GodepsError(f"at the merge base {base.commit[:10]}: {unread[0]}")

    def _warn_of_errors(self, base: BaseReader) -> None:
        """A broken file must not stop the change that mends it."""
        for found in base.errors:
            if (base.commit, found) not in self._warned:
                self._warned.add((base.commit, found))
                self._listener.message(f"at the merge base {base.commit[:10]}: {found}", "warning")


def _refuse_changed_submodules(
    absent: Mapping[str, AbsentSubmoduleError], bases: list[BaseReader], project: Project
) -> None:
    """Raise GodepsError if the change adds or updates a submodule that cannot be read."""
    for folder, error in absent.items():
        if not any(error.commit in base.absent_commits for base in bases):
            raise GodepsError(
                f"{project.shown(folder)}: the merge base does not have it at this commit, "
                f"and {error.strerror}, or leave it out with --exclude"
            )
