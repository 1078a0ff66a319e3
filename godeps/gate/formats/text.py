"""The result for a terminal: a few findings in full, then one line for each."""

from collections.abc import Iterator

from godeps.gate.formats.messages import advice, evidence_blocks, footnotes, row, summary
from godeps.gate.result import CheckResult
from godeps.reports.document import Block, Heading, Paragraph, as_text

_IN_FULL = 5
_IN_BRIEF = 30


def render(result: CheckResult) -> str:
    return as_text(_blocks(result))


def _blocks(result: CheckResult) -> Iterator[Block]:
    for index, finding in enumerate(result.findings[: _IN_FULL + _IN_BRIEF]):
        place, arrow, _ = row(finding, finding.anchor)
        yield Heading((place, f": {finding.title}: ", arrow), is_spaced=index <= _IN_FULL)
        if index < _IN_FULL:
            yield from evidence_blocks(finding)
    if more := len(result.findings[_IN_FULL + _IN_BRIEF :]):
        yield Heading(f"... and {more:,} more; `--format json` lists them all", is_spaced=False)
    for heading, table in footnotes(result):
        yield from (Heading(f"{heading}:", 1), table)
    yield Heading(f"{summary(result)}.", 1)
    if result.findings:
        yield Paragraph(advice(result))
