"""What goes to stderr: messages, diagnostics and progress."""

import os
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import click

from godeps.errors import GodepsError
from godeps.graph import Diagnostic
from godeps.wording import counted, visible

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_SEVERITIES = list(_COLOURS)
_MAX_DIAGNOSTICS = 20
_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1


def say(message: str, label: str | None = None) -> None:
    line = visible(message)
    if label:
        line = f"{click.style(f'{label}:', fg=_COLOURS[label], bold=True)} {line}"
    _write(line + "\n")


def report_diagnostics(diagnostics: Sequence[Diagnostic]) -> None:
    """For a command that goes on past unread source, which is then only a warning."""
    worst_first = sorted(diagnostics, key=lambda found: _SEVERITIES.index(found.severity))
    unread = sum(found.severity == "error" for found in diagnostics)
    shown = worst_first[: max(unread, _MAX_DIAGNOSTICS)]
    for found in shown:
        say(str(found), label="note" if found.severity == "note" else "warning")
    if hidden := len(diagnostics) - len(shown):
        say(f"{hidden:,} more; `godeps graph --format json` lists them all", label="note")


def refuse_unread(diagnostics: Sequence[Diagnostic]) -> None:
    """For a command whose answer would be worthless if it had not read everything."""
    unread = [found for found in diagnostics if found.severity == "error"]
    for found in unread[:_MAX_DIAGNOSTICS]:
        say(str(found), label="error")
    if files := list(dict.fromkeys(found.file or "" for found in unread)):
        message = f"{counted(len(files), 'file')} could not be read in full; mend the cause"
        first = files[0]
        if first.rpartition("/")[2] in ("go.mod", "go.work"):
            first = first.rpartition("/")[0]
        if first.strip("./"):
            message += f", or leave it out with `--exclude {shlex.quote(first)}` or in godeps.toml"
        raise GodepsError(message)
    for found in diagnostics:
        if found.code == "no-match":
            raise GodepsError(found.message)


class StatusLine:
    """One line of progress, shown only on a terminal and only once a run has become long."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._width:
            _write(f"\r{'':{self._width}}\r")
            self._width = 0

    def reading(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next_draw:
            self.show(f"Reading {done:,} of {total:,} files")

    def show(self, text: str) -> None:
        if _is_terminal():
            _write(f"\r{text:{self._width}}")
            self._width = len(text)
            self._next_draw = time.monotonic() + _REDRAW_SECONDS


def _is_terminal() -> bool:
    return bool(sys.stderr) and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _write(text: str) -> None:
    with suppress(OSError):  # A closed stderr is no reason to lose the result.
        click.echo(
            text, err=True, nl=False, color=_is_terminal() and not os.environ.get("NO_COLOR")
        )
