"""The order of a graph, against networkx and brute force."""

import random
from itertools import permutations

import networkx
import pytest

from godeps.analysis.layering import layering_of
from godeps.graph import Annotations
from tests.support.maps import imports, random_imports


@pytest.mark.parametrize("seed", range(20))
def test_the_order_is_the_cheapest_and_the_reduction_is_networkx_s(seed):
    graph = random_imports(seed, 6)
    weights = {(edge.source, edge.target): edge.weight for edge in graph.edges}
    found = layering_of(graph)
    assert sum(weights[pair] for pair in found.upward) == min(
        sum(weight for (a, b), weight in weights.items() if order.index(a) > order.index(b))
        for order in permutations(node.id for node in graph.nodes)
    )
    downward = networkx.DiGraph(sorted(weights.keys() - found.upward))
    assert found.implied == downward.edges - networkx.transitive_reduction(downward).edges
    for a, b in weights:
        assert (found.depths[a] > found.depths[b]) == ((a, b) in found.upward)


@pytest.mark.parametrize("seed", range(20))
def test_declared_layers_keep_their_order_whatever_the_imports(seed):
    graph, draw = random_imports(seed, 14), random.Random(seed)
    declared = {node.id: draw.randrange(4) for node in graph.nodes if draw.random() < 0.6}
    found = layering_of(graph, Annotations(layer_of=declared))
    assert all(found.tiers[node] == 2 * layer + 1 for node, layer in declared.items())
    for edge in graph.edges:
        source, target = ((found.tiers[n], found.depths[n]) for n in (edge.source, edge.target))
        assert (source > target) == ((edge.source, edge.target) in found.upward)


@pytest.mark.parametrize(("previous", "upward"), [("ab", ("b", "a")), ("ba", ("a", "b"))])
def test_of_two_equal_orders_the_earlier_stays(previous, upward):
    depths = {node: depth for depth, node in enumerate(previous)}
    assert layering_of(imports("a>b b>a"), previous=depths).upward == {upward}
