"""Gathers the small folders of a flat tree into groups, without making a cycle among them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from graphlib import TopologicalSorter
from typing import NamedTuple

from godeps.analysis.cycles.ordering import backward_arcs
from godeps.analysis.cycles.tangles import Pair, on_cycles, tangles
from godeps.analysis.search import reached
from godeps.sources.tree import parent

_TOOLING = re.compile(
    r"tool(s|ing)?|scripts?|hack|build|ci|contrib|examples?|samples?|demos?|docs?|documentation"
    r"|bench\w*|e2e|integration|\w*test(s|ing|utils?)?|\w*mocks?|\w*gen|releaser?"
)
_EMPTY_WORDS = {"internal", "helper", "util", "common", "service", "shared"}
_SHORTEST_WORD = 4
_MOST_TO_COMPARE = 100
_CANDIDATES = 12


class CandidateFolder(NamedTuple):
    """A folder that would be a component if there were room."""

    name: str
    folder: str
    """It is "" for the package at the top."""
    size: int


def gather(
    parts: Sequence[CandidateFolder], imports: Mapping[Pair, int], most: int
) -> dict[str, list[str]]:
    """Return the names of the parts in each of at most `most` groups, by the group's name.

    Each round looks at the least prominent groups, and merges the one that fits best into another.
    """
    if len(parts) <= most:
        return {part.name: [part.name] for part in parts}
    traits = _Traits(parts, imports)
    groups = _Groups([part.name for part in parts], imports)
    stuck: set[str] = set()

    @cache
    def score(small: str, host: str, _changes: tuple[int, int]) -> float:
        """A pair is scored again only after a merge has touched one of the two."""
        return traits.affinity(groups, small, host)

    changes = groups.changes
    while len(groups.members) > most:
        ranked = sorted(groups.members.keys() - stuck, key=lambda g: (traits.of(groups[g]).rank, g))
        smallest = ranked[:_CANDIDATES]
        scored = sorted(
            (-score(small, host, (changes[small], changes[host])), small, host)
            for small in smallest
            for host in groups.members
            if host != small
        )
        if pair := next(((a, b) for _, a, b in scored if groups.can_join(a, b)), None):
            groups.join(*pair)
            stuck.clear()
        else:  # Some other pair can join: two neighbours in dependency order always can.
            stuck.update(smallest)
    return traits.named(groups.members.values())


class _Summary(NamedTuple):
    """The traits of a group as a whole."""

    rank: float
    role: str
    words: Counter[str]
    """How many of its parts have each word."""


class _Groups:
    """Groups of parts and the imports between them. Each is known by one of its members."""

    def __init__(self, names: Sequence[str], imports: Mapping[Pair, int]) -> None:
        self.members = {name: [name] for name in names}
        self.changes = Counter[str]()
        """How many merges have changed each group's members or imports."""
        self.uses = {name: Counter[str]() for name in names}
        self.users = {name: Counter[str]() for name in names}
        for (source, target), count in sorted(imports.items()):
            self.uses[source][target] = self.users[target][source] = count
        cyclic = {pair: imports[pair] for pair in sorted(on_cycles(imports))}
        downward = imports.keys() - (backward_arcs(cyclic) if cyclic else set())
        self._below = {n: {t for t in self.uses[n] if (n, t) in downward} for n in names}
        if len(names) > _MOST_TO_COMPARE:
            self._join_runs(imports)

    def __getitem__(self, group: str) -> list[str]:
        return self.members[group]

    def can_join(self, one: str, other: str) -> bool:
        """Tell whether two groups can merge without a new cycle, or more imports that point up.

        So no chain of imports may lead from one to the other through a third group, unless that
        group is already on a cycle with one of them and the chain has an upward import.
        """
        pair = {one, other}
        if any(
            b in reached(self._below[a] - pair, self._below.__getitem__)
            for a, b in _both(one, other)
        ):
            return False
        down, up = (
            {end: reached([end], way.__getitem__) for end in pair}
            for way in (self.uses, self.users)
        )
        between = (down[one] & up[other]) | (down[other] & up[one])
        return between <= (down[one] & up[one]) | (down[other] & up[other])

    def join(self, small: str, host: str) -> None:
        self.changes.update([host, *self.uses[small], *self.users[small]])
        self.members[host] += self.members.pop(small)
        for user in self.users[small]:
            if small in self._below[user]:
                self._below[user] = self._below[user] - {small} | {host}
        self._below[host] = (self._below[host] | self._below.pop(small)) - {host, small}
        for way, back in (self.uses, self.users), (self.users, self.uses):
            for other, count in way.pop(small).items():
                del back[other][small]
                if other != host:
                    way[host][other] += count
                    back[other][host] += count

    def _join_runs(self, imports: Mapping[Pair, int]) -> None:
        """Join neighbours in dependency order, which is much faster than comparing all groups."""
        head = {name: name for name in self.members}
        head |= {name: tangle[0] for tangle in tangles(imports) for name in tangle}
        outer: dict[str, set[str]] = {name: set() for name in head.values()}
        for source, target in imports:
            outer[head[source]] |= {head[target]} - {head[source]}
        outer_depth, depth = _depths(outer), _depths(self._below)
        order = sorted(head, key=lambda n: (outer_depth[head[n]], head[n], depth[n], n))
        length = -(-len(order) // _MOST_TO_COMPARE)
        for index, name in enumerate(order):
            if index % length:
                self.join(name, order[index - index % length])


class _Traits:
    """What tells whether parts belong together: their words, their role and their users."""

    def __init__(self, parts: Sequence[CandidateFolder], imports: Mapping[Pair, int]) -> None:
        self._parent = {part.name: parent(part.folder) for part in parts}
        links = Counter[str]()
        for pair, count in imports.items():
            links.update(dict.fromkeys(pair, count))
        code, all_links = max(1, sum(part.size for part in parts)), max(1, links.total())
        self._rank = {p.name: (2 * p.size / code + links[p.name] / all_links) / 3 for p in parts}
        self._words = _shared_words([part.name for part in parts])
        sources = {source for source, _ in imports}
        self._users: dict[str, set[str]] = {}
        for source, target in imports:
            self._users.setdefault(target, set()).add(source)
        targets = self._users.keys()
        roots = {part.name for part in parts if not part.folder}
        self._summaries: dict[tuple[str, int], _Summary] = {}
        self._role: dict[str, str] = {}
        for name in self._parent:
            if name in roots:
                self._role[name] = "root"
            elif name not in targets and _TOOLING.fullmatch(name.rpartition("/")[2]):
                self._role[name] = "tooling"
            elif name not in sources:
                self._role[name] = "basics" if name in targets else "standalone"

    def rank(self, members: Iterable[str]) -> float:
        """Return how prominent parts are, as their share of the code and of the imports."""
        return sum(self._rank[name] for name in members)

    def of(self, members: Sequence[str]) -> _Summary:
        """Sum up a group. It grows only at its end, so its first member and length are its key."""
        if (key := (members[0], len(members))) not in self._summaries:
            words = Counter(word for name in members for word in self._words[name])
            self._summaries[key] = _Summary(self.rank(members), self._common_role(members), words)
        return self._summaries[key]

    def affinity(self, groups: _Groups, small: str, other: str) -> float:
        """Score how well a small group would fit into another. The weights were set by eye."""
        ours, theirs = self.of(groups[small]), self.of(groups[other])
        users, uses = groups.users[small], groups.uses[small]
        role, roles = ours.role if ours.role == theirs.role else "", {ours.role, theirs.role}
        # Most of the parts must have the word, the first and the last among them.
        shares_a_word = any(
            2 * (ours.words[word] + theirs.words[word]) > len(groups[small]) + len(groups[other])
            for word in self._words[groups[small][0]] & self._words[groups[other][-1]]
        )
        # What many groups use is no detail of any one of them.
        other_users = 0 if role or shares_a_word else len(users.keys() - {other})
        return (
            3.0 * shares_a_word
            - 0.2 * other_users
            + {"tooling": 4.0, "standalone": 2.0, "basics": 1.5, "": 0.0}[role]
            - 3.0 * (not role and not roles.isdisjoint(("tooling", "root")))
            + 2.5 * users[other] / max(1, users.total())
            + 0.5 * uses[other] / max(1, uses.total())
            + 1.5 * _overlap(users, groups.users[other])
            + 0.7 * _overlap(uses, groups.uses[other])
            + 0.5 * (self._parent[small] == self._parent[other])
            - 3.0 * theirs.rank
            - 90.0 * ours.rank
            - 0.05 * len(groups[other])
        )

    def named(self, groups: Iterable[list[str]]) -> dict[str, list[str]]:
        """Give each group a name that no other group, and no part outside it, has."""
        named: dict[str, list[str]] = {}
        for members in sorted(groups, key=lambda members: (-self.rank(members), min(members))):
            free = (n for n in self._names(members) if n in members or n not in self._rank)
            named[next(name for name in free if name not in named)] = members
        return named

    def _names(self, members: list[str]) -> list[str]:
        """Return the names that a group could have, the best first."""
        first, *rest = sorted(members, key=lambda name: (-self._rank[name], name))
        if not rest or self._rank[first] >= 0.7 * self.rank(members):
            return [first]
        words = Counter(word for name in members for word in self._words[name])
        common = [
            name
            for word in sorted(words, key=lambda word: (-words[word], word))
            if words[word] > 1
            and self.rank(n for n in members if word in self._words[n]) >= 0.5 * self.rank(members)
            for name in self._names_for_word(word, members)
        ]
        role = self._common_role(members)
        are_its_helpers = all(self._users.get(name, {""}).issubset(members) for name in rest)
        by_members = first if are_its_helpers or rest[1:] else f"{first}+{rest[0]}"
        return [*common, *[role] * bool(role and rest[1:]), by_members, first]

    def _names_for_word(self, word: str, members: list[str]) -> list[str]:
        """`plugins` beside `plugin` would tell the reader nothing, so that word names no group."""
        namesakes = [name for name in (f"{word}s", word) if name in self._rank]
        own = [name for name in namesakes if name in members]
        return own or [f"{word}s"] * (not namesakes)

    def _common_role(self, members: Iterable[str]) -> str:
        role, *others = {self._role.get(name, "") for name in members}
        return "" if others else role


def _shared_words(names: Sequence[str]) -> dict[str, set[str]]:
    """Find the words in each name. Go runs words together, so `getproviders` holds `provider`."""
    lasts = {name: name.rpartition("/")[2].lower() for name in names}
    words = {w.removesuffix("s") for last in lasts.values() for w in re.findall("[a-z]+", last)}
    words = {word for word in words if len(word) >= _SHORTEST_WORD} - _EMPTY_WORDS
    return {
        name: words
        & {
            piece
            for run in re.findall("[a-z]+", last)
            for cut in range(len(run))
            for piece in (run[:cut], run[cut:], run[cut:].removesuffix("s"))
        }
        for name, last in lasts.items()
    }


def _both(one: str, other: str) -> tuple[Pair, Pair]:
    return (one, other), (other, one)


def _depths(successors: Mapping[str, Collection[str]]) -> dict[str, int]:
    depths: dict[str, int] = {}
    for node in TopologicalSorter(successors).static_order():
        depths[node] = 1 + max((depths[other] for other in successors[node]), default=0)
    return depths


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    return len(one.keys() & other.keys()) / max(1, len(one.keys() | other.keys()))
