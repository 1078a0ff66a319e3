import pytest

from godeps.errors import GodepsError
from godeps.readers import graphdef, read_graph

MODEL = """\
model.pbtxt

node {
  name: "layer/sum"
  op: "Add"
  input: "layer/weights/read:1"
  input: "layer/weights/read"
  input: "x"
  input: "^x"
  input: "^layer/sum"
  device: "/gpu:0"
  attr { key: "T" value { type: DT_FLOAT } }
  attr { key: "v" value { tensor { tensor_content: "\\000\\377" float_val: -1e-08 } } }
  attr { key: "l" value { list { i: [1, -2] f: [0.5, inf] shape { dim { size: -1 } } } } }
}
# A comment.
node { name: "layer/weights/read" op: "Identity" input: "^x" }
node: < name: 'x' op: "Plätze" >
library { function { signature { name: "f" } node_def { name: "inner" } } }
versions { producer: 11 }"""


def test_scopes_are_packages_and_control_inputs_a_kind():
    graph = read_graph(MODEL.encode(), "g")
    assert graph.level == "op"
    assert [(n.id, n.package, n.name, n.kind) for n in graph.nodes] == [
        ("layer/sum", "layer", "sum", "Add"),
        ("layer/weights/read", "layer/weights", "read", "Identity"),
        ("x", "", "x", "Plätze"),
    ]
    assert [(e.source, e.target, e.kinds, e.weight) for e in graph.edges] == [
        ("layer/sum", "layer/weights/read", ("input",), 2),
        ("layer/sum", "x", ("control", "input"), 2),
        ("layer/weights/read", "x", ("control",), 1),
    ]


def test_graphdef_has_a_size_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(graphdef, "MAX_GRAPHDEF_BYTES", 100)
    with pytest.raises(GodepsError, match="the limit for GraphDef"):
        read_graph(MODEL.encode(), "g")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"^x" }', '"^y" }', "g:17: this node's input 'y' is not among the nodes"),
        ("'x'", "'layer/sum'", "g:18: the node 'layer/sum' is declared twice"),
        ("name: 'x'", "", "g:18: a node has no name"),
        ('"Add"', '"Add', "g:5: not valid GraphDef"),
        ('"Add"', "7", "g:5: not valid GraphDef"),
        ('"/gpu:0"', "?", "g:11: not valid GraphDef"),
        ('key: "T"', 'key: "godeps_kinds"', "g:3: .* one entry for each input"),
    ],
)
def test_damage_is_reported_with_its_line(old, new, message):
    with pytest.raises(GodepsError, match=message):
        read_graph(MODEL.replace(old, new).encode(), "g")
