"""The API diff, as a table of before, after and expected."""

import json

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

IMPL = "func New() *impl\ntype impl struct{}\n"
LOOPS = "const X, y = y, y\nvar V = V"
BASE = "type Base struct{}\n"

NO_CHANGE = {
    "reformat": (
        "func F(a int, b []T) {}\ntype T int",
        "func F(\n a int,\n b [] T,\n) {\n}\ntype (T int)",
    ),
    "comment": ("func F(a int)", "// F is.\nfunc F(a /* b */ int)"),
    "order": ("type T struct{ A, B int }\nvar V T", "var V T\ntype T struct{ B int; A int }"),
    "body": ("func F() { a() }", "func F() { b() }"),
    "parameter": ("func F(a int, f func(x int))", "func F(_ int, g func(int))"),
    "result": ("func F() (n int, err error)", "func F() (int, error)"),
    "one result": ("func F() (err error)", "func F() error"),
    "regrouped": ("func F(a, b int)", "func F(a int, b int)"),
    "receiver": ("type T int\nfunc (t *T) M()", "type T int\nfunc (*T) M()"),
    "type parameter": (
        "type B[T any] struct{ V T }\nfunc (B[T]) Get() T\nfunc F[K, V any](K) V",
        "type B[E any] struct{ V E }\nfunc (B[X]) Get() X\nfunc F[A any, B any](A) B",
    ),
    "import alias": (
        'import "io"\nfunc F(io.Reader)\nconst C = io.SeekEnd\nvar V = io.EOF',
        'import x "io"\nfunc F(x.Reader)\nconst C = x.SeekEnd\nvar V = x.EOF',
    ),
    "absent import's alias": (
        'import "x.io/yaml.v3"\nvar V *yaml.Node',
        'import y "x.io/yaml.v3"\nvar V *y.Node',
    ),
    "dot import": ('import "io"\nfunc F(io.Reader)', 'import . "io"\nfunc F(Reader)'),
    "any": (
        "func F[T interface{}](interface{})\ntype M map[int]interface{}\ntype A interface{}",
        "func F[T any](any)\ntype M map[int]any\ntype A any",
    ),
    "byte": ("func F([]byte, rune)", "func F([]uint8, int32)"),
    "alias": ('import "os"\nfunc F(os.FileMode)', 'import "io/fs"\nfunc F(fs.FileMode)'),
    "unexported": (
        "type T struct{ a int }\nfunc (T) m()\nfunc f()\ntype u struct{ A int }",
        "type T struct{ b bool }\nfunc (T) m(int)\nfunc g()\ntype u struct{ A bool }",
    ),
    "tag": ("type T struct{ A int }", 'type T struct{ A int `json:"a"` }'),
    "embedded interface spelled out": (
        'import "io"\ntype I interface{ io.ReadCloser; error }',
        "type I interface{ Read(p []byte) (n int, err error); Close() error; Error() string }",
    ),
    "method moved into an unexported embedding": (
        "type T struct{}\nfunc (*T) M()",
        "type T struct{ base }\ntype base struct{}\nfunc (*base) M()",
    ),
    "hidden promoted method": (
        "type T struct{ b }\nfunc (T) M()\ntype b int\nfunc (b) M()",
        "type T struct{ b }\nfunc (T) M()\ntype b int\nfunc (b) M(int)",
    ),
    "renamed unexported type": (
        "func New() *impl\ntype impl struct{ A, B int }",
        "func New() *cartImpl\ntype cartImpl struct{ A, B int }",
    ),
    "terms": ("type N interface{ ~int | ~uint }", "type N interface{ ~uint | ~int }"),
    "variable's value": (
        'import ("errors"; "time")\nvar E, D, N = errors.New("a"), 5 * time.Second, 1',
        'import ("fmt"; "time")\nvar E, D, N = fmt.Errorf("b"), time.Minute, 2',
    ),
    "variable's type spelled out": (
        IMPL + 'var V, S = New(), "a"',
        IMPL + 'var V *impl = New()\nvar S string = "a"',
    ),
    "literals in a value of unknown type": (
        'import "x.io/p"\nvar V = p.Flag("a", 1).Int()',
        'import q "x.io/p"\nvar V = q.Flag(`b`, 20).Int()',
    ),
    "errors made by another package": (
        'import ("errors"; "x.io/status")\n'
        'var ErrA, ErrB = errors.New("a"), status.Error(1, "b")\nvar ErrC = status.Errorf(1, "c")',
        'import ("fmt"; "x.io/errors")\n'
        'var ErrA, ErrB = errors.New("a"), errors.Errorf("b")\nvar ErrC = fmt.Errorf("c")',
    ),
    "parameter of a called literal": (
        "var V = func(a int) int { return a }(1)",
        "var V = func(b int) int { return b }(2)",
    ),
    "comparison": (
        'import "x.io/p"\nvar V = true',
        'import "x.io/p"\nvar V = p.N() < 2 || p.N() > 3',
    ),
    "address of a variable": ("var x int\nvar V = &x", "var x int\nvar V *int = &x"),
    "blank names": ("type _ int\nfunc _()", "type _ = string\nvar _ bool"),
    "constant's spelling": (
        "const (A = iota; B)\nconst C, d = d, 0x10",
        "const A, B = 0, 1\nconst C = 16",
    ),
    "octal as gofumpt writes it": (
        "const Mode = 0644 | 02\nvar V [010]int",
        "const Mode = 0o644 | 0O2\nvar V [8]int",
    ),
    "fraction's spelling": (
        "const A, B, C, D = 1.0, .5, 1E-3, 1_000.",
        "const A, B, C, D = 1.00, 0.50, 0.001, 1e+03",
    ),
    "wrapper of a standard method": (
        'import "sync"\ntype T struct{ sync.Mutex }\nfunc (*T) Lock() {}',
        'import "sync"\ntype T struct{ sync.Mutex }',
    ),
    "constant's type spelled out": ("const n int32 = 1\nconst A = n", "const A int32 = 1"),
    "constant's type left to its operand": (
        'import "time"\ntype K int\nconst u time.Duration = 5 * time.Second\nconst c K = K(2)\n'
        "const d time.Duration = 3\nconst U, C, D = u, c, d * time.Second",
        'import "time"\ntype K int\nconst u = 5 * time.Second\nconst c = K(2)\n'
        "const d = 3\nconst U, C, D = u, c, d * time.Second",
    ),
    "type of a converted constant": (
        "const n int32 = 1\nconst A, B, C = uint(n), 1 << n, n > 0",
        "const n int64 = 1\nconst A, B, C = uint(n), 1 << n, n > 0",
    ),
    "constant's value respelled": (
        'import "time"\nconst A, B, C, D = 4096, "ab", 2, time.Minute',
        'import "time"\nconst A, B, C, D = 4 << 10, "a" + `b`, 1 + 1, 60 * time.Second',
    ),
    "length respelled": ("var V [4]int", "const n = 2\nvar V = [...]int{2 * n - 1: 0}"),
    "order of methods": ("func F(interface{ A(); B() })", "func F(interface{ B(); A() })"),
    "generic alias": ("type L[T any] = []T\nfunc F(L[int])", "type L[T any] = []T\nfunc F([]int)"),
    "renamed unexported types with no likeness": (
        "type a[T any] struct{ N *b }\ntype b int\nfunc F() []a[int]",
        "type x[T any] struct{ N *y }\ntype y int\nfunc F() []x[int]",
    ),
    "swapped unexported types": (
        "type (a int; b int)\nvar A a\nvar B b",
        "type (a int; b int)\nvar A b\nvar B a",
    ),
    "alias and type trade places": ("type A = B\ntype B int", "type B = A\ntype A int"),
    "never comparable": ("type T struct{ a []int }", "type T struct{ b map[int]int }"),
    "comparability that absent source hides": (
        'import "x.io/p"\ntype T struct{ s p.State }',
        'import "x.io/p"\ntype T struct{ s p.State; l []int }',
    ),
    "variable from a standard call": (
        'import "database/sql"\nvar DB, _ = sql.Open("a", "")',
        'import "database/sql"\nvar DB *sql.DB',
    ),
    "what seals an interface": (
        "type I interface{ M(); a() }",
        "type I interface{ M(); b }\ntype b interface{ c(int) }",
    ),
}

