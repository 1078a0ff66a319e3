"""Chooses the revisions that `--against` compares the work tree with, and reads them on demand."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial

from godeps.config import options
from godeps.config.settings import Settings
from godeps.extract import Extractor
from godeps.gate.snapshot import Snapshot
from godeps.golang.load.program import NothingSelectedError, Program
from godeps.listener import Listener
from godeps.sources.project import Project


class MergeBases:
    """The merge bases of the work tree and a ref. There are none without a ref."""

    def __init__(
        self, ref: str | None, project: Project, settings: Settings, listener: Listener
    ) -> None:
        self._project, self._settings, self._listener = project, settings, listener
        self._commits: list[str] = []
        if ref is not None:
            from godeps.sources.commit import repository_of

            self._commits = repository_of(project).merge_bases(ref)

    def readers(
        self, stack: ExitStack, extractor: Extractor, snapshot: Callable[[list[Program]], Snapshot]
    ) -> list[Callable[[], Snapshot]]:
        """Return a function for each base that reads it once. They work until `stack` closes."""
        project, read = self._project, partial(self._read, stack, extractor, snapshot)
        readers = [partial(read, commit, whole=False) for commit in self._commits]
        if project.folders != (project.outermost,) or self._settings[options.PACKAGE]:
            # What is selected now may have been elsewhere, or have had another path.
            readers += [partial(read, commit, whole=True) for commit in self._commits[:1]]
        return [cache(reader) for reader in readers]

    def _read(
        self,
        stack: ExitStack,
        extractor: Extractor,
        snapshot: Callable[[list[Program]], Snapshot],
        commit: str,
        whole: bool,
    ) -> Snapshot:
        from godeps.sources.commit import project_at

        project = stack.enter_context(project_at(self._project, commit, with_ignored=True))
        settings = self._settings
        if whole:
            project = replace(project, folders=(project.outermost,))
            settings = settings.overriding({options.PACKAGE: ()})
        try:
            base = snapshot(extractor.programs(project, settings))
        except NothingSelectedError:
            return snapshot([])
        # Unread code there only makes the gate stricter, and must not stop its own repair.
        for found in () if whole else base.diagnostics:
            if found.severity == "error":
                self._listener.message(f"at the merge base {commit[:10]}: {found}", "warning")
        return base
