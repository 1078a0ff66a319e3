"""Guesses which type's unexported field or method a selector means, from its name alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from godeps.split.model.package import PackageModel


class MemberUse(NamedTuple):
    """One declaration's use of an unexported field or method."""

    user: str
    member: str
    owners: tuple[str, ...]
    """The declarations that have a member of this name and that the user can reach."""
    likely: str | None
    """The owner that is fewest references away from the user, or None if several are."""


def member_uses(model: PackageModel) -> Iterator[MemberUse]:
    """Yield each use of an unexported member that has a possible owner in the package."""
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
        # A value's type is one that the user names, or one in the signatures and fields of those,
        # and so on. Each level holds the declarations that are one step further away.
        levels, reach = [{user}], {user}
        while levels[-1] and not all(owners[member] <= reach for member in known):
            onward = exposed if levels[1:] else named
            levels.append({far for name in levels[-1] for far in onward[name]} - reach)
            reach |= levels[-1]
        for member in known:
            if possible := owners[member] & reach:
                nearest = next(filter(None, (level & possible for level in levels)))
                likely = nearest.pop() if len(nearest) == 1 else None
                yield MemberUse(user, member, tuple(sorted(possible)), likely)
