"""Prints output, messages, diagnostics and progress."""

import io
import os
import shlex
import sys
import time
from collections.abc import Sequence
from typing import TextIO

import click

from godeps.atomic_write import write_file
from godeps.commands.outcome import Outcome
from godeps.errors import GodepsError
from godeps.graph import Diagnostic
from godeps.progress_listener import Label, Listener
from godeps.wording import counted, visible

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_SEVERITIES = list(_COLOURS)
_MAX_DIAGNOSTICS = 20
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


class Terminal(Listener):
    """Prints a command's output to stdout or its file, and all else to stderr."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._status_width = 0

    def deliver(self, outcome: Outcome) -> int:
        """Write the outcome, and return the exit code."""
        self.clear_status()
        content = outcome.content
        content = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        if outcome.destination.path:
            write_file(outcome.destination.path, content)
        elif content:
            _write_stdout(content)
        if outcome.summary:
            self.message(outcome.summary)
        return int(outcome.has_finding)

    def message(self, text: str, label: Label | None = None) -> None:
        self.clear_status()
        prefix = f"{click.style(f'{label}:', fg=_COLOURS[label], bold=True)} " if label else ""
        _write_stderr(f"{prefix}{visible(text)}\n")

    def usage_error(self, error: click.ClickException) -> None:
        text = io.StringIO()
        error.show(text)
        _write_stderr(text.getvalue())

    def diagnostics(self, found: Sequence[Diagnostic]) -> None:
        """Unread source is only a warning here, but it is listed first and in full."""
        worst_first = sorted(found, key=lambda one: _SEVERITIES.index(one.severity))
        unread = sum(one.severity == "error" for one in found)
        shown = worst_first[: max(unread, _MAX_DIAGNOSTICS)]
        for one in shown:
            self.message(str(one), "note" if one.severity == "note" else "warning")
        if hidden := len(found) - len(shown):
            self.message(f"{hidden:,} more; `godeps graph --format json` lists them all", "note")

    def unread(self, found: Sequence[Diagnostic]) -> None:
        """List the source that a command refused to go on without, and say what to do."""
        for one in found[:_MAX_DIAGNOSTICS]:
            self.message(str(one), "error")
        files = list(dict.fromkeys(one.file or "" for one in found))
        message = f"{counted(len(files), 'file')} could not be read in full; mend the cause"
        folder, _, name = files[0].rpartition("/")
        first = folder if name in ("go.mod", "go.work") else files[0]
        if first.strip("./"):
            message += f", or leave it out with `--exclude {shlex.quote(first)}` or in godeps.toml"
        self.message(message, "error")

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next_draw:
            self.status(f"Reading {done:,} of {total:,} files")

    def status(self, text: str) -> None:
        """Show a line that the next one replaces, but only on a terminal."""
        if _is_terminal():
            _write_stderr(f"\r{text:{self._status_width}}")
            self._status_width = len(text)
        self._next_draw = time.monotonic() + _REDRAW_SECONDS

    def clear_status(self) -> None:
        if self._status_width:
            _write_stderr(f"\r{'':{self._status_width}}\r")
            self._status_width = 0


pass_terminal = click.make_pass_decorator(Terminal, ensure=True)


def _write_stdout(content: bytes | bytearray) -> None:
    if sys.stdout is None:
        raise GodepsError("stdout cannot be written: it is closed")
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        _discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # As in `| head`: the reader has enough.
            raise GodepsError(f"stdout cannot be written: {error.strerror}") from None


def _is_terminal() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _write_stderr(text: str) -> None:
    try:
        click.echo(
            text, err=True, nl=False, color=_is_terminal() and not os.environ.get("NO_COLOR")
        )
    except OSError:  # A closed stderr is no reason to lose the result.
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python would write to a failed stream again as it exits, and change the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
