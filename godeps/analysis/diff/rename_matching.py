"""Matches removed nodes to added ones where there is good evidence of a rename or a move."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair

Members = Callable[[str], frozenset[str]]
"""A function that gives the names in a node: a type's fields and methods, or a package's files."""

_Link = tuple[bool, str]
"""Whether an edge leads out, and the node at its other end."""

_Key = Callable[[str], Hashable]

# Above this many pairs, `similar_pairs` gives up rather than compare them all.
_MAX_PAIRS = 250_000
# If a node has more removed neighbours than this, only likely pairs of them are compared.
_HUB_DEGREE = 64
_WINDOW = 4


class Side(NamedTuple):
    """The old or the new graph, reduced to what matching needs."""

    pairs: Collection[Pair]
    changed: Collection[str]
    """The nodes that the other side lacks."""
    members: Members | None = None
    """This is None where only the edges are known, as in a baseline."""


def match_renames(old: Side, new: Side, are_paths: bool, isolated: bool = False) -> dict[str, str]:
    """Map the id of each new node that is an old one, renamed or moved, to its old id.

    A match needs a similarity (the same name, a longer or shorter form of it, or the same members)
    and an edge that it preserves. Next to unchanged or already matched nodes, having the same edges
    is similarity enough, unless the members differ. With `isolated`, similarity alone is
    enough for a node that has no edge to preserve. `are_paths` says that the ids are paths, as
    those of packages and files are.
    """
    if not old.changed or not new.changed:
        return {}
    matcher = _Matcher(old, new, are_paths, isolated)
    matcher.match_preserving_edges(matcher.same_name_pairs())
    matcher.match_preserving_edges(matcher.similar_pairs())
    matcher.grow_from_neighbours()
    return dict(sorted(matcher.old_of.items()))


class _Matcher:
    def __init__(self, old: Side, new: Side, are_paths: bool, isolated: bool) -> None:
        self._old, self._new = old, new
        self._are_paths = are_paths
        self._isolated = isolated
        self._old_links, self._new_links = _links(old.pairs), _links(new.pairs)
        self._removed, self._added = set(old.changed), set(new.changed)
        self.old_of: dict[str, str] = {}

    def same_name_pairs(self) -> Iterator[Pair]:
        for olds, news in _grouped(self._removed, self._added, self._name, self._name):
            pairs = set(_nearby_pairs(olds, news))
            # Hundreds of packages may have a Config, and a moved one keeps its folder's name.
            for both in _grouped(olds, news, _last_two, _last_two):
                pairs.update(_nearby_pairs(*both))
            yield from (pair for pair in pairs if self._shared_members(*pair) != 0)

    def similar_pairs(self) -> Iterator[Pair]:
        if len(self._removed) * len(self._added) > _MAX_PAIRS:
            return
        for old in self._removed:
            for new in self._added:
                shared = self._shared_members(old, new, of=max)
                is_near = shared or (shared is None and self._parent(old) == self._parent(new))
                if (shared or 0) >= 0.5 or (is_near and self._is_name_variant(old, new)):
                    yield old, new

    def match_preserving_edges(self, candidates: Iterable[Pair]) -> None:
        """Match the candidates that preserve an edge, assuming that the other candidates hold."""
        proposed = self._best_of((self._similarity(old, new), old, new) for old, new in candidates)
        self._match(
            {
                new: old
                for new, old in proposed.items()
                if self._old_links[old] & self._mapped_links(new, proposed)
                or (self._isolated and not (self._old_links[old] and self._new_links[new]))
                # A pair that shares just half its members supports its neighbours' matches, but is
                # itself matched only if the names are alike.
                if self._shared_members(old, new, of=max) != 0.5 or self._is_name_variant(old, new)
            }
        )

    def grow_from_neighbours(self) -> None:
        """Match nodes that have the same neighbours, and repeat around each new match."""
        removed_by_link = defaultdict(list)
        for old in self._removed:
            for link in self._old_links[old]:
                removed_by_link[link].append(old)
        hubs = {link: olds for link, olds in removed_by_link.items() if len(olds) > _HUB_DEGREE}
        few = {link: olds for link, olds in removed_by_link.items() if link not in hubs}
        frontier = set(self._added)
        while True:
            found = self._best_by_edges(
                (old, new)
                for new in frontier
                for link in self._mapped_links(new, {})
                for old in few.get(link, ())
            )
            if not (found := found or self._best_by_edges(self._pairs_around_hubs(hubs))):
                return
            self._match(found)
            frontier = {other for new in found for _, other in self._new_links[new]} & self._added

    def _pairs_around_hubs(self, hubs: dict[_Link, list[str]]) -> Iterator[Pair]:
        """Pair a hub's neighbours that have the same members or a similar alphabetical rank."""
        added_by_link = defaultdict(list)
        for new in self._added if hubs else ():
            for link in self._mapped_links(new, {}) & hubs.keys():
                added_by_link[link].append(new)
        for link, news in added_by_link.items():
            olds = [old for old in hubs[link] if old in self._removed]
            yield from _nearby_pairs(olds, news)
            if self._old.members and self._new.members:
                for both in _grouped(olds, news, self._old.members, self._new.members):
                    yield from _nearby_pairs(*both)

    def _best_by_edges(self, candidates: Iterable[Pair]) -> dict[str, str]:
        """Return the best matches among the candidates that share at least half of their edges."""
        links_of = cache(lambda new: self._mapped_links(new, {}))
        scored = []
        for old, new in {pair for pair in candidates if pair[0] in self._removed}:
            shared = len(links_of(new) & self._old_links[old])
            sizes = len(self._old_links[old]), len(self._new_links[new])
            if 2 * shared >= min(sizes) and self._could_be(old, new):
                scored.append(((shared / max(sizes), *self._similarity(old, new)), old, new))
        return self._best_of(scored)

    def _match(self, old_of: dict[str, str]) -> None:
        self.old_of.update(old_of)
        self._added.difference_update(old_of)
        self._removed.difference_update(old_of.values())

    def _mapped_links(self, new: str, proposed: dict[str, str]) -> set[_Link]:
        return {
            (out, self.old_of.get(other) or proposed.get(other, other))
            for out, other in self._new_links[new]
        }

    @staticmethod
    def _best_of(scored: Iterable[tuple[tuple[float, ...], str, str]]) -> dict[str, str]:
        """Match one to one, taking the pairs with the highest scores first."""
        old_of: dict[str, str] = {}
        taken = set()
        for _, old, new in sorted(scored, reverse=True):
            if new not in old_of and old not in taken:
                old_of[new] = old
                taken.add(old)
        return old_of

    def _similarity(self, old: str, new: str) -> tuple[float, ...]:
        return (
            self._shared_members(old, new, of=max) or 0,
            self._is_name_variant(old, new),
            _common_start(old[::-1], new[::-1]) + _common_start(old, new),
        )

    def _could_be(self, old: str, new: str) -> bool:
        shared = self._shared_members(old, new)
        if shared is None:
            return not self._isolated or self._parent(old) == self._parent(new)
        return shared >= 0.5 or self._is_name_variant(old, new)

    def _shared_members(
        self, old: str, new: str, of: Callable[[int, int], int] = min
    ) -> float | None:
        """Return the share of the smaller (or larger) node's members that both have, if known."""
        if not (self._old.members and self._new.members):
            return None
        before, after = self._old.members(old), self._new.members(new)
        return len(before & after) / of(len(before), len(after)) if before and after else None

    def _is_name_variant(self, old: str, new: str) -> bool:
        """Tell whether one name has all the words of the other, as ShoppingCart has of Cart."""
        before, after = _words(self._name(old)), _words(self._name(new))
        return before <= after or after <= before

    def _name(self, node: str) -> str:
        if self._are_paths:
            return re.sub(r"/v\d+$", "", node).rpartition("/")[2]
        return node.partition("@")[0].rpartition(".")[2]

    def _parent(self, node: str) -> str:
        return node.rpartition("/" if self._are_paths else ".")[0]


