"""The result for a pull-request comment or a step summary."""

from collections.abc import Iterator

from godeps.gate.finding import Finding
from godeps.gate.formats.messages import advice, evidence_blocks, footnotes, row, shortlists, title
from godeps.gate.result import CheckResult, summary
from godeps.reports.document import (
    COMMENT_ROOM,
    Block,
    Heading,
    Paragraph,
    Phrase,
    Table,
    as_markdown,
    joined,
)


def render(result: CheckResult) -> str:
    blocks: list[Block] = [Heading(f"godeps: {summary(result)}", 1)]
    size = shown = 0
    for told, count in _sections(result):
        if (size := size + len(as_markdown(told).rstrip())) > COMMENT_ROOM:
            blocks.append(Paragraph(f"... and {len(result.findings) - shown:,} more."))
            break
        blocks += told
        shown += count
    for heading, table in footnotes(result):
        blocks += Paragraph(f"{heading}:"), table
    if result.findings:
        blocks.append(Paragraph(advice(result)))
    return as_markdown(blocks)


def _sections(result: CheckResult) -> Iterator[tuple[list[Block], int]]:
    """Yield blocks that belong together, with the number of findings that they stand for."""
    for in_full, in_brief, omitted in shortlists(result):
        yield from (([*_finding_blocks(finding)], 1) for finding in in_full)
        if in_brief:
            rows = [[joined(title(found), ": ", _anchor(found))] for found in in_brief]
            yield [Heading("More of the same kind"), Table(rows, omitted)], len(rows) + omitted


def _anchor(finding: Finding) -> Phrase:
    location, arrow, _ = row(finding, finding.anchor)
    return arrow, " at ", location


def _finding_blocks(finding: Finding) -> Iterator[Block]:
    yield from (Heading(title(finding)), Paragraph(_anchor(finding)))
    for block in evidence_blocks(finding):
        if isinstance(block, Table):
            rows = [[joined(b, " at ", a, " (", how, ")")] for a, b, how in block.rows]
            block = Table(rows, block.omitted)
        yield block
