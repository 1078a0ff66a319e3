"""`godeps show` lists what calls, reads and writes a symbol, in every build."""

from unittest import mock

import pytest

from godeps.commands.show import answer, source
from godeps.golang.search.candidate_files import CandidateFiles
from tests.commands.test_show import M, ends, show
from tests.support.checker import checked_program
from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

STORE = """\
package store

import "io"

type Driver interface {
	List() []int
	Vacuum()
}

type Store struct {
	driver Driver
	Hits   int
}

func (s *Store) List() []int { s.Hits++; return s.driver.List() }

func Shut(c io.Closer) { c.Close() }

func flush(v any) { v.(interface{ Flush() error }).Flush() }
"""
SQLITE = """\
package sqlite

type DB struct{}

func (*DB) List() []int  { return nil }
func (*DB) Vacuum()      {}
func (*DB) Close() error { return nil }
func (*DB) Flush() error { return nil }

type Other struct{}

func (Other) List() []string { return nil }
func (Other) Flush()         {}
"""
API = f"""\
package api

import (
	"{M}/store"
	"far.example/away"
)

type Service struct{{ *store.Store }}

func (s Service) Get() int {{ return len(s.List()) + s.Hits }}

func New(s *store.Store) func() []int {{ return s.List }}

func absent() {{ away.Get().List(); away.Conn{{}}.Ping() }}
"""


@pytest.fixture
def tree(tmp_path):
    files = {"store/a.go": STORE, "sqlite/a.go": SQLITE, "api/a.go": API}
    return write_tree(tmp_path, {"go.mod": GO_MOD, **files})


def users(found, key="used_by"):
    return [(edge["source"], *edge["kinds"]) for edge in found[key]]


def test_callers_and_values_and_what_could_not_be_resolved(tree):
    assert godeps_in(tree, "show", "Store.List").out == (
        "store.Store.List() []int\n"
        f"store/a.go:15, in package {M}/store, component store\n"
        "\nCalled by: 1\n  api.Service.Get  api/a.go:10\n"
        "\nUsed as a value by: 1\n  api.New  api/a.go:12\n"
        "\nThe same name on a value of unknown type: 1 line\n  api/a.go:14\n"
        "\nUses: 3\n"
        "  store.Driver.List   store/a.go:15  call\n"
        "  store.Store.Hits    store/a.go:15  write\n"
        "  store.Store.driver  store/a.go:15  read\n"
        "\nLive: it is public API.\n"
        "\nTests are not read; `--tests` adds them.\n"
    )
    assert show(tree, "Store.List")["possible_uses"] == [{"file": "api/a.go", "line": 14}]


@pytest.mark.parametrize("name", ["Store.Hits", "Service.Hits", "Hits"])
def test_readers_and_writers(tree, name):
    assert users(show(tree, name)) == [("api.Service.Get", "read"), ("store.Store.List", "write")]


def test_edges_chooses_among_them(tree):
    assert users(show(tree, "Hits", "--edges", "write")) == [("store.Store.List", "write")]


def test_calls_through_interfaces(tree):
    def through(name):
        found = show(tree, name)
        unnamed = [line["line"] for line in found["through_unnamed_interfaces"]]
        return ends(found["through_interfaces"], "target"), unnamed

    assert through("DB.List") == (["store.Driver.List"], [])
    assert through("DB.Close") == (["io.Closer.Close"], [])
    assert through("DB.Flush") == ([], [19])
    assert through("Other.List") == through("Other.Flush") == ([], [])
    assert show(tree, "Driver.List")["implementations"] == ["sqlite.DB.List"]


def test_a_method_that_only_its_embedder_makes_an_implementation(tree):
    source = (
        "type half struct{}\nfunc (half) List() []int\ntype W struct{ half }\nfunc (W) Vacuum()"
    )
    write_tree(tree, {"sqlite/b.go": f"package sqlite\n{source}"})
    assert users(show(tree, "half.List"), "through_interfaces") == [("store.Store.List", "call")]


def test_an_interface_tells_who_calls_what(tree):
    out = godeps_in(tree, "show", "Driver").out
    assert "Its methods are called by 1 package\n  store  1  List\n" in out
    assert "Methods that nobody calls through it: 1\n  Vacuum\n" in out


