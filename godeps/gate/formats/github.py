"""Workflow commands, which GitHub Actions turns into annotations."""

import re

from godeps.gate.formats.ci_alerts import alerts
from godeps.gate.formats.messages import footnotes
from godeps.gate.result import CheckResult, summary
from godeps.wording import visible

_MAX_MESSAGE = 4096
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
# GitHub has no escape for these. The rest of a file's name must stay as it is, to be found.
_CONTROL_CHARACTER = re.compile(r"(?![\r\n])[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def render(result: CheckResult) -> str:
    lines = []
    for alert in alerts(result):
        file = _CONTROL_CHARACTER.sub(lambda found: visible(found[0]), alert.file)
        file, title = (text.translate(_IN_PROPERTY) for text in (file, alert.title))
        kind = "notice" if alert.severity == "note" else alert.severity
        command = f"{kind} file={file},line={alert.line},title={title}"
        lines.append(f"::{command}::{_message(alert.message)}")
    # The other footnotes have alerts of their own.
    for heading, renames in footnotes(result._replace(weakenings=(), stale={})):
        text = "\n".join(visible(str(rename)) for (rename,) in renames.rows)
        lines.append(f"::notice title={heading.translate(_IN_PROPERTY)}::{_message(text)}")
    return "\n".join([*lines, f"{summary(result)}."]) + "\n"


def _message(text: str) -> str:
    """Escape a message. If it is too long, cut it before an escape and not inside one."""
    escaped = text.translate(_IN_MESSAGE)
    if len(escaped) <= _MAX_MESSAGE:
        return escaped
    return escaped[:_MAX_MESSAGE].rpartition("%")[0] or escaped[:_MAX_MESSAGE]
