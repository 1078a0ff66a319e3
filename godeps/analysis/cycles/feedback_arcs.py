"""Finds a feedback arc set: cheap edges whose removal takes given edges off every cycle.

The cheapest such set is NP-hard to find, so this is the best of a few heuristics.
"""

from collections.abc import Collection, Mapping

from godeps.analysis.batches import most_that_pass
from godeps.analysis.cycles.ordering import backward_arcs
from godeps.analysis.cycles.tangles import Pair, on_cycles, tangles

# Minimum cuts and `_without_needless` may each visit about this many edges in all.
_EFFORT = 150_000
_LEAST_ROUNDS = 20


def feedback_arc_set(costs: Mapping[Pair, int], unwanted: Collection[Pair]) -> list[Pair]:
    """Return edges to remove, cheapest first, so that no unwanted edge is left on a cycle."""
    costs = {pair: costs[pair] for pair in sorted(on_cycles(costs))}
    if not (unwanted := costs.keys() & unwanted):
        return []
    if len(costs) == len({source for source, _ in costs}) and len(tangles(costs)) == 1:
        # The graph is one simple cycle, so removing any edge breaks it.
        return [min(costs, key=lambda pair: (costs[pair], pair not in unwanted))]
    best = backward_arcs(costs)
    if len(unwanted) < len(costs):
        attempts = [set(unwanted), best, _by_minimum_cuts(costs, unwanted)]
        cuts = (_without_needless(cut, costs, unwanted) for cut in attempts if cut)
        best = min(cuts, key=lambda cut: (sum(costs[pair] for pair in cut), len(cut)))
    return sorted(best, key=lambda pair: (costs[pair], pair))


def _by_minimum_cuts(costs: Mapping[Pair, int], unwanted: Collection[Pair]) -> set[Pair] | None:
    """For each unwanted edge, cut either it or the paths back to its source, whichever is cheaper.

    Return None if that takes more than the allowed effort.
    """
    import networkx

    cut: set[Pair] = set()
    cyclic = set(costs)
    # A flow in networkx costs some ten plain passes over the edges.
    for _ in range(_EFFORT // (10 * len(costs))):
        source, target = max(cyclic.intersection(unwanted), key=lambda pair: (costs[pair], pair))
        network: networkx.DiGraph[str] = networkx.DiGraph()
        # The edge starts from a new node "", so its cycles become paths from "" to its source.
        flow_edges = {pair: ("", target) if pair == (source, target) else pair for pair in cyclic}
        network.add_edges_from(
            (*flow_edges[pair], {"capacity": costs[pair]}) for pair in sorted(cyclic)
        )
        flow = networkx.algorithms.flow.edmonds_karp
        _, (near, far) = networkx.minimum_cut(network, "", source, flow_func=flow)
        cut |= {pair for pair, (a, b) in flow_edges.items() if a in near and b in far}
        cyclic = on_cycles(cyclic - cut)
        if cyclic.isdisjoint(unwanted):
            return cut
    return None


def _without_needless(
    cut: set[Pair], costs: Mapping[Pair, int], unwanted: Collection[Pair]
) -> set[Pair]:
    """Put back, dearest first, each edge that closes no unwanted cycle."""
    kept = costs.keys() - cut
    dearest_first = sorted(cut, key=lambda pair: (-costs[pair], pair))
    tries = max(_LEAST_ROUNDS, _EFFORT // len(costs))
    needless = most_that_pass(
        dearest_first, lambda back: on_cycles(kept.union(back)).isdisjoint(unwanted), tries
    )
    return cut.difference(needless)
