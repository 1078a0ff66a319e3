"""Reads the comments above the package clause: the build constraint and the "generated" mark."""

import re

from godeps.golang.build.constraints import ConstraintError, from_plus_build, holds
from godeps.golang.facts import Problem
from godeps.golang.scan.lexical import COMMENT, line_at

_COMMENTS = re.compile(COMMENT)
_GO_BUILD = re.compile(rb"//go:build(?:\s(.*))?")
_PLUS_BUILD = re.compile(rb"^[ \t]*//[ \t]*\+build(?:[ \t\r](.*))?$", re.MULTILINE)
_LINE_COMMENTS_UP_TO_A_BLANK_LINE = re.compile(rb"(?:(?:[ \t\r]*//.*\n)*+[ \t\r]*\n)*")
_GENERATED = re.compile(
    rb"(?:^|(?<=\*/))[ \t]*// Code generated .* DO NOT EDIT\.\r?$", re.MULTILINE
)


def is_generated(header: bytes) -> bool:
    return b"Code generated" in header and _GENERATED.search(header) is not None


def build_constraint(header: bytes) -> str | Problem:
    """Return the constraint in `//go:build` syntax, or "". `// +build` lines are the fallback."""
    if b":build" not in header and b"+build" not in header:
        return ""
    found: str | None = None
    for comment in _COMMENTS.finditer(header):
        start = comment.start()
        directive = _GO_BUILD.fullmatch(comment[0])
        if not directive or header[header.rfind(b"\n", 0, start) + 1 : start].strip():
            continue
        if found is not None:
            return Problem(line_at(header, start), "there is more than one //go:build line")
        found = (directive[1] or b"").decode(errors="replace").strip()
        try:
            holds(found, bool)
        except ConstraintError as error:
            return Problem(line_at(header, start), f"the //go:build line {error}")
    if found is not None:
        return found
    leading = _LINE_COMMENTS_UP_TO_A_BLANK_LINE.match(header)
    lines = _PLUS_BUILD.findall(leading[0]) if leading else []
    return from_plus_build(line.decode(errors="replace") for line in lines)
