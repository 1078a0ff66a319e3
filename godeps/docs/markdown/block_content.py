"""Replace the diagram between two markers, and keep a person's text around it."""

import re
from collections.abc import Callable

from godeps.config import formats
from godeps.docs.markdown.links import PageLink, find_links
from godeps.errors import GodepsError
from godeps.render.own_output import is_own_output
from godeps.sources.conflict_markers import conflict_line, with_both_sides

_FENCE = re.compile(
    r"^[ \t]*+(?P<marks>`{3,}+|~{3,}+) *+(?P<language>\w*+)(?P<attributes>[^\n]*+)\n"
    r"(?P<code>(?:[^\n]*+\n)*?)[ \t]*+(?P=marks)[`~]*+[ \t]*+$",
    re.MULTILINE,
)
_PLAIN_LINK = re.compile(
    r"^[ \t]*+!?\[(?P<words>(?:\\.|[^\]\\\n])*+)\]\([^)\s]*+\)[ \t]*+$", re.MULTILINE
)
# A caption has no second paragraph, heading, link or fence.
_MORE_THAN_A_CAPTION = re.compile(
    r"\n\s*\n|^[ \t]*+(?:#{1,6}\s|```|~~~|(?:=++|-++)[ \t]*+$)|<h[1-6]\b|\][(\[]|<(?:img|a)\s",
    re.MULTILINE,
)
_LONGEST_CAPTION = 160


class BlockContent:
    """The text between two markers, in which the diagram is a code fence or a link."""

    def __init__(
        self,
        text: str,
        is_diagram: Callable[[PageLink], bool],
        is_own_wording: Callable[[str], bool],
    ) -> None:
        """`is_diagram` tells whether a link leads to a file that godeps drew for this block.

        `is_own_wording` tells whether godeps would give a link these words.
        """
        self.is_conflicted = bool(conflict_line(text))
        self.text = with_both_sides(text) if self.is_conflicted else text
        self._is_diagram, self._is_own_wording = is_diagram, is_own_wording
        self.fences = [fence for fence in _FENCE.finditer(self.text) if _is_ours(fence)]
        self.unconflicted_code = [fence["code"] for fence in self.fences if fence[0] in text]

    def code(self, language: str) -> str | None:
        """Return the code of godeps' fence in this language, if there is one."""
        return next((f["code"] for f in self.fences if f["language"] == language), None)

    def retargeted(self, address: str, fits: Callable[[PageLink], bool]) -> str | None:
        """Return the text with its link to a diagram pointing at `address`, and its wording kept.

        Returns None unless there is no fence and exactly one such link, which `fits` accepts.
        """
        links = [link for link in find_links(self.text) if self._is_diagram(link)]
        if self.fences or len(links) != 1 or not fits(links[0]):
            return None
        return _trimmed(self.text[: links[0].start] + address + self.text[links[0].end :])

    def with_fence(self, language: str, code: str) -> str:
        """Return the text with this diagram. The fence keeps its attributes, such as a title."""
        attributes = self.fences[0]["attributes"].rstrip() if self.fences else ""
        return self.with_diagram(f"```{language}{attributes}\n{code}```")

    def with_diagram(self, new: str) -> str:
        """Return the text with `new` in the old diagram's place, or else below a person's text.

        Raises GodepsError for more than a caption and no diagram: a marker is probably misplaced.
        """
        spans = [found.span() for found in self.fences or self._own_links()]
        if not spans:
            note = self.text.strip()
            is_caption = len(note) <= _LONGEST_CAPTION and not _MORE_THAN_A_CAPTION.search(note)
            if not (is_caption or any(map(self._is_diagram, find_links(note)))):
                raise GodepsError(
                    "this block holds text that godeps did not write, and none of its diagrams; "
                    "move the text out of the block, or put the closing marker right below this one"
                )
            return _trimmed(f"{self.text.rstrip()}\n\n{new}")
        text = self.text
        for start, end in reversed(spans[1:]):
            text = text[:start] + text[end + 1 :]
        return _trimmed(text[: spans[0][0]] + new + text[spans[0][1] :])

    def _own_links(self) -> list[re.Match[str]]:
        """Return the links to diagrams that are just as godeps writes them."""
        lines = (m for m in _PLAIN_LINK.finditer(self.text) if self._is_own_wording(m["words"]))
        return [line for line in lines if any(map(self._is_diagram, find_links(line[0])))]


def _is_ours(fence: re.Match[str]) -> bool:
    """Tell whether godeps drew the fence's diagram, or the fence is empty."""
    code = fence["code"].encode(errors="replace")
    return fence["language"] in formats.IN_FENCES and is_own_output(code)


def _trimmed(text: str) -> str:
    return re.sub(r"\A\s*\n", "", text).rstrip()
