"""Finds Go's literals, comments and brackets with regular expressions."""

import re
from functools import cache
from itertools import pairwise

from godeps.golang.facts import Problem
from godeps.sources.conflict_markers import UNRESOLVED


def any_byte_but(excluded: bytes) -> bytes:
    """Return a pattern like `[^...]`, written as ranges, which `re` matches twice as fast."""
    spans = pairwise([-1, *sorted(excluded), 256])
    ends = [map(re.escape, [b"%c" % (a + 1), b"%c" % (b - 1)]) for a, b in spans if b - a > 1]
    return b"[%b]" % b"".join(map(b"-".join, ends))


_IN_STRING = any_byte_but(b'"\\\n')
_LINE_COMMENT = rb"//[^\n]*+"
_BLOCK_COMMENT = rb"/\*(?s:.*?)\*/"
_LITERALS = (
    rb'"%b*+(?:"|(?:\\[^\n]%b*+)++")' % (_IN_STRING, _IN_STRING),
    rb"'(?:\\[^\n])?+[^'\n]*+'",
    rb"`[^`]*+`",
)
LITERAL = b"(?:%b)" % b"|".join(_LITERALS)
COMMENT = b"(?:%b|%b)" % (_LINE_COMMENT, _BLOCK_COMMENT)
WORD = rb"[\w\x80-\xff]++"
KEYWORDS = (
    "break|case|chan|const|continue|default|defer|else|fallthrough|for|func|go|goto|if|import|"
    "interface|map|package|range|return|select|struct|switch|type|var"
)
# No Go identifier holds this character, but tree-sitter's grammar accepts it in one. A name that
# ends in it is therefore never mistaken for a keyword or for another name.
IDENTIFIER_MARK = "\N{MIDDLE DOT}"
NO_CALL = b"(\f)"
"""These arguments mark a call that only the grammar needs. Go allows no form feed there."""

_CLOSER = {b"{": b"}", b"(": b")", b"[": b"]"}
_UNCLOSED = {b'"': "string", b"`": "raw string", b"'": "rune literal", b"/": "comment"}
# Deeper brackets are counted in Python, so this only trades compile time for matching time.
_PATTERN_DEPTH = {b"{": 7, b"(": 2, b"[": 0}


class LexicalError(Exception):
    def __init__(self, offset: int, cause: str) -> None:
        self.offset = offset
        self.cause = cause


def any_number_of(*choices: bytes, between: bytes = b"") -> bytes:
    """Return a pattern that repeats the choices and never backtracks.

    `between` matches around each of them, and must match the empty string too.
    """
    # Before Python 3.11.5, a possessive repeat keeps what its last, failed choice consumed.
    return b"%b(?:(?:%b|(?!))%b)*+" % (between, b"|".join(choices), between)


def optional(pattern: bytes) -> bytes:
    """Return a pattern like `(?:...)?`, which `re` would run as a slow loop."""
    return b"(?:%b|)" % pattern


def end_of_brackets(source: bytes, start: int) -> int:
    """Return the offset after the bracket that closes the one at `start`.

    Brackets of other kinds are not counted.
    """
    opener = source[start : start + 1]
    closer, skip = _CLOSER[opener], _contents(opener).match
    offset, depth = start + 1, 1
    while depth:
        match = skip(source, offset)
        assert match is not None
        offset = match.end() + 1
        stop = source[offset - 1 : offset]
        if stop == closer:
            depth -= 1
        elif stop == opener:
            depth += 1
        elif stop:
            raise unexpected(source, offset - 1)
        else:
            raise LexicalError(start, f"this {opener.decode()!r} is never closed")
    return offset


def unexpected(source: bytes, offset: int) -> LexicalError:
    """Return the error for text that is not allowed at this offset."""
    if not (rest := source[offset : offset + 30].split()):
        return LexicalError(offset - 1, "the file ends in the middle of a declaration")
    first = rest[0][:1]
    if first in _UNCLOSED and not re.compile(b"%b|%b|/[^*]" % (LITERAL, COMMENT)).match(
        source, offset
    ):
        return LexicalError(offset, f"this {_UNCLOSED[first]} is never closed")
    return LexicalError(offset, f"unexpected {rest[0].decode(errors='replace')!r}")


def without_comments(text: bytes) -> bytes:
    """Remove the comments and keep the line breaks, which end statements even in a comment."""
    if b"/" not in text:
        return text
    if b"/*" not in text:
        return b"".join(_CODE_BEFORE_LINE_COMMENT.findall(text))
    return _LITERAL_OR_COMMENT.sub(lambda m: m[1] or b"\n" * m[0].count(b"\n") or b" ", text)


def code_only(text: bytes) -> bytes:
    """Put a space in place of each comment and literal, and keep the line breaks."""
    return _LITERAL_OR_COMMENT.sub(lambda found: b" " + b"\n" * found[0].count(b"\n"), text)


def invalid_content(source: bytes) -> Problem | None:
    """Return the problem if the file has a NUL byte, invalid UTF-8 or a merge conflict."""
    if (offset := source.find(b"\0")) >= 0:
        return Problem(line_at(source, offset), "the file holds a NUL byte")
    if not source.isascii():
        try:
            source.decode()
        except UnicodeDecodeError as error:
            return Problem(line_at(source, error.start), "the file is not valid UTF-8")
    if source.rfind(b"<<<<<<<") >= 0:  # Searching backwards takes half the time.
        for match in re.finditer(b"%b|%b|(^<{7} )" % (LITERAL, COMMENT), source, re.MULTILINE):
            if match[1]:
                return Problem(line_at(source, match.start()), UNRESOLVED)
    return None


def line_at(source: bytes, offset: int) -> int:
    return source.count(b"\n", 0, offset) + 1


def contents_of(opener: bytes) -> bytes:
    """Return a pattern for the text inside a bracket.

    It stops at the closing bracket, at a bracket that is nested too deeply, or at an unclosed
    literal.
    """
    left, right = re.escape(opener), re.escape(_CLOSER[opener])
    code = any_byte_but(opener + _CLOSER[opener] + b"\"'`/") + b"*+"
    # Each choice starts with a fixed byte, so `re` passes over the wrong ones at a glance.
    choices = _LINE_COMMENT, *_LITERALS, _BLOCK_COMMENT, rb"/(?!\*)"
    pattern = any_number_of(*choices, between=code)
    for _ in range(_PATTERN_DEPTH[opener]):
        pattern = any_number_of(left + pattern + right, *choices, between=code)
    return pattern


@cache
def _contents(opener: bytes) -> re.Pattern[bytes]:
    return re.compile(contents_of(opener))


_LITERAL_OR_COMMENT = re.compile(b"(%b)|%b" % (LITERAL, COMMENT))
_CODE_BEFORE_LINE_COMMENT = re.compile(
    b"(%b)(?://[^\n]*+)?" % any_number_of(b"[^\"'`/]++", LITERAL, b"/(?!/)")
)
