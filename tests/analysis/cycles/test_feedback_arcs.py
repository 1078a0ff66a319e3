import itertools
import random

import networkx
import pytest

from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from tests.support.sketches import random_pairs


def cyclic(pairs):
    parts = networkx.strongly_connected_components(networkx.DiGraph(list(pairs)))
    part_of = {node: index for index, part in enumerate(parts) for node in part}
    return {(a, b) for a, b in pairs if part_of[a] == part_of[b]}


def random_costs(chance, nodes, edges):
    return {pair: chance.randint(1, 5) for pair in random_pairs(chance, nodes, edges)}


def test_a_small_tangle_gets_the_cheapest_cut_there_is():
    chance = random.Random(1)
    for _ in range(40):
        costs = random_costs(chance, 6, 16)
        least = min(
            sum(cost for (a, b), cost in costs.items() if order.index(a) > order.index(b))
            for order in itertools.permutations({end for pair in costs for end in pair})
        )
        assert sum(costs[pair] for pair in feedback_arc_set(costs, costs)) == least


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_a_cut_is_enough_and_holds_nothing_needless(share):
    chance = random.Random(2)
    for _ in range(15):
        size = chance.randint(3, 25)
        costs = random_costs(chance, size, 3 * size)
        unwanted = {pair for pair in costs if chance.random() < share}
        cut = feedback_arc_set(costs, unwanted)
        kept = costs.keys() - cut
        assert not cyclic(kept) & unwanted
        assert all(cyclic(kept | {pair}) & unwanted for pair in cut)
        assert cut == feedback_arc_set(dict(reversed(costs.items())), unwanted)


def test_a_cheap_way_back_is_cut_rather_than_a_dear_unwanted_edge():
    costs = {("a", "b"): 9, ("b", "c"): 1, ("c", "a"): 5, ("c", "d"): 1, ("d", "c"): 1}
    assert feedback_arc_set(costs, [("a", "b")]) == [("b", "c")]


def test_the_few_edges_that_tangle_a_large_layered_graph_are_found():
    chance = random.Random(3)
    pairs = random_pairs(chance, 1500, 9000)
    back = {(max(pair), min(pair)) for pair in chance.sample(pairs, 60)}
    costs = dict.fromkeys([*map(tuple, map(sorted, pairs)), *back], 1)
    cut = feedback_arc_set(costs, costs)
    assert not cyclic(costs.keys() - cut)
    assert len(cut) <= len(back)
