"""Find the `godeps` code fences in a page for Python-Markdown, whose dialect is not CommonMark."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_FENCE = re.compile(r"(?P<indent>[ >]*+)(?P<marks>`{3,}+|~{3,}+) *+(?P<info>[^`]*)")
_LANGUAGE = re.compile(r"(?:godeps|\{ *\.?godeps *\}):?(?!\S)", re.IGNORECASE)
# Admonitions, tabs, list items, definitions, footnotes and HTML elements indent their content.
_CONTAINER = re.compile(r"!!!|\?\?\?|===|///|[-+*:] |[0-9]+[.)] |\[\^|<")
_CODE_INDENT = 4


class Fence(NamedTuple):
    """A `godeps` code fence. `first` is the index of its opening line."""

    first: int
    last: int | None
    """The index of the closing line, if there is one."""
    indent: str
    arguments: str


def find_fences(lines: Sequence[str]) -> Iterator[Fence]:
    """Yield the `godeps` fences, except those inside other code or an HTML comment."""
    index = 0
    while index < len(lines):
        if (opening := _FENCE.fullmatch(lines[index])) and not _is_indented_code(lines, index):
            last = _closing_line(lines, index, opening)
            if language := _LANGUAGE.match(opening["info"]):
                body = (line.lstrip(" >") for line in lines[index + 1 : last])
                arguments = "\n".join([opening["info"][language.end() :], *body])
                yield Fence(index, last, opening["indent"], arguments)
            index = last or index
        elif _opens_comment(lines[index]) and not _is_indented_code(lines, index):
            ends = (end for end in range(index + 1, len(lines)) if "-->" in lines[end])
            index = next(ends, index)
        index += 1


def _opens_comment(line: str) -> bool:
    prose = re.sub(r"(`++).*?\1|\\.", "", line)
    return prose.rfind("<!--") > prose.rfind("-->")


def _closing_line(lines: Sequence[str], first: int, opening: re.Match[str]) -> int | None:
    for index in range(first + 1, len(lines)):
        if (
            (fence := _FENCE.fullmatch(lines[index].rstrip()))
            and fence["marks"].startswith(opening["marks"])
            and not fence["info"]
            and len(fence["indent"]) < len(opening["indent"]) + _CODE_INDENT
        ):
            return index
    return None


def _is_indented_code(lines: Sequence[str], index: int) -> bool:
    """Tell whether a line is indented because it is code, and not because it is in a container."""
    depth = _depth(lines[index])
    if depth < _CODE_INDENT:
        return False
    above = (lines[before] for before in range(index - 1, -1, -1))
    parent = next((line for line in above if line.strip(" >") and _depth(line) < depth), "")
    return not _CONTAINER.match(parent.lstrip(" >")) or depth >= _depth(parent) + 2 * _CODE_INDENT


def _depth(line: str) -> int:
    """Return the width of a line's indentation after any quote marks."""
    unquoted = re.sub(r"^(?: *> ?)*", "", line)
    return len(unquoted) - len(unquoted.lstrip(" "))
