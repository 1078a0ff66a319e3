"""Read the files that people edit, however their editor saved them."""

import codecs
from pathlib import Path

from godeps.errors import GodepsError
from godeps.sources.folder import FolderTree, tree_name


def read_file(path: Path, shown: str) -> bytes:
    try:
        return FolderTree(path.parent).read(tree_name(path.name))
    except OSError as error:
        raise GodepsError(f"{shown}: cannot be read: {error.strerror}") from None


def decode_text(data: bytes, shown: str) -> str:
    """UTF-8, or the UTF-16 that Windows PowerShell writes; line ends become `\\n`."""
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GodepsError(f"{shown}:{line}: not valid UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise GodepsError(f"{shown}: holds NUL bytes; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
