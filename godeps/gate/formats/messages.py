"""The sentences and rows that all formats use to tell a result."""

from collections.abc import Iterator

from godeps.gate.result import CheckResult, Finding, Reference
from godeps.reports.document import Block, Code, Paragraph, Table, first_rows
from godeps.wording import counted

_LISTED = 10
_WHICH_IS_NEW = (
    "Any reference that is newly on a cycle may be the one that was added; `--against origin/main` "
    "tells which."
)


def row(finding: Finding, found: Reference) -> tuple[Code, Code, Code]:
    """Say where a reference is, what it joins, and how."""
    site, names = found.site, finding.names
    how = " ".join(filter(None, [site.kind, site.member]))
    how += f", and {counted(found.mentions - 1, 'more mention')}" if found.mentions > 1 else ""
    arrow = f"{names[found.source]} -> {names[found.target]}"
    return Code(f"{site.file}:{site.line}"), Code(arrow), Code(how)


def evidence_blocks(finding: Finding) -> Iterator[Block]:
    """Give each list of evidence as a table. All the tables share their columns."""
    tables = [
        first_rows(references, most, lambda found: row(finding, found))
        for _, references, most in finding.evidence
    ]
    all_rows = [cells for table in tables for cells in table.rows]
    for evidence, table in zip(finding.evidence, tables, strict=True):
        yield Paragraph(f"{evidence.heading}:")
        yield table._replace(aligned_with=all_rows)


def summary(result: CheckResult) -> str:
    """Say in one line whether the gate passed, and what it read."""
    read = f"{counted(result.run.files, 'file')} read for {', '.join(result.run.platforms)}"
    if groups := result.by_category():
        return "; ".join([*(category.summary(groups[category]) for category in groups), read])
    if not result.passed:
        return f"Failed under --strict, as the baseline can shrink; no new cycles, {read}"
    return f"No new cycles; {read}; {counted(result.accepted, 'cyclic reference')} accepted"


def advice(result: CheckResult) -> str:
    """Say how to accept what was found. Commands are in backticks."""
    run, categories = result.run, result.by_category()
    what = " or ".join(category.noun for category in categories)
    if run.baseline or run.against:
        command = "godeps baseline --accept-new" if run.baseline else "godeps baseline"
        accept = f"To accept a {what}, run `{command}` with the same options and commit the file."
        if not all(finding.is_anchor_certain for finding in result.findings):
            accept = f"{_WHICH_IS_NEW} {accept}"
    else:
        accept = (
            f"Nothing is accepted yet, so every {what} counts. To fail on new ones only, run "
            "`godeps baseline` and commit the file, or use `godeps check --against origin/main`."
        )
    return " ".join([accept, *(category.advice for category in categories)])


def footnotes(result: CheckResult) -> Iterator[tuple[str, Table]]:
    """List the renames, then the stale entries, each under a heading."""
    caveat = "" if result.run.against else " (judged without their members; `--against` sees those)"
    for heading, lines in (
        (f"Taken as renamed or moved{caveat}", [*map(str, result.renames)]),
        (stale_heading(result), [*map(str, result.stale)]),
    ):
        if lines:
            yield heading, first_rows(lines, _LISTED, lambda line: [Code(line)])


def stale_heading(result: CheckResult) -> str:
    """Say how many entries of the baseline can go."""
    entries = counted(len(result.stale), "baseline entry")
    verb = "is" if len(result.stale) == 1 else "are"
    return f"{entries} {verb} no longer needed; `godeps baseline` prunes the file"
