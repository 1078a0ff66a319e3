"""A GitLab Code Quality report."""

import json

from godeps.gate.finding import Verdict
from godeps.gate.formats.alerts import alerts


def render(verdict: Verdict) -> str:
    issues = [
        {
            "check_name": alert.rule,
            "description": alert.headline,
            "content": {"body": alert.details},
            "fingerprint": alert.fingerprint,
            "severity": "major" if alert.fails else "info",
            "location": {"path": alert.file, "lines": {"begin": alert.line}},
        }
        for alert in alerts(verdict)
    ]
    return json.dumps(issues, indent=2) + "\n"
