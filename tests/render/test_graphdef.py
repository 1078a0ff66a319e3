import re
from dataclasses import replace

import pytest

from godeps.graph import Graph
from godeps.readers import read_graph
from godeps.render import Style, render
from tests.support.awkward import awkward_graph, overview
from tests.support.pictures import graph_of, node, sketch


def exported(graph):
    return render(graph, "graphdef", Style("light", None, None))


def values(field, graph):
    return re.findall(rf'^  {field}: "(.*)"$', exported(graph), re.MULTILINE)


@pytest.mark.parametrize(
    "graph", [awkward_graph(), overview(), graph_of([node("A", file="\udcff\n.go")])]
)
def test_true_ids_kinds_and_weights_come_back(graph):
    assert read_graph(exported(graph).encode(), "g") == graph


def test_an_empty_graph_comes_back():
    assert not read_graph(exported(Graph(nodes=(), edges=())).encode(), "g").nodes


def test_names_are_unique_and_fit_tensorflow():
    names = values("name", awkward_graph())
    assert len(set(names)) == len(awkward_graph().nodes)
    assert all(re.fullmatch(r"[A-Za-z0-9.][A-Za-z0-9_./]*", name) for name in names)


def test_each_line_suits_the_upload_parser_of_tensorboard():
    for line in exported(awkward_graph()).splitlines():
        assert re.fullmatch(r' *(\w+ \{|\}|\w+: ("[ !#-~]*"|\w+))', line)


def test_packages_are_scopes_from_the_project_down():
    nodes = [
        node("App", "host.io/me/shop/v2"),
        node("Cart", "host.io/me/shop/v2/cart"),
        node("Node", "other.org/yaml.v3", external=True),
    ]
    names = ["shop/v2/App", "shop/v2/cart/Cart", "other.org/yaml.v3/Node"]
    assert values("name", graph_of(nodes)) == names


def test_implements_is_a_control_input_and_comes_last():
    graph = sketch("A>B A>C")
    graph = replace(graph, edges=(replace(graph.edges[0], kinds=("implements",)), graph.edges[1]))
    assert values("input", graph) == ["shop/C", "^shop/B"]
