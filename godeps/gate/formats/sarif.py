"""SARIF 2.1.0, as GitHub code scanning wants it."""

import json
import re
from urllib.parse import quote

from godeps.gate.finding import Verdict
from godeps.gate.formats.alerts import STALE_RULE, Alert, alerts
from godeps.version import __version__
from godeps.wording import noun

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MAX_RELATED = 50


def render(verdict: Verdict) -> str:
    found = list(alerts(verdict))
    rules = [_rule(name) for name in sorted({alert.rule for alert in found})]
    run = {
        "tool": {"driver": {"name": "godeps", "version": __version__, "rules": rules}},
        "results": [_result(alert) for alert in found],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(name: str) -> dict[str, object]:
    if name == STALE_RULE:
        short = "Baseline entries that are no longer needed"
        full = "The baseline accepts references that are no longer on a cycle."
        remedy = "Run `godeps baseline` and commit the file."
    else:
        what = noun(name.removesuffix("-cycle"))
        short = f"New {what} cycle"
        full = f"A reference between {what}s lies on a cycle, and has not been accepted."
        remedy = "Remove one of the references named, or accept them with `godeps baseline`."
    return {
        "id": name,
        "shortDescription": {"text": short},
        "fullDescription": {"text": full},
        "help": {"text": remedy},
    }


def _result(alert: Alert) -> dict[str, object]:
    related = [
        {"id": number, "message": _message(f"{hop.source} -> {hop.target}")}
        | _location(hop.site.file, hop.site.line)
        for number, hop in enumerate(alert.related[:_MAX_RELATED], 1)
    ]
    return {
        "ruleId": alert.rule,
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
