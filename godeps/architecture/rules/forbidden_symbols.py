"""Tells the checker which symbols a rule with `uses` or `deny-names` looks for."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from godeps.analysis.id_globs import matches_any
from godeps.architecture.model import Rule
from godeps.architecture.rules.groups import (
    Group,
    key_of_groups,
    known_groups,
    may_be_target,
)
from godeps.architecture.rules.name_patterns import (
    BUILTIN,
    NamePatterns,
    fixed_text,
    may_start_with,
)
from godeps.architecture.selectors.matcher import Matcher
from godeps.sources.cache import digest

if TYPE_CHECKING:
    from godeps.golang.check.checker import Checker
    from godeps.golang.check.sought_symbols import SymbolName

_Names = tuple[Collection[str], Collection[str]]


class ForbiddenMembers:
    """The fields and methods of the packages that one group of a rule may not use."""

    counts_own_package = False

    def __init__(self, rule: Rule, matcher: Matcher, group: Group | None) -> None:
        """With no group, these are the members of all that the rule protects."""
        self._rule, self._matcher, self._group = rule, matcher, group
        self._excepted = [name.text for name in rule.except_names]
        self.key = digest([key_of_groups(rule, matcher), group])
        self._is_home = cache(self._find_is_home)

    def is_home(self, path: str) -> bool:
        return self._is_home(path)

    def names_in(self, checker: "Checker", key: str) -> _Names:
        return (), _exported_members(checker, key)

    def builtin(self, name: str) -> "SymbolName | None":
        return None

    def choose(self, names: Sequence["SymbolName"]) -> "SymbolName | None":
        declared = names[0]
        if "." not in declared.name or not self.is_home(declared.path):
            return None
        # People know `testing.common.Fatal` as `testing.T.Fatal`, and except it as that.
        beside = (name for name in names if name.path == declared.path)
        return next((name for name in beside if matches_any(name.id, self._excepted)), declared)

    def _find_is_home(self, path: str) -> bool:
        used = known_groups(self._rule, self._matcher).targets.get(path)
        is_allowed = self._group and used and self._group.may_use(used)
        return not is_allowed and may_be_target(self._rule, self._matcher, path)


class DeniedNames:
    """The symbols that `deny-names` lists, less those of `except-names`."""

    counts_own_package = True

    def __init__(self, rule: Rule, matcher: Matcher) -> None:
        names = (*rule.names, *(name._replace(is_negated=True) for name in rule.except_names))
        self._patterns = NamePatterns(names, matcher.index)
        self.key = digest([[(name.text, name.is_negated) for name in names], matcher.index.forks])
        self._denies = cache(self._patterns.denies)

    def is_home(self, path: str) -> bool:
        return any(may_start_with(glob, f"{path}.") for glob in self._patterns.denied)

    def names_in(self, checker: "Checker", key: str) -> _Names:
        from godeps.golang.check.sought_symbols import ANY_EXPORTED

        package = checker.package(key)
        top_level, members, start = set(), set(), f"{package.path}."
        for glob in (glob for glob in self._patterns.denied if may_start_with(glob, start)):
            last = glob.rpartition(".")[2]
            if glob == start + last == fixed_text(glob):
                top_level.add(last)
            elif last == fixed_text(last) and "[" not in glob:
                members.add(last)
                top_level.update([last] if matches_any(start + last, [glob]) else ())
            elif package.is_absent:
                top_level.add(ANY_EXPORTED)
                members.add(ANY_EXPORTED)
            else:
                top_level.update(n for n in package.objects if matches_any(start + n, [glob]))
                members.update(_members(checker, key, glob))
        return top_level, members

    def builtin(self, name: str) -> "SymbolName | None":
        from godeps.golang.check.sought_symbols import SymbolName

        return self.choose([SymbolName(BUILTIN, name)])

    def choose(self, names: Sequence["SymbolName"]) -> "SymbolName | None":
        if not self._denies(tuple(name.id for name in names)):
            return None
        return next(name for name in names if self._denies((name.id,)))


@lru_cache(maxsize=4096)
def _exported_members(checker: "Checker", key: str) -> list[str]:
    """Each group of a rule asks this of the same packages."""
    from godeps.golang.check.sought_symbols import member_words

    return [word for word in member_words(checker, key) if not word[0].islower()]


def _members(checker: "Checker", key: str, glob: str) -> Iterator[str]:
    """Yield at least the names of the members that a glob matches in a package."""
    from godeps.golang.check.sought_symbols import ANY_EXPORTED, members_in_any_build

    package = checker.package(key)
    for name in package.objects:
        if may_start_with(glob, start := f"{package.path}.{name}."):
            for member in members_in_any_build(package, name):
                if member == ANY_EXPORTED or matches_any(start + member, [glob]):
                    yield member
