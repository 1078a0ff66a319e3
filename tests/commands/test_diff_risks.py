"""What the comment of `godeps diff` opens with, other than breaking changes."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from godeps.commands.diff import unused
from godeps.golang.implements import run_time
from tests.commands.test_diff_review import answer, arrows, body
from tests.support.repos import Repo, godeps_in
from tests.support.trees import GO_MOD, write_tree


def imports(name, *paths):
    full = (path if "." in path or ":" in path else f"example.com/m/{path}" for path in paths)
    return f"package {name}\n" + "".join(f'import x "{p.removeprefix("std:")}"\n' for p in full)


def opening(repo, *flags):
    return body(repo, "HEAD", *flags).partition("\n\n")[0].strip()


LAYERS = {
    "server/api/a.go": imports("api", "core/songs", "core/lists"),
    "server/events/e.go": "package events",
    "core/songs/s.go": "package songs",
    "core/lists/l.go": "package lists",
}
COMPONENTS = '[components]\nweb = ["./server/..."]\ndomain = ["./core/..."]\n'
UP = {"core/songs/s.go": imports("songs", "server/events")}
RULE = '[[rule]]\nname = "no-sql"\nfrom = ["./core/..."]\ndeny = ["database/sql"]\n'
SQL = {"core/songs/s.go": imports("songs", "std:database/sql")}


@pytest.fixture
def layers(git, tmp_path):
    return Repo(tmp_path / "repo", LAYERS)


@pytest.mark.parametrize(
    ("config", "upper", "lower"), [("", "server", "core"), (COMPONENTS, "web", "domain")]
)
def test_an_upward_import_comes_first_and_its_removal_is_a_debt_paid(layers, config, upper, lower):
    layers.commit({"godeps.toml": config})
    layers.write(UP)
    assert opening(layers) == (
        "1 upward import at core/songs/s.go:2: core/songs -> server/events, "
        f"though {upper} depends on {lower}"
    )
    assert arrows(answer(layers, "HEAD")["upward"]["added"]) == "core/songs>server/events"
    assert layers.godeps("diff", "HEAD", "--fail-on=upward").code == 1
    assert layers.godeps("diff", "HEAD", "--fail-on=breaking,tags,lost").code == 0
    layers.commit()
    layers.write(LAYERS)
    assert opening(layers) == f"No risk found.\n  Paid: {lower} no longer depends on {upper}."
    assert arrows(answer(layers, "HEAD")["upward"]["removed"]) == "core/songs>server/events"


@pytest.mark.parametrize(
    "change",
    [
        {"core/lists/l.go": imports("lists", "server/events")},
        {"server/events/e.go": imports("events", "core/lists")},
        {"core/songs/more.go": imports("songs", "server/events")},
        {"core/lists/l_windows.go": imports("lists", "server/events")},
        {"core/lists/l_test.go": imports("lists_test", "server/events")},
        {"server/api/a.go": imports("api", "core/songs")},
    ],
)
@pytest.mark.parametrize("has_baseline", [False, True])
def test_it_flags_what_the_gate_does(layers, change, has_baseline):
    layers.commit(
        {"godeps.toml": f'[check]\nlevel = "component"\ntests = true\n{COMPONENTS}', **UP}
    )
    if has_baseline:
        layers.godeps("baseline")
        layers.commit()
    layers.write(change)
    gate = json.loads(layers.godeps("check", "--against=HEAD", "--format=json").out)
    flagged = [(i["file"], i["line"]) for cycle in gate["findings"] for i in cycle["upward"]]
    added = answer(layers, "HEAD")["upward"]["added"]
    assert [(site["file"], site["line"]) for edge in added for site in edge["sites"]] == flagged
    assert bool(flagged) == any("core/lists" in path for path in change)


def test_what_the_change_adds_to_the_baseline_is_told_but_does_not_fail(layers):
    layers.commit({"godeps.toml": f'[check]\nlevel = "component"\n{COMPONENTS}{RULE}'})
    layers.write({"core/songs/s.go": imports("songs", "server/events", "std:database/sql")})
    layers.godeps("baseline", "--accept-new")
    done = layers.godeps("diff", "HEAD", "--fail-on=upward")
    assert (done.code, done.out.count("(added to the baseline)")) == (0, 2)


@pytest.mark.parametrize("folder", ["", "core/"])
def test_a_rule_is_broken_and_mended(layers, folder):
    layers.commit({f"{folder}godeps.toml": RULE.replace(f"./{folder}", "./")})
    layers.write(SQL)
    assert opening(layers).startswith(
        "1 rule violation at core/songs/s.go:2: an import breaks the rule no-sql, by "
    )
    layers.commit()
    layers.write({"core/songs/more.go": "package songs\nfunc More()"})
    assert opening(layers) == "No risk found."
    layers.write(LAYERS)
    assert "Paid: core/songs -> database/sql no longer breaks the rule no-sql." in opening(layers)


def test_two_folders_are_judged_by_one_config(tmp_path):
    write_tree(tmp_path / "old", {"go.mod": GO_MOD, **LAYERS, **SQL})
    changed = {"core/lists/l.go": imports("lists", "std:database/sql", "server/events")}
    config = {"godeps.toml": COMPONENTS + RULE}
    write_tree(tmp_path / "new", {"go.mod": GO_MOD, **LAYERS, **SQL, **changed, **config})
    lines = godeps_in(tmp_path, "diff", "old", "new").out.splitlines()
    assert lines[1].startswith("  1 upward import at core/lists/l.go:3")
    assert lines[2].startswith("  1 rule violation at core/lists/l.go:2")


def test_a_broken_baseline_hides_nothing_else_and_passes_no_gate(layers):
    layers.write({"godeps.baseline": "nonsense\n", "core/lists/l.go": "package lists\nfunc F()"})
    text = body(layers, "HEAD")
    assert ("were not judged" in text, "func F()" in text, "No risk" in text) == (True, True, False)
    assert layers.godeps("diff", "HEAD", "--fail-on=upward").code == 2


def test_a_saved_graph_passes_no_gate(layers):
    layers.godeps("graph", "-o", "../g.json")
    done = layers.godeps("diff", "../g.json", ".", "--fail-on=tags")
    assert (done.code, "needs source" in done.err) == (2, True)


TAGGED = 'type A struct{ F int `a:"1"` }\ntype B struct{ F int `a:"2"` }\n'
MOVED_BETWEEN_EMBEDDED = 'F int `a:"1"` }\ntype B struct{', '}\ntype B struct{ F int `a:"2"`'


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("type U struct{ Pwd string @ }", '`json:"-"`', '`json:"pwd"`', "U Pwd"),
        ("type u struct{ a, b int @ }", '`db:"x"`', "", "u a, u b"),
        ("type U struct{ *pkg.Base[int] @ }", "", '`yaml:",inline"`', "U Base"),
        ("type ( A int; U struct{ In []struct{ F int @ } } )", '`a:"1"`', '`a:"2"`', "U In.F"),
        ("var opts struct{ F int @ }", '`a:"1"`', '`a:"2"`', "opts F"),
        ("func (s *S) H() { var in struct{ F int @ } }", '`a:"1"`', '`a:"2"`', "S.H in.F"),
        ('func f() { g(struct{ F int `a:"0"` }{}, struct{ F int @ }{}) }', "", '`a:"0"`', "f F"),
        ("type U struct{ F int @ }", '`a:"1" b:"2"`', '"b:\\"2\\"  a:\\"1\\""', ""),
        ("type U struct{ F int @ }", '`a:"1"`', '`a: "1"`', "U F"),
        ("type U struct{ F int; @ }", "", 'G int `a:"1"`', ""),
        ("type U struct{ A int; @ }", 'Pass string `json:"-"`', 'Pwd string `json:"pwd"`', "U Pwd"),
        ("type U struct{ A int; @ }", 'Pass string `json:"p"`', 'Pwd string `json:"p"`', ""),
        ("type U struct{ A int; @ }", 'Name string `json:"n"`', 'Age int `json:"a"`', ""),
        ('type U struct{ F int `a:"1"` // @\n}', "`b`", "`c`", ""),
        ("type U struct{ @ }", 'F int `a:"1"`', 'B }\ntype B struct{ F int `a:"2"`', "U F"),
        ("type U struct{ @ }", 'F int `a:"1"`', 'B }\ntype B struct{ F int `a:"1"`', ""),
        ("type U struct{ @ }", 'F int `a:"1"`', 'b B }\ntype B struct{ F int `a:"2"`', ""),
        (f"{TAGGED}type U struct{{ @ }}", "*A", "F int", "U F"),
        (f"{TAGGED}type U struct{{ @ }}", "A", "B", "U F"),
        (f"{TAGGED}type U struct{{ A; @ }}", "", "B", ""),
        (f"{TAGGED}type U struct{{ F int; @ }}", "", "A", ""),
        ("type U struct{ A; B }\ntype A struct{ @ }", *MOVED_BETWEEN_EMBEDDED, "U F"),
        ("type U struct{ A }\ntype A struct{ F int @ }", "", '`a:"1"`; G int', "A F"),
    ],
)
def test_struct_tags(tmp_path, text, old, new, expected):
    for side, part in ("old", old), ("new", new):
        source = f"package m\n{text.replace('@', part)}\n"
        write_tree(tmp_path / side, {"go.mod": GO_MOD, "a_plan9.go": source})
    done = godeps_in(tmp_path, "diff", "old", "new", "--format=json", "--fail-on=tags")
    tags = json.loads(done.out.replace("example.com/m.", ""))["tags"]
    assert ", ".join(f"{tag['id']} {tag['member']}" for tag in tags) == expected
    assert done.code == bool(expected)


@pytest.mark.parametrize("level", ["type", "package"])
def test_a_tag_is_followed_through_a_rename_and_shows_the_key_that_changed(git, tmp_path, level):
    user = 'package m\ntype user struct {\nName, Mail string\nPwd string `db:"p" json:"-"`\n}'
    repo = Repo(tmp_path, {"a.go": user})
    repo.write({"a.go": user.replace("user", "account").replace('"-"', '"pwd"')})
    assert opening(repo, "--level", level, "--no-unused") == (
        '1 changed struct tag at a.go:4: m.account.Pwd from json:"-" to json:"pwd"'
    )
    assert answer(repo, "HEAD")["tags"] == [
        {"id": "example.com/m.account", "member": "Pwd"}
        | {"old": 'db:"p" json:"-"', "new": 'db:"p" json:"pwd"'}
    ]


PROGRAM = {
    "cmd/app/main.go": imports("main", "db", "codec", "util"),
    "db/db.go": 'package db\nimport _ "x.io/pq"\nimport _ "embed"\nimport "strings"',
    "codec/c.go": "package codec\nfunc init() {}",
    "util/u.go": "package util",
}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"db/db.go": "package db"}, "x.io/pq db/db.go:2"),
        ({"cmd/app/main.go": imports("main", "db")}, "codec cmd/app/main.go:3"),
        ({"cmd/app/main.go": imports("main", "codec")}, "x.io/pq cmd/app/main.go:2"),
        ({"db/db.go": "package db", "util/u.go": 'package util\nimport "x.io/pq"'}, ""),
        (
            {"db/db.go": "package db", "db/db_test.go": PROGRAM["db/db.go"] + "\n"},
            "x.io/pq db/db.go:2",
        ),
        (
            {"db/db.go": "package db", "db/db_linux.go": PROGRAM["db/db.go"]},
            "x.io/pq db/db.go:2 windows/amd64",
        ),
        ({"cmd/app/main.go": imports("main", "db"), "codec/c.go": None}, ""),
    ],
)
def test_what_a_program_no_longer_links(git, tmp_path, change, expected):
    repo = Repo(tmp_path, PROGRAM)
    repo.write(change)
    found = answer(repo, "HEAD", "--tests")["unlinked"]
    rows = [f"{u['package']} {u['file']}:{u['line']} {u.get('build', '')}".strip() for u in found]
    assert rows == [expected] * bool(expected)
    assert ("is no longer linked into cmd/app" in opening(repo)) == bool(expected)


@pytest.mark.parametrize(
    ("declaration", "is_told"),
    [
        ('var _ = flag.Bool("v", false, "")', True),
        ("var (\nX int\n_, _ = register()\n)", True),
        ("var _ = flag.Bool", False),
        ("var _ = flag.Value((*T)(nil))", False),
        ("var _ flag.Value = newT()", False),
        ("var t = newT()", False),
    ],
)
def test_a_call_for_its_effect_counts_as_an_init(git, tmp_path, declaration, is_told):
    rest = "type T int\nfunc newT() *T\nfunc register() (int, error)"
    util = f'package util\nimport "flag"\n{declaration}\n{rest}'
    repo = Repo(tmp_path, PROGRAM | {"util/u.go": util})
    repo.write({"cmd/app/main.go": imports("main", "db", "codec")})
    assert [one["package"] for one in answer(repo, "HEAD")["unlinked"]] == ["util"] * is_told


def test_a_library_stands_for_the_programs_that_import_it(git, tmp_path):
    repo = Repo(tmp_path, {"img/i.go": 'package img\nimport _ "image/png"', "a.go": "package m"})
    repo.write({"img/i.go": "package img"})
    assert opening(repo).endswith("img/i.go:2: image/png is no longer linked into img")


@pytest.mark.parametrize(
    "interface",
    [
        "type node interface{ isNode() }",
        "type node interface{ base }\ntype base interface{ isNode() }",
        "type node interface{ isNode(); String() string }",
    ],
)
@pytest.mark.parametrize("now", ["", "func (leaf) isLeaf() {}", "func (leaf) isNode(int) {}"])
def test_an_unexported_sealed_interface_loses_an_implementation(git, tmp_path, interface, now):
    leaf = "package m\ntype leaf int\nfunc (leaf) String() string\n"
    repo = Repo(
        tmp_path, {"i.go": f"package m\n{interface}", "l.go": leaf + "func (leaf) isNode() {}"}
    )
    repo.write({"l.go": leaf + now})
    done = repo.godeps("diff", "HEAD", "--fail-on=lost")
    assert (done.code, "l.go:2: m.leaf no longer implements" in done.out) == (1, True)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        (
            "MarshalJSON() ([]byte, error)",
            "MarshalJson() ([]byte, error)",
            "encoding/json.Marshaler",
        ),
        ("Scan(any) error", "Scan(string) error", "database/sql.Scanner"),
        ("Scan() bool", "Next() bool", None),
    ],
)
def test_an_interface_that_is_looked_for_at_run_time_is_lost(git, tmp_path, old, new, lost):
    text = "package m\ntype id int\nfunc (*id) @\ntype row struct{ id }"
    repo = Repo(tmp_path, {"a.go": text.replace("@", old)})
    repo.write({"a.go": text.replace("@", new)})
    edges = answer(repo, "HEAD")["implements"]["lost"]
    assert [edge["target"] for edge in edges] == [lost, lost] * bool(lost)
    assert repo.godeps("diff", "HEAD", "--fail-on=lost").code == bool(lost)


@pytest.mark.parametrize(
    ("beside", "method", "lost"),
    [
        ("Error() string", "Unwrap() (cause error)", "Unwrap() error"),
        ("Error() string", "Unwrap() []error", "Unwrap() []error"),
        ("Error() string", "Is(target error) bool", "Is(error) bool"),
        ("Error() string", "As(interface{}) bool", "As(any) bool"),
        ("Error() string", "As(any) bool", "As(any) bool"),
        ("WriteHeader(int)", "Unwrap() http.ResponseWriter", "Unwrap() net/http.ResponseWriter"),
        ("Error() string", "Unwrap() string", None),
        ("Close()", "Unwrap() error", None),
    ],
)
def test_an_interface_with_no_name_is_lost(git, tmp_path, beside, method, lost):
    text = f'package m\nimport "net/http"\ntype e int\nfunc (*e) {beside}\n'
    repo = Repo(tmp_path, {"a.go": f"{text}func (*e) {method}"})
    repo.write({"a.go": text})
    done = repo.godeps("diff", "HEAD", "--fail-on=lost")
    assert done.code == bool(lost)
    assert (f"a.go:3: m.e no longer implements interface{{{lost}}}\n" in done.out) == bool(lost)


@pytest.mark.parametrize(
    ("method", "is_lost"),
    [("MarshalJSON() ([]byte, error)", True), ("UnmarshalJSON([]byte) error", False)],
)
def test_values_lose_a_method_that_moves_to_the_pointer(git, tmp_path, method, is_lost):
    on_value, on_pointer = (f"package m\ntype id int\nfunc ({r}) {method}" for r in ("id", "*id"))
    repo = Repo(tmp_path, {"a.go": on_value})
    repo.write({"a.go": on_pointer})
    assert repo.godeps("diff", "HEAD", "--fail-on=lost").code == is_lost
    repo.commit()
    repo.write({"a.go": on_value})
    assert repo.godeps("diff", "HEAD", "--fail-on=lost").code == 0


@pytest.mark.parametrize(("folder", "is_advised"), [("cmd/serve", True), ("examples/one", False)])
def test_only_an_application_is_told_to_set_public(git, tmp_path, folder, is_advised):
    files = {f"{folder}/m.go": imports("main", "core"), "core/c.go": "package core\nfunc F() {}"}
    repo = Repo(tmp_path, files)
    repo.write({"core/c.go": "package core"})
    assert ("public = []" in opening(repo)) == is_advised


def test_names_are_qualified_as_the_source_does(git, tmp_path):
    module = {"go.mod": "module example.com/go-kv/v9"}
    repo = Repo(
        tmp_path, {**module, "a.go": "package kv\nvar V int\nfunc F() { g() }\nfunc g() {}"}
    )
    repo.write({"a.go": "package kv\nvar V int\nfunc g() {}"})
    assert re.findall(r"\S+\.[Fg]\b", opening(repo)) == ["kv.F", "kv.g", "kv.F"]
    assert "  kv.g  " in repo.godeps("unused").out
    checked = repo.godeps("check", "--unused", "--against=HEAD").out
    assert re.findall(r"\S+\.[Fg]\b", checked) == ["kv.g", "kv.F", "kv.g"]


def test_each_interface_of_the_run_time_has_just_its_method(go):
    root = subprocess.check_output([go, "env", "GOROOT"], text=True).strip()
    for method, interface in run_time._BY_METHOD.items():
        path, _, name = interface.rpartition(".")
        source = "".join(file.read_text() for file in Path(root, "src", path).glob("*.go"))
        assert re.search(rf"^type {name} interface {{\n(\t//.*\n)*\t{method}\(.*\n}}", source, re.M)


def generated(*fields):
    listed = "".join(f"{field} Inner\n" for field in fields)
    getters = "".join(f"func (M) Get{field}() Inner\n" for field in fields)
    header = "// Code generated by protoc. DO NOT EDIT.\n\npackage pb\ntype Inner int\n"
    return {"pb/m.pb.go": f"{header}type M struct {{\n{listed}}}\n{getters}"}


def test_generated_code_is_one_line(git, tmp_path):
    repo = Repo(tmp_path, {"a.go": "package m", **generated()})
    repo.write(generated("A", "B"))
    assert body(repo, "HEAD") == "  No risk found.\n  Generated code in pb: API 4 added.\n"
    repo.commit()
    repo.write(generated("A"))
    assert body(repo, "HEAD") == (
        "  2 breaking changes in generated code: pb.M.B removed at pb/m.pb.go:7, "
        "pb.M.GetB removed\n\n"
        "Details: generated code.\n\n"
        "Breaking changes in generated code\n"
        "  pb/m.pb.go:7  pb.M.B removed\n    - B Inner\n"
        "  pb/m.pb.go:10  pb.M.GetB removed\n    - func (M) GetB() Inner\n"
    )


@pytest.mark.parametrize("header", ["", "// Code generated by protoc. DO NOT EDIT.\n\n"])
def test_a_generated_namesake_in_another_package_has_tags_of_its_own(tmp_path, header):
    def files(home, number):
        config = f'type Config struct {{\nPrompt string `pb:"{number}"`\nLanguage string\n}}\n'
        return {
            f"{name}/a.go": f"{header}package {name}\ntype Own{name} int\n{config * (name == home)}"
            for name in ("api", "store")
        }

    repo = Repo(tmp_path, files("api", 1))
    repo.write(files("store", 4))
    assert ("changed struct tag" in body(repo, "HEAD")) == (not header)


def test_a_renumbered_field_is_not_lost_among_generated_removals(tmp_path):
    def numbered(number, *others):
        ((path, text),) = generated("A", *others).items()
        return {path: text.replace("A Inner", f'A Inner `protobuf:"bytes,{number}"`')}

    repo = Repo(tmp_path, {"m.go": "package m", **numbered(3, *"BCDEF")})
    repo.write(numbered(1))
    text = body(repo, "HEAD")
    assert text.splitlines()[1] == (
        "  1 changed struct tag in generated code at pb/m.pb.go:6: "
        'pb.M.A from protobuf:"bytes,3" to protobuf:"bytes,1"'
    )
    assert all(f"pb.M.Get{field} removed" in text for field in "BCDEF")


def test_markdown_folds_the_rest_away(layers):
    functions = "func F0(int)"
    layers.commit({"internal/p/0.go": f"package p\n{functions}"})
    layers.write({**UP, "internal/p/0.go": f"package p\n{functions.replace('int', 'bool')}"})
    shown, folded = layers.godeps("diff", "HEAD", "--format=markdown").out.split("<details>")
    assert shown.splitlines()[2].startswith("- **1 upward import** at `core/songs/s.go:2`")
    assert ("F0" in shown, "F0" in folded) == (False, True)
    assert folded.endswith("\n\n</details>\n")


MAIN = "package main\nfunc main() { @ }\nfunc tidy() { sweep() }\nfunc sweep() {}\nfunc Old() {}\n"


def test_code_that_loses_its_last_caller_is_newly_unused(git, tmp_path):
    repo = Repo(tmp_path, {"a.go": MAIN.replace("@", "tidy()")})
    repo.write({"a.go": MAIN.replace("@", "")})
    text = body(repo, "HEAD")
    assert text.startswith("  2 newly unused items: m.")
    assert ("a.go:3  m.tidy (function), no longer reached from m.main" in text, "Old" in text) == (
        True,
        False,
    )
    assert "unused" not in body(repo, "HEAD", "--no-unused")


@pytest.mark.parametrize(
    ("dead", "call"),
    [("", "// t.stop()"), ("", "/*\nt.stop()\n*/"), ("t.stop()", ""), ("", "t.in.stop()")],
)
def test_a_last_call_can_go_though_its_words_stay(git, tmp_path, dead, call):
    text = """package main
    type I int
    type T struct{ in I }
    func (I) stop() {}
    func (T) stop() {}
    func dead(t T) {\n%s\n}
    func main() {\nvar t T\nt.in.stop()\n%s\n}"""
    repo = Repo(tmp_path, {"a.go": text % ("", "t.stop()")})
    repo.write({"a.go": text % (dead, call)})
    assert opening(repo).startswith("1 newly unused item at a.go:5: m.T.stop")


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("tidy := func() {}", ""),
        ("var (\ntidy = main\n)", ""),
        ("again: tidy := main", "goto again"),
        ("func(tidy func()) {", "}(main)"),
        ("for _, tidy := range []func(){} {", "}"),
        ("_ = `", "`"),
        ("struct{ tidy func() }{}.", ""),
    ],
)
def test_added_lines_can_take_a_last_call_away(git, tmp_path, above, below):
    repo = Repo(tmp_path, {"a.go": MAIN.replace("@", "\ntidy()\n")})
    repo.write({"a.go": MAIN.replace("@", f"\n{above}\ntidy()\n{below}\n")})
    assert "m.tidy (function), no longer reached from m.main" in body(repo, "HEAD")


@pytest.mark.parametrize("added", ["println(n)", "m := n + 1", "// note", "case 2:\ntidy := 1"])
def test_added_statements_need_no_search_for_unused_code(git, tmp_path, monkeypatch, added):
    monkeypatch.setattr(unused, "MOST_MEGABYTES", 0)
    text = MAIN.replace("@", "\nswitch n := 1; n {\ncase 1:\n@\ndefault:\n_ = n\n}\ntidy()\n")
    repo = Repo(tmp_path, {"a.go": text.replace("@", "")})
    repo.write({"a.go": text.replace("@", added)})
    assert repo.godeps("diff", "HEAD").out.splitlines()[1:] == [
        "No change in the type graph, the imports or the API."
    ]


def test_a_test_that_goes_leaves_code_unused(git, tmp_path):
    test = 'package main\nimport "testing"\nfunc TestOld(*testing.T) { Old() }'
    repo = Repo(tmp_path, {"a.go": MAIN.replace("@", "tidy()"), "a_test.go": test})
    repo.write({"a_test.go": None})
    assert opening(repo).startswith("1 newly unused item at a.go:5: m.Old")


def test_old_unused_code_in_another_folder_is_not_new(tmp_path):
    library = {"go.mod": GO_MOD, "a.go": "package m\nfunc Old() {}\nfunc init() {}\n"}
    write_tree(tmp_path / "old", library)
    write_tree(tmp_path / "new", library | {"b.go": "package m\nfunc Fresh() {}"})
    write_tree(
        tmp_path / "new",
        {
            "godeps.toml": "public = []",
            "c/c.go": 'package main\nimport _ "example.com/m"\nfunc main() {}',
        },
    )
    line = godeps_in(tmp_path, "diff", "old", "new").out.splitlines()[1]
    assert line == "  1 newly unused item at b.go:2: m.Fresh (function)"


def test_a_large_project_says_that_unused_code_must_be_asked_for(git, tmp_path, monkeypatch):
    monkeypatch.setattr(unused, "MOST_MEGABYTES", 0)
    repo = Repo(tmp_path, {"a.go": MAIN.replace("@", "tidy()")})
    repo.write({"a.go": MAIN.replace("@", "sweep()")})
    assert "Unused code was not looked for" in body(repo, "HEAD")
    assert "1 newly unused item" in body(repo, "HEAD", "--unused")


def test_a_config_in_a_subfolder_says_what_is_public_there(layers):
    layers.commit({"core/godeps.toml": "public = []", "core/lists/f.go": "package lists\nfunc F()"})
    layers.write({"core/lists/f.go": None})
    assert [change["breaking"] for change in answer(layers, "HEAD")["api"]] == [False]
