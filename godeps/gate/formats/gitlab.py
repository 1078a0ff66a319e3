"""A GitLab Code Quality report."""

import json

from godeps.gate.formats.ci_alerts import alerts
from godeps.gate.result import CheckResult

_SEVERITIES = {"error": "major", "warning": "minor", "note": "info"}


def render(result: CheckResult) -> str:
    issues = [
        {
            "check_name": alert.type.id,
            "description": alert.headline,
            "content": {"body": alert.details},
            "fingerprint": alert.fingerprint,
            "severity": _SEVERITIES[alert.severity],
            "location": {"path": alert.file, "lines": {"begin": alert.line}},
        }
        for alert in alerts(result)
    ]
    return json.dumps(issues, indent=2) + "\n"
