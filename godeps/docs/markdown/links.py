"""Find the links in a marked block, whether they are written in Markdown, HTML or MDX."""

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
# A path may be followed by a fragment, a query, or the density in a `srcset`.
_SUFFIX = re.compile(r"(?<!&)[#?].*| [0-9.]+[wx]\Z")
_ABSOLUTE = re.compile(r"/|@site/|[a-z]+://")
_DEFINITION = re.compile(r"^[ >]*+(\[[^\]\n]++\]):.*", re.MULTILINE)


class PageLink(NamedTuple):
    """The decoded path of a link, without its fragment or query."""

    path: str
    start: int
    end: int
    """The offsets of the path as it is written."""

    @property
    def is_relative(self) -> bool:
        return not _ABSOLUTE.match(self.path)

    def leads_to(self, file: str, folder: str) -> bool:
        """Tell whether this link, in a page in `folder`, leads to `file`.

        For an absolute link only the names are compared, since godeps cannot know where a site
        serves its files.
        """
        path = posixpath.normpath(posixpath.join("/", folder, self.path))
        if self.is_relative:
            return _nfc(path) == _nfc(f"/{file}")
        return _nfc(posixpath.basename(path)) == _nfc(posixpath.basename(file))


def find_links(text: str) -> Iterator[PageLink]:
    """Yield each link, image source and MDX import in the text."""
    for found in _DESTINATION.finditer(text):
        group = found.lastindex or 0
        written = _SUFFIX.sub("", found[group])
        path = unquote(unescape(re.sub(r"\\(?=\W|_)", "", written)), errors="surrogateescape")
        yield PageLink(path, found.start(group), found.start(group) + len(written))


def links_by_reference(text: str, page: str) -> Iterator[PageLink]:
    """Yield the links such as `![Types][types]`, whose address is defined elsewhere in the page."""
    for definition in _DEFINITION.finditer(page):
        if definition[1].lower() in text.lower():
            yield from find_links(definition[0])


def _nfc(name: str) -> str:
    return unicodedata.normalize("NFC", name)
