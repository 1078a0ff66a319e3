"""The gate's fast path against the whole graph."""

import subprocess

import pytest

from godeps.analysis.cycles.tangles import cyclic_pairs
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import Extractor
from godeps.golang.graphs.cyclic import cyclic_subgraph
from godeps.golang.graphs.levels import build_graph
from godeps.graph import DECLARED_KINDS
from godeps.sources.project import open_project


@pytest.fixture(scope="module")
def program(go):
    goroot = subprocess.check_output([go, "env", "GOROOT"], text=True).strip()
    project, settings = open_project([f"{goroot}/src"]), Settings(GivenOptions({}))
    return Extractor(settings).program(project, settings, "linux/amd64")


def cyclic_part(graph):
    pairs = cyclic_pairs(graph)
    ends = {source for source, _ in pairs}
    edges = [edge for edge in graph.edges if (edge.source, edge.target) in pairs]
    return [node for node in graph.nodes if node.id in ends], edges


@pytest.mark.parametrize("kinds", [DECLARED_KINDS, ("field", "embed")])
def test_it_holds_the_same_cycles_down_to_each_site(program, kinds):
    assert not program.cyclic_packages, "the fast path would not be taken"
    nodes, edges = cyclic_part(cyclic_subgraph(program, "type", kinds))
    assert len(edges) > 100
    assert (nodes, edges) == cyclic_part(build_graph(program, "type", kinds, "none"))
