"""Finds doc comments and their first sentences, by the rules of go/parser and go/doc."""

import codecs
import re
import textwrap
from collections.abc import Collection
from itertools import takewhile

from godeps.golang.scan.lexical import COMMENT, LITERAL, any_number_of, line_at
from godeps.golang.scan.skim import header_end

_COMMENT = re.compile(COMMENT)
_LITERAL_OR_GROUP = re.compile(
    b"%b|(%b%b)" % (LITERAL, COMMENT, any_number_of(rb"[ \t\r]*+\n?+[ \t\r]*+" + COMMENT))
)
_ON_ONE_LINE = re.compile(any_number_of(rb"[ \t]*+" + COMMENT))
_TO_THE_NEXT_LINE = re.compile(rb"[ \t\r]*\n[ \t\r]*\S")
_DIRECTIVE = re.compile(r"//(?:line |extern |export |[a-z0-9]+:[a-z0-9])")
# go/doc takes these for prose, though only linters and generators read them.
_TOOL_DIRECTIVE = re.compile(
    r"\s*(?:nolint(?::|\s*$|\s+//)|#nosec\b|NOSONAR\b|noinspection \w|\+build "
    r"|\+[a-z][\w.-]*(?:[:=]\S|\s*$)|(?:go|lint|revive|swagger|c[sS]pell|codespell):\w)"
)
_FULL_STOP = re.compile(r"\.(?=[ \t\n])|[\u3002\uff0e]")
_LEGAL_NOTICES = ("copyright", "all rights", "author")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|[0-9]+[.)])[ \t]+\S")
_HEADING = re.compile(r"#[ \t]+\S")
_LINK_DEFINITION = re.compile(r"\[.*?\]:[ \t]+(?:file|ftp|gopher|https?|mailto|nntp)://")
_QUOTES = re.compile(r"```+|``|''")


def package_sentence(source: bytes) -> str:
    """Return the first sentence of the comment on a file's package clause, or ""."""
    source = source.removeprefix(codecs.BOM_UTF8)
    end = header_end(source)
    line = line_at(source, end)
    return doc_sentences(source[: end + 1], [line]).get(line, "")


def doc_sentences(source: bytes, lines: Collection[int]) -> dict[int, str]:
    """Return the first sentence of the doc comment of each of these lines that has one."""
    sentences = {}
    line, counted = 1, 0
    for match in _LITERAL_OR_GROUP.finditer(source):
        start, end = match.span()
        if not (match[1] and _TO_THE_NEXT_LINE.match(source, end)):
            continue
        line, counted = line + source.count(b"\n", counted, end), end
        if line + 1 not in lines:
            continue
        # A comment that follows code on its line is about that code.
        follows_code = source[source.rfind(b"\n", 0, start) + 1 : start].strip()
        if follows_code and (trailing := _ON_ONE_LINE.match(source, start)):
            start = trailing.end()
        if comments := _COMMENT.findall(source, start, end):
            sentences[line + 1] = _first_sentence(_without_markers(comments))
    return sentences


def _without_markers(comments: list[bytes]) -> str:
    lines = []
    for comment in comments:
        text = comment.replace(b"\r", b"").decode(errors="replace")
        if text.startswith("/*"):
            lines += text[2:-2].split("\n")
        elif not _DIRECTIVE.match(text):
            lines.append(text[2:].removeprefix(" "))
    prose = (line for line in lines if not _TOOL_DIRECTIVE.match(line))
    return "".join(line.rstrip(" \t") + "\n" for line in prose).lstrip("\n")


def _first_sentence(text: str) -> str:
    """Cut the text at the first full stop that does not end an initial, as in "J. Doe"."""
    for stop in _FULL_STOP.finditer(text):
        before = text[max(stop.start() - 2, 0) : stop.start()].rjust(2)
        if stop[0] != "." or not before[1].isupper() or before[0].isupper():
            text = text[: stop.end()]
            break
    if text.lower().startswith(_LEGAL_NOTICES):
        return ""
    sentence = " ".join(" ".join(_first_paragraph(text)).split())
    return _QUOTES.sub(lambda found: {"``": "“", "''": "”"}.get(found[0], found[0]), sentence)


def _first_paragraph(text: str) -> list[str]:
    """Return the lines of the first paragraph, or none if code, a list or a heading comes first."""
    lines = textwrap.dedent(text).strip("\n").split("\n")
    paragraph = list(takewhile(lambda line: line[:1] not in ("", " ", "\t"), lines))
    following = "".join(lines[len(paragraph) : len(paragraph) + 1])
    if paragraph and following and not _LIST_ITEM.match(following):
        # The last lines start the indented list or code below them, though they lack the indent.
        if paragraph[-1].endswith(("{", "\\")) and not _LIST_ITEM.match(paragraph[-1]):
            paragraph.pop()
        else:
            while paragraph and _LIST_ITEM.match(paragraph[-1]):
                paragraph.pop()
    is_heading = len(paragraph) == 1 and _HEADING.match(paragraph[0])
    return [] if is_heading or all(map(_LINK_DEFINITION.match, paragraph)) else paragraph
