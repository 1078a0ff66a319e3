"""The result for a pull-request comment or a step summary."""

from collections.abc import Iterator

from godeps.gate.formats.messages import advice, evidence_blocks, footnotes, row, summary
from godeps.gate.result import CheckResult, Finding
from godeps.reports.document import (
    COMMENT_ROOM,
    Block,
    Heading,
    Paragraph,
    Table,
    as_markdown,
    joined,
)


def render(result: CheckResult) -> str:
    blocks: list[Block] = [Heading(f"godeps: {summary(result)}", 1)]
    size = 0
    for shown, finding in enumerate(result.findings):
        told = list(_finding_blocks(finding))
        if (size := size + len(as_markdown(told).rstrip())) > COMMENT_ROOM:
            blocks.append(Paragraph(f"... and {len(result.findings) - shown:,} more."))
            break
        blocks += told
    for heading, table in footnotes(result):
        blocks += Paragraph(f"{heading}:"), table
    if result.findings:
        blocks.append(Paragraph(advice(result)))
    return as_markdown(blocks)


def _finding_blocks(finding: Finding) -> Iterator[Block]:
    place, arrow, _ = row(finding, finding.anchor)
    yield from (Heading(finding.title), Paragraph((arrow, " at ", place)))
    for block in evidence_blocks(finding):
        if isinstance(block, Table):
            rows = [[joined(b, " at ", a, " (", how, ")")] for a, b, how in block.rows]
            block = Table(rows, block.omitted)
        yield block
