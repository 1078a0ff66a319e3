"""Write text, numbers and node ids so that they are safe in XML and HTML."""

import re
from functools import lru_cache
from urllib.parse import quote

from godeps.layout.labels import printable

_INVALID_IN_CLASS = re.compile("[\\s%\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Make any string safe as XML text or as a double-quoted attribute."""
    if text.isidentifier():
        return text
    text = printable(text).replace("&", "&amp;")
    return text.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


@lru_cache(maxsize=1024)
def number(value: float, digits: int = 1) -> str:
    """Format a number with at most `digits` decimals, and without trailing zeros."""
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def xml_id(node_id: str) -> str:
    """Escape a node id. Characters that XML forbids get Python escapes, so ids stay distinct."""
    return escape("".join(c if c.isprintable() else ascii(c)[1:-1] for c in node_id))


@lru_cache(maxsize=1 << 16)
def class_name(node_id: str) -> str:
    """Return the class that all elements of a node share, escaped for an attribute."""
    return "id_" + escape(_INVALID_IN_CLASS.sub(lambda match: percent_encoded(match[0]), node_id))


def percent_encoded(text: str) -> str:
    """Encode text for a URL, even if it holds characters that are not valid Unicode."""
    return quote(original_bytes(text))


def original_bytes(text: str) -> bytes:
    """Encode any string. A file name that is not UTF-8 goes back to the bytes it came from."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="surrogatepass")
