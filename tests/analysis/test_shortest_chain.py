import itertools
import random

import networkx

from godeps.analysis.shortest_chain import shortest_chain
from tests.support.sketches import arrows, random_pairs, sketch, sketch_of


def test_chains_are_connected_and_as_short_as_networkx_finds():
    chance = random.Random(1)
    for _ in range(200):
        graph = sketch_of(random_pairs(chance, 14, 22))
        lengths = dict(networkx.all_pairs_shortest_path_length(graph.to_networkx()))
        ends = chance.sample(sorted(lengths), 4)
        sources, targets = ends[:2], ends[2:]
        possible = [lengths[a][b] for a in sources for b in targets if b in lengths[a]]
        chain = shortest_chain(graph.edges, sources, targets)
        assert (len(chain) if chain else None) == min(possible, default=None)
        if chain:
            assert chain[0].source in sources
            assert chain[-1].target in targets
            assert all(a.target == b.source for a, b in itertools.pairwise(chain))


def test_from_a_node_to_itself_is_the_shortest_cycle():
    edges = sketch("A>B B>C C>D D>A B>E E>A F>A").edges
    assert arrows(shortest_chain(edges, ["A"], ["A"])) == ["A>B", "B>E", "E>A"]
    assert shortest_chain(edges, ["F"], ["F"]) is None


def test_a_tie_does_not_depend_on_the_order_of_the_sources():
    edges = sketch("A>C B>C").edges
    assert shortest_chain(edges, ["B", "A"], ["C"]) == shortest_chain(edges, ["A", "B"], ["C"])
