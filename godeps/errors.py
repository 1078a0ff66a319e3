"""The one exception that godeps raises on purpose."""

from collections.abc import Iterable


class GodepsError(Exception):
    """godeps could not tell: bad options, a bad config, or nothing to read."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """End a message about an unknown word with the nearest right one, or with them all."""
    from difflib import get_close_matches

    choices = sorted(known)
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(word.lower(), by_lower_case, n=1):
        return f"did you mean {by_lower_case[nearest[0]]!r}?"
    return f"choose from {', '.join(choices)}"
