"""The gate's result, from which every output format is made."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from godeps.gate.baseline import Entry
from godeps.graph import Site


class Reference(NamedTuple):
    """An edge, shown by one of its sites."""

    source: str
    target: str
    site: Site
    mentions: int


class Finding(NamedTuple):
    """One tangle that holds cyclic references that are not accepted."""

    level: str
    change: Literal["new", "grown", "joined", "inside"]
    members: tuple[str, ...]
    names: Mapping[str, str]
    """Of each member, for people."""
    references: tuple[Reference, ...]
    """The newly cyclic ones. The first is the anchor: the likeliest cause."""
    cycle: tuple[Reference, ...]
    """The shortest through the anchor, starting with it."""
    cut: tuple[Reference, ...]
    """Removing all of these clears the finding."""
    undo: tuple[Reference, ...]
    """So does removing these, which the change added. Empty if that is not known, or not so."""
    builds: tuple[str, ...]
    """The platforms that have it, when several were checked and not all do."""

    @property
    def anchor(self) -> Reference:
        return self.references[0]


class Rename(NamedTuple):
    level: str
    old: str
    new: str


class Verdict(NamedTuple):
    findings: tuple[Finding, ...]
    renames: tuple[Rename, ...]
    stale: tuple[Entry, ...]
    """The baseline's entries that are no longer needed."""
    accepted: int
    """How many cyclic edges were let through."""
    files: int
    platforms: tuple[str, ...]
    baseline: str | None
    """The file's name, if one was read."""
    against: str | None
    strict: bool

    @property
    def passed(self) -> bool:
        return not self.findings and not (self.strict and self.stale)
