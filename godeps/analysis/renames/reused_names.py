"""Finds the renames in which a name lives on, because another node has taken it.

A node that keeps its name is most likely the same node, so this needs stronger evidence than a
rename of a node that vanished.
"""

from collections.abc import Callable, Collection, Iterable, Iterator

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames.matching import links
from godeps.analysis.renames.side import Members
from godeps.analysis.renames.similarity import Similarity, best_matches
from godeps.graph import Node

Nodes = Callable[[str], Node | None]
"""A function that finds a node of one revision by its id."""


def match_by_members(
    olds: Iterable[str], news: Iterable[str], alike: Similarity, before: Nodes, after: Nodes
) -> dict[str, str]:
    """Map new nodes to old ones, where one of the two names is in both revisions.

    A pair must share more members than the old and the new node of that name do.
    """

    def continuity(name: str) -> float:
        """Return the share of members that the old and the new node of this name both have."""
        was, now = before(name), after(name)
        if not (was and now) or was.kind != now.kind:
            return 0
        if alike.old_members(name) == alike.new_members(name):
            return 1
        return alike.shared_members(name, name) or 0

    def is_credible(old: str, new: str) -> bool:
        was, now, namesake = before(old), after(new), after(old)
        if not (was and now) or was.kind != now.kind or not (namesake or before(new)):
            return False
        shared, rival = alike.shared_members(old, new) or 0, max(continuity(old), continuity(new))
        if shared <= max(rival, 0.5) or (rival >= 0.5 and shared < 1):
            return False
        # One field in common is also what a reference leaves that moved to another type.
        return (
            len(alike.old_members(old)) > 1
            or alike.is_name_variant(old, new)
            or (namesake is not None and namesake.kind != was.kind)
            or is_swap(old, new)
        )

    def is_swap(old: str, new: str) -> bool:
        return alike.shared_members(new, old) == 1

    olds, news = ([name for name in side if continuity(name) < 1] for side in (olds, news))
    if not any(map(after, olds)) and not any(map(before, news)):
        return {}
    pairs = (pair for pair in alike.candidates(olds, news) if is_credible(*pair))
    return best_matches((alike.score(old, new), old, new) for old, new in pairs)


def match_by_edges(
    old: Collection[Pair], new: Collection[Pair], nodes: Nodes, members: Members
) -> dict[str, str]:
    """Map new types to old ones whose names now belong to types without any of those edges.

    This is for a baseline, which has no members. The new type must have all the edges of the old,
    and either a longer or shorter form of its name, or the methods of the interface that now has
    the name. `nodes` and `members` are those of today.
    """
    had, has = links(old), links(new)
    olds = [name for name in had if name not in has and nodes(name)]
    if not olds:
        return {}
    alike = Similarity(members, members, are_paths=False)

    def credible_pairs() -> Iterator[Pair]:
        for was, now in alike.candidates(olds, has.keys() - had.keys()):
            namesake = nodes(was)
            is_interface = namesake is not None and namesake.kind == "interface"
            implements = is_interface and members(was) and members(was) < members(now)
            if alike.are_siblings(was, now) and (implements or alike.is_name_variant(was, now)):
                yield was, now

    proposed = best_matches(
        ((len(had[was] & has[now]), *alike.score(was, now)[1:]), was, now)
        for was, now in credible_pairs()
    )

    def has_all_edges(was: str, now: str) -> bool:
        # A neighbour that vanished may be renamed too, so its edge is only counted.
        missing = had[was] - {(out, proposed.get(other, other)) for out, other in has[now]}
        return len(had[was]) <= len(has[now]) and not any(nodes(other) for _, other in missing)

    return {now: was for now, was in proposed.items() if has_all_edges(was, now)}
