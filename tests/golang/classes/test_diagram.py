from dataclasses import replace

import pytest

from godeps import GodepsError
from godeps.config import options
from godeps.config.settings import GivenOptions, Settings
from godeps.docs.fingerprint import fingerprint
from godeps.golang.classes.diagram import MOST_BOXES, class_diagram
from tests.support.classes import graph_with_members
from tests.support.graphs import run

SOURCE = """package m
type Base struct{}
type Item struct{}
type Place int
type Key string
type List[T any] struct{}
type Items []*Item
type Same = Item
type Check func([]Item) bool
type Keyed[K Key | Place] struct{}
type Pricer interface{ Price() int }
type Quoter interface{ Pricer; Quote() }
type Cart struct {
    *Base
    List[Key]
    Lines    []Item
    From, To Place
    next     Pricer
}
func (Cart) Price() int { return 0 }
func (Cart) Quote()     {}
func (Cart) Run(Check)  {}
type Wide struct{ A, B, C, D Place }
"""


def short(node_id):
    return node_id.rpartition(".")[2]


def arrows(diagram):
    return {
        (short(r.edge.source), r.meaning, short(r.edge.target), *r.label) for r in diagram.arrows
    }


def listed(graph, *focus):
    diagram = class_diagram(replace(graph, focus=tuple(f"example.com/m.{n}" for n in focus)))
    return {
        box.title: [
            text
            for part in box.compartments
            for text in (*(line.text for line in part.lines), part.rest)
            if text
        ]
        for box in diagram.boxes
    }


def test_what_each_edge_means(tmp_path):
    assert arrows(class_diagram(graph_with_members(tmp_path, SOURCE), all_edges=True)) == {
        ("Cart", "embeds", "Base"),
        ("Cart", "embeds", "List"),
        ("Cart", "holds", "Key", "List"),
        ("Cart", "holds", "Item", "Lines (many)"),
        ("Cart", "holds", "Place", "From", "To"),
        ("Cart", "holds", "Pricer", "next"),
        ("Cart", "implements", "Pricer"),
        ("Cart", "implements", "Quoter"),
        ("Cart", "uses", "Check"),
        ("Check", "uses", "Item"),
        ("Items", "holds", "Item", "(many)"),
        ("Keyed", "uses", "Key"),
        ("Keyed", "uses", "Place"),
        ("Quoter", "embeds", "Pricer"),
        ("Same", "holds", "Item", "(alias)"),
        ("Wide", "holds", "Place", "A", "B", "and 2 more"),
    }


def test_an_unexported_field_that_is_left_out_is_not_named(tmp_path):
    graph = graph_with_members(tmp_path, SOURCE.replace("From, To", "from, To"), "exported")
    expected = {("Cart", "holds", "Pricer"), ("Cart", "holds", "Place", "To")}
    assert expected <= arrows(class_diagram(graph))
    assert "no label: unexported fields" in class_diagram(graph).legend()["holds"]


PRIVATE = """package m
type Item struct{ ID int; secret string }
type loop struct{ items []Item; count int }
func (loop) run() {}
type Token struct{ item Item; notify func(loop); next *Token }
"""


def test_under_exported_a_type_in_focus_never_has_an_empty_box(tmp_path):
    graph = graph_with_members(tmp_path, PRIVATE, "exported")
    assert listed(graph, "loop") == {
        "loop": ["items []Item", "count int", "run()"], "Item": ["ID int"], "Token": [],
    }  # fmt: skip
    assert listed(graph, "Token")["Token"] == ["3 unexported members"]
    assert listed(graph)["loop"] == []
    assert arrows(class_diagram(replace(graph, focus=("example.com/m.loop",)))) == {
        ("loop", "holds", "Item", "items (many)"),
        ("Token", "holds", "Item"),
        ("Token", "uses", "loop"),
        ("Token", "holds", "Token"),
    }


@pytest.mark.parametrize(
    ("focus", "old", "new", "is_stale"),
    [
        ("loop", "count int", "total int", True),
        ("loop", "secret string", "hidden string", False),
        ("Token", "item Item", "renamed Item", False),
        ("Token", "item Item", "item Item; more int", True),
        ("Token", "next *Token", "next *int", True),
        ("Token", "func(loop)", "*loop", True),
    ],
)
def test_a_fingerprint_has_the_unexported_members_that_show(tmp_path, focus, old, new, is_stale):
    settings = Settings(GivenOptions({options.FOCUS: (focus,)}))
    before, after = (
        fingerprint(graph_with_members(tmp_path, source, "exported"), settings, "svg", "classes")
        for source in (PRIVATE, PRIVATE.replace(old, new))
    )
    assert (before != after) == is_stale


