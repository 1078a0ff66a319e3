"""The one place that turns the bytes of people's files into text.

A byte order mark (BOM) selects UTF-8 or UTF-16, which Windows PowerShell writes. A file without
one is UTF-8.
"""

from collections.abc import Callable
from pathlib import Path

from godeps.errors import GodepsError
from godeps.sources.folder import FolderTree, tree_name


def read_file(path: Path, shown: str) -> bytes:
    """Return a file's bytes, or raise a GodepsError that calls the file `shown`."""
    try:
        return FolderTree(path.parent).read(tree_name(path.name))
    except OSError as error:
        raise GodepsError(f"{shown}: cannot be read: {error.strerror}") from None


def decode_text(data: bytes, shown: str) -> str:
    """Return the text with `\\n` line ends, or raise a GodepsError that calls the file `shown`."""
    try:
        text, _ = _decode(data, "strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise GodepsError(f"{shown}:{line}: not valid UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise GodepsError(f"{shown}: holds NUL bytes; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_leniently(data: bytes) -> str:
    """Return the text with its own line ends. Invalid bytes become U+FFFD, so this never raises."""
    return _decode(data, "replace")[0]


def decode_for_editing(data: bytes) -> tuple[str, Callable[[str], bytes]]:
    """Return the text, and a function that encodes an edited copy as the file was encoded.

    The BOM, the line ends and any invalid bytes all survive the round trip. Raises
    UnicodeDecodeError for UTF-16 that ends in half a character.
    """
    errors = "surrogatepass" if is_utf16(data) else "surrogateescape"
    text, codec = _decode(data, errors)
    bom = data.removesuffix(text.encode(codec, errors))
    return text, lambda edited: bom + edited.encode(codec, errors)


def is_utf16(data: bytes) -> bool:
    """Tell whether the bytes start with the BOM of UTF-16."""
    return _decode(data[:2], "replace")[1] != "utf-8"


def _decode(data: bytes, errors: str) -> tuple[str, str]:
    """Return the text without its BOM, and the name of the codec that read it."""
    import webencodings

    text, encoding = webencodings.decode(data, "utf-8", errors)
    return text, encoding.codec_info.name
