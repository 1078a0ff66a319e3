"""Keeps omnipresent nodes, such as an imported logger that everything uses, out of clustering.

Two nodes are not related just because both use such a node.
"""

from collections import Counter
from collections.abc import Sequence

from godeps.graph import Node

_LEAST_USERS = 10
_LEAST_PACKAGES = 4
_LEAST_FOLLOWERS = 3


def find_omnipresent(nodes: Sequence[Node], neighbours: Sequence[Sequence[int]]) -> set[int]:
    """Return the positions of the external nodes that have many users in many packages."""
    return {
        i
        for i, near in enumerate(neighbours)
        if nodes[i].external
        and len(near) >= _LEAST_USERS
        and len({nodes[user].package for user in near}) >= _LEAST_PACKAGES
    }


def add_to_groups(
    groups: list[list[int]], neighbours: list[list[int]], omnipresent: set[int]
) -> list[list[int]]:
    """Add the omnipresent nodes to the groups that were found without them.

    A node that is linked only to omnipresent nodes becomes a follower of the least used of them. An
    omnipresent node and its followers form a group or, if they are few, join the group that has
    most of its users. Either way, every group stays connected.
    """
    followers: dict[int, list[int]] = {shared: [] for shared in sorted(omnipresent)}
    kept = []
    for group in groups:
        if group[0] in omnipresent:
            continue
        if len(group) == 1 and (near := omnipresent.intersection(neighbours[group[0]])):
            followers[min(near, key=lambda i: (len(neighbours[i]), i))].append(group[0])
        else:
            kept.append(list(group))
    group_of = {node: rank for rank, group in enumerate(kept) for node in group}
    for shared, following in followers.items():
        users = Counter(group_of[user] for user in neighbours[shared] if user in group_of)
        if users and len(following) < _LEAST_FOLLOWERS:
            kept[users.most_common(1)[0][0]] += [shared, *following]
        else:
            kept.append([shared, *following])
    return [sorted(group) for group in kept]
