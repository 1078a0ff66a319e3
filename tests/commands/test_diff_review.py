"""What `godeps diff` compares, and what it tells besides the graph and the API."""

import json

import pytest

from godeps.golang.check import loading
from godeps.graph import LEVELS
from tests.support.repos import Repo, types

STORE = """package store
import "io"
type Tx interface{ Commit() error }
type Named interface{ Tx; Name() string }
type Disk struct{ R io.Reader }
func (*Disk) Commit() error
func (Disk) Name() string
func Open() *Disk
"""
APP = 'package app\nimport "example.com/m/store"\ntype App struct{ D *store.Disk }\n'


@pytest.fixture
def repo(git, tmp_path):
    files = {"store/s.go": STORE, "app/a.go": APP, "log/l.go": "package log\nfunc Print()\n"}
    return Repo(tmp_path / "repo", files)


def answer(repo, *arguments):
    done = repo.godeps("diff", *arguments, "--format", "json")
    assert done.code == 0, done.err
    return json.loads(done.out.replace("example.com/m/", ""))


def arrows(edges):
    return " ".join(f"{edge['source']}>{edge['target']}" for edge in edges)


def body(repo, *arguments):
    """The text without its heading."""
    return repo.godeps("diff", *arguments).out.partition("\n")[2]


@pytest.fixture
def forked(repo):
    repo.git("switch", "--create", "work")
    repo.commit({"w.go": types("Work")})
    repo.git("switch", "main")
    repo.commit({"m.go": types("Main")})
    repo.git("switch", "work")
    return repo


@pytest.mark.parametrize(
    "argument",
    ["main..work", "main...work", "work...main", "main..", "..main", "main...", "...main"],
)
def test_a_range_means_what_it_does_to_git(forked, argument):
    forked.write({"u.go": types("Uncommitted")})
    found = answer(forked, argument)
    for key, letter in ("added_nodes", "A"), ("removed_nodes", "D"):
        files = forked.git(
            "diff", "--name-only", "--no-renames", f"--diff-filter={letter}", argument
        )
        assert [node["file"] for node in found[key]] == files.stdout.split()


