"""Keeps generated nodes, such as the messages of an API client, apart from the written ones.

A generator links its output densely and uniformly. Left in the search, that output would draw the
written nodes that use it away from the rest of their package.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from godeps.graph import Node

_LEAST_IN_A_GROUP = 3


def find_generated(nodes: Sequence[Node]) -> set[int]:
    """Return the positions of the project's generated nodes, unless it has no written ones."""
    own = [i for i, node in enumerate(nodes) if not node.external]
    generated = {i for i in own if nodes[i].generated}
    return generated if len(generated) < len(own) else set()


def add_to_groups(
    groups: list[list[int]], nodes: Sequence[Node], neighbours: list[list[int]], generated: set[int]
) -> list[list[int]]:
    """Add the generated nodes to the groups that were found without their links.

    The generated nodes of a package form one group. A written node that is linked only to generated
    ones joins the written nodes of its package. Outside nodes, and the generated ones of a package
    that has too few for a group, join most of their neighbours.
    """
    kept = [list(group) for group in groups if group[1:] or not neighbours[group[0]]]
    loose = sorted(group[0] for group in groups if not group[1:] and neighbours[group[0]])
    homes: dict[str, Counter[int]] = defaultdict(Counter)
    for rank, group in enumerate(kept):
        for i in group if group[1:] else ():
            homes[nodes[i].package][rank] += 1
    by_package: dict[tuple[str, bool], list[int]] = defaultdict(list)
    for i in loose:
        if not nodes[i].external:
            by_package[nodes[i].package, i in generated].append(i)
    for (package, is_generated), members in by_package.items():
        if not is_generated and homes[package]:
            kept[homes[package].most_common(1)[0][0]] += members
        elif not is_generated or len(members) >= _LEAST_IN_A_GROUP:
            kept.append(members)
    group_of = {i: rank for rank, group in enumerate(kept) for i in group}
    for i in sorted((i for i in loose if i not in group_of), key=lambda i: nodes[i].external):
        votes = Counter(group_of[other] for other in neighbours[i] if other in group_of)
        if not votes:
            votes[len(kept)] = 1
            kept.append([])
        group_of[i] = votes.most_common(1)[0][0]
        kept[group_of[i]].append(i)
    return [sorted(group) for group in kept]