CHANGES = {
    "function": ("func F(int)\nfunc G()", "func F(...int)\nfunc H()", "~F -G +H"),
    "result": ("func F()", "func F() error", "~F"),
    "constraint": ("func F[T any](T)", "func F[T comparable](T)", "~F"),
    "swapped type parameters": ("func F[A, B any](A) B", "func F[A, B any](B) A", "~F"),
    "function to variable": ("func F()", "var F func()", "~F"),
    "variable": (
        "var A int\nvar B = 1\nvar C = &T{}\ntype T struct{}",
        "var A uint\nvar B = 1.5\nvar C = T{}\ntype T struct{}",
        "~A ~B ~C",
    ),
    "variable from a call": (
        "var A, B = f()\nfunc f() (int, error)",
        "var A, B = f()\nfunc f() (bool, error)",
        "~A",
    ),
    "variable from an absent call": (
        'import "flag"\nvar V = flag.Int()',
        'import "flag"\nvar V = flag.Bool()',
        "~V",
    ),
    "variable to its address": ("var x int\nvar V = x", "var x int\nvar V = &x", "~V"),
    "variable of unknown type": (
        'import "x.io/p"\nvar A, B = p.Flag().Int(), func() int { return 0 }()',
        'import "x.io/p"\nvar A, B = p.Flag().Bool(), func() uint { return 0 }()',
        "~A ~B",
    ),
    "variable from a generic call": (
        "var V = f(1)\nfunc f[T any](T) T",
        'var V = f("a")\nfunc f[T any](T) T',
        "~V",
    ),
    "alias of an absent type": (
        "type T struct{ A int }\nfunc (T) M()",
        'import "x.io/p"\ntype T = p.T',
        "~T",
    ),
    "alias of a type that is defined by an absent one": (
        'import "x.io/p"\ntype A = t\ntype t p.T\nfunc (t) M()',
        'import "x.io/p"\ntype A = t\ntype t p.T',
        "-A.M -t.M",
    ),
    "constant": (
        "const A, B = 1, 2\nconst C int = 1",
        "const A, B = 1, 3\nconst C uint = 1",
        "~B ~C",
    ),
    "constant behind another": ("const A, b = b + 1, 2", "const A, b = b + 1, 3", "~A"),
    "numbers that look alike": (
        "const A, B, C, D, E = 010, .010, 1, 0x1e+2, 1.00000000000000000000000000000001",
        "const A, B, C, D, E = 10, .8, 1.0, 0x1e-2, 1.00000000000000000000000000000002",
        "~A ~B ~C ~D ~E",
    ),
    "constant's type behind another": (
        "const n int32 = 1\nconst A, B, m = n, 2 * m, n",
        "const n int64 = 1\nconst A, B, m = n, 2 * m, n",
        "~A ~B",
    ),
    "standard receiver behind a pointer": (
        'import "sync"\ntype T struct{ *s }\ntype s struct{ sync.Once }',
        'import "sync"\ntype T struct{ s }\ntype s struct{ sync.Once }',
        "~T.Do",
    ),
    "sealed interface": (
        "type I interface{ M() }\ntype J interface{ I }\ntype T struct{ I }",
        "type I interface{ M(); m() }\ntype J interface{ I }\ntype T struct{ I }",
        "~I ~J",
    ),
    "iota": ("const (A = iota; B)", "const (A = iota; N; B)", "~B +N"),
    "array length": ("const n = 1\nvar V [n]int", "const n = 2\nvar V [n]int", "~V"),
    "whole type": ("type T struct{ A int }\nfunc (T) M()", "type U interface{ N() }", "-T +U"),
    "kind": ("type T struct{}\ntype U int", "type T interface{}\ntype U = uint", "~T ~U"),
    "type parameters": ("type T struct{}", "type T[E any] struct{}", "~T"),
    "terms": ("type N interface{ ~int }", "type N interface{ int }", "~N"),
    "fields": ("type T struct{ A, B int }", "type T struct{ A uint; C int }", "~T.A -T.B +T.C"),
    "channel": ("type T struct{ C chan int }", "type T struct{ C <-chan int }", "~T.C"),
    "interface": (
        "type I interface{ A(); B() }",
        "type I interface{ A(int); C() }",
        "~I.A -I.B +I.C",
    ),
    "pointer receiver": ("type T int\nfunc (T) M()", "type T int\nfunc (*T) M()", "~T.M"),
    "receiver behind a pointer": (
        BASE + "func (Base) M()\ntype P struct{ *Base }\ntype V struct{ Base }",
        BASE + "func (*Base) M()\ntype P struct{ *Base }\ntype V struct{ Base }",
        "~Base.M ~V.M",
    ),
    "promoted": (
        "type T struct{ a }\ntype a struct{ b }\ntype b struct{ F int }\nfunc (b) M()",
        "type T struct{ a }\ntype a struct{ b }\ntype b struct{ F bool }",
        "~T.F -T.M",
    ),
    "made ambiguous": (
        "type T struct{ a; b }\ntype a struct{ F int }\ntype b struct{}",
        "type T struct{ a; b }\ntype a struct{ F int }\ntype b struct{ F int }",
        "-T.F",
    ),
    "type argument of an embedding": (
        "type T struct{ b[int, map[int]int] }\ntype b[K, V any] struct{ Key K; Value V }",
        "type T struct{ b[int, map[int]bool] }\ntype b[K, V any] struct{ Key K; Value V }",
        "~T.Value",
    ),
    "values that are only near an error": (
        'import ("x.io/errors"; "x.io/p")\nvar ErrCount, Code = p.Counter(), errors.Code()',
        'import ("x.io/errors"; "x.io/p")\nvar ErrCount, Code = p.Gauge(), errors.Name()',
        "~Code ~ErrCount",
    ),
    "standard embedding": (
        'import "sync"\ntype T struct{ sync.Mutex }',
        'import "sync"\ntype T struct{ mu sync.Mutex }',
        "-T.Lock -T.Mutex -T.TryLock -T.Unlock",
    ),
    "embedded error": ("type T struct{ error }", "type T struct{}", "-T.Error"),
    "absent embedding": (
        'import "x.io/p"\ntype I interface{ p.A }',
        'import "x.io/p"\ntype I interface{ p.B }',
        "-I.A +I.B",
    ),
    "defined by another": (
        "type T b\ntype b struct{ F int }\nfunc (b) M()",
        "type T b\ntype b struct{ F bool }\nfunc (b) M(int)",
        "~T.F",
    ),
    "shown unexported type": (
        IMPL + "func (impl) A() next\nfunc (impl) B()\ntype next struct{ F int }",
        IMPL + "func (impl) A() next\ntype next struct{ F bool }",
        "-impl.B ~next.F",
    ),
    "unexported alias": ("type id = int\nfunc F(id)", "type id = string\nfunc F(id)", "~F"),
    "another package's type": (
        'import "text/template"\nfunc F(*template.Template)',
        'import "html/template"\nfunc F(*template.Template)',
        "~F",
    ),
    "shadowed predeclared type": ("func F(error)", "func F(error)\ntype error int", "~F"),
    "length in an expression": (
        "const n = 4\ntype S [2 * n]byte\nfunc F([n + 1]int)\nvar P = [...]int{2, 3}",
        "const n = 8\ntype S [2 * n]byte\nfunc F([n + 1]int)\nvar P = [...]int{2, 3, 5}",
        "~F ~P ~S",
    ),
    "long constant": (f'const Q = "{"a" * 999}b"', f'const Q = "{"a" * 999}c"', "~Q"),
    "absent constant behind another": (
        'import "x.io/p"\nconst A, b = b, p.X\nvar V [p.N]int',
        'import "x.io/p"\nconst A, b = b, p.Y\nvar V [p.M]int',
        "~A ~V",
    ),
    "types of C": ('import "C"\nfunc F(a C.int)', 'import "C"\nfunc F(a C.long)', "~F"),
    "field that is now promoted": (
        "type Q struct{ Limit int }",
        "type Q struct{ paging }\ntype paging struct{ Limit int }",
        "~Q.Limit",
    ),
    "variable from an unexported member": (
        "type T struct{ f int }\nvar V = T{}.f",
        "type T struct{ f bool }\nvar V = T{}.f",
        "~V",
    ),
    "unexported type of a changed function": (
        IMPL + "func (impl) A()",
        "func New(int) *impl\ntype impl struct{}",
        "~New -impl.A",
    ),
    "cycles": (
        "type A struct{ *B }\ntype B struct{ *A }\ntype C = D\ntype D = C\n" + LOOPS,
        "type A struct{ *B }\ntype B struct{ *A; F C }\ntype C = D\ntype D = C\n" + LOOPS,
        "+A.F +B.F",
    ),
}


