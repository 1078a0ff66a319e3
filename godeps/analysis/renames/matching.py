"""Matches removed nodes to added ones where there is good evidence of a rename or a move."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from functools import cache, partial

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap
from godeps.analysis.renames.candidates import grouped, nearby_pairs
from godeps.analysis.renames.side import Members, Side
from godeps.analysis.renames.similarity import Similarity, best_matches

Link = tuple[bool, str]
"""Whether an edge leads out, and the node at its other end."""

# If a node has more removed neighbours than this, only likely pairs of them are compared.
_HUB_DEGREE = 64


def match_renames(
    old: Side,
    new: Side,
    are_paths: bool,
    isolated: bool = False,
    known: Mapping[str, str] = {},
) -> dict[str, str]:
    """Map the id of each new node that is an old one, renamed or moved, to its old id.

    A match needs a similarity (the same name, a longer or shorter form of it, or the same members)
    and an edge that it preserves. Next to unchanged or already matched nodes, having the same edges
    is similarity enough, unless the members differ. With `isolated`, similarity alone is
    enough for a node that has no edge to preserve. `are_paths` says that the ids are paths, as
    those of packages and files are. `known` has the matches that other evidence has settled.
    """
    if not old.changed or not new.changed:
        return dict(known)
    matcher = _Matcher(old, new, are_paths, isolated)
    matcher.match(known)
    matcher.match_preserving_edges(matcher.same_name_pairs())
    matcher.match_preserving_edges(matcher.similar_pairs(with_lookalikes=False))
    matcher.grow_from_neighbours()
    matcher.match_lookalikes()
    matcher.match_preserving_edges(matcher.similar_pairs(with_lookalikes=True))
    matcher.grow_from_neighbours()
    return dict(sorted(matcher.old_of.items()))


def links(pairs: Iterable[Pair]) -> dict[str, set[Link]]:
    """Return the edges at each node. A node that has none gives an empty set."""
    found = defaultdict(set)
    for source, target in pairs:
        found[source].add((True, target))
        found[target].add((False, source))
    return found


class _Matcher:
    def __init__(self, old: Side, new: Side, are_paths: bool, isolated: bool) -> None:
        self._alike = Similarity(old.members, new.members, are_paths)
        self._are_paths, self._isolated = are_paths, isolated
        self._old_links, self._new_links = links(old.pairs), links(new.pairs)
        self._removed, self._added = set(old.changed), set(new.changed)
        self._removed_by_link = multimap((k, n) for n in self._removed for k in self._old_links[n])
        self._hubs = {k for k, olds in self._removed_by_link.items() if len(olds) > _HUB_DEGREE}
        self.old_of: dict[str, str] = {}

    def match(self, old_of: Mapping[str, str]) -> None:
        self.old_of.update(old_of)
        self._added.difference_update(old_of)
        self._removed.difference_update(old_of.values())

    def same_name_pairs(self) -> Iterator[Pair]:
        for olds, news in grouped(self._removed, self._added, self._alike.name, self._alike.name):
            pairs = set(nearby_pairs(olds, news))
            # Hundreds of packages may have a Config, and a moved one keeps its folder's name.
            for both in grouped(olds, news, _last_two, _last_two):
                pairs.update(nearby_pairs(*both))
            yield from (pair for pair in pairs if self._alike.shared_members(*pair) != 0)

    def similar_pairs(self, with_lookalikes: bool) -> Iterator[Pair]:
        """Yield the pairs with alike names or members.

        Lookalikes are removed nodes that have the very same members, which so cannot tell them
        apart. Their edges can, so they wait for the steps that use the edges.
        """
        alike = self._alike
        copies = Counter(map(alike.old_members, self._removed))
        for old, new in alike.candidates(self._removed, self._added):
            shared = alike.shared_members(old, new)
            is_near = shared or (shared is None and alike.are_siblings(old, new))
            is_telling = with_lookalikes or copies[alike.old_members(old)] == 1
            if (is_telling and (shared or 0) >= 0.5) or (
                is_near and alike.is_name_variant(old, new)
            ):
                yield old, new

    def match_preserving_edges(self, candidates: Iterable[Pair]) -> None:
        """Match the candidates that preserve an edge, assuming that the other candidates hold."""
        alike = self._alike
        proposed = best_matches((alike.score(old, new), old, new) for old, new in candidates)
        self.match(
            {
                new: old
                for new, old in proposed.items()
                if self._old_links[old] & self._mapped_links(new, proposed)
                or (self._isolated and not (self._old_links[old] and self._new_links[new]))
                # A pair that shares just half its members supports its neighbours' matches, but is
                # itself matched only if the names are alike.
                if alike.shared_members(old, new) != 0.5 or alike.is_name_variant(old, new)
            }
        )

    def grow_from_neighbours(self) -> None:
        """Match nodes that have the same neighbours, and repeat around each new match."""
        while True:
            before = len(self.old_of)
            self._grow(self._added)
            if len(self.old_of) == before:
                if not (found := self._best_by_edges(self._pairs_around_hubs())):
                    return
                self.match(found)

    def match_lookalikes(self) -> None:
        """Match nodes that have the same members, as their neighbours do, and grow around each.

        Taking one pair at a time keeps the nodes of a tangle together, when many tangles are alike.
        """
        old_members, new_members = self._alike.old_members, self._alike.new_members
        for olds, news in grouped(
            sorted(n for n in self._removed if old_members(n) and self._old_links[n]),
            sorted(self._added),
            partial(_surroundings, self._old_links, old_members),
            partial(_surroundings, self._new_links, new_members),
        ):
            unmatched = (new for new in news if new in self._added)
            for old in (old for old in olds if old in self._removed):
                if not (new := next(unmatched, None)):
                    break
                self.match({new: old})
                self._grow(self._next_to([new]))

    def _grow(self, frontier: Collection[str]) -> None:
        while found := self._best_by_edges(
            (old, new)
            for new in frontier
            for link in self._mapped_links(new, {}) - self._hubs
            for old in self._removed_by_link.get(link, ())
        ):
            self.match(found)
            frontier = self._next_to(found)

    def _next_to(self, matched: Iterable[str]) -> set[str]:
        """Return the added nodes next to these. Hubs are left out, as revisiting them is slow."""
        near = {other for new in matched for _, other in self._new_links[new]} & self._added
        return {node for node in near if len(self._new_links[node]) <= _HUB_DEGREE}

    def _pairs_around_hubs(self) -> Iterator[Pair]:
        """Pair a hub's neighbours that have the same members or a similar alphabetical rank."""
        added = self._added if self._hubs else ()
        added_by_link = multimap(
            (k, n) for n in added for k in self._mapped_links(n, {}) & self._hubs
        )
        for link, news in added_by_link.items():
            olds = [old for old in self._removed_by_link[link] if old in self._removed]
            yield from nearby_pairs(olds, news)
            for both in grouped(olds, news, self._alike.old_members, self._alike.new_members):
                yield from nearby_pairs(*both)

    def _best_by_edges(self, candidates: Iterable[Pair]) -> dict[str, str]:
        """Return the best matches among the candidates that share at least half of their edges."""
        links_of = cache(lambda new: self._mapped_links(new, {}))
        scored = []
        for old, new in {pair for pair in candidates if pair[0] in self._removed}:
            shared = len(links_of(new) & self._old_links[old])
            sizes = len(self._old_links[old]), len(self._new_links[new])
            if 2 * shared >= min(sizes) and self._could_be(old, new):
                scored.append(((shared / max(sizes), *self._alike.score(old, new)), old, new))
        return best_matches(scored)

    def _mapped_links(self, new: str, proposed: dict[str, str]) -> set[Link]:
        return {
            (out, self.old_of.get(other) or proposed.get(other, other))
            for out, other in self._new_links[new]
        }

    def _could_be(self, old: str, new: str) -> bool:
        shared = self._alike.shared_members(old, new, of=min)
        if shared is None:
            return not self._isolated or self._alike.are_siblings(old, new)
        if self._are_paths and not (shared or self._alike.are_siblings(old, new)):
            return False  # Names such as `handler` recur all over a repository.
        return shared >= 0.5 or self._alike.is_name_variant(old, new)


def _surroundings(at: Mapping[str, set[Link]], members: Members, node: str) -> Hashable:
    """Return the members of the node and of its neighbours."""
    around = Counter((out, members(other)) for out, other in at[node])
    return members(node), frozenset(around.items())


def _last_two(node: str) -> tuple[str, ...]:
    """Return the node's name and that of the folder that holds it."""
    return tuple(re.split(r"[/.]", node)[-2:])
