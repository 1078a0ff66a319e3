"""Reduces the forms of a rule to one: groups of packages, in layers."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from godeps.architecture.model import Rule
from godeps.architecture.selectors.matcher import Claim, Matcher
from godeps.sources.cache import digest
from godeps.sources.tree import below


class Group(NamedTuple):
    """Packages that may depend on each other, and on the groups of lower layers."""

    layer: int
    """The top layer is 0."""
    item: int
    """Its position in its layer."""
    stars: tuple[str, ...] = ()
    """What the `*` of its selector stand for, where each value makes a group."""

    def may_use(self, other: "Group") -> bool:
        return other == self or other.layer > self.layer


class Groups(NamedTuple):
    """The group of each package that a rule binds, and of each that it protects.

    A rule with `from` has one group of sources and one of targets, and a package can be in both.
    """

    sources: dict[str, Group]
    targets: dict[str, Group]


@lru_cache(maxsize=64)
def known_groups(rule: Rule, matcher: Matcher) -> Groups:
    """Return the groups of the index's packages, which validation and each build share."""
    return groups_of(rule, matcher, matcher.index.paths)


def groups_of(rule: Rule, matcher: Matcher, paths: Collection[str]) -> Groups:
    """Sort packages into the groups of a rule. A package in no group is free.

    The targets of `deny-names` are symbols, whose ids must be among the `paths`.
    """
    if rule.form in ("layers", "independent"):
        claims = sorted(_claims(rule, matcher, paths).items())
        best = ((path, matcher.most_specific(its, path, "group")) for path, its in claims)
        groups = {path: claim[0] for path, claim in best if claim}
        return Groups(groups, groups)
    sources, targets = matcher.select(rule.sources, paths), matcher.select(rule.listed, paths)
    if rule.form == "only":
        targets = set(paths) - targets - sources
    elif rule.names:
        from godeps.architecture.rules.name_patterns import name_patterns

        patterns, packages = name_patterns(rule.names, matcher), matcher.index.paths
        targets = {path for path in paths if path not in packages and patterns.denies([path])}
    return Groups(dict.fromkeys(sources, Group(0, 0)), dict.fromkeys(targets, Group(0, 1)))


def may_be_target(rule: Rule, matcher: Matcher, path: str) -> bool:
    """Tell whether a rule may protect a package, which the index need not know."""
    if any(below(path, fork) is not None for fork in matcher.index.forks.values()):
        return True  # That depends on how the import is spelled.
    if path in matcher.index.paths:
        return path in known_groups(rule, matcher).targets
    return path in groups_of(rule, matcher, {path}).targets


@lru_cache(maxsize=64)
def key_of_groups(rule: Rule, matcher: Matcher) -> str:
    """Hash all that decides which packages a rule protects, and which a chain goes through."""
    index, targets = matcher.index, known_groups(rule, matcher).targets
    declared = matcher.architecture.folder, matcher.architecture.components
    return digest((rule, declared, sorted(targets), sorted(index.paths), index.forks))


def _claims(rule: Rule, matcher: Matcher, paths: Collection[str]) -> dict[str, list[Claim[Group]]]:
    """Return the groups that want each package."""
    claims: dict[str, list[Claim[Group]]] = defaultdict(list)
    is_layered = rule.form == "layers"
    for position, item in enumerate(rule.items):
        # Within an inner list, `!` takes only from that list.
        target = defaultdict(list) if item[1:] else claims
        for member, selector in enumerate(item):
            own = Group(position, member) if is_layered else Group(0, position)
            for path, found in matcher.matches(selector, paths).items():
                if selector.is_negated:
                    target.pop(path, None)
                else:
                    stars = () if is_layered or selector.is_nested else found.stars
                    target[path].append((own._replace(stars=stars), selector, found))
        if target is not claims:
            for path, inner in target.items():
                claims[path] += inner
    return claims
