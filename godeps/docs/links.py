"""The links in a block, in all the ways that people write one."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

_DESTINATION = re.compile(
    r"""\](?:\(|:)\s*+<([^<>\n]++)>
      | \](?:\(|:)\s*+((?:[^\s()\\]|\\.|\([^\s()]*+\))++)
      | (?:[=(]|\bfrom)\s*+(?:"([^"\n]++)"|'([^'\n]++)')
      | \b(?:src|href)=([^\s"'>]++)""",
    re.VERBOSE,
)
# A fragment, a query, or the density in a `srcset`.
_TRAILER = re.compile(r"(?<!&)[#?].*| [0-9.]+[wx]\Z")
_FROM_A_ROOT = re.compile(r"/|@site/|[a-z]+://")
_DEFINITION = re.compile(r"^[ >]*+(\[[^\]\n]++\]):.*", re.MULTILINE)


class Link(NamedTuple):
    path: str
    start: int
    end: int
    """The offsets of the path as it is written."""

    @property
    def is_relative(self) -> bool:
        return not _FROM_A_ROOT.match(self.path)

    def leads_to(self, file: str, folder: str) -> bool:
        """From a page in `folder`. Where a site serves a file is unknown, so its name must do."""
        path = posixpath.normpath(posixpath.join("/", folder, self.path))
        if self.is_relative:
            return _composed(path) == _composed(f"/{file}")
        return _composed(posixpath.basename(path)) == _composed(posixpath.basename(file))


def find_links(text: str) -> Iterator[Link]:
    for found in _DESTINATION.finditer(text):
        group = found.lastindex or 0
        written = _TRAILER.sub("", found[group])
        path = unquote(unescape(re.sub(r"\\(?=\W|_)", "", written)), errors="surrogateescape")
        yield Link(path, found.start(group), found.start(group) + len(written))


def links_by_reference(text: str, page: str) -> Iterator[Link]:
    """For `![Types][types]`, whose address stands elsewhere in the page."""
    for definition in _DEFINITION.finditer(page):
        if definition[1].lower() in text.lower():
            yield from find_links(definition[0])


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
