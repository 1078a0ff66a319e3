import random

import networkx
import pytest

from godeps.analysis.cycles.tangles import cyclic_pairs, tangles
from tests.support.graphs import graph_of


@pytest.mark.parametrize("seed", range(30))
def test_tangles_are_the_strongly_connected_components(seed):
    rng = random.Random(seed)
    pairs = [tuple(rng.sample("abcdefghijkl", 2)) for _ in range(rng.randrange(25))]
    components = networkx.strongly_connected_components(networkx.DiGraph(pairs))
    assert sorted(tangles(pairs)) == sorted(sorted(c) for c in components if len(c) > 1)


def test_no_cycle_runs_through_the_tests_of_two_packages(tmp_path):
    files = {
        "a/a.go": "package a\ntype A int",
        "b/b.go": "package b\ntype B int",
        "a/a_test.go": 'package a\nimport "example.com/m/b"\nfunc (A) m(b.B, fake)\ntype fake A',
        "b/b_test.go": 'package b\nimport "example.com/m/a"\nfunc (B) m(a.A)',
    }
    a, fake = "example.com/m/a.A", "example.com/m/a.fake"
    assert cyclic_pairs(graph_of(tmp_path, files, tests=True)) == {(a, fake), (fake, a)}
