"""The uses of members are those that go/types finds."""

import pytest

from tests.exactness.test_symbol_oracle import SOURCE
from tests.support.bodies import generate_bodies
from tests.support.oracle import compare_tree
from tests.support.trees import GO_MOD, write_tree
from tests.support.typeparam import write_typeparam_module

TYPES = """package m
import ("encoding/binary"; "iter"; "maps"; "net/http"; "slices"; "sync/atomic"; "unsafe")
type A struct{ a int; next *A }
type B struct{ b int }
func (A) M() B { binary.BigEndian.Uint16(nil); return B{} }
func (*B) M() A { return A{} }
type Getter[T any] interface{ Get() T }
type Box[T any] struct{ v T }
func (b Box[T]) Get() T { return b.v }
type List[T any] = []Box[T]
type Level int
func (Level) Name() string { return "" }
func get[T any](g Getter[T]) T { return g.Get() }
func id[T any](v T) T { return v }
func apply[T, U any](v T, f func(T) U) U { return f(v) }
func first[S ~[]E, E any](s S) E { return s[0] }
func made[T any, P interface{ *T; M() A }]() P { return new(T) }
func boxed[S ~[]Box[E], F ~func() List[E] | ~*Box[E], E any](s S, _ *F) E { return s[0].v }
func two() (A, *B) { return A{}, nil }
func second[T, U any](T, U) (u U) { return }
func each(func(A, B) bool) {}
var _ = []any{iter.Seq[A](nil), maps.Keys[map[A]B], slices.Max[[]int], http.Get, atomic.Bool{}}
var _ = unsafe.Sizeof(0)
"""
BODIES = {
    "promotion": "var s struct{ *A; Box[B] }; _, _ = s.next.a, s.Get().b",
    "a shallower member": "type D struct{ A }; var s struct{ D; *B }; _ = s.M().a",
    "an interface argument": "_ = get(Box[A]{}).a",
    "a generic argument": "_ = apply(A{}, id).a",
    "a core type": "type As []A; _ = first(As{}).a",
    "instances in terms": "_ = boxed([]Box[A]{}, new(func() List[A])).a + id[[]Box[B]](nil)[0].v.b",
    "a partial instance": "_ = made[B]().M().a; f := first[[]A]; _ = f(nil).a",
    "several results": "_ = second(two()).b; x, y := two(); _, _ = x.a, y.b",
    "untyped constants": "_ = max(1, Level(2)).Name() + (1 << 2 * Level(1)).Name()",
    "a redeclaration": "var g Getter[A]; g, ok := Box[A]{}, true; _, _ = g.Get(), ok",
    "a type switch": "switch v := any(0).(type) { case *A: _ = v.a; case B: _ = v.b }",
    "range over a function": "for x, y := range each { _, _ = x.a, y.b }",
    "the standard library": "for k := range maps.Keys(map[A]B{}) { _ = k.a }\n"
    "var p atomic.Pointer[http.Request]; _ = p.Load().URL.Path",
    "elided literals": "_ = map[A][]*B{{a: 1}: {{b: 2}}}; _ = List[A]{{v: A{a: 1}}}",
    "method expressions": "_ = (*B).M(nil).a; f := A{}.M; _ = f().b",
    "what looks like a conversion": "var s struct{ fs []func(int) *A }; i := 0\n"
    "_ = s.fs[i](i).a; x := *s.fs[i](i); _ = x.a",
    "select": "var c chan A; select { case v, ok := <-c: _, _ = v.a, ok; case c <- A{a: 1}: }",
    "built-ins": "_ = append([]A{}, A{})[0].a + new(B).b + make(map[int]A)[0].a + new(A{}).a\n"
    "_ = unsafe.Slice(&A{}, 1)[0].a",
    "array lengths": "type I interface{ Get() [16]A }\n"
    "_ = get(Box[[unsafe.Sizeof(A{})]A]{})[0].a + [...]B{3: {b: 1}}[0].b",
}


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    bodies = "".join(f"func _() {{ // {name}\n{body}\n}}\n" for name, body in BODIES.items())
    files = {"go.mod": GO_MOD, "a.go": TYPES + bodies}
    return write_tree(tmp_path_factory.mktemp("tree"), files)


@pytest.mark.parametrize(
    "flags",
    [
        ("--level", "symbol"),
        ("--level", "symbol", "--edges", "calls"),
        ("--level", "decl"),
        ("--edges", "declared,call,read,write"),
    ],
)
def test_each_kind_of_expression(typegraph, tree, flags):
    comparison = compare_tree(typegraph, tree, *flags)
    assert comparison.go_errors == comparison.differences == []
    assert comparison.unknown_sites == 0
    assert comparison.sites > 0


def test_members_of_absent_types(typegraph, tmp_path):
    tree = write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": SOURCE})
    comparison = compare_tree(typegraph, tree, "--level", "symbol")
    assert comparison.differences == []
    assert [found.target for found in comparison.beyond] == ["far.example/away.Thing.Gone"]


@pytest.mark.parametrize("level", ["symbol", "file"])
def test_generated_chains(typegraph, tmp_path, level):
    tree = write_tree(tmp_path, generate_bodies(range(60), with_chains=True))
    comparison = compare_tree(typegraph, tree, "--level", level)
    assert comparison.go_errors == comparison.differences == []
    assert comparison.member_sites > 500


def test_the_generic_programs_of_go(go, typegraph, tmp_path):
    tree = write_typeparam_module(go, typegraph, tmp_path)
    comparison = compare_tree(typegraph, tree, "--level", "symbol")
    assert comparison.go_errors == comparison.differences == []
    assert comparison.member_sites > 1000


@pytest.mark.parametrize("folder", ["go", "net/http"])
def test_parts_of_the_go_source(typegraph, go_source, folder):
    comparison = compare_tree(typegraph, f"{go_source}/{folder}", "--level", "symbol")
    assert comparison.differences == []
    assert comparison.member_sites > 5000
