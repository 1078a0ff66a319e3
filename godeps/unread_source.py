"""Refuses to answer from source that was not read in full."""

from collections.abc import Sequence

from godeps.errors import GodepsError
from godeps.graph import Diagnostic


class UnreadSourceError(GodepsError):
    """Some selected source was not read, so an answer could be wrong without showing it."""

    def __init__(self, unread: Sequence[Diagnostic]) -> None:
        super().__init__(f"{unread[0]}; mend it, or leave it out with --exclude")
        self.unread = unread


def refuse_unread(diagnostics: Sequence[Diagnostic]) -> None:
    """Raise if a selected file was not read in full, or if a package pattern matched nothing."""
    if unread := [found for found in diagnostics if found.severity == "error"]:
        raise UnreadSourceError(unread)
    for found in diagnostics:
        if found.code == "no-match":
            raise GodepsError(found.message)
