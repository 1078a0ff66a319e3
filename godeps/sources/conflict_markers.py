"""Finds the marker lines that git leaves in a file that it could not merge."""

import re

UNRESOLVED = "a merge conflict is unresolved"
MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_OPENING = r"(?m)^[ \t]*+<{7} "
_ANY_MARKER_LINE = r"(?m)^[ \t]*+(?:[<|>]{7} .*+|={7})(?:\n|\Z)"
_MARKER = rb"[ \t]*+(<{7,}|\|{7,}|={7,}|>{7,})(?:\s|$)"


def conflict_line(text: str) -> int | None:
    """Return the number of the line where the first conflict starts, or None."""
    found = re.search(_OPENING, text) if MARKERS[0] in text else None
    return text.count("\n", 0, found.start()) + 1 if found else None


def with_both_sides(text: str) -> str:
    """Return the text without its marker lines, which keeps both sides of each conflict."""
    return re.sub(_ANY_MARKER_LINE, "", text)


def conflict_sides(content: bytes) -> tuple[bytes, bytes]:
    """Return a file with our side of each conflict, and with theirs. Lines keep their numbers."""
    lines = content.split(b"\n")
    markers = [found[1][:1] if (found := re.match(_MARKER, line)) else None for line in lines]
    # If the opening marker was deleted, any line before the next one may be ours alone.
    part = b"<" if b">" in markers and b"<" not in markers else b">"
    ours, theirs = [], []
    for line, marker in zip(lines, markers, strict=True):
        # Outside a conflict, a line of equals signs is a heading in a comment or a string.
        if marker and (marker == b"<" or part != b">"):
            part, line = marker, b""
        ours.append(line if part in b"<>" else b"")
        theirs.append(line if part in b"=>" else b"")
    return b"\n".join(ours), b"\n".join(theirs)