def _grouped(
    olds: Iterable[str], news: Iterable[str], old_key: _Key, new_key: _Key
) -> Iterable[tuple[list[str], list[str]]]:
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for old in olds:
        groups[old_key(old)][0].append(old)
    for new in news:
        groups[new_key(new)][1].append(new)
    return groups.values()


def _last_two(node: str) -> tuple[str, ...]:
    """Return the node's name and that of the folder that holds it."""
    return tuple(re.split(r"[/.]", node)[-2:])


def _nearby_pairs(olds: list[str], news: list[str]) -> Iterator[Pair]:
    """Yield all pairs or, if they are too many, those of about the same alphabetical rank."""
    if len(olds) * len(news) <= _HUB_DEGREE * _HUB_DEGREE:
        yield from product(olds, news)
        return
    olds = sorted(olds)
    for rank, new in enumerate(sorted(news)):
        middle = rank * len(olds) // len(news)
        yield from ((old, new) for old in olds[max(0, middle - _WINDOW) : middle + _WINDOW + 1])


@cache
def _words(name: str) -> frozenset[str]:
    words = re.findall(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+", name)
    return frozenset(word.lower() for word in words or [name])


def _common_start(one: str, other: str) -> int:
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _links(pairs: Iterable[Pair]) -> dict[str, set[_Link]]:
    links = defaultdict(set)
    for source, target in pairs:
        links[source].add((True, target))
        links[target].add((False, source))
    return links
