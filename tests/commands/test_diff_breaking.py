"""Which changes of an API are breaking. The compiler confirms each verdict that has a client."""

import json
import subprocess

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

SEALED = "type I interface{ M(); seal() }\n"
LEAF = "type L struct{}\nfunc (L) M() {}\nfunc (L) seal() {}\n"

# The text, what its @ was and is, and a client that only a breaking change stops from compiling.
BREAKING = {
    "function removed": ("func @() {}", "F", "G", "var _ = m.F"),
    "parameter made variadic": ("func F(@int) {}", "", "...", "var _ func(int) = m.F"),
    "variable to function": ("@", "var F func()", "func F() {}", "var _ = &m.F"),
    "function to another variable": ("@", "func F() {}", "var F func(int)", "var _ func() = m.F"),
    "variable's type widened": ("var V @", "int32", "int64", "var _ int32 = m.V"),
    "constant's value": ("const N = @", "1", "2", "var _ [1]int = [m.N]int{}"),
    "number narrowed": ("type N @", "int64", "int", None),
    "number made unsigned": ("type N @", "int8", "uint16", "const _ m.N = -1"),
    "alias widened": ("type N = @", "int32", "int64", "var _ int32 = m.N(0)"),
    "channel given a direction": ("type C @ int", "chan", "<-chan", "func _(c m.C) { c <- 1 }"),
    "channel's element": ("type C @", "<-chan int", "chan bool", "var _ int = <-m.C(nil)"),
    "field's channel freed": (
        "type T struct{ C @ int }", "<-chan", "chan", "var _ = m.T{C: make(<-chan int)}",
    ),
    "field now promoted": (
        "type b struct{ F int }\ntype T struct{ @ }", "F int", "b", "var _ = m.T{F: 1}",
    ),
    "pointer receiver": ("type T int\nfunc (@T) M() {}", "", "*", "var _ = m.T(0).M"),
    "no longer comparable": ("type T struct{ f @ }", "int", "[]int", "var _ map[m.T]int"),
    "interface gains a method": (
        "type I interface{ @ }", "", "M()", "var _ m.I = struct{}{}",
    ),
    "interface gets sealed": ("type I interface{ @ }", "", "m()", "var _ m.I = struct{}{}"),
    "sealed interface loses a method": ("type I interface{ m(); @ }", "M()", "", "var _ = m.I.M"),
    "sealed interface outgrows a type": (
        LEAF + "type I interface{ M(); seal(); @ }", "", "N()", "var _ m.I = m.L{}",
    ),
    "type loses its seal": (
        SEALED + "type T int\nfunc (T) M() {}\nfunc (T) @() {}", "seal", "x", "var _ m.I = m.T(0)",
    ),
    "type loses the seal of an unexported interface": (
        "type n interface{ m() }\ntype O struct{ Root []n }\ntype T int\nfunc (@T) m() {}", "", "*",
        "var _ = append(m.O{}.Root, m.T(0))",
    ),
    "unexported interface outgrows a type": (
        "type n interface{ m(); @ }\nfunc Walk(n) {}\ntype T int\nfunc (T) m() {}", "", "o()",
        "func _() { m.Walk(m.T(0)) }",
    ),
    "widened type loses its seal": (
        "type I interface{ seal() }\n@", "type T int8\nfunc (T) seal() {}", "type T int16",
        "var _ m.I = m.T(0)",
    ),
    "constraint tightened": ("func F[T @](T) {}", "any", "comparable", "var _ = m.F[[]int]"),
    "term removed": ("func F[T @](T) {}", "~int | ~uint", "~int", "var _ = m.F[uint]"),
    "constraint that inference needs": (
        "func F[S @, E any](S) {}", "~[]E", "any", "func _() { m.F([]int{}) }",
    ),
    "looser constraint and another result": (
        "func F[T @ { panic(0) }", "comparable](T) int", "any](T) bool", "var _ int = m.F(1)",
    ),
    "type's constraint loosened": ("type B[T @] []T", "comparable", "any", None),
    "constraint interface widened": (
        "type N interface{ @ }", "int", "int | string", "func _[T m.N](n T) T { return n * n }",
    ),
}  # fmt: skip
COMPATIBLE = {
    "function added": ("@", "", "func F() {}", ""),
    "function to variable": ("@", "func F(int) {}", "var F func(int)", "var _ func(int) = m.F"),
    "integer widened": ("type N @", "int32", "int", "const _ m.N = 1<<31 - 1"),
    "byte widened": ("type N @", "byte", "uint64", "const _ m.N = 255"),
    "float widened": ("type N @", "float32", "float64", "const _ m.N = 0.5"),
    "channel freed": ("type C @ int", "<-chan", "chan", "func _(c m.C) int { return <-c }"),
    "field added": ("type T struct{ A int; @ }", "", "B int", "var _ = m.T{A: 1}"),
    "field no longer promoted": (
        "type b struct{ F int }\ntype T struct{ @ }", "b", "F int", "var _ = m.T{}.F",
    ),
    "method added": ("type T int\n@", "", "func (T) M() {}", ""),
    "value receiver": ("type T int\nfunc (@T) M() {}", "*", "", "var _ = (*m.T).M"),
    "sealed interface gains a method": ("type I interface{ m(); @ }", "", "M()", "var _ m.I"),
    "sealed interface grows with its type": (
        LEAF + "func (L) N() {}\ntype I interface{ M(); seal(); @ }", "", "N()",
        "var _ m.I = m.L{}",
    ),
    "interface unsealed": ("type I interface{ M(); @ }", "m()", "", "var _ = m.I.M"),
    "constraint loosened": ("func F[T @](T) {}", "comparable", "any", "func _() { m.F(1) }"),
    "term added": ("func F[T @](T) {}", "~int | uint", "~int | ~uint | bool", "var _ = m.F[uint]"),
}  # fmt: skip
CASES = BREAKING | COMPATIBLE


