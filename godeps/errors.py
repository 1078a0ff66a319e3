"""The one exception that godeps raises on purpose."""

from collections.abc import Iterable


class GodepsError(Exception):
    """godeps could not tell: bad options, a bad config, or nothing to read."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """End a message about an unknown word with the nearest right one, or with them all."""
    from difflib import get_close_matches

    choices = sorted(known)
    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {', '.join(choices)}"
