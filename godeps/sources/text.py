"""Decode the files that people edit, however their editor saved them."""

import codecs

from godeps.errors import GodepsError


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
