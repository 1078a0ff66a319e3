import random

import networkx
import pytest

from godeps.analysis.metrics import dependencies, find_hubs, modularity, package_coupling
from godeps.analysis.move_candidates import find_move_candidates
from tests.support.sketches import arrows, random_pairs, sketch, sketch_of

STRAY = "p.A>p.B p.C p.D p.E q.X>p.Odd q.Y>p.Odd q.Z>p.Odd"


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


def test_a_stray_comes_with_its_helpers_and_its_evidence():
    (stray,) = find_move_candidates(sketch(f"{STRAY} p.Odd>p.Helper"))
    assert (stray.members, stray.package, stray.belongs_with) == (("p.Odd", "p.Helper"), "p", "q")
    assert arrows(stray.evidence) == ["q.X>p.Odd", "q.Y>p.Odd", "q.Z>p.Odd"]


@pytest.mark.parametrize(
    "graph",
    [
        pytest.param(sketch(f"{STRAY} r.W>p.Odd"), id="another package uses it"),
        pytest.param(sketch(f"{STRAY} p.A>p.Odd"), id="its own package uses it"),
        pytest.param(sketch(f"{STRAY} q.X>p.A"), id="the whole package serves that one"),
        pytest.param(sketch(STRAY.removesuffix("q.Z>p.Odd")), id="two users"),
        pytest.param(sketch("q.X>p.Odd q.Y>p.Odd q.Z>p.Odd"), id="it is the package"),
        pytest.param(sketch(STRAY, generated=["p.Odd"]), id="generated"),
        pytest.param(sketch(STRAY, kinds={"p.Odd": "const"}), id="a lone constant"),
    ],
)
def test_no_stray(graph):
    assert not find_move_candidates(graph)