@pytest.fixture
def api(tmp_path):
    def compare(old, new, *flags):
        for side, files in ("old", old), ("new", new):
            named = files if isinstance(files, dict) else {"a.go": f"package m\n{files}\n"}
            write_tree(tmp_path / side, {"go.mod": GO_MOD, **named})
        done = godeps_in(tmp_path, "diff", "old", "new", "--format", "json", *flags)
        assert done.code == 0, done.err
        return json.loads(done.out)["api"]

    return compare


def brief(changes):
    signs = {"added": "+", "removed": "-", "changed": "~"}
    names = (
        ".".join(filter(None, [c["id"][len("example.com/m.") :], c["member"]])) for c in changes
    )
    return " ".join(signs[c["change"]] + name for c, name in zip(changes, names, strict=True))


@pytest.mark.parametrize("case", NO_CHANGE)
def test_no_change(api, case):
    old, new = NO_CHANGE[case]
    assert api(old, new) == api(new, old) == []


@pytest.mark.parametrize("case", CHANGES)
def test_changes(api, case):
    old, new, expected = CHANGES[case]
    found = api(old, new)
    assert brief(found) == expected
    assert all(change["old"] != change["new"] for change in found)
    assert brief(api(new, old)) == expected.translate(str.maketrans("+-", "-+"))


