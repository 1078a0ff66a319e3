"""SARIF 2.1.0, as GitHub code scanning wants it."""

import json
import re
from urllib.parse import quote

from godeps.gate.formats.alerts import Alert, alerts
from godeps.gate.result import CheckResult, FindingType
from godeps.version import __version__

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MAX_RELATED = 50


def render(result: CheckResult) -> str:
    found = list(alerts(result))
    rules = [_rule(type) for type in sorted({alert.type for alert in found})]
    run = {
        "tool": {"driver": {"name": "godeps", "version": __version__, "rules": rules}},
        "results": [_result(alert) for alert in found],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(type: FindingType) -> dict[str, object]:
    return {
        "id": type.id,
        "shortDescription": {"text": type.name},
        "fullDescription": {"text": type.description},
        "help": {"text": type.remedy},
    }


def _result(alert: Alert) -> dict[str, object]:
    related = [
        {"id": number, "message": _message(f"{hop.source} -> {hop.target}")}
        | _location(hop.site.file, hop.site.line)
        for number, hop in enumerate(alert.related[:_MAX_RELATED], 1)
    ]
    return {
        "ruleId": alert.type.id,
        "level": "error" if alert.fails else "note",
        "message": _message(alert.message),
        "locations": [_location(alert.file, alert.line)],
        "relatedLocations": related,
        "partialFingerprints": {"godeps/v1": alert.fingerprint},
    }


def _message(text: str) -> dict[str, str]:
    """Even in plain text, SARIF reads `[x](y)` as a link."""
    return {"text": re.sub(r"\](?=\()", r"\\]", text)}


def _location(file: str, line: int) -> dict[str, object]:
    # Columns are not kept, so the region is the whole line: up to the start of the next.
    region = {"startLine": line, "startColumn": 1, "endLine": line + 1, "endColumn": 1}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(file)}, "region": region}}