def sources(case):
    text, *versions, _ = CASES[case]
    return [f"package m\n{text.replace('@', version)}\n" for version in versions]


@pytest.fixture
def diff(tmp_path):
    def run(old, new, *flags):
        for side, files in ("old", old), ("new", new):
            write_tree(tmp_path / side, {"go.mod": GO_MOD, **files})
        return godeps_in(tmp_path, "diff", "old", "new", *flags)

    return run


def verdicts(done):
    api = json.loads(done.out)["api"]
    return {c["id"].removeprefix("example.com/m")[1:]: c["breaking"] for c in api}


@pytest.mark.parametrize("case", CASES)
def test_the_verdict(diff, case):
    old, new = ({"a.go": text} for text in sources(case))
    done = diff(old, new, "--format=json", "--fail-on=breaking")
    found = [change["breaking"] for change in json.loads(done.out)["api"]]
    assert found
    assert (any(found), done.code) == (case in BREAKING, case in BREAKING)


def test_the_compiler_agrees(go, tmp_path):
    files, stopped = {"go.mod": "module example.com/m\n\ngo 1.24\n"}, set()
    for number, (case, (*_, client)) in enumerate(CASES.items()):
        for side, text in zip(("old", "new"), sources(case), strict=True) if client else ():
            path = f"c{number}/{side}"
            files[f"{path}/m/m.go"] = text
            files[f"{path}/c.go"] = f'package c\nimport "example.com/m/{path}/m"\n{client}\n'
            stopped.update([f"example.com/m/{path}"] * (side == "new" and case in BREAKING))
    write_tree(tmp_path, files)
    done = subprocess.run([go, "build", "./..."], cwd=tmp_path, capture_output=True, text=True)
    assert {line[2:] for line in done.stderr.splitlines() if line[:2] == "# "} == stopped


def library(text):
    names = "sdk", "tools", "internal/wire"
    return {f"{name}/a.go": f"package {name.split('/')[-1]}\n{text}" for name in names}


