"""The model of types, as its users see it through the scope of a package."""

from fractions import Fraction

import pytest

from godeps.golang.types.formatting import format_type, format_value, relative_to
from godeps.golang.types.lookup import UNDECIDED, lookup, members, method
from godeps.golang.types.model import UNKNOWN, Pointer, deep_recursion
from godeps.golang.types.relations import comparable, implements
from godeps.golang.types.type_sets import identical
from tests.support.checker import checked_program

HEAD = 'package m\nimport ("database/sql"; "time"; "unsafe"; "far.example/away")\n'


@pytest.fixture
def scope_of(tmp_path):
    def load(source, **others):
        checked = checked_program(tmp_path, {"a.go": HEAD + source, **others})
        return checked.scope(checked.program.packages[0])

    with deep_recursion():
        yield load


@pytest.mark.parametrize(
    ("declaration", "text", "value"),
    [
        ("const X = 4 << 10", "untyped int", 4096),
        ("const X = -7 / 2 * 10 + -7 % 2", "untyped int", -31),
        ("const X = 1 / 3.0", "untyped float", Fraction(1, 3)),
        ("const X float32 = 0.1", "float32", Fraction(13421773, 134217728)),
        ("const X = 0x1p-2 + 1e1", "untyped float", Fraction(41, 4)),
        ("const X = 'a' + 017", "untyped rune", 112),
        ("const X = ^uint8(1)", "uint8", 254),
        ("const X = int(5) / 2.0", "int", 2),
        ("const X = real(2i * 3i)", "untyped float", -6),
        ("const (A = 1 << iota; _; X)", "untyped int", 4),
        ('const X = "a\\xff" + `\\` + string(rune(0x4e16))', "string", b"a\xff\\\xe4\xb8\x96"),
        ('const X = len("é") + len([...]int{4: 1, 2})', "int", 8),
        ("const X = max(1, 2.5) > 2 && !false", "untyped bool", True),
        ("const X = 2 * time.Second", "time.Duration", 2_000_000_000),
        ("const X = unsafe.Sizeof(struct{ a byte; b int64; c struct{} }{})", "uintptr", 24),
        ("var v struct{ a byte; b string }\nconst X = unsafe.Offsetof(v.b)", "uintptr", 8),
        ("const X = away.N + 1", "?", None),
        ("const X = X", "?", None),
        ("const X = 1 << (1 << 40)", "untyped int", None),
        ("const X = 1 / 0", "untyped int", None),
    ],
)
def test_constants_are_exact(scope_of, declaration, text, value):
    found = (scope := scope_of(declaration)).objects["X"]
    assert (format_type(found.type(), relative_to(scope)), found.value()) == (text, value)


def test_values_as_text():
    texts = [format_value(v) for v in (True, 1 << 70, Fraction(1, 4), b'a"', None)]
    assert texts == ["true", "1180591620717411303424", "0.25", '"a\\""', "?"]


@pytest.mark.parametrize(
    ("declaration", "text"),
    [
        ('var X, _ = sql.Open("", "")', "*sql.DB"),
        ("var _, X = map[int]int{}[0]", "bool"),
        ("var X = 1 + 2.0", "float64"),
        ("var X = away.F()", "?"),
        ("var X []away.T[int]", "[]away.T[int]"),
        ("var X = new(away.T)", "*?"),
        ("var X [2 * 2]chan<- chan (<-chan int)", "[4]chan<- chan (<-chan int)"),
        ("var X struct{ a, b int `k`; *sql.DB }", 'struct{a int "k"; b int "k"; *sql.DB}'),
        (
            "func X[T ~int | string](a T, b ...any) (e error)",
            "func[T ~int | string](a T, b ...any) (e error)",
        ),
        ("type G[T any] = map[string]T\nvar X G[byte]", "map[string]byte"),
        (
            "type G[T any] struct{}\nfunc (G[T]) M[U any](U) map[*T]U\nvar X = G[int]{}.M('a')",
            "map[*int]rune",
        ),
        ("func f[T any](a, b T) T\nvar X = f(1, away.V)", "?"),
    ],
)
def test_types_of_declarations(scope_of, declaration, text):
    scope = scope_of(declaration)
    assert format_type(scope.objects["X"].type(), relative_to(scope)) == text


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("func(a byte) any", "func(uint8) (x interface{})", True),
        ("interface{ error; M() }", "interface{ M(); Error() string }", True),
        ("[2]away.T", "[1 + 1]away.T", True),
        ("struct{ a int `x` }", "struct{ a int }", False),
        ("func(...int)", "func([]int)", False),
        ("[away.N]int", "[away.N]int", False),
    ],
)
def test_identity(scope_of, first, second, same):
    objects = scope_of(f"var A {first}\nvar B {second}").objects
    assert identical(objects["A"].type(), objects["B"].type()) is same


def test_members_and_method_sets(scope_of):
    objects = scope_of(
        """type L struct{ Both, Left int }
        type R struct{ Both int }
        func (L) V() {}
        func (*L) P() {}
        func (*R) Q() {}
        type T struct{ L; *R }
        type Deep struct{ T; away.T2 }
        type I interface{ P(); Q() }
        type J interface{ Other() }"""
    ).objects
    t, deep, i, j = (objects[name].type() for name in ("T", "Deep", "I", "J"))
    assert set(members(t)) == {"L", "R", "Left", "V", "P", "Q"}
    method_sets = [{key for key in members(t) if method(of, key)} for of in (t, Pointer(t))]
    assert method_sets == [{"V", "Q"}, {"V", "P", "Q"}]
    assert [field.name for field in lookup(t, "Left").holder.fields()] == ["L"]
    assert lookup(t, "Both") is None
    assert lookup(deep, "Left") is lookup(UNKNOWN, "Left") is UNDECIDED
    answers = [implements(*pair) for pair in ((t, i), (Pointer(t), i), (t, j), (deep, j))]
    assert answers == [False, True, False, None]


@pytest.mark.parametrize(
    ("text", "answer"),
    [("struct{ a *[]int; b any }", True), ("[1]struct{ f func() }", False), ("[1]away.T", None)],
)
def test_comparability(scope_of, text, answer):
    assert comparable(scope_of(f"type X {text}").objects["X"].type()) is answer


def test_a_scope_keeps_every_declaration_with_its_place_and_doc(tmp_path):
    source = "\ufeffpackage m\n// é\nvar (\n\t// X counts. More.\n\tX = new(1 + 1) // it\n)\n"
    checked = checked_program(tmp_path, {"a.go": source, "b.go": "package m\nvar X string"})
    scope = checked.scope(checked.program.packages[0])
    first, second = scope.declared["X", ""]
    assert scope.objects["X"] is first
    assert (first.place.line, second.place.file.rpartition("/")[2]) == (5, "b.go")
    assert source.encode()[first.place.start : first.place.end] == b"X = new(1 + 1)"
    assert checked.checker.doc(first) == "X counts."
