"""Finds the line of a table, key or string in a TOML file, which tomllib does not tell."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

_HEADING = re.compile(r"""\s*\[\[?\s*["']?([\w.-]+)["']?\s*\]\]?\s*(?:#.*)?$""")
_BEFORE_KEY = re.compile(r"""(?:^|[\s{,.\[])["']?$""")
_AFTER_KEY = re.compile(r"""["']?\s*[=\]]""")
_UP_TO_COMMENT = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^#])*+""")
_STRING = re.compile(r""""((?:[^"\\]|\\.)*+)"|'([^']*+)'""")


class Lines(NamedTuple):
    """Some lines of a file that is known to be valid TOML."""

    shown: str
    numbered: tuple[tuple[int, str], ...]

    @classmethod
    def of(cls, text: str, shown: str) -> "Lines":
        code = (_UP_TO_COMMENT.findall(line)[0] for line in text.split("\n"))
        return cls(shown, tuple(enumerate(code, 1)))

    @property
    def location(self) -> str:
        """The file and the first of these lines."""
        return f"{self.shown}:{self.numbered[0][0]}"

    def tables(self, name: str, count: int) -> list["Lines"]:
        """Return the lines of each table of this name. Inline ones get all lines from their key."""
        tables: list[list[tuple[int, str]]] = []
        is_inside = False
        for number, line in self.numbered:
            heading = _HEADING.match(line)
            # An inner list such as ["a"] on a line of its own looks like a heading too.
            if heading and not re.match(r"""\s*\[["']""", line):
                is_inside = heading[1] == name
                tables += [[]] * is_inside
            if is_inside:
                tables[-1].append((number, line))
        if len(tables) != count:
            return [self.key(name)] * count
        return [Lines(self.shown, tuple(table)) for table in tables]

    def section(self, name: str) -> "Lines | None":
        """Return the lines from this heading on, or None if the table has no heading."""
        found = self._from(lambda line: line.strip() == f"[{name}]")
        return found if found.numbered[0][1].strip() == f"[{name}]" else None

    def key(self, name: str) -> "Lines":
        """Return the lines from the one that sets this key, or all if it is not found."""

        def sets_it(line: str) -> bool:
            # Compiling a pattern for each key would take longer than reading the whole config.
            return any(
                _BEFORE_KEY.search(before) and _AFTER_KEY.match(after)
                for before, after in pairwise(line.split(name) if name else ())
            )

        return self._from(sets_it)

    def string(self, text: str) -> "Lines":
        """Return the lines from the one that holds this string, or all if it is not found."""
        # A backslash is written twice between double quotes.
        double, single = '"' + text.replace("\\", "\\\\") + '"', f"'{text}'"
        return self._from(lambda line: double in line or single in line)

    def locations_of_strings(self) -> dict[str, str]:
        """Return the first location of each string as it is written, in a single pass."""
        return {
            double or single: f"{self.shown}:{number}"
            for number, line in reversed(self.numbered)
            for double, single in _STRING.findall(line)
        }

    def _from(self, holds: Callable[[str], bool]) -> "Lines":
        found = (i for i, (_, line) in enumerate(self.numbered) if holds(line))
        return self._replace(numbered=self.numbered[next(found, 0) :])
