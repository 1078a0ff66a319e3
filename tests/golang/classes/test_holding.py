"""What a field holds, and which types hold themselves."""

from dataclasses import replace

import pytest

from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.extract import extract_with_program
from godeps.golang.check.node_objects import object_of
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.classes.diagram import class_diagram
from godeps.golang.classes.holding import Count, Holdings
from godeps.golang.types.model import Array, Chan, Interface, Map, Signature, Slice, Struct
from godeps.golang.types.relations import parts
from godeps.sources.project import open_project
from tests.support.classes import graph_with_members
from tests.support.trees import FIXTURE

SOURCE = """package m
import ("iter"; "sync/atomic"; other "example.com/m/p"; "example.org/absent")
type Item struct{}
type Box[T any] struct{ v *T }
type List[T any] []Box[T]
type Handler[T any] func(T)
type Source[T any] interface{ Get() []T }
type Chain[T any] struct{ next *Chain[T]; visit func(T) }
type Table[K comparable, V any] struct{ last K; rows []V }
"""
ONE, MANY, USES = ("holds", "F"), ("holds", "F (many)"), ("uses",)


def arrows(folder, declaration, target):
    other = {"p/p.go": "package p\ntype Item struct{}\ntype S struct{}"}
    diagram = class_diagram(graph_with_members(folder, SOURCE + declaration, **other))
    pair = "example.com/m.S", f"example.com/m.{target}"
    return [(r.meaning, *r.label) for r in diagram.arrows if (r.edge.source, r.edge.target) == pair]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, ONE) for text in [
            "*Item", "(Item)", "Box[Item]", "Table[Item, int]", "atomic.Pointer[Item]",
            "absent.Of[[]Item]", "Item; G func([]Item)",
            "struct{ a []int `Item`; b Item }", "struct{ a Item; f func([]Item) }",
            "struct{ a []other.Item; b Item }",
        ]),
        *((text, MANY) for text in [
            "[]*Item", "[4]Item", "map[Item]int", "<-chan Item", "Box[[]Item]", "List[Item]",
            "Table[int, Item]", "[]struct{ a int; b Item }", "map[Item]func(Item)",
            "atomic.Pointer[[]Item]", "[]absent.Of[Item]",
        ]),
        *((text, USES) for text in [
            "func([]Item)", "func(...Item)", "func() map[int]Item", "[]func(Item)",
            "map[string]func([]Item)", "chan func() Item", "*func(Item)", "interface{ M([]Item) }",
            "struct{ f func([]Item) }", "Handler[[]Item]", "[]Handler[Item]", "Chain[Item]",
            "iter.Seq[[]Item]", "Source[Item]", "List[func(Item)]",
        ]),
    ],
)  # fmt: skip
def test_a_field(tmp_path, text, expected):
    assert arrows(tmp_path, f"type S struct{{ F {text} }}", "Item") == [expected]


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        ("[]Item", ("holds", "(many)")),
        ("[]func(Item)", USES),
        ("= func([]Item)", USES),
        ("struct{ Handler[Item] }", USES),
    ],
)
def test_a_definition_or_an_embedded_type(tmp_path, declaration, expected):
    assert arrows(tmp_path, f"type S {declaration}", "Item") == [expected]


@pytest.mark.parametrize(
    ("declaration", "expected"),
    [
        (" struct{ F *S }", [ONE]),
        (" struct{ F []S; G func(S) }", [MANY]),
        (" struct{ Left, Right *S }", [("holds", "Left", "Right")]),
        (" struct{ F List[*S] }", [MANY]),
        (" struct{ *S }", [("embeds",)]),
        (" map[string]S", [("holds", "(many)")]),
        ("[T any] struct{ F *S[T] }", [ONE]),
        ("[S any] struct{ F *S }", []),
        (" struct{ F *other.S; S string }", []),
        (" struct{ F func() *S }\nfunc (S) Clone() S", []),
        (" func() S", []),
        (" interface{ Next() S }", []),
    ],
)
def test_a_type_that_holds_itself_has_a_loop(tmp_path, declaration, expected):
    assert arrows(tmp_path, f"type S{declaration}", "S") == expected


@pytest.mark.parametrize("text", ["", "))Item", "[]Item /*", "Item\ntype", "*" * 5000 + "Item"])
def test_a_saved_graph_may_hold_any_text(tmp_path, text):
    graph = graph_with_members(tmp_path, "package m\ntype Item int\ntype S []Item")
    nodes = tuple(replace(n, definition=text, type_parameters=text[:9]) for n in graph.nodes)
    assert class_diagram(replace(graph, nodes=nodes)).arrows[0].meaning == "holds"


def held(found, target, count=Count.ONE):
    """The same question, put to the checker's types."""
    if found is target:
        return count
    if isinstance(found, Signature | Interface):
        return Count.NONE
    count = Count.MANY if isinstance(found, Array | Chan | Map | Slice) else count
    return max((held(part, target, count) for part in parts(found)), default=Count.NONE)


def test_it_agrees_with_the_checker_on_real_code():
    settings = Settings(GivenOptions({options.MEMBERS: "all", options.CACHE: False}))
    graph, program = extract_with_program(open_project([str(FIXTURE)]), settings)
    checked, holdings, pairs = CheckedProgram(program), Holdings(graph), set()
    plain = {n: object_of(checked, n).type() for n in graph.nodes if n.kind != "alias"}
    plain = {node: found for node, found in plain.items() if not node.type_parameters}
    for node, found in plain.items():
        texts = {member.name: member.type for member in node.members}
        for field in found.underlying().fields if isinstance(found.underlying(), Struct) else ():
            for target, its_type in plain.items():
                count = holdings.count(node, texts.get(field.name, ""), target)
                if count is not None:
                    pairs.add((count, held(field.type(), its_type)))
    assert {(Count.ONE, Count.ONE), (Count.MANY, Count.MANY)} <= pairs
    assert all(ours == theirs for ours, theirs in pairs)
