"""Find the markers that enclose a diagram in a Markdown page.

Users' pages store the markers, so their syntax must never change. The second form is for MDX.

    <!-- godeps: OPTIONS -->        {/* godeps: OPTIONS */}
    <!-- /godeps -->                {/* /godeps */}
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from godeps.docs.markdown.code_spans import LINE_END, LineIndex, code_finder
from godeps.errors import GodepsError

_START = re.compile(
    r"(?P<opening><![-\u2013\u2014]++|\{\s*+/(?:\*++|_|\\\*))\s*+(?P<slash>/\s*+)?+"
    r"(?P<name>[\w-]{4,7}\w(?<!--\w))(?=[\s:*\u2013\u2014]|--)\s*+(?P<colon>:)?"
)
# People write markers as other tools spell them, such as `<!-- end godeps -->`. That is an error.
_FOREIGN_MARKER = re.compile(
    r"""(?:<!--|\{[ \t]*+/\*)[\s*-]*+
    (?: (?:/?(?:end|stop|close|begin|start)(?:\ of)?|\\|//)[\s:_-]*+godeps(?:\ (?:block|diagram))?
      | /?godeps[\s:_-]*+(?:end|stop|close|begin|start|/) )
    [\s:]*+(?:--|\*/)""",
    re.VERBOSE | re.IGNORECASE,
)
_HTML_END, _MDX_END = re.compile(r"--->|-->"), re.compile(r"\*/\s*+\}")
# Docusaurus reads `.md` files as MDX too. An import or a component shows that a page relies on it.
_MDX_SYNTAX = re.compile(r"""^(?:import\s.*["'];?\s*$|<[A-Z][a-z])""", re.MULTILINE)
_FLAG_OR_END = re.compile(r"\s*+(?:[-\u2013\u2014]|\\?\*/|_/)")
_BULLETS = re.compile(r"(?:[\s>\ufeff]|[-+*]\s|[0-9]{1,9}[.)]\s)*+")
_INDENT = re.compile(r"[\s>\ufeff]*+")
_QUOTE_MARKS = re.compile(r"(?<=[\r\n])[ \t>]+")
_TYPO_SIMILARITY = 0.8


@dataclass(frozen=True)
class MarkedBlock:
    """The part of a page between two markers. `line` is that of the opening marker."""

    line: int
    arguments: str
    start: int
    end: int
    """The offsets of the whole lines between the markers."""
    indent: str
    """The prefix that each line needs if the block is in a list or a quote."""
    newline: str


@dataclass(frozen=True)
class _Marker:
    line: int
    arguments: str | None
    """The text of the options, or None for a closing marker."""
    start: int
    end: int
    """The offsets of its whole lines."""
    indent: str
    newline: str
    is_mdx: bool


def find_blocks(text: str, shown: str) -> list[MarkedBlock]:
    """Return the blocks in order. Raises GodepsError for a mistyped or unpaired marker."""
    blocks = []
    opening = None
    for marker in _markers(text, shown):
        if marker.arguments is not None:
            if opening:
                break
            opening = marker
        elif opening:
            flags, span = opening.arguments or "", (opening.end, marker.start)
            blocks.append(MarkedBlock(opening.line, flags, *span, marker.indent, opening.newline))
            opening = None
        else:
            fault = "this marker closes no block; a block starts with <!-- godeps: OPTIONS -->"
            raise _marker_error(shown, marker.line, fault, marker.is_mdx)
    if opening:
        fault = (
            "this block is not closed; end it with <!-- /godeps --> on a line of its own, "
            "outside any code"
        )
        raise _marker_error(shown, opening.line, fault, opening.is_mdx)
    return blocks


def _marker_error(shown: str, line: int, fault: str, is_mdx: bool) -> GodepsError:
    """Build an error whose advice uses the page's kind of comment, since MDX refuses HTML's."""
    if is_mdx:
        fault = fault.replace("<!--", "{/*").replace("-->", "*/}")
    return GodepsError(f"{shown}:{line}: {fault}")


def _markers(text: str, shown: str) -> Iterator[_Marker]:
    candidates = [*_FOREIGN_MARKER.finditer(text), *filter(_is_marker, _START.finditer(text))]
    if not candidates:
        return
    lines = LineIndex(text)
    finder = cache(lambda mdx: code_finder(lines, mdx=mdx))
    is_mdx_file, has_mdx_syntax = shown.lower().endswith(".mdx"), bool(_MDX_SYNTAX.search(text))
    for found in sorted(candidates, key=lambda found: found.start()):
        is_mdx = found[0].startswith("{")
        in_code = finder(is_mdx_file or (is_mdx and has_mdx_syntax))
        if not in_code(found.start()) and not text.endswith("\\", 0, found.start()):
            try:
                yield _marker(found, lines)
            except GodepsError as error:
                line = lines.index(found.start()) + 1
                raise _marker_error(shown, line, str(error), is_mdx) from None


def _is_marker(start: re.Match[str]) -> bool:
    """Tell a marker, even a mistyped one, from a comment that merely starts like one."""
    name = start["name"].lower()
    has_flags = bool(_FLAG_OR_END.match(start.string, start.end()))
    if name == "godeps":
        return bool(start["colon"] or start["slash"] or has_flags)
    looks_like_one = bool(start["colon"] or start["slash"]) and has_flags
    return looks_like_one and SequenceMatcher(None, name, "godeps").ratio() >= _TYPO_SIMILARITY


def _marker(start: re.Match[str], lines: LineIndex) -> _Marker:
    """Parse the marker that starts here, or raise a GodepsError that says what is wrong."""
    if start.re is _FOREIGN_MARKER:
        raise GodepsError(
            "this marker is mistyped; a block starts with <!-- godeps: OPTIONS --> "
            "and ends with <!-- /godeps -->"
        )
    text, is_html = lines.text, start["opening"].startswith("<")
    if is_html and not start["opening"].startswith("<!--"):
        raise GodepsError("a marker starts with <!-- and ends with -->, with two hyphens each")
    if start["opening"].endswith(("_", "\\*")):
        raise GodepsError(
            "a formatter took this marker's asterisks for emphasis; write it as "
            "<!-- godeps: OPTIONS --> or <!-- /godeps --> again, and rename the page to .mdx"
        )
    if start["name"].lower() != "godeps":
        raise GodepsError(f"unknown marker {start['name']!r}; did you mean 'godeps'?")
    end = (_HTML_END if is_html else _MDX_END).search(text, start.end())
    inside = text[start.end() : end.start()] if end else ""
    if not end or start["opening"][:4] in inside:
        raise GodepsError("this marker does not end with -->")
    if not is_html:
        if "*/" in inside:
            raise GodepsError(r"*/ ends an MDX comment early; write *\/ as in **\/mocks")
        inside = inside.replace("*\\/", "*/")
    if inside.strip() and start["slash"]:
        raise GodepsError("a closing marker takes no options: <!-- /godeps -->")
    if inside.strip() and not start["colon"]:
        raise GodepsError("a colon is missing: <!-- godeps: OPTIONS -->")
    first = lines.index(start.start())
    begin, stop = lines.start(first), lines.start(lines.index(end.start()) + 1)
    before, after = text[begin : start.start()], text[end.end() : stop]
    if after.strip() or not (_INDENT if start["slash"] else _BULLETS).fullmatch(before):
        raise GodepsError("a marker must have its line to itself; to show one, put it in `code`")
    newline = found[0] if (found := LINE_END.search(after)) else ""
    arguments = None if start["slash"] else _QUOTE_MARKS.sub("", inside)
    return _Marker(first + 1, arguments, begin, stop, before, newline, not is_html)
