"""Find the parts of a Markdown page that are code, where a marker is only an example."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

LINE_END = re.compile(r"\r\n?|\n")

_BACKTICKS = re.compile(r"(\\*+)(`++)")
# MkDocs indents the content of an admonition or a tab as CommonMark does that of a list item.
_ADMONITION = re.compile(r'(?<![^\r\n])([ >]*+)(?:!!!|\?\?\?\+?|===[+!]?) ++(?=[\w"])')
_VERBATIM_HTML = re.compile(r"\s*<(?:pre|code|script|style|textarea)\b", re.IGNORECASE)


class LineIndex:
    """Converts between offsets in a text and line indexes, which count from 0."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *(found.end() for found in LINE_END.finditer(text))]

    def index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def start(self, index: int) -> int:
        return self._starts[index] if index < len(self._starts) else len(self.text)


def code_finder(lines: LineIndex, *, mdx: bool) -> Callable[[int], bool]:
    """Return a function that tells whether an offset lies in fenced, indented or inline code."""
    bounds = [bound for span in _code(lines, mdx) for bound in span]
    return lambda offset: bisect_right(bounds, offset) % 2 == 1


def _code(lines: LineIndex, mdx: bool) -> Iterator[tuple[int, int]]:
    """Yield the start and end offset of each piece of code, in order."""
    from markdown_it import MarkdownIt

    # Inline tokens have no positions, so they are not worth parsing.
    parser = MarkdownIt("commonmark").disable("inline")
    if mdx:
        parser.disable(["code", "html_block"])
    for token in parser.parse(_ADMONITION.sub(r"\1-   ", lines.text)):
        if not token.map:
            continue
        start, end = map(lines.start, token.map)
        is_verbatim = token.type == "html_block" and _VERBATIM_HTML.match(token.content)
        if is_verbatim or token.type in ("fence", "code_block"):
            yield start, end
        elif token.type in ("inline", "html_block"):
            yield from _inline_code(lines.text, start, end)


def _inline_code(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the spans from a run of backticks to the next run of the same length."""
    runs = list(_BACKTICKS.finditer(text, start, end))
    last_of_length = {len(run[2]): index for index, run in enumerate(runs)}
    opened, length = 0, 0
    for index, run in enumerate(runs):
        if not length:
            unescaped = len(run[2]) - len(run[1]) % 2
            if last_of_length.get(unescaped, 0) > index:
                opened, length = run.start(2), unescaped
        elif len(run[2]) == length:
            yield opened, run.end()
            length = 0
