"""The gate's short cut to the cycles of types, against the whole graph."""

import pytest

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.golang.graphs.cyclic import cyclic_subgraph
from godeps.golang.graphs.levels import build_graph
from godeps.graph import DECLARED_KINDS
from tests.support.checker import load_program
from tests.support.trees import GO_MOD, write_tree

SOURCE = """package m
import "example.com/m/other"
type Embeds interface{ Walker }
type Walker interface{ Walk(Embeds, other.Walker) }
type Limits interface{ Node[Alias] }
type Node[T any] struct{ next *Node[T]; f func(Limits) }
type Alias = Real
type Real struct{ other.Real }
type Remote other.T
type OfRemote interface{ Remote }
"""
METHODS = "package m\nfunc (Alias) M(Limits) {}\nfunc (Remote) N(OfRemote) {}"


def cyclic_edges(graph):
    pairs = cyclic_pairs(graph)
    return [edge for edge in graph.edges if (edge.source, edge.target) in pairs]


@pytest.mark.parametrize("kinds", [DECLARED_KINDS, ("method", "embed"), ("field", "constraint")])
def test_the_edges_are_those_of_the_whole_graph_in_any_state_of_the_cache(tmp_path, kinds):
    root = write_tree(tmp_path / "m", {"go.mod": GO_MOD, "a.go": SOURCE, "b.go": METHODS})
    # The kind of `OfRemote -> Remote` changes while the files of its package stay the same.
    for other in "struct{}", "interface{}":
        write_tree(root, {"other/a.go": f"package other\ntype T {other}"})
        whole = cyclic_edges(build_graph(load_program(root), "type", kinds, "none"))
        assert whole
        for cache in None, tmp_path / "cache", tmp_path / "cache":
            assert cyclic_edges(cyclic_subgraph(load_program(root, cache), "type", kinds)) == whole