@pytest.mark.parametrize(
    ("case", "member", "old", "new"),
    [
        ("function", None, "func F(int)", "func F(...int)"),
        (
            "sealed interface",
            None,
            "type I interface",
            "type I interface // has unexported methods",
        ),
        ("iota", None, "const B = 1", "const B = 2"),
        ("variable from a call", None, "var A = f() // int", "var A = f() // bool"),
        (
            "constant behind another",
            None,
            "const A = b + 1 // 3",
            "const A = b + 1 // 4",
        ),
        ("field that is now promoted", "Limit", "Limit int", "Limit int // promoted from paging"),
        ("fields", "A", "A int", "A uint"),
        ("interface", "A", "A()", "A(int)"),
        ("pointer receiver", "M", "func (T) M()", "func (*T) M()"),
        ("embedded error", "Error", "func (T) Error() string", ""),
        (
            "another package's type",
            None,
            "func F(*template.Template) // text/template.Template",
            "func F(*template.Template) // html/template.Template",
        ),
    ],
)
def test_the_texts(api, case, member, old, new):
    first = api(*CHANGES[case][:2])[0]
    assert list(first) == ["id", "member", "change", "old", "new", "breaking"]
    assert (first["member"], first["old"], first["new"]) == (member, old, new)


def test_a_member_is_promoted_through_packages_that_did_not_change(api):
    def files(parameters):
        return {
            "a/a.go": f"package a\ntype I interface{{ M({parameters}) }}",
            "b/b.go": 'package b\nimport "example.com/m/a"\ntype J interface{ a.I }',
            "c/c.go": 'package c\nimport "example.com/m/b"\ntype T struct{ b.J }\ntype A = b.J',
            "d/d.go": 'package d\nimport "example.com/m/a"\ntype T struct{ F a.I }',
        }

    assert brief(api(files(""), files("int"))) == "~a.I.M ~b.J.M ~c.A.M ~c.T.M"


