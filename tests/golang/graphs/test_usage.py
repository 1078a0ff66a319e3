"""Each line that ends in `// +` is one that removing the edge from T to U would touch."""

import pytest

from godeps.config.invocation import invoke
from godeps.extract import extract_with_program
from godeps.golang.graphs.usage import count_usage
from tests.support.trees import GO_MOD, write_tree

FIELD = """
type T struct {
    u *U // +
    next *T
}
type Other struct{ u int; ts []*T; byName map[string]T }
type Outer struct{ *T }
type Many []T
type Alias = T
var global = newT()
func newT() *T { return nil }
func pair() (int, *T) { return 0, nil }
func ten() (a, b, c, d, e, f, g, h, i, j *T) { return }
func (t *T) m(o Other, out Outer, all Many, x any, c chan T, rest ...Alias) {
    _ = t.u // +
    _, _ = t.u, t.next.u // +
    _ = o.u
    _ = "t.u" // t.u
    _ = o.ts[0].u // +
    _ = out.u // +
    _ = all[1].u // +
    _ = rest[0].u // +
    _ = global.u // +
    _ = (<-c).u // +
    _ = x.(*T).u // +
    _ = new(T).u // +
    _ = T{u: nil} // +
    _ = []T{{u: nil}} // +
    _ = Other{u: 1}
    _ = map[int]T{u: {}}
    first, _, _, _, _, _, _, _, _, _ := ten()
    _ = first.u // +
    _, second := pair()
    _ = second.u // +
    for _, each := range o.byName {
        _ = each.u // +
    }
    if t := o; true {
        _ = t.u
    }
    _ = func(t Other) int { return t.u }
    _ = t.u // +
    switch v := x.(type) {
    case Other:
        _ = v.u
    case *T:
        _ = v.u // +
    }
}
const u = 1
"""
SHARED_DECLARATION = """
type T struct{ a, b *U; c int } // +
func f(t T) {
    _ = t.b // +
    _ = t.c
}
"""
EMBEDDING = """
type T struct{ U; hidden int } // +
func (U) promoted() {}
func (U) hidden() {}
func f(t T, u U) {
    t.promoted() // +
    _ = t.U // +
    _ = t.hidden
    u.promoted()
}
"""
METHOD = """
type T struct{}
func (T) get() *U { return nil } // +
type getter interface {
    get() *U // +
}
type larger interface{ get() int; more() }
func f(t T, g getter, l larger) {
    t.get() // +
    g.get() // +
    _ = T.get // +
    l.get()
}
"""
DEFINITION = """
type T []U // +
type holder struct{ all T } // +
var none T // +
func f(h holder) int { // T
    return len(h.all) // +
}
"""
THROUGH_ANOTHER_PACKAGE = """
type T struct{ only *U } // +
func f(p atomic.Pointer[T]) {
    _ = p.Load().only // +
}
"""
EXPORTED_AND_ANONYMOUS = """
type T struct{ Out *U } // +
func f(p atomic.Pointer[T], other struct{ Out int }, held struct{ t T }) {
    _ = p.Load().Out // +
    _ = other.Out
    _ = held.t.Out // +
    _ = T{ // The key follows a comment.
        Out: nil, // +
    }
}
"""
OTHER_SIGNATURE = """
type T struct{}
func (T) get() *U { return nil } // +
type counter interface{ get() int }
func f(c counter) { c.get() }
"""


def usage_of(folder, source):
    write_tree(folder, {"go.mod": GO_MOD, "a.go": source})
    project, _, settings = invoke("report", [str(folder)], {})
    graph, program = extract_with_program(project, settings)
    return count_usage(program, "type", graph.edges)["example.com/m.T", "example.com/m.U"]


@pytest.mark.parametrize(
    "code",
    [
        FIELD,
        SHARED_DECLARATION,
        EMBEDDING,
        METHOD,
        DEFINITION,
        THROUGH_ANOTHER_PACKAGE,
        EXPORTED_AND_ANONYMOUS,
        OTHER_SIGNATURE,
    ],
)
@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_the_lines_that_use_a_reference_are_counted(tmp_path, code, start, newline):
    source = f'{start}package m\nimport "sync/atomic"\ntype U struct{{}}{code}'
    assert usage_of(tmp_path, source.replace("\n", newline)).lines == code.count("// +")


def test_an_embedding_changes_each_exported_name_that_it_promotes(tmp_path):
    source = "package m\ntype T struct{ U }\ntype U struct{ A, b int }\nfunc (U) C() {}"
    assert usage_of(tmp_path, source).exported == len(["U", "A", "C"])


def test_an_embedded_interface_costs_the_calls_that_pass_through_it(tmp_path):
    source = """package m
    type U interface{ Read() }
    type T interface{ U; Close() } // +
    type Outer interface{ T }
    func f(u U, t T, o Outer) {
        u.Read()
        t.Close()
        t.Read() // +
        o.Read() // +
    }"""
    assert usage_of(tmp_path, source)[:2] == (source.count("// +"), len(["U", "Read"]))


def test_odd_code_does_not_stop_the_count(tmp_path):
    source = (
        "package m\ntype U struct{}\ntype T struct{ *T; u *U }\nvar a, b = b.u, a.u\n"
        "func broken(t T) { t.u = = }\n"
        f"func long(t T) {{ _ = t{'.T' * 3000}.u }}\n"
    )
    assert usage_of(tmp_path, source).lines == 3