def test_one_ref_is_its_merge_base_against_the_work_tree(forked):
    forked.write({"u.go": types("Uncommitted"), "main/x.txt": ""})
    found = answer(forked, "main")
    assert ([n["name"] for n in found["added_nodes"]], found["removed_nodes"]) == (
        ["Uncommitted", "Work"],
        [],
    )
    assert forked.godeps("diff", "main").out.startswith("main (merge base) to the work tree\n")
    assert [node["name"] for node in answer(forked, "HEAD")["added_nodes"]] == ["Uncommitted"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mian", "git does not know 'mian'"),
        ("main..wrok", "git does not know 'wrok'"),
        ("app", "godeps diff HEAD app"),
        ("..", "is a path"),
        ("main..HEAD app", "give it alone"),
    ],
)
def test_arguments_that_name_no_two_sides(repo, line, message):
    done = repo.godeps("diff", *line.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err


@pytest.mark.parametrize("level", ["type", "component"])
def test_a_package_that_moves_with_its_selector_makes_no_new_dependency(repo, level):
    repo.commit({"godeps.toml": '[components]\ncore = ["./store", "./log"]'})
    repo.write(
        {"store/s.go": None, "db/store/s.go": STORE, "app/a.go": APP.replace("m/s", "m/db/s")}
    )
    repo.write({"godeps.toml": '[components]\ncore = ["./log"]'})
    assert "app -> db" in body(repo, "HEAD", "--level", level)
    repo.write({"godeps.toml": '[components]\ncore = ["./db/store", "./log"]'})
    assert "->" not in body(repo, "HEAD", "--level", level)


def test_the_parts_come_in_a_reviewers_order(repo):
    repo.commit(
        {"godeps.toml": '[components]\ncore = ["./store", "./log"]\nsql = ["database/sql"]'}
    )
    store = STORE.replace('"io"', '("database/sql"; "example.com/m/log"; "x.io/pg")')
    store = store.replace("{ Commit()", "{ Commit(force bool)").replace("R io.Reader", "next *node")
    repo.write({"store/s.go": store + "type node struct{ d *Disk }\nfunc Close()\n"})
    assert body(repo, "HEAD").partition("\nAdded types")[0] == (
        "  1 new cycle at store/s.go:5: a new type cycle makes a tangle of 2 types, "
        "by store.Disk -> store.node\n"
        "  2 breaking changes: store.Disk.R removed at store/s.go:5, store.Tx.Commit changed\n"
        "  2 lost implementations at store/s.go:5: "
        "store.Disk no longer implements store.Named, store.Tx\n"
        "  2 newly unused items: store.Disk.next at store/s.go:5, store.node\n"
        "  New dependencies: core -> sql; x.io/pg.\n\n"
        "Breaking changes\n  store/s.go:5  store.Disk.R removed\n    - R io.Reader\n"
        "  store/s.go:3  store.Tx.Commit changed (also in 1 other type)\n"
        "    - Commit() error\n    + Commit(force bool) error\n\n"
        "Newly unused items\n  store/s.go:5  store.Disk.next (field)\n"
        "  store/s.go:9  store.node (struct)\n\n"
        "Details: 3 imports added, 1 removed; API: 1 changed, 1 removed, 1 added; "
        "2 implementations lost; 1\ntangle made; 1 type added; 2 references added.\n\n"
        "New dependencies between components\n"
        "  store/s.go:2  core -> sql  by store -> database/sql\n\n"
        "Other new dependencies between packages\n  store/s.go:2  store -> log\n\n"
        "New third-party dependencies\n  store/s.go:2  x.io/pg  in store\n\n"
        "Tangle made: 2 types in store\n  Disk, node\n  By adding 2 references:\n"
        "    store/s.go:5  Disk -> node  field next\n    store/s.go:9  node -> Disk  field d\n\n"
        "Added API\n  store/s.go:10  store  func Close()\n\n"
        "New standard imports\n  store -> database/sql\n\n"
        "Removed imports\n  store -> io\n"
    )
    found = answer(repo, "HEAD")
    assert arrows(found["imports"]["added"]) == "store>database/sql store>log store>x.io/pg"
    assert arrows(found["imports"]["removed"]) == "store>io"
    assert arrows(found["implements"]["lost"]) == "store.Disk>store.Named store.Disk>store.Tx"
    assert "  - was `Commit() error`\n" in repo.godeps("diff", "HEAD", "--format=markdown").out


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("text", "told"),
    [('import _ "embed"\nfunc Print()', "log -> embed"), ("func Print(int)", "+ func Print(int)")],
)
def test_no_level_hides_an_import_or_a_signature(repo, level, text, told):
    repo.write({"log/l.go": f"package log\n{text}\n"})
    assert told in body(repo, "HEAD", "--level", level, "--external", "none")


def test_a_type_that_no_importer_sees_loses_and_gains_implementations(repo):
    repo.commit({"log/m.go": "package log\ntype a int\nfunc (a) Commit() error\ntype b int"})
    repo.write({"log/m.go": "package log\ntype a int\ntype b int\nfunc (b) Commit() error"})
    found = answer(repo, "HEAD")["implements"]
    assert (arrows(found["lost"]), arrows(found["gained"])) == ("log.a>store.Tx", "log.b>store.Tx")


def test_a_renamed_type_keeps_its_implementations(repo):
    repo.write(
        {
            "store/s.go": STORE.replace("Disk", "HardDisk"),
            "app/a.go": APP.replace("Disk", "HardDisk"),
        }
    )
    assert answer(repo, "HEAD", "--level", "package")["implements"] == {"gained": [], "lost": []}


@pytest.mark.parametrize("level", ["type", "decl", "file", "package"])
def test_a_moved_package_is_one_row(repo, level):
    moved = {"disk/s.go": STORE.replace("package store", "package disk"), "store/s.go": None}
    repo.write({**moved, "app/a.go": APP.replace("store", "disk")})
    assert body(repo, "HEAD", "--level", level) == (
        "  1 breaking change at disk/s.go:1: "
        "a package moved from example.com/m/store to example.com/m/disk\n"
    )


def test_a_moved_package_still_shows_what_changed_in_it(repo):
    repo.write(
        {"log/l.go": None, "trace/t.go": 'package trace\nimport "os"\nfunc Print(*os.File)\n'}
    )
    found = answer(repo, "HEAD")
    assert [(c["id"], c["change"]) for c in found["api"]] == [
        ("trace.Print", "changed"),
        ("trace.package", "changed"),
    ]
    assert arrows(found["imports"]["added"]) == "trace>os"


