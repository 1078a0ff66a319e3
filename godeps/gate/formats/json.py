"""The whole verdict as data; no list is shortened."""

import json

from godeps.gate.finding import Finding, Reference, Verdict


def render(verdict: Verdict) -> str:
    document = {
        "schema": 1,
        "passed": verdict.passed,
        "files": verdict.files,
        "accepted": verdict.accepted,
        "findings": [_finding(finding) for finding in verdict.findings],
        "renames": [rename._asdict() for rename in verdict.renames],
        "stale": [entry._asdict() for entry in verdict.stale],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "level": finding.level,
        "change": finding.change,
        "file": finding.anchor.site.file,
        "line": finding.anchor.site.line,
        "platforms": finding.builds,
        "members": finding.members,
        "edges": [_reference(found) for found in finding.references],
        "cycle": [_reference(found) for found in finding.cycle],
        "cut": [_reference(found) for found in finding.cut],
        "undo": [_reference(found) for found in finding.undo],
    }


def _reference(found: Reference) -> dict[str, object]:
    return {
        "source": found.source,
        "target": found.target,
        **found.site._asdict(),
        "weight": found.mentions,
    }
