"""Finds by the text where members may be used, and checks only the code around them."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from functools import lru_cache

from godeps.golang.check.checker import LoadedFile
from godeps.golang.check.context import SpotFinder
from godeps.golang.check.traces import Traced, Tracer
from godeps.golang.scan.lexical import COMMENT, WORD
from godeps.golang.syntax.outline import Declared

# These only look ahead: the dot may be in a string, and what seems a comment may be code.
_SELECTED = re.compile(rb"\.(?=\s*+(?:%b\s*+)*+(%b))" % (COMMENT, WORD))
_KEY_BACKWARDS = re.compile(rb":(?<!=:)(?=[ \t]*+(?:/\*.*?\*/[ \t]*+)*+(%b))" % WORD)


def member_spots(names: Container[bytes], code: bytes) -> list[int]:
    """Return where one of the names follows a dot, or may be a literal's key, in ascending order.

    Searching backwards from each colon is many times faster than trying each word.
    """
    spots = [match.start(1) for match in _SELECTED.finditer(code) if match[1] in names]
    keys = _KEY_BACKWARDS.finditer(code[::-1])
    return sorted(spots + [len(code) - key.end(1) for key in keys if key[1][::-1] in names])


def traced_at(
    find: SpotFinder, file: LoadedFile, tracer: Tracer
) -> Iterator[tuple[Declared, Traced]]:
    """Check each declaration of a file that has a spot, but only what the spots rest on."""
    in_tree = lru_cache(1)(find)  # The names of a group share one tree.
    spots = find(file.scope.content)
    for declared, _ in file.declarations if spots else ():
        if bisect_left(spots, declared.start) < bisect_left(spots, declared.end):
            yield declared, tracer.around(file, declared, in_tree)