def test_a_rename_outside_the_selection_changes_no_api(api):
    def files(name):
        return {
            "a/a.go": f"package a\ntype Conn struct{{}}\ntype {name} int\nfunc (Conn) M() {name}",
            "b/b.go": 'package b\nimport "example.com/m/a"\ntype T struct{ *a.Conn }',
        }

    assert brief(api(files("x"), files("y"), "--package", "./b")) == ""


def test_a_type_that_moves_and_leaves_an_alias_changes_no_signature(api):
    old = {"a.go": "package m\ntype T struct{ F int }\nfunc F(T)"}
    new = {
        "a.go": 'package m\nimport "example.com/m/b"\ntype T = b.T\nfunc F(b.T)',
        "b/b.go": "package b\ntype T struct{ F int }",
    }
    assert brief(api(old, new)) == "~T +b.T"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("type T struct{ a int }", "type T struct{ a []int }", "~T"),
        (
            "type in struct{}\ntype T struct{ i in }\ntype A [1]T\ntype P struct{ t *T }",
            "type in [1]func()\ntype T struct{ i in }\ntype A [1]T\ntype P struct{ t *T }",
            "~A ~T",
        ),
        ("type (a int; b int)\nvar A, B a", "type (a int; b int)\nvar A a\nvar B b", "~B"),
        (
            "type a int\ntype b = a\nvar A a\nvar B b",
            "type a int\ntype b a\nvar A a\nvar B b",
            "~B",
        ),
    ],
)
def test_what_breaks_importers_in_one_direction_only(api, old, new, expected):
    """A type may become comparable, and two unexported types may become one."""
    assert (brief(api(old, new)), brief(api(new, old))) == (expected, "")


