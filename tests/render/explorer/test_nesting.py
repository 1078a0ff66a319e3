"""How nodes nest in the boxes of the map, and how each box is laid out."""

from dataclasses import replace

import pytest

from godeps.graph import Graph
from godeps.readers.builder import node_at_path
from godeps.render.explorer.box_layouts import lay_out_boxes
from godeps.render.explorer.nesting import nest
from tests.support.pictures import graph_of, node, overlapping, project, sketch


def outline(box):
    inner = " ".join(sorted(map(outline, box.children)))
    return f"{box.name}({inner})" if inner else box.name


def ops(*names):
    return replace(graph_of([node_at_path(name, "Op") for name in names]), level="op")


def test_types_nest_in_packages_folders_and_components():
    homes = {"A": "m/db", "B": "m/db/wal", "C": "m/db/x/y/z", "D": "m/web"}
    nodes = [node(name, home) for name, home in homes.items()]
    graph = replace(
        graph_of([*nodes, node("E", "x.io/lib", external=True)]),
        components=dict.fromkeys(["m/db", "m/db/wal", "m/db/x/y/z"], "store") | {"m/web": "front"},
    )
    assert outline(nest(graph)) == "((outside)(E) front(D) store(db(A) wal(B) x/y/z(C)))"


def test_packages_nest_in_folders():
    paths = ["m/db", "m/db/wal", "m/web"]
    nodes = [replace(node(path.rpartition("/")[2], path), id=path) for path in paths]
    components = {"m/db": "db", "m/db/wal": "db", "m/web": "web"}
    graph = replace(graph_of(nodes), level="package", components=components)
    assert outline(nest(graph)) == "(db(db wal) web)"


def test_folders_nest_in_folders_whatever_their_components():
    paths = ["m/cmd", "m/internal", "m/internal/db", "m/internal/web"]
    nodes = [replace(node(path.rpartition("/")[2], path), id=path) for path in paths]
    graph = replace(graph_of(nodes), level="dir", components={path: path for path in paths})
    assert outline(nest(graph)) == "(cmd internal(db internal web))"


def test_a_scope_holds_all_that_lies_below_it_and_the_op_of_its_name():
    graph = ops("W", "W/read", "grad/Fill", "grad/loss/a/Mul", "grad/loss/b", "grad_1/Fill", "x")
    assert outline(nest(graph)) == "(W(W read) grad(Fill loss(a(Mul) b)) grad_1(Fill) x)"


def test_numbered_ops_share_a_box():
    graph = ops("x", "zeros", *(f"zeros_{n}" for n in range(1, 5)))
    assert outline(nest(graph)) == "(x zeros_*(zeros zeros_1 zeros_2 zeros_3 zeros_4))"


@pytest.mark.parametrize("graph", [Graph(nodes=(), edges=()), sketch("A>B"), ops("a", "b")])
def test_a_graph_that_does_not_nest_has_no_map(graph):
    assert nest(graph) is None


def test_odd_and_very_deep_names_lose_no_node():
    graph = ops("/a", "/", "a//b", "a//", "a/", "//c/d", *("s/" * n + "op" for n in range(1200)))
    root = nest(graph)
    found = sorted(box.node for box in root.walk() if box.node is not None)
    assert found == [*range(len(graph.nodes))]
    assert root in lay_out_boxes(graph, root)


@pytest.mark.parametrize("seed", range(3))
def test_users_lie_above_what_they_use_unless_the_edge_is_marked(seed):
    graph = project(400, seed)
    for box, inside in lay_out_boxes(graph, nest(graph)).items():
        assert not overlapping(inside.places)
        child_of = {
            graph.nodes[part.node].id: index
            for index, child in enumerate(box.children)
            for part in child.walk()
            if part.node is not None
        }
        pairs = {(child_of.get(e.source), child_of.get(e.target)) for e in graph.edges}
        tops = [place.top for place in inside.places]
        against = {(a, b) for a, b in pairs if None not in (a, b) and a != b and tops[a] >= tops[b]}
        assert against == {link[:2] for link, _, _ in inside.arrows if link.upward}
