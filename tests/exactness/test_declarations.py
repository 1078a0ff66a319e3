"""Holds the API, imported names, members and doc sentences equal to what Go's own packages say."""

from collections import defaultdict
from itertools import zip_longest
from pathlib import Path

import pytest

from godeps.golang.api.edges import ApiEdges
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.graphs.members import with_members
from godeps.golang.graphs.package_docs import package_synopsis
from godeps.graph import Graph, Node
from tests.support.declarations import api_edges, load_program, program_of, read_declarations
from tests.support.imported_names import names_by_import
from tests.support.oracle import build_tool

CORNERS = {
    "pb/pb.go": """/*
    Package pb is by J. Doe, for the US. It has more.
*/
package pb
type (A int; B int; C int; D int; E int; F int; G int; H int)
type Msg struct { X A; hidden B }
func (Msg) Get() C
type List []D
type Client interface { Call(E) }
type Alias = F
type Box[T any] struct{ V T }
func New() (*Msg, G, error)
func Secret() secret
type secret struct{ Open H }
const One A = 1
const Size = 4
""",
    "a.go": "// Copyright holders. All of them.\npackage m\n",
    "b.go": """//go:generate nothing
// Package m links [io.Reader], [*example.com/m/pb.Msg] and ``quotes'', not [Local]
//   - or a list.
package m
import ("io"; "os"; "sync"; "unsafe"; "example.com/m/pb")

type inner struct { Shown pb.A; hidden pb.B; Shadowed pb.C; Twice pb.D }
func (*inner) Method(pb.E) {}
type other struct{ Twice pb.F }
// Outer embeds, e.g.this. Not this.
type Outer struct { *inner; other; shadow int; Shadowed int; a, B pb.G }
type ShownToo struct { Field other; other; Twice int }
func Literals[T interface{ small }](struct{ smaller })
type smaller int
// Apart has its doc comment above the keyword.
type
// This is not it.
Apart [unsafe.Sizeof(pb.Msg{X: 1+2,
}) + unsafe.Sizeof([2]int{1,2})]byte
type left struct{ inner }
type right struct{ inner }
type Diamond struct { left; right }
type Across struct{ pb.Msg }
type viaAlias = pb.Msg
type ThroughAlias struct{ viaAlias }
type Locked struct { sync.Mutex; io.ReadWriteCloser }
var _ = 1 // This is about the variable.
type Defined pb.Msg
// The group's sentence.
type (
    DefinedList pb.List
    // Its own sentence
    // has no full stop
    FromHidden inner
    Pointer *inner
)
/* Same is an alias. */
type Same = pb.Msg
type Literal = struct { In pb.A; out pb.B }
func Laundered(pb.Alias, os.FileMode) {}
func Opens() *inner { var _ pb.H; return nil }
type base[T, U any] struct{ u U }
func (b base[X, _]) Get() X { panic(0) }
type middle[V any] struct{ base[[]V, pb.C] }
type Generic struct{ middle[pb.A] }
type number interface{ ~int | pb.B }
type small int
func Sum[T number, U interface{ small }](T, pb.Box[pb.C]) {}
type closer interface { pb.Client; close(pb.A); Close() pb.B }
type Iface interface { closer; error }
type HasIface struct{ closer }
type Terms[T pb.Client, _ any] interface { number; ~string | ~[]T; comparable }
var Anonymous struct { Seen pb.A; unseen pb.B; other; Nested interface{ M(pb.C); m(pb.D) } }
var Array [pb.Size*2 + 1]byte
type Arrays struct { A [2*pb.Size]int; B [unsafe.Sizeof(pb.Msg{})-(1+2)]int; C [0XF]int }
type loop struct { *loop; Next *loop; Value pb.A }
type Loop struct{ loop }
type Odd struct {
    note  interface {  }
    label <-chan   struct{}
    end   func( )( int )
    Chans chan<- chan(<-chan int)
    Many  func(a,
        b int, // A comment.
        rest ...map[string] * pb.Box[ int ],
    ) (n int, err error)
    Inline struct { x, y int `json:"x"`; *pb.Msg
        z func() }
}
type receiver = Odd
func (receiver) Z() {}
func (*Odd) A() {}

var (
    Composite, Address = pb.Msg{}, &pb.Box[pb.A]{}
    Converted = pb.A(1)
    Nil = (*pb.Msg)(nil)
    Made, Fresh = make(pb.List, 1), new(pb.B)
    Func = func(pb.C) { var _ pb.D }
    Copy = copied
    copied = Converted
    First, Second, _ = pb.New()
    Hidden = pb.Secret()
    Value = pb.New
    Asserted, OK = any(nil).(pb.E)
    Table = [...]pb.F{1, 2}
    Compared = pb.One == 2
    Length = len(pb.List{})
)
const (
    Shifted = pb.B(1) << pb.One << iota
    Repeated
    Added = 2 + pb.One
    Typed pb.C = iota
    TypedToo
)
""",
    "c.go": """package m
import (. "example.com/m/pb"; renamed "io"; "os"; _ "sort")
type keyed struct{ Size int }
func dotted(Msg) {
    _, _ = keyed{Size: 1}, map[int]A{
        Size: One}
    var _ renamed.Reader = os.Stdin
    os := Msg{}
    _ = os.X
}
""",
    "cmd/main.go": 'package main\nimport "io"\nvar W io.Writer\n',
}


