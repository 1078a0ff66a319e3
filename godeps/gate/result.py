"""The result of the gate, from which every output format and the next baseline are made."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from godeps.baseline.format import VERSION, Build, Comment, Entry
from godeps.golang.build.every_build import ALL
from godeps.wording import counted

if TYPE_CHECKING:
    from godeps.gate.finding import Finding


class RenamedNode(NamedTuple):
    """A node that was taken for an accepted one under a new id."""

    level: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.level} {self.old} => {self.new}"


class Weakening(NamedTuple):
    """An edit of a config by which the change makes the gate judge less."""

    file: str
    edit: str

    def __str__(self) -> str:
        return f"{self.file}: {self.edit}"


class RunDescription(NamedTuple):
    """What a run read, and what it compared that with."""

    files: int
    platforms: tuple[str, ...]
    baseline: str | None
    """The name of the baseline file, if there is one."""
    against: str | None
    strict: bool
    read_file: Callable[[str], bytes]
    """It takes a file's name as output gives it, and may raise OSError."""
    has_rules: bool
    baseline_version: int = VERSION
    baseline_builds: Collection[Build] = ()


class CheckResult(NamedTuple):
    """What one check found, or all the checks of a run together."""

    run: RunDescription
    findings: "tuple[Finding, ...]" = ()
    new: tuple[Entry, ...] = ()
    """The flagged edges that nothing accepts, as a baseline would list them."""
    kept: Mapping[Entry, Comment] = {}
    """The baseline's entries that are still needed, under today's names."""
    stale: Mapping[Entry, Comment] = {}
    """The baseline's entries that are no longer needed."""
    lapsed: tuple[Entry, ...] = ()
    """The entries that would accept a finding, had they not been stale at the merge base."""
    renames: tuple[RenamedNode, ...] = ()
    accepted: int = 0
    """How many flagged edges were let through."""
    fails: bool = False
    """Whether any new edge is more than a warning."""
    weakenings: tuple[Weakening, ...] = ()
    accepted_unused: int | None = None
    """How many unused declarations were let through, if any were looked for."""

    @property
    def passed(self) -> bool:
        return not self.fails and not (self.run.strict and self.stale)

    @property
    def has_details(self) -> bool:
        """Tell whether there is more to tell than the summary."""
        return bool(self.findings or self.stale or self.renames or self.weakenings)

    def merged(self, other: "CheckResult") -> "CheckResult":
        unused = [n for n in (self.accepted_unused, other.accepted_unused) if n is not None]
        return CheckResult(
            self.run,
            self.findings + other.findings,
            self.new + other.new,
            {**self.kept, **other.kept},
            {**self.stale, **other.stale},
            self.lapsed + other.lapsed,
            tuple(dict.fromkeys(self.renames + other.renames)),
            self.accepted + other.accepted,
            self.fails or other.fails,
            self.weakenings + other.weakenings,
            sum(unused) if unused else None,
        )

    def with_other_config(self, other: "CheckResult", config: str) -> "CheckResult":
        """Add the result of another godeps.toml, whose baseline and `strict` are its own."""
        from godeps.reports.document import Code

        note = "Config: ", Code(config)
        findings = tuple(
            found._replace(notes=(note, *found.notes), identity=(config, *found.identity))
            for found in other.findings
        )
        takes_baseline = not self.run.baseline or (other.stale and not self.stale)
        run = self.run._replace(
            baseline=(other if takes_baseline else self).run.baseline,
            has_rules=self.run.has_rules or other.run.has_rules,
        )
        return self._replace(run=run).merged(
            other._replace(findings=findings, fails=not other.passed)
        )


def summary(result: CheckResult) -> str:
    """Say in one line whether the gate passed, and what it read."""
    run = result.run
    builds = "every build" if run.platforms == (ALL,) else ", ".join(run.platforms)
    read = f"{counted(run.files, 'file')} read for {builds}"
    failures = [found for found in result.findings if not found.is_warning]
    warned = len(result.findings) - len(failures)
    warnings = [counted(warned, "warning")] if warned else []
    if failures:
        from godeps.gate.finding import by_category

        counts = (category.summary(found) for category, found in by_category(failures).items())
        return "; ".join([*counts, *warnings, read])
    feared = "cycles or violations" if run.has_rules else "cycles"
    if result.accepted_unused is not None:
        feared = f"{feared.replace(' or', ',')} or unused code"
    if not result.passed:
        return f"Failed under --strict, as the baseline can shrink; no new {feared}, {read}"
    accepted = counted(result.accepted, "cyclic reference")
    if run.has_rules:
        accepted += " or violation" + "s" * (result.accepted != 1)
    if result.accepted_unused:
        accepted += f" and {counted(result.accepted_unused, 'unused declaration')}"
    verdict = f"Passed with {warnings[0]}" if warnings else f"No new {feared}"
    return f"{verdict}; {read}; {accepted} accepted"
