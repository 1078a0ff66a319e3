"""Answers which of many targets each of many sources leads to, and by which shortest chain."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from godeps.analysis.cycles.tangles import Pair, tangles

Successors = Mapping[str, Collection[str]]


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


def shortest_chains(
    first_steps: Successors, successors: Successors, pairs: Collection[Pair]
) -> dict[Pair, Sequence[str]]:
    """Return the nodes of a shortest chain for each pair, which must have one.

    A chain leaves its source by one of `first_steps`, and then follows `successors`. One search
    serves all pairs that share an end, so it starts from whichever side has fewer nodes.
    """
    by_source, by_target = defaultdict(list), defaultdict(list)
    for source, target in sorted(pairs):
        by_source[source].append(target)
        by_target[target].append(source)
    chains: dict[Pair, Sequence[str]] = {}
    if len(by_source) <= len(by_target):
        for source, targets in by_source.items():
            parents, _ = _search(first_steps[source], successors)
            chains.update(((source, t), [source, *_way_back(t, parents)[::-1]]) for t in targets)
        return chains
    predecessors = defaultdict(list)
    for node, others in successors.items():
        for other in others:
            predecessors[other].append(node)
    for target, sources in by_target.items():
        parents, depths = _search([target], predecessors)
        for source in sources:
            _, step = min((depths[n], n) for n in first_steps[source] if n in depths)
            chains[source, target] = [source, *_way_back(step, parents)]
    return chains


def _search(starts: Iterable[str], neighbours: Successors) -> tuple[dict[str, str], dict[str, int]]:
    """Search breadth first, and return the parent and the depth of each node that is reached."""
    queue = sorted(starts)
    parents, depths = {}, dict.fromkeys(queue, 0)
    for node in queue:
        for other in sorted(n for n in neighbours.get(node, ()) if n not in depths):
            parents[other], depths[other] = node, depths[node] + 1
            queue.append(other)
    return parents, depths


def _way_back(node: str, parents: Mapping[str, str]) -> list[str]:
    nodes = [node]
    while node in parents:
        nodes.append(node := parents[node])
    return nodes