def test_a_new_module_path_is_one_row(repo):
    repo.write(
        {"go.mod": "module example.com/m/v2\n", "app/a.go": APP.replace("m/store", "m/v2/store")}
    )
    assert body(repo, "HEAD") == (
        "  No risk found.\n\nDetails: 3 packages moved.\n\nMoved packages\n"
        "  3 packages moved from example.com/m/... to example.com/m/v2/...\n"
    )


def test_a_root_package_keeps_its_name_in_a_new_major_version(repo):
    repo.commit({"m.go": "package m\nfunc A()\nfunc B()\nfunc Old()"})
    repo.write({"go.mod": "module example.com/m/v2\n", "m.go": "package m\nfunc A()\nfunc B()"})
    assert "m.go:4  m.Old removed" in body(repo, "HEAD")


def test_a_moved_package_without_types_is_in_the_json(repo):
    repo.git("mv", "log", "trace")
    assert answer(repo, "HEAD")["moved_packages"] == [{"old": "log", "new": "trace"}]


def test_a_new_version_of_a_library_is_a_new_dependency(repo):
    repo.commit({"log/y.go": 'package log\nimport _ "x.io/yaml/v2"'})
    repo.write({"log/y.go": 'package log\nimport _ "x.io/yaml/v3"'})
    assert "New third-party dependencies\n  log/y.go:2  x.io/yaml/v3" in body(repo, "HEAD")


def test_the_opening_names_a_new_module_but_not_a_further_package_of_an_old_one(repo):
    module = "module example.com/m\nrequire (\nx.io/old v1.0.0\nx.io/new v1.0.0\n)"
    repo.commit({"go.mod": module, "log/y.go": 'package log\nimport _ "x.io/old/a"'})
    repo.write({"log/z.go": 'package log\nimport (_ "x.io/old/b"; _ "x.io/new/a"; _ "x.io/new/b")'})
    assert "  New dependencies: x.io/new.\n" in body(repo, "HEAD")


def test_it_says_what_a_saved_graph_lacks(repo):
    repo.godeps("graph", "-o", "../types.json")
    repo.godeps("graph", "-o", "../packages.json", "--level", "package")
    repo.write({"log/l.go": 'package log\nimport _ "example.com/m/app"\nfunc Print(int)'})
    assert "lacks them: the imports, the API and the" in body(repo, "../types.json", ".")
    done = repo.godeps("diff", "../packages.json", ".", "--format", "json")
    assert "lacks them: the API and the implementations" in done.err
    assert len(json.loads(done.out)["imports"]["added"]) == 1


def test_it_says_which_changed_files_are_for_another_build(repo):
    repo.commit({"log/a_plan9.go": "package log", "log/b_plan9.go": "package log"})
    repo.write({"log/a_plan9.go": "package log\nfunc F()", "log/l_test.go": "package log"})
    on_linux = body(repo, "HEAD", "--platform", "linux/amd64")
    assert "1 changed file for another --platform or --tags (log/a_plan9.go)" in on_linux
    assert "or the API of this build." in on_linux
    assert "func F()" in body(repo, "HEAD", "--platform", "plan9/amd64")
    repo.commit()
    repo.git("mv", "log", "trace")
    assert "Not compared" not in body(repo, "HEAD", "--platform", "linux/amd64")


def api_by_build(found):
    return {(c["id"], c["member"], c["change"], c.get("build")) for c in found["api"]}


def test_every_build_is_compared(repo):
    repo.commit({"store/s_windows.go": "package store\nfunc (Disk) Drive() string"})
    repo.write(
        {
            "store/s_windows.go": 'package store\nimport _ "os"\nfunc (Disk) Drive() rune',
            "store/x.go": "//go:build extra\n\npackage store\ntype X int\nfunc (X) Commit() error",
            "store/y.go": "//go:build ignore\n\npackage store\nfunc Y()",
            "log/more.go": "package log\nfunc More()",
        }
    )
    found = answer(repo, "HEAD")
    assert api_by_build(found) == {
        ("log.More", None, "added", None),
        ("store.Disk", "Drive", "changed", "windows/amd64"),
        ("store.X", None, "added", "linux/amd64 with --tags extra"),
    }
    assert arrows(found["imports"]["added"]) == "store>os"
    assert arrows(found["implements"]["gained"]) == "store.X>store.Tx"
    assert "store.Disk.Drive changed (on windows/amd64)" in body(repo, "HEAD")
    assert "Not compared" not in body(repo, "HEAD")


