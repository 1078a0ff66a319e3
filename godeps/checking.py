"""The gate's pipeline: find the baseline, read the code, judge it, and revise the baseline."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from godeps.config import options
from godeps.config.file import Config
from godeps.config.settings import Settings
from godeps.errors import GodepsError
from godeps.extract import Extractor
from godeps.gate.baseline import (
    BASELINE_NAME,
    Baseline,
    Build,
    Entry,
    Remark,
    kinds_text,
    levels_text,
    parse_baseline,
)
from godeps.gate.coverage import Coverage
from godeps.gate.finding import Finding, Rename, Verdict
from godeps.gate.judge import Judgement, judge
from godeps.gate.rule import Policy
from godeps.gate.snapshot import Snapshot
from godeps.golang.cache.by_content import Progress
from godeps.golang.load.program import NothingSelectedError, Program
from godeps.sources.project import Project
from godeps.sources.text import decode_text, read_file

_HEADING = "# The cyclic references that `godeps check` accepts. Comments are kept."


class BaselineFile(NamedTuple):
    path: Path
    shown: str
    home: str
    """The folder of the tree that it speaks for."""
    content: Baseline | None
    """None if there is no such file."""


class Reading(NamedTuple):
    snapshot: Snapshot
    extractor: Extractor
    """It holds what was parsed, most of which a merge base shares."""


class Outcome(NamedTuple):
    levels: list[Judgement]
    findings: list[Finding]
    coverage: Coverage
    files: int
    warnings: list[str]

    @property
    def renames(self) -> tuple[Rename, ...]:
        return tuple(rename for level in self.levels for rename in level.renames)

    @property
    def stale(self) -> tuple[Entry, ...]:
        return tuple(entry for level in self.levels for entry in level.pruned.stale)

    @property
    def added(self) -> list[Entry]:
        return [entry for level in self.levels for entry in level.new_entries]


class Gate:
    def __init__(self, project: Project, config: Config, settings: Settings) -> None:
        self._project, self._settings = project, settings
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
        self.file = _find_baseline(project, config, settings)

    def mismatch(self) -> str | None:
        """How the baseline's settings differ from this run's."""
        if not (old := self.file.content):
            return None
        made, asked = (
            f"--level {levels_text(one.levels)} --edges {kinds_text(one.kinds)}"
            for one in (old, self.wanted)
        )
        return None if made == asked else f"{self.file.shown} was made with `{made}`, not `{asked}`"

    def merge_bases(self, ref: str) -> list[str]:
        from godeps.sources.commit import repository_of

        return repository_of(self._project).merge_bases(ref)

    def read(self, progress: Progress | None = None) -> Reading:
        extractor = Extractor(self._settings, self._levels, self.wanted.kinds, progress)
        return Reading(self._snapshot(extractor.programs(self._project, self._settings)), extractor)

    def judge(self, reading: Reading, commits: Sequence[str], explain: bool) -> Outcome:
        """The cycles that these commits have are accepted too."""
        project, settings = self._project, self._settings
        now, extractor = reading
        if errors := [found for found in now.diagnostics if found.severity == "error"]:
            raise GodepsError(str(errors[0]))
        warnings = list(_idle_globs(now, settings[options.ALLOW]))
        old = self.file.content or self.wanted
        unread = [b for b in sorted(old.builds) if not any(n.covers(b) for n in self.wanted.builds)]
        coverage = Coverage(now.programs, self.file.home, unread)
        generated = now.generated_files if settings[options.ALLOW_GENERATED] else ()
        policy = Policy(settings[options.ALLOW], generated)
        with ExitStack() as stack:
            read = partial(self._base, extractor, stack, warnings)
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
        return Outcome(levels, findings, coverage, now.file_count, warnings)

    def verdict(self, outcome: Outcome) -> Verdict:
        return Verdict(
            findings=tuple(outcome.findings),
            renames=outcome.renames,
            stale=outcome.stale,
            accepted=sum(len(level.cycles.pairs - level.new) for level in outcome.levels),
            files=outcome.files,
            platforms=self._settings[options.PLATFORM],
            baseline=self.file.shown if self.file.content else None,
            against=self._settings[options.AGAINST],
            strict=self._settings[options.STRICT],
        )

    def revised(self, outcome: Outcome, accept_new: bool) -> Baseline:
        """The first baseline takes in every cycle; a later one only shrinks, unless it is told."""
        old = self.file.content
        entries = {entry: r for level in outcome.levels for entry, r in level.pruned.kept.items()}
        if old and not accept_new:
            return self.wanted._replace(builds=old.builds, entries=entries, notes=old.notes)
        return self.wanted._replace(
            builds=self.wanted.builds.union(outcome.coverage.unread_builds),
            entries=dict.fromkeys(outcome.added, Remark()) | entries,
            notes=old.notes if old else (_HEADING,),
        )

    def _snapshot(self, programs: list[Program]) -> Snapshot:
        return Snapshot(programs, self._levels, self.wanted.kinds)

    def _base(
        self, extractor: Extractor, stack: ExitStack, warnings: list[str], commit: str, whole: bool
    ) -> Snapshot:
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
                warnings.append(f"at the merge base {commit[:10]}: {found}")
        return base


def _idle_globs(now: Snapshot, allow: Sequence[Sequence[str]]) -> Iterator[str]:
    """Findings show `ast.Node` for short, which as a glob matches no id."""
    graphs = (graph for view in now.levels.values() for graph in view.tangled.values())
    nodes = [node for graph in graphs for node in graph.nodes]
    for glob in (glob for entry in allow for glob in entry):
        if any(fnmatchcase(node.id, glob) for node in nodes):
            continue
        for node in nodes:
            if fnmatchcase(node.id, f"*/{glob}"):
                meant = f"*/{glob}"
            elif "." in glob and fnmatchcase(f"{node.package_name}.{node.name}", glob):
                meant = f"{node.package}.{glob.partition('.')[2]}"
            else:
                continue
            message = f"[[check.allow]]: {glob!r} matches no full id, such as {node.id!r}"
            yield f"{message}; did you mean {meant!r}?"
            break


def _find_baseline(project: Project, config: Config, settings: Settings) -> BaselineFile:
    home = config.folder
    if (named := settings[options.BASELINE]) is None:
        if home is None:
            home = project.find_upward(BASELINE_NAME)
        home = project.top if home is None else home
        path = project.root / home / BASELINE_NAME
    else:
        folder = settings.layer_with(options.BASELINE).config_folder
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