@pytest.mark.parametrize(
    ("flags", "breaking"),
    [([], {"sdk.F", "tools.F"}), (["--public", "./sdk"], {"sdk.F"}), (["--public", ""], set())],
)
def test_only_a_public_package_breaks(diff, flags, breaking):
    sides = library("func F()"), library("func F(int)")
    found = verdicts(diff(*sides, "--format=json", *flags))
    assert (len(found), {key for key in found if found[key]}) == (3, breaking)
    text = diff(*sides, *flags).out
    assert "wire.F changed" in text.partition("Changed internal API")[2]
    assert ("No risk found" in text) == (not breaking)


def test_a_public_alias_of_an_internal_type_breaks(diff):
    def files(field):
        alias = 'package m\nimport "example.com/m/internal/w"\ntype T = w.T'
        return {"a.go": alias, "internal/w/w.go": f"package w\ntype T struct{{ {field} }}"}

    assert (
        "1 breaking change at internal/w/w.go:2: m.T.F removed"
        in diff(files("F int"), files("")).out
    )


MOVED = "type Cart struct{ Lines []string; Total int; Owner string }\nfunc Sum(Cart) int\n"


def test_declarations_that_move_are_one_row(diff):
    old = {"a/a.go": f"package a\n{MOVED}func Stays()", "b/b.go": "package b\nfunc Other()"}
    new = {"a/a.go": "package a\nfunc Stays()", "b/b.go": f"package b\n{MOVED}func Other()"}
    assert diff(old, new).out.splitlines()[1:] == [
        "  1 breaking change at b/b.go:2: Cart, Sum moved from a to b"
    ]
    assert diff(old, new, "--public", "").out.endswith(
        "Details: 2 declarations moved.\n\n"
        "Moved declarations\n  b/b.go:2  Cart, Sum moved from a to b\n"
    )


def test_a_type_may_move_behind_an_alias_but_not_become_another(diff):
    target = {"b/b.go": "package b\ntype T struct{ F int }"}
    old = {"a.go": "package m\ntype T struct{ F int }"}
    new = {"a.go": 'package m\nimport "example.com/m/b"\ntype T = b.T', **target}
    assert verdicts(diff(old, new, "--format=json")) == {"T": False, "b.T": False}
    assert verdicts(diff(old | target, new, "--format=json")) == {"T": True}


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ({"go.mod": "module example.com/m/v2\n", "pg/a.go": "package pg\nfunc init() {}"}, {}),
        ({}, {"pg.package": True}),
    ],
)
def test_an_import_path_that_goes_breaks_unless_the_module_is_another(diff, new, expected):
    root = {"m.go": "package m\nfunc Connect()"}
    old = {"pg/a.go": "package pg\nfunc init() {}"}
    assert verdicts(diff(root | old, root | new, "--format=json")) == expected


def test_a_removed_package_is_one_row(diff):
    kept = {"a.go": "package m"}
    text = diff({"shop/a.go": f"package shop\n{MOVED}", **kept}, kept).out
    assert text.splitlines()[1] == "  1 breaking change at shop/a.go: package shop removed"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("", "starred", "b.go:2: m.Repo.Star added to the interface"),
        ("starred", "", "b.go:2: m.Repo.Star removed"),
        ("", "Put()", "b.go:3: m.Repo.Put added to the interface"),
    ],
)
def test_a_method_that_an_embedding_brings_is_placed_in_the_edited_file(diff, old, new, told):
    kept = {"a.go": "package m\ntype starred interface{ Star() }"}
    sides = ({**kept, "b.go": f"package m\ntype Repo interface{{\n{x}\n}}"} for x in (old, new))
    assert diff(*sides).out.splitlines()[1] == f"  1 breaking change at {told}"


def test_a_removed_internal_package_is_counted(diff):
    kept = {"a.go": "package m"}
    text = diff({"internal/cron/a.go": "package cron\nfunc Run() {}", **kept}, kept).out
    assert "Details: API: 1 removed; 1 package removed." in text