def test_a_method_with_a_possible_call_is_not_called_uncalled(tree):
    write_tree(
        tree, {"api/b.go": 'package api\nimport "far.example/away"\nvar _ = away.D().Vacuum'}
    )
    found = show(tree, "Driver")
    assert (found["uncalled"], found["possible_uses"]) == ([], [{"file": "api/b.go", "line": 3}])


def test_a_type_has_the_code_that_names_it_or_uses_its_members(tree):
    found = show(tree, "Store")
    assert ends(found["used_by"], "source") == ["api.Service"]
    assert sorted(set(ends(found["used_in_code"], "source"))) == ["api.New", "api.Service.Get"]


@pytest.mark.parametrize(
    ("name", "user"),
    [
        ("io.Closer.Close", "store.Shut"),
        ("away.Get", "api.absent"),
        ("away.Conn.Ping", "api.absent"),
    ],
)
def test_the_users_of_an_outside_symbol(tree, name, user):
    assert users(show(tree, name)) == [(user, "call")]


@pytest.mark.parametrize(
    "use",
    [
        "import s {path}\nvar _ = s.Shut",
        "import . {path}\nvar _ = Shut",
        "import {path}\nvar _ = store. // why\n Shut",
        "import {path}\nvar _ = store /* a */ . /* b */ Shut",
    ],
)
def test_each_way_to_spell_a_use(tree, use):
    write_tree(tree, {"cmd/a.go": "package cmd\n" + use.format(path=f'"{M}/store"')})
    assert users(show(tree, "Shut")) == [("cmd._@a.go", "read")]


PORTS = {
    "p/all.go": "package p\nfunc Run() { open().wait() }",
    "p/shared.go": "package p\ntype Shared struct{}\nfunc (Shared) stop()",
    "p/end.go": "package p\nfunc End() { stopper().stop() }",
    "p/p_linux.go": "package p\ntype epoll struct{}\nfunc (epoll) wait()\nfunc (epoll) stop()\n"
    "func open() epoll\nfunc stopper() epoll\ntype file struct{ fd int }",
    "p/p_darwin.go": "package p\ntype kqueue struct{}\nfunc (kqueue) wait()\nfunc open() kqueue\n"
    "func stopper() Shared",
    "p/p_windows.go": "package p\ntype file struct{ s Shared }\nfunc shut(f file) { f.s.stop() }",
}


def test_each_file_is_read_in_a_build_that_has_it(tree):
    write_tree(tree, PORTS)
    assert (
        users(show(tree, "kqueue.wait")) == users(show(tree, "epoll.wait")) == [("p.Run", "call")]
    )
    assert users(show(tree, "Shared.stop")) == [("p.End", "call"), ("p.shut", "call")]
    assert users(show(tree, "Shared.stop", "--platform", "linux/amd64")) == []
    assert [member["name"] for member in show(tree, "p.file")["members"]] == ["fd"]


def test_a_config_may_list_several_platforms(tree):
    write_tree(tree, PORTS | {"godeps.toml": 'platform = ["linux/amd64", "windows/amd64"]'})
    assert ("p.shut", "call") in users(show(tree, "Shared.stop"))


def test_a_tangle_needs_one_build(tree):
    files = {
        "p/a_linux.go": "package p\ntype A struct{ *B }\ntype B int\nfunc f() { g() }\nfunc g() {}",
        "p/a_windows.go": "package p\ntype A int\ntype B struct{ *A }",
        "p/b_windows.go": "package p\nfunc f() {}\nfunc g() { f() }",
        "p/b.go": "package p\nfunc odd() { even() }\nfunc even() { odd() }",
    }
    write_tree(tree, files)
    assert [show(tree, name)["tangle"] for name in ("p.A", "f", "odd")] == [
        [],
        [],
        ["p.even", "p.odd"],
    ]


def test_no_list_is_empty_because_of_what_was_not_read(tree):
    test = "package sqlite\nfunc use() { Other{}.List() }"
    write_tree(tree, {"sqlite/a_test.go": test, "sqlite/mock.go": test.replace("use", "mock")})
    out = godeps_in(tree, "show", "Other.List", "--exclude", "mock.go").out
    assert "1 test file with the name was not read (`--tests` adds tests): sqlite/a_test.go" in out
    assert "left them out): sqlite/mock.go" in " ".join(out.split())
    assert ends(show(tree, "Other.List", "--tests")["used_by"], "source") == [
        "sqlite.mock",
        "sqlite.use",
    ]


