"""Finds the marker lines that git leaves in a file that it could not merge."""

import re

UNRESOLVED = "a merge conflict is unresolved"
MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_OPENING = r"(?m)^[ \t]*+<{7} "
_ANY_MARKER_LINE = r"(?m)^[ \t]*+(?:[<|>]{7} .*+|={7})(?:\n|\Z)"


def conflict_line(text: str) -> int | None:
    """Return the number of the line where the first conflict starts, or None."""
    found = re.search(_OPENING, text) if MARKERS[0] in text else None
    return text.count("\n", 0, found.start()) + 1 if found else None


def with_both_sides(text: str) -> str:
    """Return the text without its marker lines, which keeps both sides of each conflict."""
    return re.sub(_ANY_MARKER_LINE, "", text)
