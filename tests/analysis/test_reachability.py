"""Chains that share a search tree say the same as their lists of nodes."""

import random
from itertools import pairwise

import networkx
import pytest

from godeps.analysis.reachability import shortest_chains


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("shared_end", [0, 1], ids=["one source", "one target"])
def test_a_chain_knows_its_length_and_its_lowest_step(seed, shared_end):
    rng = random.Random(seed)
    names = [str(number) for number in range(30)]
    successors = {name: {names[i - 1], rng.choice(names)} - {name} for i, name in enumerate(names)}
    graph = networkx.DiGraph(successors)
    rank = {step: (rng.randrange(4),) for step in sorted(graph.edges)}.get
    pairs = [(name, "0") if shared_end else ("0", name) for name in names[1:]]
    chains = shortest_chains(successors, successors, pairs)
    for pair in pairs:
        chain, nodes = chains[pair], chains[pair].nodes()
        assert networkx.is_path(graph, nodes)
        assert (nodes[0], nodes[-1], nodes[1]) == (*pair, chain.second)
        assert chain.step_count == len(nodes) - 1 == networkx.shortest_path_length(graph, *pair)
        assert chain.lowest_later_step(rank) == min(pairwise(nodes[1:]), key=rank, default=None)
