"""Compares the source of two packages, by the names that they declare and by their lines.

Only what is telling counts: two services share `New`, `Service` and `if err != nil {` whatever
they do. The text is not parsed, since a name that is missed is only a little less evidence.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from godeps.analysis.renames.commonplace import is_telling, telling_words

_LITERAL_OR_COMMENT = re.compile(
    r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|//.*|/\*(?s:.*?)(?:\*/|\Z)"""
)
_CLAUSE = re.compile(r"^\W?package\s+(\w+)", re.MULTILINE)
_DECLARED = re.compile(r"^(?:func(?: ?\([^)\n]*\))?|type|var|const)[ \t]*(\w+)", re.MULTILINE)
_IMPORT = re.compile(r'(import ?)?([\w.]+ )?"[^"]*"')
# This many shared names, or lines, are no accident even if the package grew or shrank.
_MANY_NAMES, _MANY_LINES = 3, 8


class _Overlap(NamedTuple):
    shared: int
    smaller: int
    larger: int


class _Texts:
    """Names or lines. `NewStore` may change with the name of its package, or stay."""

    def __init__(self, texts: Iterable[str], own: re.Pattern[str]) -> None:
        # A string that names the package, such as a query, is what sets two lookalikes apart.
        self.masked = {
            text: text if '"' in text and not _IMPORT.fullmatch(text) else own.sub("$", text)
            for text in texts
        }
        self._forms = {*self.masked, *self.masked.values()}

    def overlap(self, other: "_Texts") -> _Overlap:
        sizes = sorted((len(self.masked), len(other.masked)))
        shared = sum(not other._forms.isdisjoint(forms) for forms in self.masked.items())
        return _Overlap(min(shared, sizes[0]), *sizes)


class PackageCode:
    """The source of one package. Its lines are looked at only if its names leave a doubt."""

    def __init__(self, text: str, folder: str) -> None:
        self._text = text
        name = "|".join(map(re.escape, sorted({folder, *_CLAUSE.findall(text)})))
        self._own = re.compile(rf"((?<![A-Za-z])({name})|{name.title()})(?![a-z])")
        self._declared = _Texts(_DECLARED.findall(text), self._own)
        self.names = _Texts(filter(is_telling, self._declared.masked), self._own)

    def is_same_as(self, old: "PackageCode") -> bool:
        """Tell whether the source alone shows that this is the old package."""
        names = self.names.overlap(old.names)
        if names.shared >= _MANY_NAMES and 2 * names.shared >= names.larger:
            return True
        lines = self._telling_lines.overlap(old._telling_lines)
        if not lines.larger:
            every = self._lines.overlap(old._lines)
            return every.shared == every.larger > 0
        before, after = ({*telling_words(" ".join(code.names.masked))} for code in (old, self))
        if names.larger and not (names.shared or before & after):
            return lines.shared >= 0.75 * lines.larger
        size = lines.smaller if lines.shared >= _MANY_LINES else lines.larger
        return 2 * lines.shared > size

    def has_something_of(self, old: "PackageCode") -> bool:
        """Tell whether the source bears out a move that the paths suggest."""
        if self.names.overlap(old.names).shared:
            return True
        if old._telling_lines.masked:
            lines = self._telling_lines.overlap(old._telling_lines)
            return 3 * lines.shared >= max(lines.smaller, 1)
        code = _Texts((x for x in old._lines.masked if not _IMPORT.fullmatch(x)), old._own)
        return code.overlap(self._lines).shared >= 0.75 * len(code.masked)

    def declares_the_same_as(self, old: "PackageCode", share: float) -> bool:
        """Tell whether this share of all names stayed, the commonplace ones included."""
        names = self._declared.overlap(old._declared)
        return names.shared >= share * names.larger

    @cached_property
    def _lines(self) -> _Texts:
        code = _CLAUSE.sub("", _LITERAL_OR_COMMENT.sub(r"\1", self._text))
        return _Texts({" ".join(line.split()) for line in code.splitlines()} - {""}, self._own)

    @cached_property
    def _telling_lines(self) -> _Texts:
        lines = (line for line in self._lines.masked if not _IMPORT.fullmatch(line))
        return _Texts(filter(is_telling, lines), self._own)
