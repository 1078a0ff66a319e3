"""A verdict as messages at places in files, which is what CI systems take."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from godeps.gate.finding import Reference, Verdict
from godeps.gate.formats.story import advice, stale_heading, story_of
from godeps.gate.formats.text import details
from godeps.wording import visible

STALE_RULE = "stale-baseline"


class Alert(NamedTuple):
    rule: str
    fails: bool
    file: str
    line: int
    title: str
    headline: str
    details: str
    fingerprint: str
    """Free of line numbers, so that it outlasts edits nearby."""
    related: tuple[Reference, ...] = ()

    @property
    def message(self) -> str:
        return f"{self.headline}\n{self.details}"


def alerts(verdict: Verdict) -> Iterator[Alert]:
    for finding in verdict.findings:
        story, anchor = story_of(finding), finding.anchor
        yield Alert(
            rule=f"{finding.level}-cycle",
            fails=True,
            file=anchor.site.file,
            line=anchor.site.line,
            title=story.title,
            headline=visible(f"{story.title}: {story.reference}"),
            details="\n".join([*map(visible, details(story)), advice(verdict)]),
            fingerprint=_digest(finding.level, anchor.source, anchor.target, *finding.builds),
            related=finding.cycle,
        )
    if verdict.stale and verdict.baseline:
        yield Alert(
            rule=STALE_RULE,
            fails=verdict.strict,
            file=verdict.baseline,
            line=1,
            title="The baseline can shrink",
            headline=stale_heading(verdict),
            details="\n".join(visible(f"  {entry}") for entry in verdict.stale[:10]),
            fingerprint=_digest(STALE_RULE, verdict.baseline),
        )


def _digest(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
