"""The channel through which a use case tells what it meets on the way."""

from collections.abc import Sequence
from typing import Literal

from godeps.graph import Diagnostic

Label = Literal["error", "warning", "note"]


class Listener:
    """It ignores everything. The command line overrides each method to print."""

    def progress(self, done: int, total: int) -> None:
        """This many files have been read."""

    def status(self, text: str) -> None:
        """A long step has begun."""

    def message(self, text: str, label: Label | None = None) -> None:
        """The user should read this line."""

    def diagnostics(self, found: Sequence[Diagnostic]) -> None:
        """The use case goes on in spite of these."""
