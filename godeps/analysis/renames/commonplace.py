"""Lists the words that unrelated Go code has in common, which are no evidence of a rename."""

import re
from collections.abc import Iterator

from godeps.analysis.renames import name_similarity

_LANGUAGE = """
    any append bool break byte cap case chan const continue default defer delete else error false
    float for func go if import init int interface iota len main make map new nil package panic
    range return rune select string struct switch true type uint var
"""
_ROLES = """
    adapter addr api app application base builder cache cfg cli client cmd common conf config conn
    context controller core ctx dao data database db deps dsn dto entity err errors event factory
    grpc handler health helper host http id impl info input internal item json key kind lib log
    logger manager middleware mock model module mu name nop ok opt option output param pb pkg pool
    port processor provider query record repo repository req request res resp response result route
    router row server service settings size sql srv state status storage store svc test timeout tx
    url usecase util value version worker
"""
_VERBS = """
    add all begin by call check close connect count create do exec execute failed fetch find found
    get handle has invalid is list load marshal migrate must not parse ping process provide put read
    register remove run save serve set setup shutdown start stop to unmarshal update validate with
    write
"""
_WORDS = frozenset(f"{_LANGUAGE} {_ROLES} {_VERBS}".split())

# Most of these are uses of a library, such as `*sql.DB` and `rows.Next`.
_SELECTOR = re.compile(r"\b\w+(?:\.\w+)+")
_NAME = re.compile(r"[^\W\d]\w+")


def telling_words(code: str) -> Iterator[str]:
    """Yield the words of a name or a line that are not commonplace."""
    for name in _NAME.findall(_SELECTOR.sub("", code)):
        words = name_similarity.words(name)
        yield from (w for w in words if w[1:] and not w.isdigit() and not is_commonplace(w))


def is_telling(code: str) -> bool:
    return any(telling_words(code))


def is_commonplace(word: str) -> bool:
    return word in _WORDS or word.removesuffix("s") in _WORDS
