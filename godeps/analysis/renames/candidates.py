"""Chooses the pairs of an old and a new node that are worth comparing.

Each node gets a bounded number of partners, so that the cost grows with the number of nodes and
not with its square.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import product

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap

Key = Callable[[str], Hashable]
Features = Mapping[str, Sequence[Hashable]]
"""For each node, the things that it may have in common with another, such as a word or a field."""

_SMALL_GROUP = 64
_WINDOW = 4
_PARTNERS = 8


def sharing_rare_features(olds: Features, news: Features) -> set[Pair]:
    """Pair each node with the few nodes of the other side that share its rarest features."""
    old_index, new_index = _index(olds), _index(news)
    pairs = set(_partners(olds, old_index, new_index))
    return pairs | {(old, new) for new, old in _partners(news, new_index, old_index)}


def grouped(
    olds: Iterable[str], news: Iterable[str], old_key: Key, new_key: Key
) -> Iterable[tuple[list[str], list[str]]]:
    """Return the old and the new nodes that have each key."""
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for old in olds:
        groups[old_key(old)][0].append(old)
    for new in news:
        groups[new_key(new)][1].append(new)
    return groups.values()


def nearby_pairs(olds: list[str], news: list[str]) -> Iterator[Pair]:
    """Yield all pairs or, if they are too many, those of about the same alphabetical rank."""
    if len(olds) * len(news) <= _SMALL_GROUP * _SMALL_GROUP:
        yield from product(olds, news)
        return
    olds = sorted(olds)
    for rank, new in enumerate(sorted(news)):
        yield from ((old, new) for old in _around(olds, rank, len(news)))


def _around(nodes: list[str], rank: int, of: int) -> list[str]:
    middle = rank * len(nodes) // of
    return nodes[max(0, middle - _WINDOW) : middle + _WINDOW + 1]


def _index(features: Features) -> dict[Hashable, list[str]]:
    return multimap((feature, node) for node in sorted(features) for feature in features[node])


def _partners(
    features: Features, own: Mapping[Hashable, list[str]], others: Mapping[Hashable, list[str]]
) -> Iterator[Pair]:
    for node, held in features.items():
        partners: set[str] = set()
        for feature in sorted((f for f in held if f in others), key=lambda f: len(others[f])):
            if len(found := others[feature]) > _PARTNERS:
                found = _around(found, bisect_left(own[feature], node), len(own[feature]))
            partners.update(found)
            if len(partners) >= _PARTNERS:
                break
        yield from ((node, partner) for partner in partners)
