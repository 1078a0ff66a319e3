"""The sentences and rows that all formats use to tell a result."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from godeps.baseline.format import Build
from godeps.baseline.succession import heirs
from godeps.gate.finding import Finding, Reference, by_category
from godeps.gate.result import CheckResult, RunDescription
from godeps.reports.document import Block, Code, Paragraph, Phrase, Table, first_rows, joined
from godeps.reports.names import mentions
from godeps.wording import counted

WEAKER = "This change makes the gate judge less"
_LISTED = 10
_OTHER_BUILDS = (
    "The baseline was written for fewer builds than are now judged, so a finding in another build "
    "may be old: `--accept-new` is then the upgrade step."
)
_WHICH_IS_NEW = (
    "Any reference that is newly on a cycle may be the one that was added; `--against origin/main` "
    "tells which."
)
_UPGRADE = (
    "The baseline is from a release that checked less, so findings may lie in old code: "
    "`--accept-new` is then the upgrade step."
)
_REPLACED = "If a stale entry has only been renamed, that command keeps its comments."
_LAPSED = (
    "A baseline entry that was stale at the merge base accepts nothing; "
    "to renew it, write a new `# reason` beside it."
)


def row(finding: Finding, found: Reference) -> tuple[Code, Code, Code]:
    """Say where a reference is, what it joins, and how."""
    site, name_of = found.site, finding.name_of
    how = "".join(mentions(site, found.mentions))
    arrow = " -> ".join(name_of(end) for end in (found.source, found.target) if end)
    return Code(f"{site.file}:{site.line}"), Code(arrow), Code(how)


def title(finding: Finding) -> Phrase:
    """Say what a finding is about, and whether it is only a warning."""
    return joined("Warning: " * finding.is_warning, finding.title)


class Shortlist(NamedTuple):
    """Findings of one kind, shortened for a person."""

    in_full: list[Finding]
    in_brief: list[Finding]
    omitted: int


def shortlists(result: CheckResult) -> Iterator[Shortlist]:
    """Shorten each kind by itself, so that a flood of one cannot hide another. Warnings go last."""
    kinds: dict[object, list[Finding]] = {}
    for found in sorted(result.findings, key=lambda found: found.is_warning):
        kind = found.type if found.category.is_listed_by_type else found.category
        kinds.setdefault((kind, found.is_warning), []).append(found)
    for findings in kinds.values():
        full = findings[0].category.in_full
        shown = full + findings[0].category.in_brief
        yield Shortlist(findings[:full], findings[full:shown], len(findings[shown:]))


def evidence_blocks(finding: Finding) -> Iterator[Block]:
    """Give the notes, then each list of evidence as a table. The tables share their columns."""
    yield from map(Paragraph, finding.notes)
    lists = finding.evidence()
    tables = [
        first_rows(one.references, one.most_shown, lambda found: row(finding, found))
        for one in lists
    ]
    all_rows = [cells for table in tables for cells in table.rows]
    for evidence, table in zip(lists, tables, strict=True):
        yield Paragraph(f"{evidence.heading}:")
        yield table._replace(aligned_with=all_rows)


def advice(result: CheckResult) -> str:
    """Say how to accept what was found. Commands are in backticks."""
    run, categories = result.run, by_category(result.findings)
    what = " or ".join(category.noun for category in categories)
    if run.baseline or run.against:
        command = "godeps baseline --accept-new" if run.baseline else "godeps baseline"
        accept = f"To accept a {what}, run `{command}` with the same options and commit the file."
        is_old = run.baseline_version == 1 and not run.against
        remarks = {
            _REPLACED: bool(heirs(result.stale, result.new)),
            _UPGRADE: is_old and any(found.is_unknown_to_format_1 for found in result.findings),
            _OTHER_BUILDS: not run.against
            and any(map(partial(_is_new_build, run), result.findings)),
            _LAPSED: bool(result.lapsed),
        }
        accept = " ".join([accept, *(remark for remark, applies in remarks.items() if applies)])
        if not all(finding.is_anchor_certain for finding in result.findings):
            accept = f"{_WHICH_IS_NEW} {accept}"
    else:
        accept = (
            f"Nothing is accepted yet, so every {what} counts. To fail on new ones only, run "
            "`godeps baseline` and commit the file, or use `godeps check --against origin/main`."
        )
    return " ".join([accept, *(category.advice for category in categories)]).rstrip()


def _is_new_build(run: RunDescription, finding: Finding) -> bool:
    """Tell whether a finding names a build that the baseline was not written for."""
    named = (Build(build.platform, build.tags, tests=False) for build in finding.builds)
    unknown = (b for b in named if not any(known.covers(b) for known in run.baseline_builds))
    return bool(run.baseline_builds) and any(unknown)


def footnotes(result: CheckResult) -> Iterator[tuple[str, Table]]:
    """List the weaker settings, the renames and the stale entries, each under a heading."""
    caveat = "" if result.run.against else " (judged without their members; `--against` sees those)"
    for heading, lines in (
        (WEAKER, [*map(str, result.weakenings)]),
        (f"Taken as renamed or moved{caveat}", [*map(str, result.renames)]),
        (stale_heading(result), [*map(str, result.stale)]),
    ):
        if lines:
            yield (
                heading,
                first_rows(
                    lines, len(lines) if heading == WEAKER else _LISTED, lambda line: [Code(line)]
                ),
            )


def stale_heading(result: CheckResult) -> str:
    """Say how many entries of the baseline can go."""
    entries = counted(len(result.stale), "baseline entry")
    verb = "is" if len(result.stale) == 1 else "are"
    return f"{entries} {verb} no longer needed; `godeps baseline` prunes the file"
