"""Lists the words that unrelated Go code has in common, which are no evidence of a rename."""

import re

from godeps.analysis.renames import name_similarity

_LANGUAGE = """
    any append bool break byte cap case chan const continue default defer delete else error false
    float for func go if import init int interface iota len main make map new nil package panic
    range return rune select string struct switch true type uint var
"""
_ROLES = """
    adapter api app application base builder cache cfg cli client cmd common conf config conn
    context controller core ctx dao data database db deps dsn dto entity err errors event factory
    grpc handler helper http id impl info input internal item json key kind lib log logger manager
    middleware mock model module mu name ok opt option output param pb pkg pool processor provider
    query record repo repository req request res resp response result route router row server
    service settings sql srv state status storage store svc test timeout tx url usecase util value
    worker
"""
_VERBS = """
    add all by call check close count create do exec execute fetch find found get handle has is
    list load marshal must not parse process provide put read register remove run save serve set
    setup shutdown start stop to unmarshal update validate with write
"""
_WORDS = frozenset(f"{_LANGUAGE} {_ROLES} {_VERBS}".split())

# Most of these are uses of a library, such as `*sql.DB` and `rows.Next`.
_SELECTOR = re.compile(r"\b\w+(?:\.\w+)+")
_NAME = re.compile(r"[^\W\d]\w+")


def is_telling(code: str) -> bool:
    """Tell whether a name or a line has a word that is not commonplace."""
    return any(
        word[1:] and not word.isdigit() and not is_commonplace(word)
        for name in _NAME.findall(_SELECTOR.sub("", code))
        for word in name_similarity.words(name)
    )


def is_commonplace(word: str) -> bool:
    return word in _WORDS or word.removesuffix("s") in _WORDS
