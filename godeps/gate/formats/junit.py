"""A JUnit report: a failed case for each finding, or one that passed."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from godeps.gate.formats.ci_alerts import alerts
from godeps.gate.result import CheckResult
from godeps.wording import visible


def render(result: CheckResult) -> str:
    found = [alert for alert in alerts(result) if alert.severity != "note"]
    failures = sum(alert.severity == "error" for alert in found)
    counts = {"name": "godeps", "tests": str(len(found) or 1), "failures": str(failures)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, errors="0")
    for alert in found:
        location = {"file": visible(alert.file), "line": str(alert.line)}
        case = SubElement(
            suite, "testcase", location, classname=f"godeps.{alert.type.id}", name=alert.headline
        )
        if alert.severity == "error":
            detail = SubElement(case, "failure", type=alert.type.id, message=alert.headline)
        else:  # JUnit has no warnings, and viewers show a skipped case in yellow.
            detail = SubElement(case, "skipped", message=f"Warning: {alert.headline}")
        detail.text = alert.message
    if not found:
        SubElement(suite, "testcase", classname="godeps", name="No new cycles")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
