"""The search from both ends finds what a plain search of the whole graph finds."""

import random
from itertools import pairwise

import networkx
import pytest

from godeps.analysis.flows.chains import Goal, call_chain
from godeps.analysis.flows.edges import CALLS, KnownEdges
from tests.support.flows import random_calls

GUESS = 1000


def cost(edge):
    return 1 + GUESS * ("dispatch" in edge.kinds)


@pytest.mark.parametrize("seed", range(30))
def test_a_chain_has_the_fewest_dispatches_and_then_the_fewest_steps(seed, monkeypatch):
    rng, graph = random.Random(seed), random_calls(seed, 80, density=2.5, dispatches=0.3)
    monkeypatch.setattr("godeps.analysis.flows.chains._COST_OF_CALLERS", rng.choice([1, 2, 30]))
    whole = networkx.DiGraph((e.source, e.target, {"weight": cost(e)}) for e in graph.edges)
    for _ in range(20):
        ends = rng.sample(sorted(whole), rng.randint(2, 4))
        start, goal = ends[::2], ends[1::2]
        costs = networkx.multi_source_dijkstra_path_length(whole, start)
        best = min((costs[node] for node in goal if node in costs), default=0)
        chain = call_chain(KnownEdges(graph), start, Goal(frozenset(goal)), CALLS)
        assert sum(map(cost, chain)) == best or best > 5 * GUESS
        assert all(one.target == other.source for one, other in pairwise(chain))
        assert not best or (chain[0].source in start and chain[-1].target in goal)
