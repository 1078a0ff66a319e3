"""Measures how alike an old and a new node are, by their names and their members."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.renames import name_similarity
from godeps.analysis.renames.candidates import sharing_rare_features
from godeps.analysis.renames.side import Members


class Similarity:
    """Compares the nodes of two revisions. Where members are not known, they count as none."""

    def __init__(self, old: Members | None, new: Members | None, are_paths: bool) -> None:
        self.old_members, self.new_members = (cache(m or _no_members) for m in (old, new))
        self.name = cache(lambda node: name_similarity.short_name(node, are_paths))
        self._parent = cache(lambda node: name_similarity.parent(node, are_paths))

    def candidates(self, olds: Iterable[str], news: Iterable[str]) -> set[Pair]:
        """Return the pairs that have most in common."""
        return sharing_rare_features(
            {old: self._features(old, self.old_members(old)) for old in olds},
            {new: self._features(new, self.new_members(new)) for new in news},
        )

    def score(self, old: str, new: str) -> tuple[float, ...]:
        """Return a key by which the likelier match sorts last."""
        return (
            self.shared_members(old, new) or 0,
            self.is_name_variant(old, new),
            self.are_siblings(old, new),
            name_similarity.common_ends(old, new),
            -abs(len(old) - len(new)),
        )

    def shared_members(
        self, old: str, new: str, of: Callable[[int, int], int] = max
    ) -> float | None:
        """Return the share of the larger (or smaller) node's members that both have, if known."""
        before, after = self.old_members(old), self.new_members(new)
        if not (before and after):
            return None
        shared = len(before & after)
        # A prefix that the types lose or gain is often in their fields too, if only by embedding.
        if before != after and self.is_name_variant(old, new):
            affix = name_similarity.affix(self.name(old), self.name(new))
            one, other = (
                {name_similarity.folded(m).replace(affix, "") for m in s} for s in (before, after)
            )
            shared = max(shared, len(one & other))
        return shared / of(len(before), len(after))

    def is_name_variant(self, old: str, new: str) -> bool:
        return name_similarity.is_variant(self.name(old), self.name(new))

    def are_siblings(self, old: str, new: str) -> bool:
        """Tell whether both lie in the same package or folder."""
        return self._parent(old) == self._parent(new)

    def _features(self, node: str, members: frozenset[str]) -> list[Hashable]:
        name, parent = self.name(node), self._parent(node)
        found: list[Hashable] = [members] if members else []
        found += sorted(
            name_similarity.stems(name) | name_similarity.words(name), key=lambda s: (-len(s), s)
        )
        found += [f".{member}" for member in sorted(members)]
        return [*((parent, feature) for feature in found), *found]


def best_matches(scored: Iterable[tuple[tuple[float, ...], str, str]]) -> dict[str, str]:
    """Map new nodes to old ones, one to one, taking the pairs with the highest scores first."""
    old_of: dict[str, str] = {}
    taken = set()
    for _, old, new in sorted(scored, reverse=True):
        if new not in old_of and old not in taken:
            old_of[new] = old
            taken.add(old)
    return old_of


def _no_members(_: str) -> frozenset[str]:
    return frozenset()
