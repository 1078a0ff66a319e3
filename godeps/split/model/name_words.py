"""Splits the names of declarations and files into words."""

from godeps.analysis.identifier_words import find_words

_STOP_WORDS = frozenset(
    "a add all an and as at base bundle by can common const create default do doc err find for "
    "from func gen generated get go has helper helpers impl in init interface interfaces internal "
    "is main make max min misc must new no not of on or set test to util utils with".split()
)


def words_of(name: str) -> list[str]:
    """Split a name into lower-case words: `http2Frame` gives `http2` and `frame`."""
    return [word[0].lower() for word in find_words(name, "[A-Za-z]+[0-9]*")]


def descriptive_words(name: str) -> list[str]:
    """Return the words of a name that may say what the declaration is about."""
    return [word for word in words_of(name) if is_descriptive(word)]


def is_descriptive(word: str) -> bool:
    """Tell whether a word says more than a stop word such as `get` or `util` does."""
    return word not in _STOP_WORDS and len(word) > 1


def file_stem(path: str | None) -> str:
    """Return a file's name without its folder and extensions."""
    return (path or "").rpartition("/")[2].partition(".")[0]
