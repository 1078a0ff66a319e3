"""A JUnit report: a failed case for each finding, or one that passed."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from godeps.gate.formats.alerts import alerts
from godeps.gate.result import CheckResult
from godeps.wording import visible


def render(result: CheckResult) -> str:
    failures = [alert for alert in alerts(result) if alert.fails]
    counts = {"name": "godeps", "tests": str(len(failures) or 1), "failures": str(len(failures))}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, errors="0")
    for alert in failures:
        place = {"file": visible(alert.file), "line": str(alert.line)}
        case = SubElement(
            suite, "testcase", place, classname=f"godeps.{alert.type.id}", name=alert.headline
        )
        SubElement(case, "failure", type=alert.type.id, message=alert.headline).text = alert.message
    if not failures:
        SubElement(suite, "testcase", classname="godeps", name="No new cycles")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
