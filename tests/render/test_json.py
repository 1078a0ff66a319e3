import json

from godeps import Edge, Graph, Node, Site
from godeps.render.json import render_json


def test_an_edge_is_the_line_that_the_json_module_would_write():
    ids = ['a"\\\n.é', "b\u2028\x00.B"]
    sites = [Site('d"ir/ü.go', 3, "field", 'x"\t'), Site("b.go", 0, "embed", None)]
    edges = (Edge.from_sites(*ids, sites), Edge(source=ids[1], target=ids[0], kinds=(), weight=7))
    nodes = tuple(Node(id=i, name=i, package="p", package_name="p", kind="struct") for i in ids)
    lines = [line.strip(" ,") for line in render_json(Graph(nodes=nodes, edges=edges)).split("\n")]
    for edge in edges:
        fields = {name: getattr(edge, name) for name in ("source", "target", "kinds", "weight")}
        fields["sites"] = [site.as_json() for site in edge.sites]
        assert json.dumps(fields, ensure_ascii=False) in lines
