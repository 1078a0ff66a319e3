"""Orders nodes so that the edges that point backward cost little.

Every cycle has a backward edge in any order, so those edges are a feedback arc set.
"""

import heapq
import random
from collections import defaultdict
from collections.abc import Mapping

from godeps.analysis.cycles.tangles import Pair
from godeps.analysis.multimap import multimap

_Neighbours = dict[str, dict[str, int]]

_EXACT_NODES = 9
_MOST_STARTS = 12
_EDGES_FOR_ALL_STARTS = 4000
_EDGES_FOR_TWO_ROUNDS = 5000
_MOST_PASSES = 12
_SEARCH_STEPS = 200_000
_SEARCH_STEPS_PER_EDGE = 30


def backward_arcs(costs: Mapping[Pair, int]) -> set[Pair]:
    """Return edges whose removal leaves no cycle. For a few nodes, the set is the cheapest one."""
    leaving: _Neighbours = {node: {} for node in sorted({end for pair in costs for end in pair})}
    entering: _Neighbours = {node: {} for node in leaving}
    for (source, target), cost in sorted(costs.items()):
        leaving[source][target] = entering[target][source] = cost
    if len(leaving) <= _EXACT_NODES:
        return _backward(_exact_order(leaving), costs)
    starts = [_greedy_order(leaving, entering), _greedy_order(entering, leaving)[::-1]]
    for seed in range(min(_MOST_STARTS, _EDGES_FOR_ALL_STARTS // len(costs))):
        # Unlike `shuffle`, `random` gives the same numbers in every version of Python.
        draw = random.Random(seed).random
        starts.append(sorted(leaving, key=lambda _: draw()))
    cuts = []
    for order in starts:
        for _ in range(2 if len(costs) <= _EDGES_FOR_TWO_ROUNDS else 1):
            order = _restore_arcs(_sifted(order, leaving, entering), costs)
        cuts.append(_backward(order, costs))
    return min(cuts, key=lambda cut: (sum(costs[pair] for pair in cut), len(cut)))


def _backward(order: list[str], costs: Mapping[Pair, int]) -> set[Pair]:
    position = {node: index for index, node in enumerate(order)}
    return {(source, target) for source, target in costs if position[source] > position[target]}


def _exact_order(leaving: _Neighbours) -> list[str]:
    """Find the cheapest order by dynamic programming over the subsets of the nodes.

    The best order of a subset is some last node, after the best order of the other nodes.
    """
    bits = {node: 1 << index for index, node in enumerate(leaving)}
    best: list[tuple[int, list[str]]] = [(0, [])]
    for subset in range(1, 1 << len(bits)):
        endings = []
        for last, bit in bits.items():
            if subset & bit:
                cost, order = best[subset ^ bit]
                cost += sum(c for target, c in leaving[last].items() if subset & bits[target])
                endings.append((cost, [*order, last]))
        best.append(min(endings))
    return best[-1][1]


def _greedy_order(leaving: _Neighbours, entering: _Neighbours) -> list[str]:
    """Order by the heuristic of Eades, Lin and Smyth.

    Sinks go last. Sources go first, and then the node whose outgoing cost most exceeds its incoming
    cost.
    """
    out_cost = {node: sum(near.values()) for node, near in leaving.items()}
    in_cost = {node: sum(near.values()) for node, near in entering.items()}

    def priority(node: str) -> tuple[bool, int, str]:
        return bool(out_cost[node] and in_cost[node]), in_cost[node] - out_cost[node], node

    waiting = set(leaving)
    heap = sorted(map(priority, waiting))
    head: list[str] = []
    tail: list[str] = []
    while heap:
        entry = heapq.heappop(heap)
        if (node := entry[2]) not in waiting or entry != priority(node):
            continue
        waiting.remove(node)
        (head if out_cost[node] else tail).append(node)
        for neighbours, totals in (leaving[node], in_cost), (entering[node], out_cost):
            for other in neighbours.keys() & waiting:
                totals[other] -= neighbours[other]
                heapq.heappush(heap, priority(other))
    return head + tail[::-1]


def _sifted(order: list[str], leaving: _Neighbours, entering: _Neighbours) -> list[str]:
    """Move one node at a time to its best position among its neighbours, while the cost falls."""
    for _ in range(_MOST_PASSES):
        position = {node: float(index) for index, node in enumerate(order)}
        has_moved = False
        for node in order:
            # This is how the cost changes as the node moves from before each position to after it.
            cost_changes: dict[float, int] = defaultdict(int)
            for neighbours, sign in (leaving[node], 1), (entering[node], -1):
                for other, cost in neighbours.items():
                    cost_changes[position[other]] += sign * cost
            stops = sorted(cost_changes)
            total, best = 0, (0, stops[0] - 0.5)
            for stop, following in zip(stops, [*stops[1:], stops[-1] + 1], strict=True):
                total += cost_changes[stop]
                best = min(best, (total, (stop + following) / 2))
            if best[0] < sum(cost_changes[stop] for stop in stops if stop < position[node]):
                position[node], has_moved = best[1], True
        if not has_moved:
            break
        order = sorted(order, key=position.__getitem__)
    return order


def _restore_arcs(order: list[str], costs: Mapping[Pair, int]) -> list[str]:
    """Reorder so that each backward edge that closes no cycle points forward, costliest first."""
    order = list(order)
    position = {node: index for index, node in enumerate(order)}
    backward = _backward(order, costs)
    forward = multimap(sorted(costs.keys() - backward))
    steps_left = _SEARCH_STEPS + _SEARCH_STEPS_PER_EDGE * len(costs)
    for source, target in sorted(backward, key=lambda pair: (-costs[pair], pair)):
        first, last = position[target], position[source]
        reached, queue = {target}, [target]
        for node in queue:
            found = [n for n in forward[node] if position[n] <= last and n not in reached]
            reached.update(found)
            queue += found
            steps_left -= len(forward[node])
            if source in reached:
                break
        else:
            # What the target leads to moves behind the source.
            order[first : last + 1] = sorted(order[first : last + 1], key=reached.__contains__)
            position.update((order[index], index) for index in range(first, last + 1))
            forward[source].append(target)
            steps_left -= max(0, last - first)
        if steps_left < 0:
            break
    return order
