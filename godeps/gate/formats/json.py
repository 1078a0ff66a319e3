"""The whole result as data; no list is shortened."""

import json

from godeps.gate.result import CheckResult


def render(result: CheckResult) -> str:
    document = {
        "schema": 1,
        "passed": result.passed,
        "files": result.run.files,
        "accepted": result.accepted,
        "findings": [],
        **{c.json_key: [f.data for f in found] for c, found in result.by_category().items()},
        "renames": [rename._asdict() for rename in result.renames],
        "stale": [{"level": e.check, "source": e.source, "target": e.target} for e in result.stale],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
