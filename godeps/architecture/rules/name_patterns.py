"""Matches the ids of symbols against the list of `deny-names`."""

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from functools import lru_cache

from godeps.architecture.model import Rule, Selectors
from godeps.architecture.selectors.matcher import Matcher
from godeps.architecture.selectors.package_index import PackageIndex
from godeps.golang.stdlib.packages import is_standard_package

BUILTIN = "builtin"
"""Go's documentation gives this path to the built-in functions."""

_WILDCARD = re.compile(r"[*?\[]")


def fixed_text(glob: str) -> str:
    """Return what comes before a glob's first wildcard."""
    return _WILDCARD.split(glob, maxsplit=1)[0]


def may_start_with(glob: str, start: str) -> bool:
    """Tell whether a glob may match an id that starts with this text."""
    fixed = fixed_text(glob)
    return fixed.startswith(start) or (fixed != glob and start.startswith(fixed))


def split_id(text: str, index: PackageIndex) -> tuple[str, str]:
    """Split an id or glob into its import path and its name. A path may have dots, as `yaml.v3`."""
    last = text.rfind("/") + 1
    splits = [(text[:at], text[at + 1 :]) for at in range(last, len(text)) if text[at] == "."]
    known = (s for s in splits[::-1] if s[0] in index.paths or is_standard_package(s[0]))
    exported = (s for s in splits if s[1][:1].isupper() or _WILDCARD.match(s[1]))
    return next(known, None) or next(exported, None) or (splits[-1] if splits else (text, ""))


class NamePatterns:
    """A list of globs, in which the last one that matches decides."""

    def __init__(self, names: Selectors, index: PackageIndex) -> None:
        self._entries = [
            (glob, name.is_negated) for name in names for glob in _spellings(name.text, index)
        ]
        self.denied = [glob for glob, is_negated in self._entries if not is_negated]

    def denies(self, ids: Collection[str]) -> bool:
        """Judge a symbol by all its ids. A promoted member has one for each type that has it."""
        for glob, is_negated in reversed(self._entries):
            if any(found == glob or fnmatchcase(found, glob) for found in ids):
                return not is_negated
        return False


@lru_cache(maxsize=64)
def name_patterns(names: Selectors, matcher: Matcher) -> NamePatterns:
    return NamePatterns(names, matcher.index)


def example_ids(rules: Iterable[Rule], index: PackageIndex) -> set[str]:
    """Return ids by which the lists of some rules can be compared. A glob stands for itself."""
    return {glob for rule in rules for name in rule.names for glob in _spellings(name.text, index)}


def _spellings(glob: str, index: PackageIndex) -> list[str]:
    """Add the id that a name has if it is built in, or if a `replace` leads to a fork."""
    if not re.search(r"[./]", glob):
        return [f"{BUILTIN}.{glob}"]
    forks = index.forks.items()
    starts = ((old, new) for old, new in forks if glob.startswith((f"{old}.", f"{old}/")))
    return [glob, *(new + glob.removeprefix(old) for old, new in starts)]
