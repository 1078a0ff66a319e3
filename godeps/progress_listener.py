"""Lets a use case report progress, messages and diagnostics without printing them itself."""

from collections.abc import Sequence
from typing import Literal

from godeps.graph import Diagnostic

Label = Literal["error", "warning", "note"]


class Listener:
    """This base class ignores everything. `cli/terminal.py` overrides each method to print."""

    def progress(self, done: int, total: int) -> None:
        """Report that `done` of `total` files have been read."""

    def status(self, text: str) -> None:
        """Report that a long step, which the text names, has begun."""

    def message(self, text: str, label: Label | None = None) -> None:
        """Report one line for the user, such as a warning or the name of a file written."""

    def diagnostics(self, found: Sequence[Diagnostic]) -> None:
        """Report faults in the source, in spite of which the use case goes on."""
