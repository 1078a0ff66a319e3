"""The result of the gate, from which every output format and the next baseline are made."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from godeps.baseline.format import VERSION, Build, Comment, Entry
from godeps.gate.build_names import BuildNames
from godeps.graph import Site
from godeps.reports.document import Code, Phrase


class Reference(NamedTuple):
    """An edge, shown by one of its sites. A declaration by itself has no target."""

    source: str
    target: str
    site: Site
    mentions: int

    def as_json(self) -> dict[str, object]:
        ends = {"source": self.source, "target": self.target}
        return {**ends, **self.site._asdict(), "weight": self.mentions}


class Evidence(NamedTuple):
    """References that explain a finding, under a heading that says how."""

    heading: str
    references: Sequence[Reference]
    most_shown: int = 5


class Category(NamedTuple):
    """The findings that the output counts and lists together, such as cycles of all levels."""

    json_key: str
    summary: Callable[[Sequence[Finding]], str]
    noun: str
    advice: str
    """A sentence on what to do about such a finding, other than accept it."""
    in_full: int = 5
    in_brief: int = 30
    """A person is shown this many findings in full, and then this many on one line each."""
    is_listed_by_type: bool = False
    """Whether those limits hold for each type of finding by itself."""


class FindingType(NamedTuple):
    """What all findings of one check share. SARIF calls this a rule."""

    id: str
    name: str
    description: str
    remedy: str


class Finding(NamedTuple):
    """A cycle or a violation that a check found, and that nothing accepts."""

    category: Category
    type: FindingType
    title: Phrase
    anchor: Reference
    """The likeliest cause, at whose site the finding is reported."""
    is_anchor_certain: bool
    name_of: Callable[[str], str]
    """It gives the short name of each node that the references join."""
    evidence: Callable[[], Sequence[Evidence]]
    """It is called only for findings that are shown in full. CI systems link to the first list."""
    identity: tuple[str, ...]
    """It tells the finding from all others, and stays the same when lines move."""
    data: Callable[[], Sequence[Mapping[str, object]]]
    """It gives the objects that stand for the finding in `--format json`."""
    size: int = 1
    """How many objects those are."""
    notes: tuple[Phrase, ...] = ()
    """Sentences that come before the evidence."""
    is_warning: bool = False
    """Whether `--warn` keeps it from failing the gate."""
    is_unknown_to_format_1: bool = False
    """Whether the releases that wrote baselines of format 1 may not have looked for it."""
    builds: BuildNames = BuildNames()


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
    findings: tuple[Finding, ...] = ()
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

    def merged(self, other: CheckResult) -> CheckResult:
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

    def with_other_config(self, other: CheckResult, config: str) -> CheckResult:
        """Add the result of another godeps.toml, whose baseline and `strict` are its own."""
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


def by_category(findings: Iterable[Finding]) -> dict[Category, list[Finding]]:
    """Group findings, and keep their order."""
    groups: dict[Category, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.category, []).append(finding)
    return groups
