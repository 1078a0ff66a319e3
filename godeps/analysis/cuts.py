"""Cheap sets of edges whose removal takes given edges off every cycle.

The cheapest such set is NP-hard to find, so this is the best of a few heuristics.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Mapping

from godeps.analysis.cycles import Pair, on_cycles

# Edges visited, summed over rounds, that the two polishing steps may each spend.
_EFFORT = 150_000


def cheapest_cut(costs: Mapping[Pair, int], unwanted: Collection[Pair]) -> list[Pair]:
    """Edges to remove, cheapest first, so that no unwanted edge is left on a cycle."""
    attempts = [set(unwanted), _backward_edges(costs), _by_minimum_cuts(costs, unwanted)]
    cuts = (_without_needless(cut, costs, unwanted) for cut in attempts if cut)
    best = min(cuts, key=lambda cut: (sum(costs[pair] for pair in cut), len(cut)))
    return sorted(best, key=lambda pair: (costs[pair], pair))


def _backward_edges(costs: Mapping[Pair, int]) -> set[Pair]:
    """Order the nodes greedily, as Eades, Lin and Smyth do: each cycle has a backward edge."""
    leaving: dict[str, dict[str, int]] = defaultdict(dict)
    entering: dict[str, dict[str, int]] = defaultdict(dict)
    out_cost: dict[str, int] = defaultdict(int)
    in_cost: dict[str, int] = defaultdict(int)
    for (source, target), cost in costs.items():
        leaving[source][target] = entering[target][source] = cost
        out_cost[source] += cost
        in_cost[target] += cost

    def priority(node: str) -> tuple[bool, int, str]:
        """Sources and sinks go first, since they cost nothing."""
        return bool(out_cost[node] and in_cost[node]), in_cost[node] - out_cost[node], node

    waiting = {*leaving, *entering}
    heap = sorted(map(priority, waiting))
    backward = set()
    while heap:
        entry = heapq.heappop(heap)
        if (node := entry[2]) not in waiting or entry != priority(node):
            continue
        waiting.remove(node)
        if out_cost[node]:
            backward |= {(source, node) for source in entering[node] if source in waiting}
        for neighbours, totals in (leaving[node], in_cost), (entering[node], out_cost):
            for other in neighbours.keys() & waiting:
                totals[other] -= neighbours[other]
                heapq.heappush(heap, priority(other))
    return backward


def _by_minimum_cuts(costs: Mapping[Pair, int], unwanted: Collection[Pair]) -> set[Pair] | None:
    """Remove each unwanted edge in turn, or sever its way back, whichever costs less."""
    import networkx

    cut: set[Pair] = set()
    cyclic = set(costs)
    # A flow in networkx costs some ten plain passes over the edges.
    for _ in range(_EFFORT // (10 * len(costs))):
        source, target = max(cyclic.intersection(unwanted), key=lambda pair: (costs[pair], pair))
        network: networkx.DiGraph[str] = networkx.DiGraph()
        # The edge itself starts from a stand-in, which makes its cycles paths.
        stand_ins = {pair: ("", target) if pair == (source, target) else pair for pair in cyclic}
        network.add_edges_from(
            (*stand_ins[pair], {"capacity": costs[pair]}) for pair in sorted(cyclic)
        )
        flow = networkx.algorithms.flow.edmonds_karp
        _, (near, far) = networkx.minimum_cut(network, "", source, flow_func=flow)
        cut |= {pair for pair, (a, b) in stand_ins.items() if a in near and b in far}
        cyclic = on_cycles(cyclic - cut)
        if cyclic.isdisjoint(unwanted):
            return cut
    return None


def _without_needless(
    cut: set[Pair], costs: Mapping[Pair, int], unwanted: Collection[Pair]
) -> set[Pair]:
    """Put back, dearest first, each edge that closes no unwanted cycle."""
    if not 1 < len(cut) <= _EFFORT // len(costs):
        return cut
    kept = costs.keys() - cut
    for pair in sorted(cut, key=lambda pair: (-costs[pair], pair)):
        if on_cycles(kept | {pair}).isdisjoint(unwanted):
            kept.add(pair)
    return costs.keys() - kept
