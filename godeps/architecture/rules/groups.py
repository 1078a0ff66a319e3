"""Reduces the four forms of a rule to one: groups of packages, in layers."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from godeps.architecture.model import Rule
from godeps.architecture.selectors.matcher import Claim, Matcher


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
    """Sort packages into the groups of a rule. A package in no group is free."""
    if rule.form in ("layers", "independent"):
        claims = sorted(_claims(rule, matcher, paths).items())
        best = ((path, matcher.most_specific(its, path, "group")) for path, its in claims)
        groups = {path: claim[0] for path, claim in best if claim}
        return Groups(groups, groups)
    sources, listed = matcher.select(rule.sources, paths), matcher.select(rule.listed, paths)
    targets = listed if rule.form == "deny" else set(paths) - listed - sources
    return Groups(dict.fromkeys(sources, Group(0, 0)), dict.fromkeys(targets, Group(0, 1)))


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
