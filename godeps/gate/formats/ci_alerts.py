"""Turns a result into messages at locations in files, which is what CI systems take."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from godeps.gate.finding import FindingType, Reference
from godeps.gate.formats.messages import WEAKER, advice, evidence_blocks, row, stale_heading
from godeps.gate.result import CheckResult
from godeps.reports.document import as_text, joined, plain_text
from godeps.wording import visible

_STALE = FindingType(
    id="stale-baseline",
    name="Baseline entries that are no longer needed",
    description="The baseline accepts references that are no longer on a cycle or against a rule.",
    remedy="Run `godeps baseline` and commit the file.",
)
_WEAKER = FindingType(
    id="weaker-config",
    name="A config that judges less",
    description="The change removes or eases a rule, or leaves more code out.",
    remedy="Make sure that this is meant: what is no longer judged cannot fail the gate.",
)


class Alert(NamedTuple):
    """A finding, or a notice about the baseline, at one line of one file."""

    type: FindingType
    severity: Literal["error", "warning", "note"]
    """Only an error fails the gate."""
    file: str
    line: int
    title: str
    headline: str
    details: str
    fingerprint: str
    """It holds no line number, so that it outlasts edits nearby."""
    related: Sequence[Reference] = ()

    @property
    def message(self) -> str:
        return f"{self.headline}\n{self.details}"


def alerts(result: CheckResult) -> Iterator[Alert]:
    """Give an alert for each finding and each weaker setting, and one for all stale entries."""
    how_to_accept = advice(result)
    for finding in result.findings:
        yield Alert(
            type=finding.type,
            severity="warning" if finding.is_warning else "error",
            file=finding.anchor.site.file,
            line=finding.anchor.site.line,
            title=plain_text(finding.title),
            headline=plain_text(joined(finding.title, ": ", row(finding, finding.anchor)[1])),
            details=as_text(evidence_blocks(finding), indent="  ") + how_to_accept,
            fingerprint=_digest(*finding.identity),
            related=next((evidence.references for evidence in finding.evidence()), ()),
        )
    for weakening in result.weakenings:
        yield Alert(
            type=_WEAKER,
            severity="warning",
            file=weakening.file,
            line=1,
            title=WEAKER,
            headline=visible(f"{WEAKER}: {weakening.edit}"),
            details=_WEAKER.remedy,
            fingerprint=_digest(_WEAKER.id, *weakening),
        )
    if result.stale and result.run.baseline:
        yield Alert(
            type=_STALE,
            severity="error" if result.run.strict else "note",
            file=result.run.baseline,
            line=1,
            title="The baseline can shrink",
            headline=stale_heading(result),
            details="\n".join(visible(f"  {entry}") for entry in [*result.stale][:10]),
            fingerprint=_digest(_STALE.id, result.run.baseline),
        )


def _digest(*parts: str) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
