import itertools
import random

import networkx
import pytest

from godeps.analysis.cycles.cuts import tangles_with_cuts
from godeps.analysis.cycles.feedback_arcs import feedback_arc_set
from tests.support.sketches import arrows, random_pairs, sketch, sketch_of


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


def test_removing_the_references_that_are_named_unties_each_tangle():
    chance = random.Random(4)
    for _ in range(50):
        size = chance.randint(2, 50)
        pairs = random_pairs(chance, size, chance.randint(size, 3 * size))
        knots = tangles_with_cuts(sketch_of(pairs + chance.choices(pairs, k=size)))
        assert {m for knot in knots for m in knot.members} == {a for a, _ in cyclic(pairs)}
        for knot in knots:
            named = {(cut.edge.source, cut.edge.target) for cut in knot.cut}
            assert not {a for a, _ in cyclic(set(pairs) - named)} & set(knot.members)


@pytest.mark.parametrize(
    ("text", "generated", "cut"),
    [
        ("A>B A>B B>A", "", "B>A"),
        ("A>B:embed B>A B>A", "", "B>A"),
        ("A>B B>A:method", "", "B>A"),
        ("A>B B>A B>A B>A", "A", "B>A"),
        ("A>B:method B>A", "", "A>B"),
    ],
)
def test_the_least_work_is_proposed(text, generated, cut):
    (knot,) = tangles_with_cuts(sketch(text, generated=generated))
    assert arrows(found.edge for found in knot.cut) == [cut]


def test_the_cut_that_frees_most_is_first_and_generated_tangles_are_last():
    text = "A>B A>B B>A A>C A>C C>D C>D D>E E>A E>A " + "S>T T>U U>V V>W W>X X>S"
    written, generated = tangles_with_cuts(sketch(text, generated="STUVWX"))
    assert [(cut.edge.source, cut.frees) for cut in written.cut] == [("D", 3), ("B", 1)]
    assert (written.generated, generated.generated) == (False, True)
