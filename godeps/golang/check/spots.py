"""Finds where some names stand in source text, so that other statements need no checking."""

import re
from collections.abc import Collection

from godeps.golang.scan.lexical import WORD

_MOST_SEARCHES = 30
"""Past this many names, it is quicker to go through all the words once."""
_WORD = re.compile(WORD)


def whole_word(name: bytes) -> bytes:
    """Return a pattern for the name as a word. It starts with the name, which makes it fast."""
    name = re.escape(name)
    return rb"%b(?<![\w\x80-\xff]%b)(?![\w\x80-\xff])" % (name, name)


def words_in(code: bytes) -> set[str]:
    return {word.decode(errors="replace") for word in set(_WORD.findall(code))}


def word_spots(names: Collection[bytes], code: bytes) -> list[int]:
    """Return where each of the names starts, in ascending order."""
    if len(names) > _MOST_SEARCHES:
        return [match.start() for match in _WORD.finditer(code) if match[0] in names]
    present = (name for name in names if name in code)
    return sorted(m.start() for name in present for m in re.finditer(whole_word(name), code))
