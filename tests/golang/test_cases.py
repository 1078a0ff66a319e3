import pytest

import godeps
from tests.support.trees import CASES, unpack_case


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case(case, tmp_path):
    want = unpack_case(case, tmp_path)
    graph = godeps.extract_graph(tmp_path, external="all")
    got = {f"node {node.id}" for node in graph.nodes if not node.external}
    got |= {f"edge {edge.source} -> {edge.target}" for edge in graph.edges}
    if case.stem.startswith("implements-"):
        inferred = godeps.extract_graph(tmp_path, edges=["implements"])
        got |= {f"implements {edge.source} -> {edge.target}" for edge in inferred.edges}
    assert got == want
    assert not [d for d in graph.diagnostics if d.severity == "error" or d.code == "unresolved"]
