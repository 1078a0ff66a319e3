"""Collects diagnostics while a program is read."""

from collections.abc import Iterable
from typing import Literal

from godeps.golang.facts import Problem
from godeps.graph import Diagnostic
from godeps.sources.project import Project

_Severity = Literal["error", "warning", "note"]


class DiagnosticLog:
    """Collects diagnostics without repeats, and converts their paths to the form in output."""

    def __init__(self, project: Project, whole: "DiagnosticLog | None" = None) -> None:
        """`whole` is the log of every build, if this is that of one. It gets the errors."""
        self._project, self._whole = project, whole
        self._entries: dict[object, Diagnostic] = {}
        self.behind_custom_tags: set[str] = set()
        """These files may be templates, so it is no error if they do not parse."""

    def unread(self, path: str, problem: Problem) -> None:
        """Log an error: some source could not be read."""
        if self._whole:
            self._whole.unread(path, problem)
        elif path in self.behind_custom_tags:
            message = "this file is behind a custom tag and does not parse, so it is not judged"
            self.warn("unparsed-build", message, path, problem.line)
        else:
            self._add("error", problem.code, problem.cause, path, problem.line)

    def add_notes(self, path: str, notes: Iterable[tuple[str, str, str, int | None]]) -> None:
        """Log what the checker noted about a file: a severity, a code, a message and a line."""
        for severity, code, message, line in notes:
            if severity == "error":
                self.unread(path, Problem(line, message, code))
            elif severity == "note":
                self.guess(message, path, line or 0)
            else:
                self.warn(code, message, path, line)

    def warn(
        self, code: str, message: str, path: str | None = None, line: int | None = None
    ) -> None:
        self._add("warning", code, message, path, line)
        if self._whole and code == "absent-package":
            self._whole.warn(code, message, path, line)

    def guess(self, message: str, path: str, line: int) -> None:
        """Log a note: a name was resolved by a guess."""
        self._add("note", "guessed", message, path, line)

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return tuple(
            sorted(self._entries.values(), key=lambda d: (d.file or "", d.line or 0, d.message))
        )

    def _add(
        self, severity: _Severity, code: str, message: str, path: str | None, line: int | None
    ) -> None:
        # Every error is kept; a guess is reported once, and a warning once for each file.
        keys = {"error": (message, path, line), "warning": (message, path), "note": message}
        if (key := keys[severity]) not in self._entries:
            file = None if path is None else self._project.shown(path)
            self._entries[key] = Diagnostic(
                severity=severity, code=code, message=message, file=file, line=line
            )
