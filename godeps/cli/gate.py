"""What `check` and `baseline` share: running the gate, and telling what it met on the way."""

from godeps.checking import Gate, Outcome
from godeps.cli.terminal import StatusLine, refuse_unread, report_diagnostics, say


def run_gate(gate: Gate, against: str | None = None, explain: bool = False) -> Outcome:
    commits = [] if against is None else gate.merge_bases(against)
    with StatusLine() as status:
        reading = gate.read(status.reading)
    refuse_unread(reading.snapshot.diagnostics)
    report_diagnostics(reading.snapshot.diagnostics)
    outcome = gate.judge(reading, commits, explain)
    for warning in outcome.warnings:
        say(warning, label="warning")
    if builds := ", ".join(map(str, outcome.coverage.unread_builds)):
        say(f"the baseline also covers {builds}: that was not read, so no entry is stale", "note")
    return outcome
