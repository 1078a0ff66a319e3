"""What a check says about an edge or a declaration that nothing accepts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from godeps.analysis.multimap import multimap
from godeps.golang.build.every_build import ALL
from godeps.golang.load.build_search import BuildName
from godeps.graph import Site
from godeps.reports.document import Phrase


class BuildNames(tuple[BuildName, ...]):
    """The builds that a finding names. There are none if all that were checked have it."""

    __slots__ = ()

    def phrase(self) -> str:
        """Return the words that end a finding's title."""
        if any(build.platform == ALL for build in self):
            return " if one build has it all (there are too many tags to tell)"
        return f" on {', '.join(map(str, self))}" if self else ""

    def as_json(self) -> dict[str, object]:
        tags = [tag for build in self for tag in build.tags]
        platforms = [build.platform for build in self if build.platform != ALL]
        return {"platforms": platforms, **({"tags": tags} if tags else {})}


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
    summary: "Callable[[Sequence[Finding]], str]"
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


def by_category(findings: Iterable[Finding]) -> dict[Category, list[Finding]]:
    """Group findings, and keep their order."""
    return multimap((finding.category, finding) for finding in findings)