def test_the_api_shows_nothing_of_unexported_members(tmp_path):
    graph_with_members(tmp_path, PRIVATE)
    flags = "--api --members all --focus Token --format plantuml"
    text = run("graph", *flags.split(), cwd=tmp_path).stdout
    assert 'class "Token"' in text
    assert "unexported" not in text
    assert "-->" not in text


def test_many_neighbours_list_only_their_ties_and_share_their_lines(tmp_path):
    parts = "".join(f"type P{n} struct{{ X int }}\n" for n in range(14))
    fields = "".join(f"F{n} P{n}\n" for n in range(14))
    source = f"package m\n{parts}type Hub struct {{\n{fields}}}\n"
    graph = graph_with_members(
        tmp_path, f"{source}func (P0) Up(Hub)\nfunc (P1) Side(P2)\ntype F func(Hub)"
    )
    boxes = listed(graph, "Hub")
    assert (len(boxes["Hub"]), boxes["P0"], boxes["P1"]) == (14, ["1 field", "Up(Hub)"], [])
    assert boxes["F"] == ["func(Hub)"]
    diagram = class_diagram(replace(graph, focus=("example.com/m.Hub",)))
    assert ("P1", "uses", "P2") not in arrows(diagram)
    assert "1 off the focus left out" in diagram.legend()["uses"]
    assert sum(arrow.fans_out for arrow in diagram.arrows) == 14


def test_a_long_list_keeps_the_members_with_arrows_in_the_order_of_the_source(tmp_path):
    fields = "".join(f"F{n} int\n" for n in range(20))
    source = f"package m\ntype U int\ntype T struct {{\nlow int\n{fields}last U\n}}"
    assert listed(graph_with_members(tmp_path, source))["T"] == [
        *(f"F{n} int" for n in range(11)),
        "last U",
        "10 more fields",
    ]


def test_a_neighbour_lists_what_ties_it_to_the_focus(tmp_path):
    graph = graph_with_members(tmp_path, SOURCE)
    assert listed(graph, "Item")["Cart"] == ["Lines []Item", "5 more fields", "3 methods"]
    assert listed(graph, "Pricer")["Cart"] == [
        "next Pricer", "5 more fields", "Price() int", "2 more methods",
    ]  # fmt: skip
    assert listed(graph, "Quoter")["Cart"] == ["6 fields", "Price() int", "Quote()", "Run(Check)"]
    assert len(listed(graph, "Cart")["Cart"]) == 9


def test_only_implied_uses_away_from_the_focus_are_left_out(tmp_path):
    chain = "".join(f"type T{n} struct{{ A *T{n + 1}; B *T{n + 2} }}\n" for n in range(8))
    source = f"package m\n{chain}type T8 int\ntype T9 int\nfunc (T0) M(T8)\nfunc (T1) M(T8)\n"
    graph = replace(graph_with_members(tmp_path, source), focus=("example.com/m.T0",))
    diagram = class_diagram(graph)
    assert arrows(class_diagram(graph, all_edges=True)) - arrows(diagram) == {("T1", "uses", "T8")}
    assert "1 implied left out" in diagram.legend()["uses"]


def test_too_many_types_are_refused_with_a_hint(tmp_path):
    types = "".join(f"type T{n} int\n" for n in range(MOST_BOXES + 1))
    graph = graph_with_members(tmp_path, f"package m\n{types}")
    assert class_diagram(replace(graph, nodes=graph.nodes[1:]))
    with pytest.raises(GodepsError, match=r"at most 60 types.* has 61.*--focus.*--members none"):
        class_diagram(graph)


@pytest.mark.parametrize(("users", "is_broad"), [(5, False), (6, True)])
def test_many_users_of_one_type_make_a_diagram_broad(tmp_path, users, is_broad):
    types = "".join(f"type T{n} []U\n" for n in range(users))
    graph = graph_with_members(tmp_path, f"package m\ntype U int\n{types}")
    assert class_diagram(graph).is_broad == is_broad