@pytest.mark.parametrize("flags", [[], ["--package", "./sdk"], ["--exclude", "internal"]])
def test_a_change_reaches_the_packages_that_rest_on_it(api, flags):
    def files(size, field, result):
        wire = f"""const N = {size}
        type Setup struct{{ {field} int }}
        type Key struct{{ k {result} }}
        type Conn struct{{}}
        func (Conn) Get() {result}
        func Dial({result})"""
        sdk = """import ("example.com/m/internal/wire"; "example.com/m/mid")
        type Setup = wire.Setup
        type Holder struct{ h mid.Holder }
        var Dial, Got = wire.Dial, mid.Conn().Get()
        func Sum() [wire.N]byte
        func Same(wire.Setup, wire.Key)"""
        mid = "type Holder struct{ k wire.Key }\nfunc Conn() wire.Conn"
        return {
            "internal/wire/w.go": f"package wire\n{wire}",
            "mid/m.go": f'package mid\nimport "example.com/m/internal/wire"\n{mid}',
            "sdk/s.go": f"package sdk\n{sdk}",
        }

    found = api(files(1, "A", "int"), files(2, "B", "[]int"), *flags)
    in_sdk = [change for change in found if "/sdk." in change["id"]]
    expected = "~sdk.Dial ~sdk.Got ~sdk.Holder -sdk.Setup.A +sdk.Setup.B ~sdk.Sum"
    assert brief(in_sdk) == expected
    assert any("/wire." in change["id"] for change in found) == (not flags)


NEW = "\nfunc New() *T\nfunc n() *T\n"
SEALED = "type I interface{ m() }\n"


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("type T struct{}\nfunc (*T) m(@)" + NEW + "var V = n().m", "int", "bool", "~V"),
        ("type T struct{}\nfunc (*T) m() @" + NEW + "var V = New().m()", "int", "bool", "~V"),
        ("type T struct{ f @; g int }" + NEW + "var V, W = New().f, n().g", "int", "bool", "~V"),
        ("type id = @\ntype T struct{ f id }" + NEW + "var V = New().f", "int", "bool", "~V"),
        (
            "type a struct{ f int }\ntype b struct{ f bool }\ntype T struct{ @ }"
            + NEW
            + "var V = New().f",
            "a",
            "b",
            "~V",
        ),
        (
            'import "unsafe"\ntype T struct{ f @ }\ntype U struct{ t T }\n'
            "const N = unsafe.Sizeof(U{})\nfunc F([N]byte)",
            "int32",
            "int64",
            "~F ~N",
        ),
        ("type O[T any] struct{ v @ }", "T", "[]T", "~O"),
        ("type O[T any] struct{ v @ }", "*T", "T", "~O"),
        ("type O[T any] struct{ v @ }", "T", "[1]T", ""),
        ("type O[T comparable] struct{ v @ }", "*T", "T", ""),
        ("type O[K, V any] struct{ k K; v @ }", "*V", "V", "~O"),
        ("type O[S ~[]int] struct{ v @ }", "S", "[]S", ""),
        (SEALED + "type T struct{}\nfunc (@) m()\ntype U struct{ T }", "T", "*T", "~T ~U"),
        (SEALED + "type T struct{}\nfunc (@) m()", "*T", "T", ""),
        (SEALED + "type T struct{}\nfunc (@) m(int)", "T", "*T", ""),
        (SEALED + "type t struct{}\nfunc (@) m()\nvar V t", "t", "*t", "~t"),
        (SEALED + "type T struct{ @ }\ntype b int\nfunc (*b) m()", "*b", "b", "~T"),
        (SEALED + "type T[A any] struct{}\nfunc (*T[A]) @()", "m", "n", "~T"),
        (SEALED + "type J interface{ @() }", "m", "n", "~I ~J"),
        ("type I[A any] interface{ m(A) }\ntype T int\nfunc (T) @(int)", "m", "n", "~T"),
        ("type I interface{ m(); @ }\ntype T int\nfunc (T) m()\nfunc (*T) n()", "", "n()", "~T"),
        ("type I interface{ @() }\ntype T[A any] int\nfunc (T[A]) @()", "m", "n", ""),
        ("type i interface{ m() }\ntype T struct{}\nfunc (@) m()", "T", "*T", ""),
        (SEALED + "type T struct{}\nfunc (T) @()", "m", "n", "~T"),
    ],
)
def test_what_importers_see_of_unexported_members(api, text, old, new, expected):
    assert brief(api(text.replace("@", old), text.replace("@", new))) == expected


