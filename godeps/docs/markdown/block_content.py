"""Replace the diagram between two markers, and keep a person's text around it."""

import re
from collections.abc import Callable

from godeps.config import formats
from godeps.docs.markdown.links import Link, find_links
from godeps.errors import GodepsError
from godeps.render.own_output import is_own_output
from godeps.sources.conflict_markers import conflict_line, with_both_sides

_FENCE = re.compile(
    r"^[ \t]*+(?P<marks>`{3,}+|~{3,}+) *+(?P<language>\w*+)[^\n]*+\n"
    r"(?P<code>(?:[^\n]*+\n)*?)[ \t]*+(?P=marks)[`~]*+[ \t]*+$",
    re.MULTILINE,
)
_LONE_LINK = re.compile(
    r"^[ \t]*+(?:!?\[(?:\\.|[^\]\\\n])*+\]\([^)\n]*+\)|<img\s[^>]*+>)[ \t]*+$", re.MULTILINE
)
# A placeholder has no second paragraph, heading or link.
_MORE_THAN_A_PLACEHOLDER = re.compile(
    r"\n\s*\n|^[ \t]*+(?:#{1,6}\s|(?:=++|-++)[ \t]*+$)|<h[1-6]\b|\][(\[]|<(?:img|a)\s", re.MULTILINE
)
_LONGEST_PLACEHOLDER = 160


class BlockContent:
    """The text between two markers, in which the diagram is a code fence or a link."""

    def __init__(self, text: str, is_diagram: Callable[[Link], bool]) -> None:
        """`is_diagram` tells whether a link leads to a file that godeps drew."""
        self.is_conflicted = bool(conflict_line(text))
        self.text = with_both_sides(text) if self.is_conflicted else text
        self._is_diagram = is_diagram
        self.fences = [fence for fence in _FENCE.finditer(self.text) if self._is_ours(fence)]

    def code(self, language: str) -> str | None:
        """Return the code of godeps' fence in this language, if there is one."""
        return next((f["code"] for f in self.fences if f["language"] == language), None)

    def retargeted(self, address: str, fits: Callable[[Link], bool]) -> str | None:
        """Return the text with its link to a diagram pointing at `address`, and its wording kept.

        Returns None unless there is no fence and exactly one such link, which `fits` accepts.
        """
        links = [link for link in find_links(self.text) if self._is_diagram(link)]
        if self.fences or len(links) != 1 or not fits(links[0]):
            return None
        return _trimmed(self.text[: links[0].start] + address + self.text[links[0].end :])

    def with_diagram(self, new: str) -> str:
        """Return the text with `new` in the place of the old diagram, or of a short placeholder.

        Raises GodepsError if there is only longer text, which would be lost.
        """
        spans = [found.span() for found in self.fences or self._lone_links()]
        if not spans:
            note = self.text.strip()
            if len(note) > _LONGEST_PLACEHOLDER or _MORE_THAN_A_PLACEHOLDER.search(note):
                raise GodepsError(
                    "this block holds text that godeps did not write, and no diagram; move the "
                    "text out of the block, or put the closing marker right below this one"
                )
            return new
        text = self.text
        for start, end in reversed(spans[1:]):
            text = text[:start] + text[end + 1 :]
        return _trimmed(text[: spans[0][0]] + new + text[spans[0][1] :])

    def _is_ours(self, fence: re.Match[str]) -> bool:
        """Tell whether a fence may be replaced: godeps drew it, or the block holds nothing else."""
        return fence["language"] in formats.IN_FENCES and (
            is_own_output(fence["code"].encode(errors="replace"))
            or fence[0].strip() == self.text.strip()
        )

    def _lone_links(self) -> list[re.Match[str]]:
        """Return the links to diagrams that have a line to themselves."""
        lines = _LONE_LINK.finditer(self.text)
        return [line for line in lines if any(map(self._is_diagram, find_links(line[0])))]


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text).rstrip()
