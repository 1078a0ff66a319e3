"""Finds where some names stand in source text, so that other code needs no checking.

A search may give too many spots, as in comments and strings, but never too few.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from godeps.golang.scan.lexical import (
    COMMENT,
    WORD,
    LexicalError,
    code_only,
    end_of_brackets,
    without_comments,
)

if TYPE_CHECKING:  # A kept answer needs only the text search, and must not pay for the checker.
    from godeps.golang.check.loading import LoadedFile
    from godeps.golang.syntax.outline import Declared
    from godeps.golang.types.model import Object, Symbol

_MOST_SEARCHES = 30
"""Past this many names, it is quicker to go through all the words once."""
_MOST_MEMBER_SEARCHES = 8
"""Past this many members, it is quicker to go through all the dots and colons once."""
_LOOK_BACK = 200

_INTERFACE = re.compile(rb"interface(?:\s|%b)*+\{(?!\})" % COMMENT)
_METHOD = re.compile(rb"(%b)\s*\(" % WORD)
_WORD = re.compile(WORD)
_KEY = re.compile(rb"%b\s*+(?::(?!=)|/[/*])" % WORD)
# These only look ahead: the dot may be in a string, and what seems a comment may be code.
_SELECTED = re.compile(rb"\.(?=\s*+(?:%b\s*+)*+(%b))" % (COMMENT, WORD))
_KEY_BACKWARDS = re.compile(rb":(?<!=:)(?=[ \t]*+(?:/\*.*?\*/[ \t]*+)*+(%b))" % WORD)


class Words(NamedTuple):
    """The names of some symbols, whose uses are sought."""

    top_level: frozenset[bytes] = frozenset()
    members: frozenset[bytes] = frozenset()

    def has(self, symbol: Symbol) -> bool:
        name = (symbol.member or symbol.name).encode()
        return name in self.top_level or name in self.members

    def spots(self, code: bytes) -> list[int]:
        """Return where they may be used, in ascending order."""
        return sorted({*word_spots(self.top_level, code), *member_spots(self.members, code)})

    def declarations(self, file: LoadedFile) -> Iterator[tuple[Declared, Object]]:
        """Yield those of a file that may use them."""
        content = file.content
        # The names of a group share their text.
        may_use = lru_cache(1)(lambda start, end: self.spots(code_only(content[start:end])))
        for index in file.outline.holding(self.spots(content)):
            if may_use(*file.outline.at(index).span):
                yield file.at(index)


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


def member_spots(names: frozenset[bytes], code: bytes) -> Iterator[int]:
    """Yield where one of the names follows a dot, or is a literal's key."""
    if len(names) <= _MOST_MEMBER_SEARCHES:
        found = word_spots(names, code)
        yield from (at for at in found if _KEY.match(code, at) or _may_follow_a_dot(code, at))
        return
    yield from (match.start(1) for match in _SELECTED.finditer(code) if match[1] in names)
    keys = _KEY_BACKWARDS.finditer(code[::-1])
    yield from (len(code) - key.end(1) for key in keys if key[1][::-1] in names)


def interfaces(code: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Yield where each interface's brace opens, with at least the names of its methods."""
    for match in _INTERFACE.finditer(code):
        # A bracket that does not close is in a comment, or in code that is reported as broken.
        with suppress(LexicalError):
            at = match.end() - 1
            yield at, _METHOD.findall(without_comments(code[at : end_of_brackets(code, at)]))


def listed_methods(code: bytes) -> bytes:
    """Return the names that `interfaces` finds, with spaces between them."""
    return b" ".join(sorted({name for _, names in interfaces(code) for name in names}))


def _may_follow_a_dot(code: bytes, at: int) -> bool:
    """A comment may lie between the two, so the end of one counts as a dot."""
    before = code[max(0, at - _LOOK_BACK) : at]
    text = before.rstrip()
    if b"\n" not in before[len(text) :]:
        return not text or text.endswith((b".", b"*/"))
    _, line_break, line = text.rpartition(b"\n")
    return text.endswith((b".", b"*/")) or b"//" in line or not line_break