def test_unexported_members_show_through_other_packages(api):
    def files(field, receiver):
        return {
            "a/a.go": f"package a\n{SEALED}type T struct{{ f {field} }}\nfunc ({receiver}) m()",
            "b/b.go": 'package b\nimport "example.com/m/a"\ntype U struct{ a.T }',
            "c/c.go": 'package c\nimport ("unsafe"; "example.com/m/b")\n'
            "const N = unsafe.Sizeof(b.U{})",
        }

    assert brief(api(files("int32", "T"), files("int64", "T"))) == "~c.N"
    found = api(files("int32", "T"), files("int32", "*T"))
    assert brief(found) == "~a.T ~b.U"
    assert found[0]["new"] == "type T struct // does not implement I"


def test_a_member_of_an_unexported_type_changes_values_in_other_packages(api):
    def files(field):
        return {
            "a/a.go": f"package a\ntype r struct{{ N {field} }}\nfunc Get() r",
            "b/b.go": 'package b\nimport "example.com/m/a"\nvar V = a.Get()',
            "c/c.go": 'package c\nimport "example.com/m/b"\nvar W = b.V.N',
        }

    assert brief(api(files("int"), files("string"))) == "~a.r.N ~c.W"


def test_an_unexported_type_outside_the_selection_is_not_listed(api):
    def files(field):
        return {
            "a/a.go": f"package a\ntype r struct{{ N {field} }}\nfunc Get() r",
            "b/b.go": 'package b\nimport "example.com/m/a"\nfunc F() { a.Get() }',
        }

    assert api(files("int"), files("string"), "--package", "./b") == []


@pytest.mark.parametrize(
    ("shared", "port", "expected"),
    [
        ("const k = j\nconst j = @", "const K = k", "~K"),
        ("type opts struct{ X@ int }", "func F() opts", "-opts.X1 +opts.X2"),
        ("type base int\nfunc (base) M([@]int)", "type W struct{ base }", "~W.M"),
    ],
)
def test_an_edit_of_a_shared_file_shows_in_one_port_only(api, shared, port, expected):
    text, ported = f"package m\n{shared}", {"a_windows.go": f"package m\n{port}"}
    found = api(*({"a.go": text.replace("@", n), **ported} for n in "12"))
    assert (brief(found), found[0]["build"]) == (expected, "windows/amd64")


@pytest.mark.parametrize(("alias", "name"), [("", "a.N"), ("x", "x /**/ . // c\n N"), (".", "N")])
def test_a_change_reaches_an_importer_however_that_writes_the_name(api, alias, name):
    user = {"b/b.go": f'package b\nimport {alias} "example.com/m/v2"\nconst K = {name}'}
    found = api(*({"v2/a.go": f"package a\nconst N = {n}", **user} for n in (1, 2)))
    assert brief(found) == "~b.K ~v2.N"


def test_the_name_in_the_package_clause(api):
    old, new, command = ({"a.go": f"package {name}\nfunc F()"} for name in ("m", "cash", "main"))
    assert [(c["id"], c["old"], c["new"]) for c in api(old, new)] == [
        ("example.com/m.package", "package m", "package cash")
    ]
    assert brief(api(old, command)) == "-F"


def test_commands_and_tests_have_no_api(api):
    def files(text):
        return {
            "c/c.go": f"package main\n{text}",
            "a.go": "package m",
            "a_test.go": f"package m\n{text}",
        }

    assert api(files("func F()"), files("func F(int)"), "--tests") == []


def test_embeddings_that_double_their_arguments_stay_small(api):
    chain = "".join(f"type t{n}[E any] struct{{ t{n + 1}[map[E]E] }}\n" for n in range(28))
    old, new = (
        f"{chain}type t28[E any] struct{{ F E }}\ntype T struct{{ t0[{t}] }}"
        for t in ("int", "bool")
    )
    assert brief(api(old, new)) == "~T.F"
