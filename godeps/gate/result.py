"""The result of the gate, from which every output format and the next baseline are made."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from godeps.gate.baseline import Comment, Entry
from godeps.graph import Site


class Reference(NamedTuple):
    """An edge, shown by one of its sites."""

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


class FindingType(NamedTuple):
    """What all findings of one check share. SARIF calls this a rule."""

    id: str
    name: str
    description: str
    remedy: str


class Finding(NamedTuple):
    """One problem that a check found and that nothing accepts."""

    category: Category
    type: FindingType
    title: str
    """It holds no name from the source, so it needs no escaping."""
    anchor: Reference
    """The likeliest cause, at whose site the finding is reported."""
    is_anchor_certain: bool
    names: Mapping[str, str]
    """The short name of each node that its references join."""
    evidence: tuple[Evidence, ...]
    """CI systems that link to related places take them from the first."""
    identity: tuple[str, ...]
    """It tells the finding from all others, and stays the same when lines move."""
    data: Mapping[str, object]
    """The finding as `--format json` gives it."""


class RenamedNode(NamedTuple):
    """A node that was taken for an accepted one under a new id."""

    level: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.level} {self.old} => {self.new}"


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


class CheckResult(NamedTuple):
    """What one check found, or all the checks of a run together."""

    run: RunDescription
    findings: tuple[Finding, ...] = ()
    new: tuple[Entry, ...] = ()
    """The flagged edges that nothing accepts, as a baseline would list them."""
    kept: Mapping[Entry, Comment] = {}
    """The baseline's entries that are still needed, under today's names."""
    stale: tuple[Entry, ...] = ()
    """The baseline's entries that are no longer needed."""
    renames: tuple[RenamedNode, ...] = ()
    accepted: int = 0
    """How many flagged edges were let through."""

    @property
    def passed(self) -> bool:
        return not self.new and not (self.run.strict and self.stale)

    def merged(self, other: CheckResult) -> CheckResult:
        return CheckResult(
            self.run,
            self.findings + other.findings,
            self.new + other.new,
            {**self.kept, **other.kept},
            self.stale + other.stale,
            tuple(dict.fromkeys(self.renames + other.renames)),
            self.accepted + other.accepted,
        )

    def by_category(self) -> dict[Category, list[Finding]]:
        groups: dict[Category, list[Finding]] = {}
        for finding in self.findings:
            groups.setdefault(finding.category, []).append(finding)
        return groups
