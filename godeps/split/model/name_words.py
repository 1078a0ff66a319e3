"""The words in the names of declarations and files."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*")
_EMPTY = frozenset(
    "a add all an and as at base bundle by can common const create default do doc err find for "
    "from func gen generated get go has helper helpers impl in init interface interfaces internal "
    "is main make max min misc must new no not of on or set test to util utils with".split()
)


def words_of(name: str) -> list[str]:
    """`http2`, `frame` for `http2Frame`."""
    return [word.lower() for word in _WORD.findall(name)]


def telling_words(name: str) -> list[str]:
    """Those that may say what a declaration is about."""
    return [word for word in words_of(name) if is_telling(word)]


def is_telling(word: str) -> bool:
    return word not in _EMPTY and len(word) > 1


def file_stem(path: str | None) -> str:
    return (path or "").rpartition("/")[2].partition(".")[0]
