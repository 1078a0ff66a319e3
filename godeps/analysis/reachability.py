"""Answers which of many targets each of many sources leads to, and by which shortest chain."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import NamedTuple

from godeps.analysis.cycles.tangles import Pair, tangles
from godeps.analysis.multimap import multimap
from godeps.analysis.search import breadth_first

Successors = Mapping[str, Collection[str]]
Rank = Callable[[Pair], tuple[int, ...]]


class Reachability:
    """The targets that each node leads to. A set of targets is an integer with a bit for each."""

    def __init__(self, successors: Successors, targets: Iterable[str]) -> None:
        self._targets = sorted(targets)
        self._positions = {target: position for position, target in enumerate(self._targets)}
        pairs = [(node, other) for node, others in successors.items() for other in others]
        # All members of a tangle lead to the same targets, so its first member stands for them.
        self._leader = {node: members[0] for members in tangles(pairs) for node in members}
        condensed: dict[str, set[str]] = defaultdict(set)
        for node, other in pairs:
            if (a := self._leader.get(node, node)) != (b := self._leader.get(other, other)):
                condensed[a].add(b)
        self._bits: dict[str, int] = defaultdict(int)
        for target in self._targets:
            self._bits[self._leader.get(target, target)] |= self.bits_of([target])
        for node in TopologicalSorter(condensed).static_order():
            self._bits[node] |= self.reached_from(condensed.get(node, ()))

    def reached_from(self, nodes: Iterable[str]) -> int:
        """Return the targets that are among these nodes, or that they lead to."""
        bits = 0
        for node in nodes:
            bits |= self._bits.get(self._leader.get(node, node), 0)
        return bits

    def bits_of(self, targets: Iterable[str]) -> int:
        return sum(1 << self._positions[target] for target in targets)

    def targets_in(self, bits: int) -> Iterator[str]:
        while bits:
            position = bits.bit_length() - 1
            yield self._targets[position]
            bits ^= 1 << position


@dataclass(frozen=True, eq=False)
class _SearchTree:
    """The result of a breadth-first search, along the edges or against them."""

    parents: dict[str, str]
    depths: dict[str, int]
    is_forward: bool
    _lowest: dict[Rank, dict[str, Pair | None]] = field(default_factory=dict)

    def path(self, node: str) -> list[str]:
        """Return the nodes between this one and the root, in the direction of the edges."""
        nodes = [node]
        while node in self.parents:
            nodes.append(node := self.parents[node])
        return nodes[::-1] if self.is_forward else nodes

    def lowest_step(self, node: str, rank: Rank) -> Pair | None:
        """Return the first step of that path with the lowest rank. Each step is ranked once."""
        known, below, top = self._lowest.setdefault(rank, {}), [], node
        while top in self.parents and top not in known:
            below.append(top)
            top = self.parents[top]
        for child in reversed(below):
            parent = self.parents[child]
            above = known.get(parent)
            steps = (above, (parent, child)) if self.is_forward else ((child, parent), above)
            known[child] = min(filter(None, steps), key=rank)
        return known.get(node)


class Chain(NamedTuple):
    """A path from a source to a target. Chains share what follows their first step."""

    source: str
    second: str
    target: str
    tree: _SearchTree | None = None

    @property
    def step_count(self) -> int:
        return 1 + self.tree.depths[self._leaf] if self.tree else 1

    def nodes(self) -> list[str]:
        return [self.source, *(self.tree.path(self._leaf) if self.tree else [self.target])]

    def lowest_later_step(self, rank: Rank) -> Pair | None:
        """Of the steps after the first, return the earliest with the lowest rank."""
        return self.tree.lowest_step(self._leaf, rank) if self.tree else None

    @property
    def _leaf(self) -> str:
        return self.target if self.tree and self.tree.is_forward else self.second


def shortest_chains(
    first_steps: Successors, successors: Successors, pairs: Collection[Pair]
) -> dict[Pair, Chain]:
    """Return a shortest chain for each pair, which must have one.

    A chain leaves its source by one of `first_steps`, and then follows `successors`. One search
    serves all pairs that share an end, so it starts from whichever side has fewer nodes.
    """
    ordered = sorted(pairs)
    by_source, by_target = multimap(ordered), multimap(pair[::-1] for pair in ordered)
    chains: dict[Pair, Chain] = {}
    if len(by_source) <= len(by_target):
        for source, targets in by_source.items():
            tree = _search(first_steps[source], successors, is_forward=True)
            roots: dict[str, str] = {}
            for node in tree.depths:
                roots[node] = roots[tree.parents[node]] if node in tree.parents else node
            chains.update(((source, t), Chain(source, roots[t], t, tree)) for t in targets)
        return chains
    predecessors = multimap((other, node) for node in successors for other in successors[node])
    for target, sources in by_target.items():
        tree = _search([target], predecessors, is_forward=False)
        for source in sources:
            _, step = min((tree.depths[n], n) for n in first_steps[source] if n in tree.depths)
            chains[source, target] = Chain(source, step, target, tree)
    return chains


def _search(starts: Iterable[str], neighbours: Successors, is_forward: bool) -> _SearchTree:
    parents: dict[str, str] = {}
    depths = dict.fromkeys(sorted(starts), 0)

    def unseen(node: str) -> list[str]:
        return sorted(other for other in neighbours.get(node, ()) if other not in depths)

    for node, parent in breadth_first(depths, unseen):
        if parent is not None:
            parents[node], depths[node] = parent, depths[parent] + 1
    return _SearchTree(parents, depths, is_forward)
