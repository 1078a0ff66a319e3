"""What a verdict says, in words and rows that each format lays out in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from godeps.gate.finding import Finding, Reference, Verdict
from godeps.graph import Site
from godeps.wording import counted, noun

_CYCLE_ROWS = 12
_OTHER_ROWS = 5
_LISTED = 10
_WHICH_IS_NEW = (
    "Any reference that is newly on a cycle may be the one that was added; `--against origin/main` "
    "tells which."
)


class Row(NamedTuple):
    place: str
    reference: str
    how: str


class Section(NamedTuple):
    heading: str
    rows: list[Row]
    omitted: int


class Story(NamedTuple):
    place: str
    title: str
    """Free of names from the source."""
    reference: str
    sections: list[Section]


def story_of(finding: Finding) -> Story:
    names = finding.names

    def row(found: Reference) -> Row:
        how = " ".join(filter(None, [found.site.kind, found.site.member]))
        how += f", and {counted(found.mentions - 1, 'more mention')}" if found.mentions > 1 else ""
        return Row(place_of(found.site), f"{names[found.source]} -> {names[found.target]}", how)

    def section(heading: str, references: Sequence[Reference], most: int) -> Section:
        return Section(heading, [*map(row, references[:most])], max(0, len(references) - most))

    on_cycle = set(finding.cycle)
    others = [found for found in finding.references if found not in on_cycle]
    undo = () if finding.undo == finding.cut else finding.undo
    cure = "A cheaper cure, in older code," if undo else "The cheapest cure"
    sections = [
        section("The shortest cycle through it", finding.cycle, _CYCLE_ROWS),
        section("Also newly on a cycle", others, _OTHER_ROWS),
        section(f"To undo it, remove {_these(undo)}, which the change added", undo, _OTHER_ROWS),
        section(f"{cure} is to remove {_these(finding.cut)}", finding.cut, _OTHER_ROWS),
    ]
    anchor = row(finding.anchor)
    return Story(anchor.place, title_of(finding), anchor.reference, [s for s in sections if s.rows])


def _these(references: Sequence[Reference]) -> str:
    return "this reference" if len(references) == 1 else f"these {len(references):,} references"


def title_of(finding: Finding) -> str:
    size = counted(len(finding.members), finding.level)
    change = {
        "new": f"makes a tangle of {size}",
        "grown": f"grows a tangle to {size}",
        "joined": f"joins tangles into one of {size}",
        "inside": f"lies inside a tangle of {size}",
    }[finding.change]
    where = f" on {', '.join(finding.builds)}" if finding.builds else ""
    return f"A new {noun(finding.level)} cycle {change}{where}"


def place_of(site: Site) -> str:
    return f"{site.file}:{site.line}"


def summary(verdict: Verdict) -> str:
    read = f"{counted(verdict.files, 'file')} read for {', '.join(verdict.platforms)}"
    if verdict.findings:
        return f"New cycles in {counted(len(verdict.findings), 'tangle')}; {read}"
    if not verdict.passed:
        return f"Failed under --strict, as the baseline can shrink; no new cycles, {read}"
    return f"No new cycles; {read}; {counted(verdict.accepted, 'cyclic reference')} accepted"


def advice(verdict: Verdict) -> str:
    """How to accept what was found. Code is in backticks."""
    by_design = (
        "What is recursive by design can be declared under `[[check.allow]]` in `godeps.toml`."
    )
    if verdict.baseline or verdict.against:
        command = "godeps baseline --accept-new" if verdict.baseline else "godeps baseline"
        accept = f"To accept a cycle, run `{command}` with the same options and commit the file."
        if not verdict.against and any(found.references[1:] for found in verdict.findings):
            return f"{_WHICH_IS_NEW} {accept} {by_design}"
        return f"{accept} {by_design}"
    return (
        "Nothing is accepted yet, so every cycle counts. To fail on new ones only, run "
        "`godeps baseline` and commit the file, or use `godeps check --against origin/main`. "
        + by_design
    )


def footnotes(verdict: Verdict) -> list[tuple[str, list[str], int]]:
    """A heading, the first few lines, and how many more there are."""
    renames = [f"{rename.level} {rename.old} => {rename.new}" for rename in verdict.renames]
    caveat = "" if verdict.against else " (judged without their members; `--against` sees those)"
    notes = [
        (f"Taken as renamed or moved{caveat}", renames),
        (stale_heading(verdict), [str(entry) for entry in verdict.stale]),
    ]
    return [(head, lines[:_LISTED], max(0, len(lines) - _LISTED)) for head, lines in notes if lines]


def stale_heading(verdict: Verdict) -> str:
    entries = counted(len(verdict.stale), "baseline entry")
    verb = "is" if len(verdict.stale) == 1 else "are"
    return f"{entries} {verb} no longer needed; `godeps baseline` prunes the file"