def test_what_a_port_loses_is_a_change(repo):
    repo.git("mv", "log/l.go", "log/l_linux.go")
    assert api_by_build(answer(repo, "HEAD")) == {("log.Print", None, "removed", "windows/amd64")}


def test_a_tangle_counts_only_if_one_build_has_it(repo):
    repo.write({"log/t_linux.go": types("A>B", "log"), "log/t_js.go": types("B>A", "log")})
    assert answer(repo, "HEAD")["tangles"] == []
    repo.write({"log/t_js.go": types("B>A A>B", "log")})
    assert [tangle["change"] for tangle in answer(repo, "HEAD")["tangles"]] == ["made"]


@pytest.mark.parametrize(
    ("name", "shown"), [("write", "write.F"), ("writev2", "writev2.F"), ("v2", "write/v2.F")]
)
def test_a_package_in_a_version_folder_gets_a_name_that_show_takes(repo, name, shown):
    repo.commit({"io/write/v2/w.go": f"package {name}\nfunc F()"})
    repo.write({"io/write/v2/w.go": f"package {name}\nfunc F(int)"})
    assert f"w.go:2  {shown} changed\n" in body(repo, "HEAD")
    assert repo.godeps("show", shown).code == 0


def test_a_broken_signature_is_not_taken_for_a_removed_one(repo):
    repo.write({"log/l.go": "package log\nfunc Print(a int,, b int) {}\n"})
    done = repo.godeps("diff", "HEAD")
    assert (done.code, "log/l.go:2" in done.err) == (2, True)


def test_a_changed_function_is_all_that_is_typed(repo, monkeypatch):
    typed, check_declaration = [], loading.check_declaration

    def spy(scope, declared, *more):
        typed.append(declared.name)
        return check_declaration(scope, declared, *more)

    monkeypatch.setattr(loading, "check_declaration", spy)
    repo.write({"store/s.go": STORE.replace("Open()", "Open(string)")})
    assert "Open(string)" in body(repo, "HEAD", "--no-cache", "--no-unused")
    assert typed == ["Open", "Open"]


def test_a_long_declaration_shows_the_part_that_changed(repo):
    fields = "; ".join(f"Field{n} int" for n in range(200))
    repo.commit({"log/v.go": f"package log\nvar V struct{{ {fields} }}"})
    repo.write(
        {"log/v.go": f"package log\nvar V struct{{ {fields.replace('99 int', '99 bool', 1)} }}"}
    )
    text = body(repo, "HEAD")
    assert ("Field99 int" in text, "Field99 bool" in text, len(text) < 400) == (True, True, True)


@pytest.mark.parametrize(
    ("now", "is_lost"),
    [
        ("type T = store.Disk", False),
        ("type T struct{ pg.Tx }", False),
        ("type T[E any] int\nfunc (T[E]) Commit() error", False),
        ("type T struct{ pg.Tx }\nfunc (T) Commit()", True),
        ("type T int\nfunc (T) Commit() pg.Error", True),
        ("type T int", True),
    ],
)
def test_an_implementation_is_lost_only_where_the_source_shows_it(repo, now, is_lost):
    start = 'package log\nimport ("example.com/m/store"; "x.io/pg")\n'
    repo.commit({"log/t.go": f"{start}type T int\nfunc (T) Commit() error"})
    repo.write({"log/t.go": start + now})
    assert arrows(answer(repo, "HEAD")["implements"]["lost"]) == "log.T>store.Tx" * is_lost
    assert arrows(answer(repo, ".", "HEAD")["implements"]["gained"]) == "log.T>store.Tx" * is_lost


def test_a_new_package_has_one_row_for_its_imports_and_short_names_for_its_api(repo):
    imports = 'import (_ "example.com/m/log"; _ "example.com/m/app")'
    repo.commit({"godeps.toml": '[components]\nall = ["./..."]'})
    repo.write(
        {
            "x/y/pay/v2/p.go": f"package pay\n{imports}\nfunc Pay()",
            "x/app/a.go": "package app\nfunc Run()",
            "log/more.go": 'package log\nimport _ "example.com/m/store"',
        }
    )
    assert body(repo, "HEAD").split("\n\n", 2)[2] == (
        "New dependencies between packages\n  log/more.go:2  log -> store\n\n"
        "Dependencies of new packages\n  x/y/pay/v2 -> app, log\n\n"
        "Added API\n  x/app/a.go:2       x/app  func Run()\n"
        "  x/y/pay/v2/p.go:3  pay    func Pay()\n"
    )