@pytest.fixture(scope="module", params=["corners", "go"])
def compared(request, go, go_source, tmp_path_factory):
    """Return a program, the packages whose bodies are compared, and the truth about both."""
    folder = tmp_path_factory.mktemp("declarations")
    if request.param == "go":
        program = load_program(Path(go_source))
        with_bodies = program.packages[::8]
    else:
        program = program_of(folder / "corners", CORNERS)
        with_bodies = program.packages
    tool = build_tool(go, "declarations", folder)
    return program, with_bodies, read_declarations(tool, program, with_bodies)


def declarations(program, truth):
    for package in program.packages:
        for name, found in truth[package.path]["declarations"].items():
            yield f"{package.path}.{name}", found


def test_api(compared):
    program, _, truth = compared
    shown = defaultdict(set)
    for edge in api_edges(program, program.packages):
        shown[edge.source].add(edge.target)
    for source, expected in declarations(program, truth):
        assert shown.pop(source, set()) == set(expected["shows"] or ()), source
    assert not shown
    assert not program.log.diagnostics()


def test_a_rule_gets_all_the_edges_into_its_targets(compared):
    program, _, _ = compared
    targets = {"example.com/m/pb", "io", "go/token"}
    expected = [
        edge
        for edge in api_edges(program, program.packages)
        if edge.source.rpartition(".")[0] != edge.target.rpartition(".")[0] in targets
    ]
    assert len(expected) > 30
    assert ApiEdges(CheckedProgram(program), targets.__contains__).of(program.packages) == expected


def test_names_by_import(compared):
    program, with_bodies, truth = compared
    for package in with_bodies:
        expected = {
            (use["id"], Path(use["file"]).name, use["line"])
            for use in truth[package.path]["imported"] or ()
        }
        assert expected == {
            (name, Path(site.file).name, site.line)
            for uses in names_by_import(program, package).values()
            for name, site in uses
            if not name.endswith("._")
        }


def test_package_sentences(compared):
    program, _, truth = compared
    found = {package.path: package_synopsis(program, package) for package in program.packages}
    assert found == {path: truth[path]["doc"] for path in found}
    assert any(found.values())


def test_members_texts_and_doc_sentences(compared):
    program, _, truth = compared
    expected = dict(declarations(program, truth))
    bare = (
        Node(id=key, name=name, package=path, package_name="", kind="var")
        for key in expected
        for path, _, name in [key.rpartition(".")]
    )
    nodes = with_members(Graph(nodes=tuple(bare), edges=()), program).nodes
    differences = []
    for node in nodes:
        want = expected[node.id]
        definition = "" if want["inferred"] else node.definition.partition(" = ")[0]
        found = [node.doc, node.type_parameters, definition]
        found += [(m.name, m.kind, m.type, Path(m.file).name, m.line) for m in node.members or ()]
        wanted = [want["doc"], want["type_parameters"], want["definition"]]
        wanted += [
            (m["name"], m["kind"], m["type"], Path(m["file"]).name, m["line"])
            for m in want["members"] or ()
        ]
        differences += [(node.id, a, b) for a, b in zip_longest(found, wanted) if a != b]
    assert differences == []
    assert sum(len(node.members or ()) for node in nodes) > 50
