import networkx

from godeps.render.graphml import render_graphml
from tests.support.awkward import awkward_graph
from tests.support.pictures import graph_of, node


def test_networkx_reads_back_the_graph_with_typed_attributes():
    graph = awkward_graph()
    back = networkx.parse_graphml(render_graphml(graph))
    assert back.is_directed()
    assert back.graph["level"] == "type"
    assert list(back) == [node.id for node in graph.nodes]
    for original in graph.nodes:
        for field in ("name", "package", "kind", "external", "generated", "file", "line"):
            assert back.nodes[original.id].get(field) == getattr(original, field)
    assert dict(back.edges) == {
        (e.source, e.target): {
            "weight": e.weight,
            "kinds": ",".join(e.kinds),
            "cyclic": e.kinds != ("implements",),
        }
        for e in graph.edges
    }


def test_ids_that_xml_cannot_hold_stay_distinct():
    graph = graph_of([node(name) for name in ("a\x01", "a\x02", "a\n", "a ", "a\udc80")])
    assert len(networkx.parse_graphml(render_graphml(graph).encode())) == 5
