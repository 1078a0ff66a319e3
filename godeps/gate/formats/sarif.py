"""SARIF 2.1.0, as GitHub code scanning wants it."""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from urllib.parse import quote

from godeps.gate.finding import FindingType
from godeps.gate.formats.ci_alerts import Alert, alerts
from godeps.gate.result import CheckResult
from godeps.sources.text import decode_leniently
from godeps.version import __version__
from godeps.wording import visible

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MAX_RELATED = 50
_LineLengths = Callable[[str], dict[int, int]]


def render(result: CheckResult) -> str:
    found = list(alerts(result))
    rules = [_rule(type) for type in sorted({alert.type for alert in found})]
    line_lengths = cache(partial(_line_lengths, result.run.read_file))
    run = {
        "tool": {"driver": {"name": "godeps", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(alert, line_lengths) for alert in found],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(type: FindingType) -> dict[str, object]:
    return {
        "id": type.id,
        "shortDescription": {"text": type.name},
        "fullDescription": {"text": type.description},
        "help": {"text": type.remedy},
    }


def _result(alert: Alert, line_lengths: _LineLengths) -> dict[str, object]:
    related = [
        {
            "id": number,
            "message": _message(visible(" -> ".join(filter(None, [hop.source, hop.target])))),
        }
        | _location(hop.site.file, hop.site.line, line_lengths)
        for number, hop in enumerate(alert.related[:_MAX_RELATED], 1)
    ]
    return {
        "ruleId": alert.type.id,
        "level": alert.severity,
        "message": _message(alert.message),
        "locations": [_location(alert.file, alert.line, line_lengths)],
        "relatedLocations": related,
        "partialFingerprints": {"godeps/v1": alert.fingerprint},
    }


def _message(text: str) -> dict[str, str]:
    """Even in plain text, SARIF reads `[x](y)` as a link."""
    return {"text": re.sub(r"\](?=\()", r"\\]", text)}


def _location(file: str, line: int, line_lengths: _LineLengths) -> dict[str, object]:
    """Columns are not kept, so the region is the whole line. GitHub requires all four bounds."""
    end = line_lengths(file).get(line, 0) + 1
    region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": end}
    uri = quote(file, errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _line_lengths(read_file: Callable[[str], bytes], file: str) -> dict[int, int]:
    """Map each line's number to its length. A file that cannot be read gets empty regions."""
    try:
        lines = decode_leniently(read_file(file)).split("\n")
    except OSError:
        return {}
    return {number: len(line.removesuffix("\r")) for number, line in enumerate(lines, 1)}
