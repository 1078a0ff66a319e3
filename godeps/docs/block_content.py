"""What stands between two markers: godeps' fence or link, and a person's words around it."""

import re
from collections.abc import Callable

from godeps.docs.links import Link, find_links
from godeps.errors import GodepsError
from godeps.render.own_output import is_own_output
from godeps.sources.conflicts import conflict_line, with_both_sides

_FENCE = re.compile(
    r"^[ \t]*+(?P<marks>`{3,}+|~{3,}+) *+(?P<language>\w*+)[^\n]*+\n"
    r"(?P<code>(?:[^\n]*+\n)*?)[ \t]*+(?P=marks)[`~]*+[ \t]*+$",
    re.MULTILINE,
)
_LONE_LINK = re.compile(
    r"^[ \t]*+(?:!?\[(?:\\.|[^\]\\\n])*+\]\([^)\n]*+\)|<img\s[^>]*+>)[ \t]*+$", re.MULTILINE
)
# A second paragraph, a heading or a link.
_MORE_THAN_A_NOTE = re.compile(
    r"\n\s*\n|^[ \t]*+(?:#{1,6}\s|(?:=++|-++)[ \t]*+$)|<h[1-6]\b|\][(\[]|<(?:img|a)\s", re.MULTILINE
)
_LONGEST_PLACEHOLDER = 160


class Body:
    def __init__(self, text: str, is_diagram: Callable[[Link], bool]) -> None:
        """`is_diagram` tells a link to a drawing by godeps from one to anything else."""
        self.is_conflicted = bool(conflict_line(text))
        self.text = with_both_sides(text) if self.is_conflicted else text
        self._is_diagram = is_diagram
        self.fences = [fence for fence in _FENCE.finditer(self.text) if self._is_ours(fence)]

    def code(self, language: str) -> str | None:
        return next((f["code"] for f in self.fences if f["language"] == language), None)

    def retargeted(self, address: str, fits: Callable[[Link], bool]) -> str | None:
        """With its one link to a diagram changed, so that the wording stays."""
        links = [link for link in find_links(self.text) if self._is_diagram(link)]
        if self.fences or len(links) != 1 or not fits(links[0]):
            return None
        return _trimmed(self.text[: links[0].start] + address + self.text[links[0].end :])

    def with_diagram(self, new: str) -> str:
        """Raises GodepsError where that would take the place of more than a placeholder."""
        spans = [found.span() for found in self.fences or self._lone_links()]
        if not spans:
            note = self.text.strip()
            if len(note) > _LONGEST_PLACEHOLDER or _MORE_THAN_A_NOTE.search(note):
                raise GodepsError(
                    "this block holds text that godeps did not write, and no diagram; move the "
                    "text out of the block, or put <!-- /godeps --> right below this marker"
                )
            return new
        text = self.text
        for start, end in reversed(spans[1:]):
            text = text[:start] + text[end + 1 :]
        return _trimmed(text[: spans[0][0]] + new + text[spans[0][1] :])

    def _is_ours(self, fence: re.Match[str]) -> bool:
        """Markers that enclose nothing but a diagram ask for it to be replaced."""
        return fence["language"] in ("mermaid", "dot") and (
            is_own_output(fence["code"].encode(errors="replace"))
            or fence[0].strip() == self.text.strip()
        )

    def _lone_links(self) -> list[re.Match[str]]:
        lines = _LONE_LINK.finditer(self.text)
        return [line for line in lines if any(map(self._is_diagram, find_links(line[0])))]


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text).rstrip()
