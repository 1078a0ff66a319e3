"""Orders a graph so that users come above what they use, and tells which edges a map must draw."""

from collections.abc import Collection, Iterable, Mapping
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from godeps.analysis.cycles.ordering import backward_arcs
from godeps.analysis.cycles.tangles import Pair, by_tangle, on_cycles
from godeps.analysis.multimap import multimap
from godeps.graph import Annotations, Graph

_NONE = Annotations()


class Layering(NamedTuple):
    """The order of a graph's nodes, and what it makes of the edges."""

    upward: frozenset[Pair]
    """The edges against the order. They are chosen to cost as little as can be found."""
    implied: frozenset[Pair]
    """The other edges whose target can also be reached by a longer way down."""
    depths: Mapping[str, int]
    """The length of the longest way down to each node."""
    tiers: Mapping[str, int]
    """`2n + 1` for the nodes of the declared layer `n`, and even for those between the layers."""
    lowered: frozenset[Pair]
    """Pairs that keep `Annotations.unimported` off the top: the first lies above the second."""


def layering_of(
    graph: Graph, annotations: Annotations = _NONE, previous: Mapping[str, float] = {}
) -> Layering:
    """Order the nodes, by the declared layers and the accepted imports of `annotations`.

    `previous` has the nodes' depths in an earlier order, which is kept wherever it costs no more.
    """
    weights = {(e.source, e.target): e.weight for e in graph.edges if e.source != e.target}
    layer_of = annotations.layer_of
    declared = {node.id: layer_of[node.id] for node in graph.nodes if node.id in layer_of}
    costs = {pair: annotations.costs.get(pair, weight) for pair, weight in weights.items()}
    upward = upward_edges(costs, declared, annotations.accepted, previous)
    below: dict[str, list[str]] = {node.id: [] for node in graph.nodes}
    for pair in weights:
        upper, lower = pair[::-1] if pair in upward else pair
        below[upper].append(lower)
    bottom_up = list(TopologicalSorter(below).static_order())
    implied = _implied(weights.keys() - upward, bottom_up)
    tiers = _tiers(below, bottom_up, declared)
    helpers = (annotations.unimported & below.keys()) - declared.keys()
    if lowered := _lowered(helpers, below, bottom_up, tiers):
        for upper, lower in sorted(lowered):
            below[upper].append(lower)
        bottom_up = list(TopologicalSorter(below).static_order())
    return Layering(frozenset(upward), implied, _depths(below, bottom_up), tiers, lowered)


def _depths(below: Mapping[str, list[str]], bottom_up: list[str]) -> dict[str, int]:
    depths = dict.fromkeys(below, 0)
    for node in reversed(bottom_up):
        for lower in below[node]:
            depths[lower] = max(depths[lower], depths[node] + 1)
    return depths


def _lowered(
    helpers: Collection[str],
    below: Mapping[str, list[str]],
    bottom_up: list[str],
    tiers: Mapping[str, int],
) -> frozenset[Pair]:
    """Put each helper just above what it uses, or at least below an entry point."""
    if not helpers:
        return frozenset()
    depths, heights = _depths(below, bottom_up), dict.fromkeys(below, 0)
    for node in bottom_up:
        heights[node] = max((heights[lower] + 1 for lower in below[node]), default=0)
    others = sorted((n for n in below if n not in helpers), key=lambda n: (depths[n], n))
    deepest_at = {heights[node]: node for node in others}
    entry = max((n for n in others if not depths[n]), key=heights.__getitem__, default=None)
    pairs = ((deepest_at.get(heights[n] + 1, entry), n) for n in helpers if not depths[n])
    return frozenset((a, b) for a, b in pairs if a is not None and tiers[a] <= tiers[b])


def order_of(nodes: Iterable[str], weights: Mapping[Pair, int]) -> list[str]:
    """List the nodes from the top, so that the edges which point up weigh little."""
    upward = upward_edges(weights, {}, {})
    above: dict[str, list[str]] = {node: [] for node in sorted(nodes)}
    for pair in sorted(weights):
        upper, lower = pair[::-1] if pair in upward else pair
        above[lower].append(upper)
    return list(TopologicalSorter(above).static_order())


def upward_edges(
    weights: Mapping[Pair, int],
    declared: Mapping[str, int],
    accepted: Mapping[Pair, int],
    previous: Mapping[str, float] = {},
) -> set[Pair]:
    """Return the edges against the declared layers, and a cheap cut of the cycles that remain.

    `declared` fixes the layer of some nodes, where 0 is the top. `accepted` has the part of each
    edge's weight that is known to point up, and is taken out before the cut is chosen.
    """
    forced = {(a, b) for a, b in weights if declared.get(a, -1) > declared.get(b, 1 << 30)}
    left = {pair: weights[pair] - accepted.get(pair, 0) for pair in weights if pair not in forced}
    # The second term prefers fewer edges, and of equal orders the earlier one. An edge that has
    # accepted imports is known to point up, however many more it has.
    scale = 2 * len(weights) + 1
    costs = {
        (a, b): scale * weight * ((a, b) not in accepted)
        + 1
        + (previous.get(a, float("inf")) < previous.get(b, -1))
        for (a, b), weight in left.items()
        if weight > 0
    }
    # A node between each two layers keeps them apart, by edges that cost too much to turn.
    fences: dict[Pair, int] = {}
    high = sum(costs.values()) + 1
    for upper, lower in pairwise(sorted(set(declared.values()))):
        fence = f"\0{upper}"
        fences |= {(node, fence): high for node, layer in declared.items() if layer == upper}
        fences |= {(fence, node): high for node, layer in declared.items() if layer == lower}
    costs |= fences
    parts = by_tangle({pair: costs[pair] for pair in on_cycles(costs)})
    cut = set().union(*map(backward_arcs, parts.values()))
    if taken_out := left.keys() - costs.keys():
        cut |= taken_out
        cut = _against_an_order(cut, costs.keys() - cut)
    return forced | (cut - fences.keys())


def _against_an_order(doubtful: set[Pair], downward: set[Pair]) -> set[Pair]:
    """Return the doubtful edges that must point up, if the others are to point down.

    One that closes no cycle is turned round if it can be, so that accepted imports stay upward.
    """
    cyclic = on_cycles(doubtful | downward)
    kept, upward = downward | (doubtful - cyclic), set()
    if not on_cycles(kept | {pair[::-1] for pair in doubtful & cyclic}):
        return doubtful & cyclic
    for source, target in sorted(doubtful & cyclic):
        is_free = (target, source) not in on_cycles(kept | {(target, source)})
        kept.add((target, source) if is_free else (source, target))
        upward |= {(source, target)} if is_free else set()
    return upward


def _implied(downward: Collection[Pair], bottom_up: list[str]) -> frozenset[Pair]:
    """Return the edges that the transitive reduction drops. Sets of nodes are bit masks."""
    targets = multimap(downward)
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