@pytest.mark.parametrize(
    ("packages", "row"), [(5, "  c0/a.go  20  F0:3, F1:4"), (25, "  c0   20  F0, F1")]
)
def test_hundreds_of_callers_fit_a_screen(tree, packages, row):
    body = "".join(f"func F{i}() {{ store.Shut(nil) }}\n" for i in range(20))
    source = f'package c\nimport "{M}/store"\n{body}'
    write_tree(tree, {f"c{i}/a.go": source for i in range(packages)})
    out = godeps_in(tree, "show", "Shut").out
    assert f"Called by: {20 * packages}, in {packages} packages\n{row}" in out
    assert len(out.splitlines()) < 35
    assert godeps_in(tree, "show", "Shut", "--top", "200").out.count("a.go:") > 20 * packages


@pytest.mark.parametrize(
    "edit",
    [
        {"store/b.go": "package store\nfunc other(s Store) { s.List() }"},
        {"api/a.go": "\n" + API},
        {"api/b_windows.go": "package api\nfunc other(s Service) { s.List() }"},
        {"go.mod": "module example.com/renamed"},
        {"godeps.toml": '[components]\ndata = ["./store"]'},
        {"godeps.toml": "[show]\ntop = 1"},
        {"godeps.toml": 'exclude = ["api"]'},
    ],
)
def test_an_answer_is_kept_only_while_it_holds(tree, tmp_path_factory, monkeypatch, edit):
    cache = f"--cache-dir={tmp_path_factory.mktemp('cache')}"
    write_tree(tree, {"godeps.toml": '[[rule]]\nname = "r"\nfrom = ["./store"]\ndeny = ["net"]'})
    before = godeps_in(tree, "show", "Store.List", cache)
    with monkeypatch.context() as patched:
        patched.delattr("godeps.commands.show.answer.answer")
        assert godeps_in(tree, "show", "Store.List", cache) == before
    write_tree(tree, edit)
    after = godeps_in(tree, "show", "Store.List", cache)
    assert before != after == godeps_in(tree, "show", "Store.List", "--no-cache")


def test_a_method_on_an_alias_of_a_third_file_is_shown_as_written(tmp_path):
    files = {
        "go.mod": GO_MOD,
        "a.go": "package m\ntype T struct{}",
        "b.go": "package m\ntype Old = T",
        "c.go": "package m\nconst N = 2\nfunc (o Old) Put(rows [N]int) {}",
    }
    assert "Put(rows [N]int)" in godeps_in(write_tree(tmp_path, files), "show", "T.Put").out


APART = """\
package apart

func f() {
	// BODY
}

type T struct{ A, B Lister }

type Lister interface{ Len() int }

func g() {}

type Impl struct{}

func (Impl) Ping() {}
"""


def asked_after_an_edit(tree, cache, name, old, new, *flags):
    """Return the answers before and after, and whether the second was worked out anew."""
    pinger = "package store\ntype Pinger interface{ Ping() }"
    write_tree(tree, {"apart/apart.go": APART, "store/pinger.go": pinger})
    before = godeps_in(tree, "show", name, f"--cache-dir={cache}", *flags)
    write_tree(tree, {"apart/apart.go": APART.replace(old, new)})
    with mock.patch.object(answer, "answer", wraps=answer.answer) as spy:
        after = godeps_in(tree, "show", name, f"--cache-dir={cache}", *flags)
    assert after == godeps_in(tree, "show", name, "--no-cache", *flags)
    return before, after, spy.called


@pytest.mark.parametrize("name", ["Store.List", "Store.Hits", "store.Store", "./store"])
def test_an_edit_in_an_unrelated_body_keeps_the_answer(tree, tmp_path_factory, name):
    cache = tmp_path_factory.mktemp("cache")
    before, after, is_new = asked_after_an_edit(tree, cache, name, "// BODY", "_ = 1\n_ = 2")
    assert (after, is_new) == (before, False)


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("DB.Flush", "// BODY", "var v interface{ Flush() error }; v.Flush()"),
        ("Pinger", "func (Impl) Ping()", "func (Impl) Ping(int)"),
        ("Lister", "// BODY", "\n"),
        ("Lister", "A, B Lister", "A Lister\nB Lister"),
        ("Impl.Ping", "// BODY", "\n"),
        ("apart.g", "// BODY", "g()"),
        ("./apart", "package apart", "// Package apart is apart.\npackage apart"),
    ],
)
def test_an_edit_that_shows_renews_the_answer(tree, tmp_path_factory, name, old, new, format):
    cache = tmp_path_factory.mktemp("cache")
    before, after, _ = asked_after_an_edit(tree, cache, name, old, new, f"--format={format}")
    assert before != after


