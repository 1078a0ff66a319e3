import json
from dataclasses import replace

from godeps import Edge, Graph, Node, Site
from godeps.graph import Member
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


def test_a_node_is_the_line_that_the_json_module_would_write():
    plain = Node(id='p.a"é', name='a"é', package="p", package_name="q", kind="struct")
    member = Member(name="x", kind="field", type="int", exported=False)
    more = {"external": True, "abstract": True, "file": "a.go", "line": 1, "doc": "It is."}
    for node in plain, replace(plain, members=()), replace(plain, members=(member,), **more):
        line = json.dumps(node.as_json() | {"community": 0}, ensure_ascii=False)
        assert f"    {line}\n" in render_json(Graph(nodes=(node,), edges=()))
