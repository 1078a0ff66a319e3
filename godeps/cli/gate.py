"""What `check` and `baseline` share: reading the code, and finding the baseline."""

import os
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
    kinds_text,
    levels_text,
    parse_baseline,
)
from godeps.gate.judge import Judgement, Policy
from godeps.gate.snapshot import Snapshot
from godeps.golang.program import NothingSelectedError
from godeps.sources.text import decode_text, read_file


class BaselineFile(NamedTuple):
    path: Path
    shown: str
    home: str
    """The folder of the tree that it speaks for."""
    content: Baseline | None
    """None if there is no such file."""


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

    def judge(self, against: str | None = None) -> tuple[Judgement, int]:
        """The judgement, and the number of files that it rests on."""
        levels = [level for level in options.GATE_LEVELS if level in self.wanted.levels]
        settings, kinds = self._settings, self.wanted.kinds
        commit = self._merge_base(against) if against is not None else None
        with StatusLine() as status:
            extractor = Extractor(settings, levels, kinds, status.reading)
            now = Snapshot(extractor.programs(self._project), levels, kinds)
        refuse_unread(now.diagnostics)
        report_diagnostics([found for found in now.diagnostics if found.severity != "note"])
        policy = Policy(settings[options.ALLOW], settings[options.ALLOW_GENERATED])
        known = self.file.content, self.file.home
        if commit is None:
            return Judgement(now, policy, self.wanted.builds, *known), now.file_count

        from godeps.sources.commit import project_at

        with project_at(self._project, commit, with_ignored=True) as old_project:
            try:
                base = Snapshot(extractor.programs(old_project), levels, kinds)
            except NothingSelectedError:
                base = Snapshot([], levels, kinds)
            # Unread code there only makes the gate stricter, and must not stop its own repair.
            folders = set(map(self._project.shown, self._project.folders))
            for found in base.diagnostics:
                if found.severity == "error" and found.file not in folders:
                    say(f"at the merge base {commit[:10]}: {found}", label="warning")
            return Judgement(now, policy, self.wanted.builds, *known, base), now.file_count

    def _merge_base(self, ref: str) -> str:
        from godeps.sources.commit import repository_of

        return repository_of(self._project).merge_base(ref)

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
            home = project.outermost if home is None else home
        full = Path(os.path.abspath(path))
        inside = full.is_relative_to(project.root / project.outermost)
        shown = project.shown(full.relative_to(project.root).as_posix()) if inside else str(path)
        if not os.path.lexists(path):
            return BaselineFile(path, shown, home, None)
        content = parse_baseline(decode_text(read_file(path, shown), shown), shown)
        return BaselineFile(path, shown, home, content)
