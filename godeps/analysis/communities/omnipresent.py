"""Outside types that the whole project uses, such as a logger: sharing one is no kinship."""

from collections import Counter
from collections.abc import Sequence

from godeps.graph import Node

_LEAST_USERS = 10
_LEAST_PACKAGES = 4
_LEAST_FOLLOWERS = 3


def find_commons(nodes: Sequence[Node], neighbours: Sequence[Sequence[int]]) -> set[int]:
    """The positions of the outside nodes with many users, in many packages."""
    return {
        i
        for i, near in enumerate(neighbours)
        if nodes[i].external
        and len(near) >= _LEAST_USERS
        and len({nodes[user].package for user in near}) >= _LEAST_PACKAGES
    }


def without_commons(neighbours: list[list[int]], commons: set[int]) -> list[list[int]]:
    return [
        [] if i in commons else [other for other in near if other not in commons]
        for i, near in enumerate(neighbours)
    ]


def with_commons(
    groups: list[list[int]], neighbours: list[list[int]], commons: set[int]
) -> list[list[int]]:
    """Complete the groups that were found without the commons, so that each stays connected.

    What names nothing but commons follows the least used of them. One with few followers takes
    them to the group where most of its users are.
    """
    followers: dict[int, list[int]] = {common: [] for common in sorted(commons)}
    kept = []
    for group in groups:
        if group[0] in commons:
            continue
        if len(group) == 1 and (near := commons.intersection(neighbours[group[0]])):
            followers[min(near, key=lambda i: (len(neighbours[i]), i))].append(group[0])
        else:
            kept.append(list(group))
    group_of = {node: rank for rank, group in enumerate(kept) for node in group}
    for common, following in followers.items():
        users = Counter(group_of[user] for user in neighbours[common] if user in group_of)
        if users and len(following) < _LEAST_FOLLOWERS:
            kept[users.most_common(1)[0][0]] += [common, *following]
        else:
            kept.append([common, *following])
    return [sorted(group) for group in kept]
