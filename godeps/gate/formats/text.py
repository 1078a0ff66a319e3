"""The result for a terminal: a few findings in full, then one line for each."""

from collections.abc import Iterator

from godeps.gate.finding import Finding
from godeps.gate.formats.messages import advice, evidence_blocks, footnotes, row, shortlists, title
from godeps.gate.result import CheckResult, summary
from godeps.reports.document import Block, Heading, Paragraph, Phrase, as_text, joined


def render(result: CheckResult) -> str:
    return as_text(_blocks(result))


def _blocks(result: CheckResult) -> Iterator[Block]:
    for in_full, in_brief, omitted in shortlists(result):
        for finding in in_full:
            yield from (Heading(_headline(finding)), *evidence_blocks(finding))
        for index, finding in enumerate(in_brief):
            yield Heading(_headline(finding), is_spaced=index == 0)
        if omitted:
            more = f"... and {omitted:,} more; `--format json` lists them all"
            yield Heading(more, is_spaced=False)
    for heading, table in footnotes(result):
        yield from (Heading(f"{heading}:", 1), table)
    yield Heading(f"{summary(result)}.", 1)
    if result.findings:
        yield Paragraph(advice(result))


def _headline(finding: Finding) -> Phrase:
    location, arrow, _ = row(finding, finding.anchor)
    return joined(location, ": ", title(finding), ": ", arrow)