def test_what_other_questions_have_cached_counts_as_read(tree, tmp_path_factory):
    """The second question finds the descriptions of the first in the cache, and reads less."""
    cache = tmp_path_factory.mktemp("cache")
    write_tree(tree, {"apart/apart.go": APART})
    godeps_in(tree, "show", "apart.T", f"--cache-dir={cache}")
    before, after, _ = asked_after_an_edit(tree, cache, "Impl", "type Impl", "// Doc.\ntype Impl")
    assert before != after


@pytest.mark.parametrize("others", [0, 20])
def test_a_member_after_a_name_that_is_also_a_package(tmp_path, others):
    """With many members, the text is searched in another way."""
    fields = "".join(f"F{i} int; " for i in range(others))
    source = f"""package m
    import "time"
    type T struct{{ {fields}Now int; time *T }}
    func (t T) get() T {{ return t }}
    func package_() {{ time.Now() }}
    func parameter(time T) {{ _ = time.Now }}
    func local() {{ time.Now(); time := T{{}}.get(); _ = time.Now }}
    func field(t T) {{ _ = t. /* . */
        time.Now }}"""
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    edges = show(tmp_path, "T")["used_in_code"]
    sources = [edge["source"] for edge in edges if edge["target"] == f"{M}.T.Now"]
    assert sources == [f"{M}.field", f"{M}.local", f"{M}.parameter"]


def test_an_unnamed_interface_in_a_file_of_another_port(tree):
    source = "package store\nfunc sync(v any) { v.(interface{ Close() error }).Close() }"
    write_tree(tree, {"store/a_windows.go": source, "store/a_plan9.go": "package store // Close"})
    found = show(tree, "DB.Close")["through_unnamed_interfaces"]
    assert found == [{"file": "store/a_windows.go", "line": 2}]


def test_unnamed_interfaces_of_other_packages_and_of_constraints(tmp_path):
    declared = """package a
    type F struct{}
    func (F) Shut() {}
    func Get() interface{ Shut() } { return F{} }
    type H struct{ C interface{ Shut() } }
    var V interface{ Shut() }"""
    calls = f"""package b; import "{M}/a"
    func result() {{ a.Get().Shut() }}
    func field(h a.H) {{ h.C.Shut() }}
    func variable() {{ a.V.Shut() }}"""
    generic = """package c
    func Plain[T interface{ Shut() }](t T) { t.Shut() }
    func Pointed[E any, P interface{ *E; Shut() }](p P) { p.Shut() }
    func OfInts[T interface{ ~int; Shut() }](t T) { t.Shut() }
    func Wider[T interface{ Shut(); Open(T) }](t T) { t.Shut() }"""
    files = {"a/a.go": declared, "b/b.go": calls, "c/c.go": generic}
    write_tree(tmp_path, {"go.mod": GO_MOD, **files})
    found = show(tmp_path, "F.Shut")["through_unnamed_interfaces"]
    lines = " ".join(f"{line['file'][0]}{line['line']}" for line in found)
    assert lines == "b2 b3 b4 c2 c3"
    assert "may call  a.F.Shut" in godeps_in(tmp_path, "why", "Plain", "F.Shut").out


def test_a_user_without_a_name_can_be_shown_too(tree):
    write_tree(tree, {"store/b.go": "package store\nfunc init() { Shut(nil) }"})
    (user,) = ends(show(tree, "Shut")["used_by"], "source")
    assert ends(show(tree, user)["uses"], "target") == ["store.Shut"]


def test_what_keeps_a_declaration_alive(tree, tmp_path_factory):
    main = f'package main\nimport "{M}/store"\n'
    main += "func main() { run() }\nfunc run() { store.Shut(nil) }"
    write_tree(tree, {"cmd/main.go": main})
    cache = f"--cache-dir={tmp_path_factory.mktemp('cache')}"
    assert "\nLive: it is public API.\n" in godeps_in(tree, "show", "Shut", cache).out
    write_tree(tree, {"store/godeps.toml": "public = []"})
    found = show(tree, "Shut", cache)
    assert ends(found["kept_by"], "id") == ["cmd.main", "cmd.run", "store.Shut"]
    assert (
        "  cmd.main    cmd/main.go:3  starts a program\n"
        in godeps_in(tree, "show", "Shut", cache).out
    )
    assert show(tree, "flush", cache)["liveness"] == "unused"
    write_tree(tree, {"store/a_test.go": "package store\nfunc TestA() { flush(nil) }"})
    assert show(tree, "flush", cache)["liveness"] == "tests-only"


