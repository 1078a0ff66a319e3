"""The whole result as data; no list is shortened."""

import json

from godeps.baseline.format import Entry
from godeps.gate.finding import Finding, by_category
from godeps.gate.result import CheckResult


def render(result: CheckResult) -> str:
    document = {
        "schema": 1,
        "passed": result.passed,
        "files": result.run.files,
        "accepted": result.accepted + (result.accepted_unused or 0),
        "findings": [],
        "violations": [],
        **({} if result.accepted_unused is None else {"unused": []}),
        **{c.json_key: _objects(found) for c, found in by_category(result.findings).items()},
        "renames": [rename._asdict() for rename in result.renames],
        "stale": [_entry(entry) for entry in result.stale],
        "weakened": [weakening._asdict() for weakening in result.weakenings],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _objects(findings: list[Finding]) -> list[dict[str, object]]:
    return [{**data, "warning": found.is_warning} for found in findings for data in found.data()]


def _entry(entry: Entry) -> dict[str, object]:
    level, _, rule = entry.check.partition(" ")
    return {
        "level": level,
        **({"rule": rule} if rule else {}),
        "source": entry.source,
        "target": entry.target,
        **({"marks": entry.marks} if entry.marks else {}),
    }
