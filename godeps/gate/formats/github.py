"""Workflow commands, which GitHub Actions turns into annotations."""

from godeps.gate.finding import Verdict
from godeps.gate.formats.alerts import alerts
from godeps.gate.formats.story import footnotes, summary
from godeps.wording import visible

_MAX_MESSAGE = 4096
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(verdict: Verdict) -> str:
    lines = []
    for alert in alerts(verdict):
        file, title = (text.translate(_IN_PROPERTY) for text in (alert.file, alert.title))
        command = (
            f"{'error' if alert.fails else 'notice'} file={file},line={alert.line},title={title}"
        )
        lines.append(f"::{command}::{_message(alert.message)}")
    if verdict.renames:
        heading, renames, _ = footnotes(verdict)[0]
        text = "\n".join(map(visible, renames))
        lines.append(f"::notice title={heading.translate(_IN_PROPERTY)}::{_message(text)}")
    return "\n".join([*lines, f"{summary(verdict)}."]) + "\n"


def _message(text: str) -> str:
    """Shortened in front of an escape, so as not to split one."""
    escaped = text.translate(_IN_MESSAGE)
    if len(escaped) <= _MAX_MESSAGE:
        return escaped
    return escaped[:_MAX_MESSAGE].rpartition("%")[0] or escaped[:_MAX_MESSAGE]
