"""Orders a graph so that users come above what they use, and tells which edges a map must draw."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from godeps.analysis.cycles.ordering import backward_arcs
from godeps.analysis.cycles.tangles import Pair, on_cycles, tangles
from godeps.graph import Graph


class Layering(NamedTuple):
    """The order of a graph's nodes, and what it makes of the edges."""

    upward: frozenset[Pair]
    """The edges against the order. They are chosen to have as few mentions as can be found."""
    implied: frozenset[Pair]
    """The other edges whose target can also be reached by a longer way down."""
    depths: Mapping[str, int]
    """The length of the longest way down to each node."""
    tiers: Mapping[str, int]
    """`2n + 1` for the nodes of the declared layer `n`, and even for those between the layers."""


def layering_of(
    graph: Graph,
    declared: Mapping[str, int] = {},
    previous: Mapping[str, float] = {},
) -> Layering:
    """Order the nodes. `declared` fixes the layer of some, where 0 is the top.

    `previous` has the nodes' depths in an earlier order, which is kept wherever it costs no more.
    """
    weights = {(e.source, e.target): e.weight for e in graph.edges if e.source != e.target}
    declared = {node.id: declared[node.id] for node in graph.nodes if node.id in declared}
    upward = _upward(weights, declared, previous)
    below: dict[str, list[str]] = {node.id: [] for node in graph.nodes}
    for pair in weights:
        upper, lower = pair[::-1] if pair in upward else pair
        below[upper].append(lower)
    bottom_up = list(TopologicalSorter(below).static_order())
    depths = dict.fromkeys(below, 0)
    for node in reversed(bottom_up):
        for lower in below[node]:
            depths[lower] = max(depths[lower], depths[node] + 1)
    implied = _implied(weights.keys() - upward, bottom_up)
    return Layering(frozenset(upward), implied, depths, _tiers(below, bottom_up, declared))


def _upward(
    weights: Mapping[Pair, int], declared: Mapping[str, int], previous: Mapping[str, float]
) -> set[Pair]:
    """Return the edges against the declared layers, and a cheap cut of the cycles that remain."""
    forced = {(a, b) for a, b in weights if declared.get(a, -1) > declared.get(b, 1 << 30)}
    # The second term prefers fewer edges, and of equal orders the earlier one.
    scale = 2 * len(weights) + 1
    costs = {
        (a, b): scale * weight + 1 + (previous.get(a, float("inf")) < previous.get(b, -1))
        for (a, b), weight in weights.items()
        if (a, b) not in forced
    }
    # A node between each two layers keeps them apart, by edges that cost too much to turn.
    fences: dict[Pair, int] = {}
    high = sum(costs.values()) + 1
    for upper, lower in pairwise(sorted(set(declared.values()))):
        fence = f"\0{upper}"
        fences |= {(node, fence): high for node, layer in declared.items() if layer == upper}
        fences |= {(fence, node): high for node, layer in declared.items() if layer == lower}
    costs |= fences
    cyclic = on_cycles(costs)
    tangle_of = {node: index for index, tangle in enumerate(tangles(cyclic)) for node in tangle}
    parts: dict[int, dict[Pair, int]] = defaultdict(dict)
    for pair in sorted(cyclic):
        parts[tangle_of[pair[0]]][pair] = costs[pair]
    return forced.union(*map(backward_arcs, parts.values())) - fences.keys()


def _implied(downward: Collection[Pair], bottom_up: list[str]) -> frozenset[Pair]:
    """Return the edges that the transitive reduction drops. Sets of nodes are bit masks."""
    targets = defaultdict(list)
    for source, target in downward:
        targets[source].append(target)
    bit = {node: 1 << index for index, node in enumerate(bottom_up)}
    reached: dict[str, int] = {}
    implied = []
    for node in bottom_up:
        indirect = 0
        for target in targets[node]:
            indirect |= reached[target]
        implied += [(node, target) for target in targets[node] if indirect & bit[target]]
        reached[node] = indirect | sum(bit[target] for target in targets[node])
    return frozenset(implied)


def _tiers(
    below: Mapping[str, list[str]], bottom_up: list[str], declared: Mapping[str, int]
) -> dict[str, int]:
    """Return `Layering.tiers`.

    A node in no declared layer goes as low as its edges allow. It lies inside a layer only if it is
    on a chain between two members of that layer.
    """
    last = 2 * max(declared.values(), default=-1) + 2
    tiers: dict[str, int] = {}
    for node in bottom_up:
        lowest = min((tiers[lower] // 2 * 2 for lower in below[node]), default=last)
        tiers[node] = 2 * declared[node] + 1 if node in declared else lowest
    for node in reversed(bottom_up):
        for lower in below[node]:
            tiers[lower] = max(tiers[lower], tiers[node])
    return tiers
