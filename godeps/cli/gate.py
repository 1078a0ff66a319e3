"""What `check` and `baseline` share: reading the code, and finding the baseline."""

import fnmatch
import os
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from godeps import options
from godeps.cli.flags import Invocation
from godeps.cli.terminal import StatusLine, refuse_unread, report_diagnostics, say
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.gate.baseline import (
    BASELINE_NAME,
    Baseline,
    Build,
    Entry,
    kinds_text,
    levels_text,
    parse_baseline,
)
from godeps.gate.coverage import Coverage
from godeps.gate.finding import Finding, Rename
from godeps.gate.judge import Judgement, judge
from godeps.gate.rule import Policy
from godeps.gate.snapshot import Snapshot
from godeps.golang.program import NothingSelectedError, Program
from godeps.sources.project import Project
from godeps.sources.text import decode_text, read_file


class BaselineFile(NamedTuple):
    path: Path
    shown: str
    home: str
    """The folder of the tree that it speaks for."""
    content: Baseline | None
    """None if there is no such file."""


class Outcome(NamedTuple):
    levels: list[Judgement]
    findings: list[Finding]
    coverage: Coverage
    files: int

    @property
    def renames(self) -> tuple[Rename, ...]:
        return tuple(rename for level in self.levels for rename in level.renames)

    @property
    def stale(self) -> tuple[Entry, ...]:
        return tuple(entry for level in self.levels for entry in level.pruned.stale)

    def note_unread_builds(self) -> None:
        if builds := ", ".join(map(str, self.coverage.unread_builds)):
            say(
                f"the baseline also covers {builds}: that was not read, so no entry is stale",
                "note",
            )


class Gate:
    def __init__(self, invocation: Invocation) -> None:
        self._project, self._config, self._settings = invocation
        settings = self._settings
        tags = tuple(sorted(settings[options.TAGS]))
        self.wanted = Baseline(
            levels=frozenset(settings[options.CHECK_LEVELS]),
            kinds=frozenset(settings[options.EDGES]) - {"implements"},
            builds=frozenset(
                Build(platform, tags, settings[options.TESTS])
                for platform in settings[options.PLATFORM]
            ),
            entries={},
        )
        """The settings of this run, as an empty baseline."""
        if not self.wanted.kinds:
            raise GodepsError("--edges: implements edges never make a cycle; add another kind")
        self._levels = [level for level in options.GATE_LEVELS if level in self.wanted.levels]
        self.file = self._find_baseline()

    def mismatch(self) -> str | None:
        """How the baseline's settings differ from this run's."""
        if not (old := self.file.content):
            return None
        made, asked = (
            f"--level {levels_text(one.levels)} --edges {kinds_text(one.kinds)}"
            for one in (old, self.wanted)
        )
        return None if made == asked else f"{self.file.shown} was made with `{made}`, not `{asked}`"

    def judge(self, against: str | None = None, explain: bool = False) -> Outcome:
        project, settings = self._project, self._settings
        commits = _merge_bases(project, against) if against is not None else []
        with StatusLine() as status:
            extractor = Extractor(settings, self._levels, self.wanted.kinds, status.reading)
            now = self._snapshot(extractor.programs(project, settings))
        refuse_unread(now.diagnostics)
        report_diagnostics(now.diagnostics)
        self._warn_of_idle_globs(now)
        old = self.file.content or self.wanted
        unread = [b for b in sorted(old.builds) if not any(n.covers(b) for n in self.wanted.builds)]
        coverage = Coverage(now.programs, self.file.home, unread)
        generated = now.generated_files if settings[options.ALLOW_GENERATED] else ()
        policy = Policy(settings[options.ALLOW], generated)
        with ExitStack() as stack:
            read = partial(self._base, extractor, stack)
            bases = [cache(partial(read, commit, whole=False)) for commit in commits]
            if commits and (project.folders != (project.outermost,) or settings[options.PACKAGE]):
                # What is selected now may have been elsewhere, or have had another path.
                bases.append(cache(partial(read, commits[0], whole=True)))
            levels = [judge(v, policy, old.entries, coverage, bases) for v in now.levels.values()]
            findings = (
                [f for level in levels for f in level.findings(now.generated_files)]
                if explain
                else []
            )
        return Outcome(levels, findings, coverage, now.file_count)

    def _snapshot(self, programs: list[Program]) -> Snapshot:
        return Snapshot(programs, self._levels, self.wanted.kinds)

    def _base(self, extractor: Extractor, stack: ExitStack, commit: str, whole: bool) -> Snapshot:
        from godeps.sources.commit import project_at

        project = stack.enter_context(project_at(self._project, commit, with_ignored=True))
        settings = self._settings
        if whole:
            project = replace(project, folders=(project.outermost,))
            settings = settings.overriding({options.PACKAGE: ()})
        try:
            base = self._snapshot(extractor.programs(project, settings))
        except NothingSelectedError:
            return self._snapshot([])
        # Unread code there only makes the gate stricter, and must not stop its own repair.
        for found in () if whole else base.diagnostics:
            if found.severity == "error":
                say(f"at the merge base {commit[:10]}: {found}", label="warning")
        return base

    def _warn_of_idle_globs(self, now: Snapshot) -> None:
        """Findings show `ast.Node` for short, which as a glob matches no id."""
        graphs = (graph for view in now.levels.values() for graph in view.tangled.values())
        ids = [node.id for graph in graphs for node in graph.nodes]
        for glob in (glob for entry in self._settings[options.ALLOW] for glob in entry):
            if not fnmatch.filter(ids, glob) and (meant := fnmatch.filter(ids, f"*/{glob}")):
                message = f"[[check.allow]]: {glob!r} matches no full id, such as {meant[0]!r}"
                say(f"{message}; did you mean '*/{glob}'?", label="warning")

    def _find_baseline(self) -> BaselineFile:
        project, home = self._project, self._config.folder
        if (named := self._settings[options.BASELINE]) is None:
            if home is None:
                home = project.find_upward(BASELINE_NAME)
            home = project.top if home is None else home
            path = project.root / home / BASELINE_NAME
        else:
            folder = self._settings.layer_with(options.BASELINE).config_folder
            path = Path(named) if folder is None else project.path_in_config(folder, named)
            is_beside_config = home is not None and path.absolute().parent == project.root / home
            if home is None or not is_beside_config:
                home = project.outermost
        full = Path(os.path.abspath(path))
        inside = full.is_relative_to(project.root / project.outermost)
        shown = project.shown(full.relative_to(project.root).as_posix()) if inside else str(path)
        if not os.path.lexists(path):
            return BaselineFile(path, shown, home, None)
        content = parse_baseline(decode_text(read_file(path, shown), shown), shown)
        return BaselineFile(path, shown, home, content)


def _merge_bases(project: Project, ref: str) -> list[str]:
    from godeps.sources.commit import repository_of

    return repository_of(project).merge_bases(ref)
