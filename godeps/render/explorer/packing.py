"""Make data small, and safe inside a script element. `page/packing.js` reverses it."""

import base64
import json
import zlib
from collections.abc import Iterable

from godeps.graph import Site
from godeps.layout.labels import printable

_MOST_PLAIN_BYTES = 4_000_000
"""Smaller data stays plain, since the bytes of compressed data depend on the machine's zlib."""
_COMPRESSION = 4


class Texts(dict[str | None, int]):
    """Numbers each string on first use, so that the data holds it only once."""

    def __missing__(self, text: str | None) -> int:
        self[text] = number = len(self)
        return number

    def sites(self, sites: Iterable[Site]) -> list[int]:
        """Return four numbers for each site. Several mentions on one line make one site."""
        numbers: list[int] = []
        for file, line, kind, member in dict.fromkeys(sites):
            numbers += self[file], line, self[kind], self[member]
        return numbers


def pack(content: dict[str, object], texts: Texts) -> str:
    """Return the content and its texts as JSON, or if that is large, as a JSON string of it."""
    whole = content | {"texts": [printable(text or "") for text in texts]}
    plain = json.dumps(whole, separators=(",", ":"), check_circular=False)
    if len(plain) > _MOST_PLAIN_BYTES:
        return f'"{base64.b64encode(zlib.compress(plain.encode(), _COMPRESSION)).decode()}"'
    # With no `<`, nothing in a name can end the element or open a comment.
    return plain.replace("<", "\\u003c")
