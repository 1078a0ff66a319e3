"""Tells which arguments of an absent function it does no more than look at: rule 15."""

import re
import sys
from collections.abc import Iterable

from godeps.golang.check.sources import Link
from godeps.golang.liveness.known_code import OBSERVERS

_LONGEST_CALLEE = 80


class Observers:
    """The well-known functions that one file imports."""

    def __init__(self, links: Iterable[Link]) -> None:
        self._callees = []
        for spec in (link.spec for link in links if link.spec.path in OBSERVERS):
            names, first = OBSERVERS[spec.path]
            name = spec.alias or spec.path.rpartition("/")[2]
            qualifier = "" if name == "." else rf"{re.escape(name)}\."
            self._callees.append((re.compile(rf"(?<![\w.]){qualifier}(?:{names})\(\s*\Z"), first))

    def first_observed(self, code: bytes, start: int) -> int:
        """Return the index from which the arguments that start here are only looked at."""
        if self._callees:
            before = code[max(start - _LONGEST_CALLEE, 0) : start].decode(errors="replace")
            for callee, first in self._callees:
                if callee.search(before):
                    return first
        return sys.maxsize