@pytest.mark.parametrize(("result", "is_error"), [("string", True), ("int", False)])
def test_an_error_method_does_not_read_as_dead(tmp_path, result, is_error):
    source = f"package m\ntype E int\nfunc (E) Error() (text {result}) {{ return }}\n"
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    assert ("holds an `error`" in godeps_in(tmp_path, "show", "E.Error").out) == is_error


@pytest.mark.parametrize(
    "edit",
    [
        {"vendor/x.io/lib/lib.go": "package lib\ntype Sink interface{ Put(int) }"},
        {"vendor/x.io/lib/deep.go": "package lib\ntype Deep interface{ Put() }"},
        {"vendor/x.io/far/far.go": "package far\ntype Far interface{ Put() }"},
    ],
)
def test_a_change_in_what_is_imported_renews_the_answer(tmp_path, tmp_path_factory, edit):
    files = {
        "go.mod": GO_MOD,
        "a.go": 'package m\nimport _ "x.io/lib"\ntype T struct{}\nfunc (T) Put() {}\n'
        "func F(t T) { t.Put() }",
        "vendor/x.io/lib/lib.go": 'package lib\nimport _ "x.io/far"\ntype Sink interface{ Put() }',
    }
    tree, cache = write_tree(tmp_path, files), f"--cache-dir={tmp_path_factory.mktemp('cache')}"
    before = godeps_in(tree, "show", "T.Put", cache)
    with mock.patch.object(answer, "answer", side_effect=AssertionError):
        assert godeps_in(tree, "show", "T.Put", cache) == before
    write_tree(tree, edit)
    after = godeps_in(tree, "show", "T.Put", cache)
    assert before != after == godeps_in(tree, "show", "T.Put", "--no-cache")


@pytest.mark.parametrize("name", ["Store.List", "store.Store", "./store"])
def test_a_worker_infers_the_same_components(tree, monkeypatch, name):
    alone = godeps_in(tree, "show", name, "--no-cache", "--jobs=1")
    monkeypatch.setattr("godeps.commands.show.source._PACKAGES_WORTH_A_WORKER", 1)
    assert godeps_in(tree, "show", name, "--no-cache", "--jobs=2") == alone
    assert "component store" in alone.out


def test_a_type_is_told_of_without_the_edges_of_unrelated_packages(tmp_path):
    """Package b only seems to name fmt.Stringer, so c is needed for that, but d is not."""
    holder = 'import "fmt"\ntype H struct{ s fmt.Stringer }'
    files = {
        "go.mod": GO_MOD,
        "a/a.go": 'package a\ntype T int\nfunc (T) String() string { return "" }',
        "b/b.go": 'package b\nimport "fmt"\nfunc (Gone) M(fmt.Stringer) {}',
        "c/c.go": f"package c\n{holder}",
        "d/d.go": f"package d\n{holder}",
        "e/e.go": f'package e\nimport . "{M}/a"\ntype U []T',
    }
    with mock.patch.object(source, "type_graph", wraps=source.type_graph) as spy:
        found = show(write_tree(tmp_path, files), "a.T")
    assert found["implements"] == ["fmt.Stringer"]
    assert users(found) == [("e.U", "underlying")]
    assert spy.call_args.args[-1] == {f"{M}/{name}" for name in "abce"}


def test_a_file_with_a_name_but_not_its_qualifier_is_not_checked(tmp_path):
    head = 'package app\nimport "example.com/m/lib"\n'
    files = {
        "lib/a.go": "package lib\nvar V int\nfunc String() {}\n",
        "app/a.go": f"{head}func F() {{ lib.String() }}\n",
        "app/b.go": f"{head}type T int\nfunc (t T) String() {{ t.String(); lib.V++ }}\n",
    }
    program = checked_program(tmp_path, files).program
    found = CandidateFiles(program).naming("example.com/m/lib", "String")
    assert {(package.name, file.path[-4:]) for package, file in found} == {
        ("lib", "a.go"),
        ("app", "a.go"),
    }
