"""What a plan says of a type that it cannot divide, and of the code that it would break."""

import json

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

SERVER = """package p
import "sync"
type S struct{ store, mail, queue, cache int; sync.Mutex }
func (s *S) Send() { _, _ = s.store, s.mail; s.render() }
func (s *S) Retry() { _, _, _ = s.store, s.mail, s.queue }
func (s *S) render() { _ = s.store }
func (s *S) Get() { s.Lock(); _, _ = s.store, s.cache; s.user() }
func (t *S) Put(other O) { t.Lock(); _, _, _ = t.store, t.cache, other.mail; t.Send() }
func (s *S) List() { _ = s.store; s.user() }
func (s *S) user() { _ = s.store }
type O struct{ mail int }
"""


def split(folder, files, *flags, form="json"):
    write_tree(folder, {"go.mod": GO_MOD, **files})
    first, second = (godeps_in(folder, "split", "./p", "--format", form, *flags) for _ in "12")
    assert first.code == 0, first.err
    assert first.out == second.out
    return json.loads(first.out) if form == "json" else first.out


def test_methods_are_grouped_by_their_fields(tmp_path):
    (large,) = split(tmp_path, {"p/p.go": SERVER})["large_types"]
    assert (large["name"], large["method_count"], large["shared_fields"]) == ("S", 7, ["store"])
    assert [(g["methods"], sorted(g["own_fields"]), g["calls"]) for g in large["groups"]] == [
        (["Retry", "Send", "render"], ["mail", "queue"], []),
        (["Get", "Put"], ["Mutex", "cache"], ["Send", "user"]),
        (["List", "user"], [], []),
    ]
    assert "One type, S, holds 89% of the lines, with its 7" in split(tmp_path, {}, form="text")
    assert "Fields of its own: `mail`, `queue`" in split(tmp_path, {}, form="markdown")


def test_the_fields_of_the_larger_of_two_groups_are_its_own(tmp_path):
    methods = "".join(f"func (s S) M{n}() {{ _ = s.{f} }}\n" for n, f in enumerate("aaaaabb"))
    plan = split(tmp_path, {"p/p.go": f"package p\ntype S struct{{ a, b int }}\n{methods}"})
    assert [group["own_fields"] for group in plan["large_types"][0]["groups"]] == [["a"], ["b"]]


def test_a_type_among_others_is_not_singled_out(tmp_path):
    others = "".join(f"func F{n}() {{}}\n" for n in range(20))
    assert split(tmp_path, {"p/p.go": SERVER + others})["large_types"] == []


def importer(name, code, alias=""):
    return f'package {name}\nimport {alias} "example.com/m/p"\n{code}\n'


def test_importers_break_if_what_they_name_moves(tmp_path):
    files = {
        "p/p.go": SERVER + "var Moved int\nfunc init() { Moved = 1 }",
        "p/p_test.go": importer("p_test", "var _ = p.Moved"),
        "safe/a.go": importer("safe", "var _ p.S\nfunc f(p struct{ Moved int }) { _ = p.Moved }"),
        "port/a_windows.go": importer("port", "var _, _ = Moved, S{}", "."),
        "blank/a.go": importer("blank", "", "_"),
        "broken/a.go": importer("broken", "func f() { p.S := := }"),
        "other/a.go": "package other\nfunc {",
    }
    pins = "--parts", "2", "--apart", "S,Moved", "--together", "Moved,init@p.go"
    plan = split(tmp_path, files, *pins)
    (new,) = (part["name"] for part in plan["parts"] if part["name"] != plan["stays"])
    keys = "breaks", "moved", "parts", "certain"
    assert {i["package"][14:]: [i[key] for key in keys] for i in plan["importers"]} == {
        "p_test": [True, ["Moved"], [new], True],
        "port": [True, ["Moved"], [new], True],
        "blank": [True, [], [new], True],
        "safe": [False, [], [], True],
        "broken": [False, [], [], False],
    }
    text = " ".join(split(tmp_path, {}, *pins, form="text").split())
    assert f"p_test (in tests) needs {new} for Moved" in text
    assert "Not affected: safe." in text


@pytest.mark.parametrize(
    ("code", "pins", "expected"),
    [
        ("func F(a A) B { return B(a) }", "A,B", "A.x A.y B.x B.y"),
        ("func F(a *A) *B { return (*B)(a) }", "A,B", "A.x A.y B.x B.y"),
        ("func F(a A) { _ = a; var _ B }", "A,B", ""),
        ("func F() A { return struct{ x struct{ y int } }{} }", "A,F", "A.x A.y F.x F.y"),
        (
            "func G(a A) B { return B(a) }\nfunc F(a A) { _ = a.x }",
            "A,F --together A,B,G",
            "A.x B.x",
        ),
    ],
)
def test_a_conversion_needs_the_same_fields_on_both_sides(tmp_path, code, pins, expected):
    types = "".join(f"type {name} struct{{ x struct{{ y int }} }}\n" for name in "AB")
    plan = split(tmp_path, {"p/p.go": f"package p\n{types}{code}"}, "--apart", *pins.split())
    exports = (found for part in plan["parts"] for found in part["member_exports"])
    assert {f"{found['owner']}.{found['name']}" for found in exports} == {*expected.split()}
