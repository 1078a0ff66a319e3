"""A question that checks few bodies has the answer that the whole graph gives."""

import json
import random

import godeps
from tests.support.repos import godeps_in
from tests.support.trees import FIXTURE


def compare(tree, saved, seed, count):
    """Return how many of the answers were not empty."""

    def answers(*words):
        lazy = godeps_in(tree, *words, ".", "--level", "symbol", "--format", "json")
        whole = godeps_in(tree, *words, saved, "--format", "json")
        assert lazy.code == whole.code != 2, lazy.err
        return json.loads(lazy.out), json.loads(whole.out)

    godeps_in(tree, "graph", "--level", "symbol", "--external", "all", "-o", saved)
    graph, rng, filled = godeps.load_graph(saved), random.Random(seed), 0
    own = {node.id for node in graph.nodes if not node.external and "@" not in node.name}
    edges = [edge for edge in graph.edges if {edge.source, edge.target} <= own]
    sorts = [edges, *([e for e in edges if kind in e.kinds] for kind in ("call", "dispatch"))]
    for _ in range(count):
        edge, direction = rng.choice(rng.choice(sorts)), rng.choice(["in", "out", "both"])
        focus, depth = edge.target if direction == "in" else edge.source, rng.randint(1, 3)
        view = ("--focus", focus, "--direction", direction, "--depth", depth, "--external", "none")
        lazy, whole = answers("graph", *view)
        assert (lazy["nodes"], lazy["edges"]) == (whole["nodes"], whole["edges"]), view
        near = own.intersection(node["id"] for node in whole["nodes"]) - {focus}
        other = rng.choice(sorted(near) or [focus])
        ends = rng.sample([focus, other], 2)
        lazy, whole = answers("why", *ends)
        assert lazy | {"kinds": None} == whole | {"kinds": None}, ends
        filled += bool(whole["chain"] or whole["reverse"])
    return filled


def test_in_the_manuals_example(tmp_path):
    assert compare(FIXTURE, tmp_path / "g.json", seed=1, count=10) > 5


def test_in_gos_source(go_source, tmp_path):
    assert compare(f"{go_source}/io", tmp_path / "g.json", seed=2, count=8) > 2
