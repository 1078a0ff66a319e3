import random

import networkx
import pytest

from godeps.analysis.metrics import dependencies, find_hubs, modularity, package_coupling
from tests.support.sketches import random_pairs, sketch, sketch_of


def test_coupling_counts_the_nodes_on_the_far_side():
    text = "a.Q>c.T a.R>c.T a.R>c.U b.S>c.U c.U>d.V c.T>d.V c.T>c.U c.Alias e.Lone"
    graph = sketch(text, kinds={"c.T": "interface", "c.Alias": "alias"}, external=["d.V"])
    found = {one.package: one for one in package_coupling(graph)}
    assert list(found) == ["c", "a", "b", "e"]
    c = found["c"]
    assert (c.afferent, c.efferent, c.used_by, c.uses) == (3, 1, ("a", "b"), ("d",))
    assert (c.instability, c.abstractness, c.distance) == (0.25, 0.5, 0.25)
    assert (found["a"].instability, found["e"].instability) == (1, None)


def test_implements_is_no_dependency():
    graph = dependencies(sketch("A>B:implements A>C:implements A>C:method"))
    assert [(e.target, e.kinds, e.weight) for e in graph.edges] == [("C", ("method",), 1)]


def test_hubs_are_the_projects_own():
    text = "p.A>p.H q.B>p.H q.C>p.H p.A>x.Out q.B>x.Out p.A>q.B"
    hubs = find_hubs(sketch(text, external=["x.Out"]))
    rows = [(hub.id, hub.used_by, hub.used_by_packages, hub.uses) for hub in hubs]
    assert rows == [("p.H", 3, 2, 0), ("q.B", 1, 1, 2), ("p.A", 0, 0, 3)]


def test_modularity_agrees_with_networkx():
    chance = random.Random(1)
    pairs = random_pairs(chance, 20, 90)
    network = networkx.Graph(pairs)
    groups = [sorted(network)[start::3] for start in range(3)]
    wanted = networkx.community.modularity(network, groups)
    assert modularity(sketch_of(pairs), groups) == pytest.approx(wanted)
    assert modularity(sketch("A"), [["A"]]) is None
