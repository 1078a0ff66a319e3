"""Match nodes that vanished to nodes that appeared, on good evidence only."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair

Members = Callable[[str], frozenset[str]]
"""The names inside a node: a type's fields and methods, or a package's files."""

_Link = tuple[bool, str]
"""Whether an edge leads out, and the node at its other end."""

_Key = Callable[[str], Hashable]

# Past this many pairs, nodes are not compared each with each.
_MAX_PAIRS = 250_000
# Past this many vanished neighbours of one node, each is compared with a few that are like it.
_CROWD = 64
_WINDOW = 4


class Side(NamedTuple):
    """One of the two graphs."""

    pairs: Collection[Pair]
    changed: Collection[str]
    """The nodes that the other side lacks."""
    members: Members | None = None
    """None where only the edges are known, as in a baseline."""


def match_renames(old: Side, new: Side, are_paths: bool, lone: bool = False) -> dict[str, str]:
    """The old id of each new node that is an old one renamed or moved.

    A match needs two things: a likeness (the same name, a longer or shorter form of it, or the same
    members) and an edge that it preserves. Next to nodes that are settled, the same place in the
    graph is likeness enough, unless the members speak against it. With `lone`, a likeness is enough
    for two nodes that have no edge to preserve.
    """
    if not old.changed or not new.changed:
        return {}
    matcher = _Matcher(old, new, are_paths, lone)
    matcher.settle(matcher.namesakes())
    matcher.settle(matcher.lookalikes())
    matcher.grow_from_neighbours()
    return dict(sorted(matcher.old_of.items()))


class _Matcher:
    def __init__(self, old: Side, new: Side, are_paths: bool, lone: bool) -> None:
        self._old, self._new = old, new
        self._are_paths = are_paths
        self._lone = lone
        self._old_links, self._new_links = _links(old.pairs), _links(new.pairs)
        self._gone, self._come = set(old.changed), set(new.changed)
        self.old_of: dict[str, str] = {}

    def namesakes(self) -> Iterator[Pair]:
        for olds, news in _grouped(self._gone, self._come, self._name, self._name):
            pairs = set(_alongside(olds, news))
            # Hundreds of packages may have a Config, and a moved one keeps its folder's name.
            for both in _grouped(olds, news, _last_two, _last_two):
                pairs.update(_alongside(*both))
            yield from (pair for pair in pairs if self._shared_members(*pair) != 0)

    def lookalikes(self) -> Iterator[Pair]:
        if len(self._gone) * len(self._come) > _MAX_PAIRS:
            return
        for old in self._gone:
            for new in self._come:
                shared = self._shared_members(old, new, of=max)
                is_near = shared or (shared is None and self._home(old) == self._home(new))
                if (shared or 0) >= 0.5 or (is_near and self._is_name_variant(old, new)):
                    yield old, new

    def settle(self, candidates: Iterable[Pair]) -> None:
        """Match the candidates that preserve an edge, taking each other for granted."""
        proposed = self._best_of((self._likeness(old, new), old, new) for old, new in candidates)
        self._match(
            {
                new: old
                for new, old in proposed.items()
                if self._old_links[old] & self._mapped_links(new, proposed)
                or (self._lone and not (self._old_links[old] and self._new_links[new]))
                # Half of the members vouch for a neighbour, but do not make a match of their own.
                if self._shared_members(old, new, of=max) != 0.5 or self._is_name_variant(old, new)
            }
        )

    def grow_from_neighbours(self) -> None:
        gone_by_link = defaultdict(list)
        for old in self._gone:
            for link in self._old_links[old]:
                gone_by_link[link].append(old)
        crowds = {link: olds for link, olds in gone_by_link.items() if len(olds) > _CROWD}
        few = {link: olds for link, olds in gone_by_link.items() if link not in crowds}
        frontier = set(self._come)
        while True:
            found = self._best_placed(
                (old, new)
                for new in frontier
                for link in self._mapped_links(new, {})
                for old in few.get(link, ())
            )
            if not (found := found or self._best_placed(self._pairs_in(crowds))):
                return
            self._match(found)
            frontier = {other for new in found for _, other in self._new_links[new]} & self._come

    def _pairs_in(self, crowds: dict[_Link, list[str]]) -> Iterator[Pair]:
        """Around a hub: those with the same members, and those at the same place by name."""
        come_by_link = defaultdict(list)
        for new in self._come if crowds else ():
            for link in self._mapped_links(new, {}) & crowds.keys():
                come_by_link[link].append(new)
        for link, news in come_by_link.items():
            olds = [old for old in crowds[link] if old in self._gone]
            yield from _alongside(olds, news)
            if self._old.members and self._new.members:
                for both in _grouped(olds, news, self._old.members, self._new.members):
                    yield from _alongside(*both)

    def _best_placed(self, candidates: Iterable[Pair]) -> dict[str, str]:
        """Match those that share at least half of their edges."""
        links_of = cache(lambda new: self._mapped_links(new, {}))
        scored = []
        for old, new in {pair for pair in candidates if pair[0] in self._gone}:
            shared = len(links_of(new) & self._old_links[old])
            sizes = len(self._old_links[old]), len(self._new_links[new])
            if 2 * shared >= min(sizes) and self._could_be(old, new):
                scored.append(((shared / max(sizes), *self._likeness(old, new)), old, new))
        return self._best_of(scored)

    def _match(self, old_of: dict[str, str]) -> None:
        self.old_of.update(old_of)
        self._come.difference_update(old_of)
        self._gone.difference_update(old_of.values())

    def _mapped_links(self, new: str, proposed: dict[str, str]) -> set[_Link]:
        return {
            (out, self.old_of.get(other) or proposed.get(other, other))
            for out, other in self._new_links[new]
        }

    @staticmethod
    def _best_of(scored: Iterable[tuple[tuple[float, ...], str, str]]) -> dict[str, str]:
        """One to one, the best pairs first."""
        old_of: dict[str, str] = {}
        taken = set()
        for _, old, new in sorted(scored, reverse=True):
            if new not in old_of and old not in taken:
                old_of[new] = old
                taken.add(old)
        return old_of

    def _likeness(self, old: str, new: str) -> tuple[float, ...]:
        return (
            self._shared_members(old, new, of=max) or 0,
            self._is_name_variant(old, new),
            _common_start(old[::-1], new[::-1]) + _common_start(old, new),
        )

    def _could_be(self, old: str, new: str) -> bool:
        shared = self._shared_members(old, new)
        if shared is None:
            return not self._lone or self._home(old) == self._home(new)
        return shared >= 0.5 or self._is_name_variant(old, new)

    def _shared_members(
        self, old: str, new: str, of: Callable[[int, int], int] = min
    ) -> float | None:
        """The share of the smaller (or larger) node's members that both have, if that is known."""
        if not (self._old.members and self._new.members):
            return None
        before, after = self._old.members(old), self._new.members(new)
        return len(before & after) / of(len(before), len(after)) if before and after else None

    def _is_name_variant(self, old: str, new: str) -> bool:
        """Cart and ShoppingCart, or cart and Cart."""
        before, after = _words(self._name(old)), _words(self._name(new))
        return before <= after or after <= before

    def _name(self, node: str) -> str:
        if self._are_paths:
            return re.sub(r"/v\d+$", "", node).rpartition("/")[2]
        return node.partition("@")[0].rpartition(".")[2]

    def _home(self, node: str) -> str:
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
    """The name and the folder that holds it."""
    return tuple(re.split(r"[/.]", node)[-2:])


def _alongside(olds: list[str], news: list[str]) -> Iterator[Pair]:
    """With both sorted, each new node and the old ones of about its rank."""
    if len(olds) * len(news) <= _CROWD * _CROWD:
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
