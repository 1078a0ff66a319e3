"""Guess whose unexported field or method a selector means. Only its name is known."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from godeps.split.model.package import PackageModel


class MemberUse(NamedTuple):
    user: str
    member: str
    owners: tuple[str, ...]
    """The declarations that may own it."""
    likely: str | None
    """The owner that is nearest to the user by references, if one is."""


def member_uses(model: PackageModel) -> Iterator[MemberUse]:
    owners = defaultdict(set)
    for name, members in model.declares.items():
        for member in members:
            owners[member].add(name)
    named, exposed = defaultdict(set), defaultdict(set)
    for edge in model.references:
        named[edge.source].add(edge.target)
        if edge.kinds != ("body",):
            exposed[edge.source].add(edge.target)
    for user, members in model.uses.items():
        if not (known := sorted(members & owners.keys())):
            continue
        # A value comes from what the user names, or from their signatures and fields, and so on.
        rings, reach, ring = [{user}], {user}, named[user]
        while ring:
            rings.append(ring)
            reach |= ring
            ring = {far for name in ring for far in exposed[name]} - reach
        for member in known:
            if possible := owners[member] & reach:
                nearest = next(filter(None, (ring & possible for ring in rings)))
                likely = nearest.pop() if len(nearest) == 1 else None
                yield MemberUse(user, member, tuple(sorted(possible)), likely)
