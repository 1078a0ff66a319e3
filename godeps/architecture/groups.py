"""Reduces the four forms of a rule to one: groups of packages, in layers."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from godeps.architecture.declarations import Rule
from godeps.architecture.selectors import Match, Matcher, most_specific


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


def groups_of(rule: Rule, matcher: Matcher, paths: Collection[str]) -> Groups:
    """Sort packages into the groups of a rule. A package in no group is free."""
    if rule.form in ("layers", "independent"):
        named = matcher.select((s for s in rule.listed if not s.is_negated), paths)
        claims = (
            (p, most_specific([*_claims(rule, matcher, p)], p, "group")) for p in sorted(named)
        )
        groups = {path: claim[0] for path, claim in claims if claim}
        return Groups(groups, groups)
    sources, listed = matcher.select(rule.sources, paths), matcher.select(rule.listed, paths)
    targets = listed if rule.form == "deny" else set(paths) - listed - sources
    return Groups(dict.fromkeys(sources, Group(0, 0)), dict.fromkeys(targets, Group(0, 1)))


def _claims(rule: Rule, matcher: Matcher, path: str) -> Iterator[tuple[Group, Match]]:
    claims: list[tuple[Group, Match]] = []
    for position, item in enumerate(rule.items):
        # Within an inner list, `!` takes only from that list.
        first = len(claims) if item[1:] else 0
        for member, selector in enumerate(item):
            if not (found := matcher.match(selector, path)):
                continue
            if selector.is_negated:
                del claims[first:]
            elif rule.form == "layers":
                claims.append((Group(position, member), found))
            else:
                claims.append((Group(0, position, found.stars), found))
    yield from claims
