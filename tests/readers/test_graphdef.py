import pytest

from godeps.errors import GodepsError
from godeps.readers import graphdef, read_graph
from godeps.render import Style, render
from tests.support.pictures import sketch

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
        ('"^x" }', '"^" }', "g:17: this node's input '' is not among the nodes"),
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


def test_inputs_that_are_declared_elsewhere_become_outside_nodes():
    text = """
    node { name: "a" op: "Conv" input: "s/w:0" input: "s/w:1" input: "^init" input: "b:2" }
    node { name: "b" op: "Relu" input: "s/w" }"""
    graph = read_graph(text.encode(), "g")
    assert [(n.id, n.package, n.kind, n.external) for n in graph.nodes] == [
        ("a", "", "Conv", False),
        ("b", "", "Relu", False),
        ("init", "", "unknown", True),
        ("s/w", "s", "unknown", True),
    ]
    assert [(e.source, e.target, e.kinds, e.weight) for e in graph.edges] == [
        ("a", "b", ("input",), 1),
        ("a", "init", ("control",), 1),
        ("a", "s/w", ("input",), 2),
        ("b", "s/w", ("input",), 1),
    ]


def test_in_a_file_from_godeps_an_undeclared_input_is_damage():
    text = render(sketch("A>B"), "graphdef", Style("light", None, None))
    with pytest.raises(GodepsError, match="input 'lost"):
        read_graph(text.replace('input: "', 'input: "lost').encode(), "g")


@pytest.mark.parametrize("end", ["", "\nlibrary {\n  function { }\n}", "\n# the end }"])
def test_brackets_in_strings_and_comments_do_not_end_the_graph(end):
    text = f'node {{\n name: "a}}" # }}\n input: "b>"\n}}{end}'
    assert len(read_graph(text.encode(), "g").edges) == 1


@pytest.mark.parametrize(
    "rest", ["no", "node", "node {", 'Page 2\nnode { name: "b" }', 'op: "X"\n}']
)
def test_the_remains_of_a_node_are_not_taken_for_text_below(rest):
    with pytest.raises(GodepsError, match=r"g:\d: not valid GraphDef"):
        read_graph(f'node {{ name: "a" }}\n{rest}'.encode(), "g")
