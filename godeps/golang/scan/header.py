"""Reads the comments above the package clause: the build constraint and the "generated" mark."""

import re
from functools import lru_cache

from godeps.golang.build.constraints import ConstraintError, from_plus_build, holds
from godeps.golang.facts import Problem
from godeps.golang.scan.lexical import COMMENT, any_number_of, line_at

_DIRECTIVE = rb"//go:build(?=\s|\Z)"
# A match passes over all other comments, since one may hold the text of a directive.
_GO_BUILD = re.compile(
    rb"%b(?:(%b)(.*))?" % (any_number_of(rb"\s++", b"(?!%b)%b" % (_DIRECTIVE, COMMENT)), _DIRECTIVE)
)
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
    for directive in _GO_BUILD.finditer(header):
        start = directive.start(1)
        if start < 0 or header[header.rfind(b"\n", 0, start) + 1 : start].strip():
            continue
        if found is not None:
            return Problem(line_at(header, start), "there is more than one //go:build line")
        found = directive[2].decode(errors="replace").strip()
        if fault := _fault(found):
            return Problem(line_at(header, start), f"the //go:build line {fault}")
    if found is not None:
        return found
    leading = _LINE_COMMENTS_UP_TO_A_BLANK_LINE.match(header)
    lines = _PLUS_BUILD.findall(leading[0]) if leading else []
    return from_plus_build(line.decode(errors="replace") for line in lines)


@lru_cache(maxsize=1024)
def _fault(constraint: str) -> str:
    try:
        holds(constraint, bool)
    except ConstraintError as error:
        return str(error)
    return ""
