"""`why` and `--focus` on functions."""

import json

import pytest

import godeps
from tests.support.flows import SERVICE
from tests.support.graphs import short
from tests.support.pictures import Picture
from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

FLOW = "--focus Service.Create --direction out --depth 3"
CALLS = {
    "api.Service.Create -> api.validate",
    "api.Service.Create -> store.Store.Save",
    "api.Service.Create -> pb.Queries.GetUser",
    "pb.Queries.GetUser -> pb.query",
    "store.Store.Save -> store.Driver.Insert",
    "store.Driver.Insert -> memory.DB.Insert",
    "store.Driver.Insert -> sqlite.DB.Insert",
}


@pytest.fixture
def run(tmp_path):
    write_tree(tmp_path, SERVICE)
    return lambda line: godeps_in(tmp_path, *line.split())


def arrows(edges):
    return [f"{short(edge['source'])} -> {short(edge['target'])}" for edge in edges]


def chain(done):
    edges = json.loads(done.out)["chain"]
    return " ".join([short(edges[0]["source"]), *(short(edge["target"]) for edge in edges)])


def edges(done):
    return set(arrows(json.loads(done.out)["edges"]))


def test_each_step_has_its_line_and_dispatch_may_call(run):
    assert run("why Service.Create sqlite.DB.Insert") == (
        0,
        "api.Service.Create may lead to sqlite.DB.Insert in 3 steps:\n"
        "  api/api.go:15      calls     store.Store.Save\n"
        "  store/store.go:16  calls     store.Driver.Insert\n"
        "  store/store.go:6   may call  sqlite.DB.Insert (1 of 2 implementations)\n",
        "",
    )


TO_SQLITE = "api.Service.Create store.Store.Save store.Driver.Insert sqlite.DB.Insert"


@pytest.mark.parametrize(
    ("ends", "expected"),
    [
        ("Create ./sqlite", TO_SQLITE),
        ("Outer.Create sqlite.DB", TO_SQLITE),
        ("Service sqlite.DB.Insert", TO_SQLITE),
        ("./api sqlite.DB.Insert", TO_SQLITE),
        ("Service sqlite --level symbol", TO_SQLITE),
        ("Service.Cr* sqlite", TO_SQLITE),
        ("Create sql.DB.Exec", f"{TO_SQLITE} database/sql.DB.Exec"),
        ("Create database/sql", f"{TO_SQLITE} database/sql.DB.Exec"),
        ("Create status.Errorf", "api.Service.Create example.org/status.Errorf"),
        ("Create saves", "api.Service.Create store.Store.Save store.Store.saves"),
        ("Create Limit", "api.Service.Create api.validate store.Limit"),
        ("Routes validate", "api.Service.Routes api.Service.Create api.validate"),
    ],
)
def test_the_ends_of_a_chain(run, ends, expected):
    assert chain(run(f"why {ends} --format json")) == expected


def test_a_saved_graph_gives_the_same_answer(run):
    run("graph --level symbol -o g.json")
    assert (
        run("why Service sqlite.DB g.json").out == run("why Service sqlite.DB --level symbol").out
    )


def test_a_chain_through_a_function_value_says_so(run):
    assert "No chain has only calls" in run("why Routes validate").out
    assert run("why Routes validate --edges calls").code == 1


def test_a_longer_static_chain_wins_and_a_step_has_the_line_of_the_call(tmp_path):
    source = """package m
type I interface{ M() }
type T struct{}
func (T) M() {}
func A(i I) {
	_ = b
	i.M()
	b()
}
func b() { c() }
func c() { T{}.M() }
"""
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    done = godeps_in(tmp_path, "why", "A", "T.M", "--format", "json")
    assert chain(done) == "A b c T.M"
    assert [site["line"] for site in json.loads(done.out)["chain"][0]["sites"]] == [8]


def test_no_chain_gives_the_reverse(run):
    done = run("why sqlite.DB.Insert Store.Save")
    assert done.code == 1
    assert "The reverse exists, in 2 steps:" in done.out
    assert "from      store.Store.Save" in done.out


def test_only_the_json_waits_for_a_costly_reverse(run, monkeypatch):
    monkeypatch.setattr("godeps.commands.why.BRIEFLY", 1)
    assert "swap FROM and TO" in run("why sqlite.DB.Insert Store.Save").out
    assert len(json.loads(run("why sqlite.DB.Insert Store.Save --format json").out)["reverse"]) == 2


def test_direct_recursion_is_not_denied(tmp_path):
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": "package m\nfunc F() { F() }\n"})
    assert "may call itself directly" in godeps_in(tmp_path, "why", "F", "F").out


def test_between_types_the_answer_stays_and_the_text_adds_the_calls(run):
    answer = json.loads(run("why Service ./sqlite --format json").out)
    assert (answer["level"], answer["found"], answer["chain"]) == ("type", False, [])
    done = run("why Service ./sqlite")
    assert done.code == 1
    assert "may call  sqlite.DB.Insert" in done.out
    assert "may call" not in run("why Service ./sqlite --level type").out


def test_in_a_large_program_the_text_only_points_to_the_calls(run, monkeypatch):
    monkeypatch.setattr("godeps.questions._MOST_PACKAGES", 2)
    said = run("why Service ./sqlite").out
    assert said.endswith("`--level symbol` follows calls, through interfaces too.\n")


def test_a_type_keeps_its_name_beside_a_function(tmp_path):
    files = {
        "a/a.go": 'package a\nimport "context"\ntype A struct{ c context.Context; B }\ntype B int',
        "b/b.go": "package b\nfunc B() {}\nfunc Context() {}\n",
    }
    write_tree(tmp_path, {"go.mod": GO_MOD, **files})
    for name, target in ("B", "a.B"), ("Context", "context.Context"):
        assert chain(godeps_in(tmp_path, "why", "A", name, "--format", "json")) == f"a.A {target}"


def test_a_flow_has_the_projects_own_calls_and_no_generated_getter(run):
    assert edges(run(f"graph {FLOW} --format json")) == CALLS


@pytest.mark.parametrize(
    ("flags", "more", "fewer"),
    [
        ("--external modules", {"api.Service.Create -> example.org/status.Errorf"}, ""),
        ("--hide memory", set(), "memory"),
        ("--hide Queries", set(), "pb."),
        ("--hide GetUser", set(), "pb."),
        ("--edges call", set(), "DB"),
    ],
)
def test_options_change_a_flow(run, flags, more, fewer):
    done = run(f"graph {FLOW} {flags} --format json")
    assert edges(done) == {call for call in CALLS if not fewer or fewer not in call} | more
    assert "warning" not in done.err


def test_callers_come_through_interfaces(run):
    done = run("graph --focus sqlite.DB.Insert --direction in --depth 9 --format json")
    assert edges(done) == {call for call in CALLS if "Save" in call or "sqlite" in call}


def test_the_callers_of_a_standard_function_need_no_option(run):
    done = run("graph --focus sql.DB.Exec --format json")
    assert edges(done) == {"sqlite.DB.Insert -> database/sql.DB.Exec"}
    assert run("graph --focus sql.DB.Exec --external none").code == 2


def test_a_name_may_be_an_inits_or_have_a_standard_packages_qualifier(tmp_path):
    files = {
        "a.go": 'package m\nimport "example.org/errors"\nfunc init() { errors.Wrap() }\n',
        "b.go": 'package m\nimport "errors"\nvar E = errors.New("")\n',
    }
    write_tree(tmp_path, {"go.mod": GO_MOD, **files})
    for start in "init@a.go", ".":
        done = godeps_in(tmp_path, "why", start, "errors.Wrap", "--format", "json")
        assert chain(done) == "init@a.go example.org/errors.Wrap"


def test_a_page_keeps_its_edges(run, tmp_path):
    write_tree(tmp_path, {"a.md": f"<!-- godeps: {FLOW} --edges call -->\n<!-- /godeps -->\n"})
    assert run("docs").code == 0
    page = (tmp_path / "a.md").read_text()
    assert "Driver<br>Insert" in page
    assert "-.->" not in page


def test_the_configs_options_for_types_do_not_empty_a_flow(run, tmp_path):
    config = '[graph]\nedges = ["declared"]\nmembers = "all"\nexternal = "all"\n'
    write_tree(tmp_path, {"godeps.toml": config})
    assert edges(run(f"graph {FLOW} --format json")) == CALLS


def test_a_field_or_a_type_has_an_ordinary_view(run):
    done = run("graph --focus Store.saves --format json")
    assert edges(done) == {"store.Store.Save -> store.Store.saves"}
    found = edges(run("graph --focus Store --level symbol --direction out --format json"))
    assert {"store.Store.driver -> store.Driver", "store.Store.Save -> store.Driver.Insert"} < found


@pytest.mark.parametrize("format", ["svg", "mermaid", "dot"])
def test_python_draws_what_the_command_does(run, tmp_path, format):
    whole = godeps.extract_graph(tmp_path, level="symbol")
    view = godeps.view_graph(whole, focus=["Service.Create"], direction="out", depth=3)
    assert godeps.render_graph(view, format) == run(f"graph {FLOW} --format {format}").out


def test_a_question_checks_no_body_that_it_does_not_reach(run, tmp_path):
    write_tree(tmp_path, {"api/broken.go": "package api\n\nfunc other() { x := := 1 }\n"})
    assert "broken.go" in run("graph --level symbol --format json").err
    assert "broken.go" not in run(f"graph {FLOW} --direction both --format json").err
    assert "broken.go" not in run("why Create sqlite.DB.Insert").err


def test_a_flow_that_is_too_large_says_how_to_narrow_it(tmp_path):
    fans = "".join(
        f"func f{a}() {{ {'; '.join(f'g{a}x{b}()' for b in range(40))} }}\n"
        + "".join(f"func g{a}x{b}() {{}}\n" for b in range(40))
        for a in range(40)
    )
    top = "; ".join(f"f{a}()" for a in range(40))
    source = f"package m\nfunc A() {{ f0(); f1(); f2(); f3() }}\nfunc B() {{ {top} }}\n{fans}"
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    assert "try" not in godeps_in(tmp_path, "graph", "--focus", "A").err
    assert "try --depth 1" in godeps_in(tmp_path, "graph", "--focus", "A", "--depth", "2").err
    done = godeps_in(tmp_path, "graph", "--focus", "B", "--depth", "2")
    assert done.code == 2
    assert "at most 1,500 calls" in done.err
    write_tree(tmp_path, {"a.md": "<!-- godeps: --focus f0 -->\n<!-- /godeps -->\n"})
    assert "an SVG, which wraps its rows" in godeps_in(tmp_path, "docs").err


@pytest.mark.parametrize("output", ["", "--output flow.svg", "--output flow.dot"])
def test_a_page_is_stale_when_a_call_changes_but_not_when_lines_shift(run, tmp_path, output):
    write_tree(tmp_path, {"a.md": f"<!-- godeps: {FLOW} {output} -->\n<!-- /godeps -->\n"})
    assert run("docs").code == 0
    page = (tmp_path / "a.md").read_text()
    assert ("Call graph of Service.Create" if output else "-.->") in page
    source, first = SERVICE["api/api.go"], "\tvalidate(r.GetName(), r.GetKind())\n"
    for new, code in [
        (source.replace("\ntype Service", "\n\n\ntype Service"), 0),
        (source.replace("\treturn nil", '\tvalidate("again")\n\treturn nil'), 0),
        (source.replace(first, ""), 1),
        (source.replace(first, "").replace("\treturn nil", f"{first}\treturn nil"), 1),
    ]:
        write_tree(tmp_path, {"api/api.go": new})
        assert run("docs --check").code == code


@pytest.mark.parametrize(
    ("call", "method"),
    [
        ("x.(http.Handler).ServeHTTP(nil, nil)", "T.ServeHTTP"),
        ("x.(interface{ Flush() }).Flush()", "T.Flush"),
        ("type local interface{ Flush() }; x.(local).Flush()", "T.Flush"),
        ("x.(error).Error()", "T.Error"),
        ("x.(interface{ Flush(); Other() }).Flush()", None),
        ("x.(http.ResponseWriter).Write(nil)", None),
    ],
)
def test_the_text_adds_a_chain_through_an_outside_or_unnamed_interface(tmp_path, call, method):
    source = f"""package m
import "net/http"
func A() {{ b(nil) }}
func b(x any) {{ {call} }}
type T struct{{}}
func (T) ServeHTTP(http.ResponseWriter, *http.Request) {{ Z() }}
func (*T) Flush() {{ Z() }}
func (T) Error() string {{ Z(); return "" }}
func (T) Write([]byte) (int, error) {{ Z(); return 0, nil }}
func Z() {{}}
"""
    write_tree(tmp_path, {"go.mod": GO_MOD, "a.go": source})
    done = godeps_in(tmp_path, "why", "A", "Z")
    steps = [line.split() for line in done.out.splitlines() if "may call" in line]
    assert (done.code, steps) == (1, [["a.go:4", "may", "call", f"m.{method}"]] if method else [])


@pytest.mark.parametrize(
    ("header", "name", "is_drawn"),
    [
        ("// Code generated by mockery. DO NOT EDIT.\n\npackage other", "MockDriver", False),
        ("// Code generated by moq. DO NOT EDIT.\n\npackage other", "DriverMock", False),
        ("package storetest", "fakeDriver", False),
        ("package other", "FakeDNS", True),
        ("// Code generated by sqlc. DO NOT EDIT.\n\npackage other", "Mockingbird", True),
    ],
)
def test_a_flow_leaves_out_mocks(run, tmp_path, header, name, is_drawn):
    source = f"{header}\ntype {name} int\nfunc ({name}) Insert() error {{ return nil }}\n"
    write_tree(tmp_path, {"other/a.go": source})
    more = {f"store.Driver.Insert -> other.{name}.Insert"}
    assert edges(run(f"graph {FLOW} --format json")) == CALLS | (more if is_drawn else set())
    assert more <= edges(run(f"graph --focus {name}.Insert --format json"))


@pytest.mark.parametrize("limit", ["--depth 2", "--depth 3 --edges call"])
@pytest.mark.parametrize("saved", ["", "all.json", "all.pbtxt", "flow.svg"])
def test_an_interface_method_looks_like_one_where_the_flow_ends(run, limit, saved):
    flow = f"graph --focus Service.Create --direction out {limit}"
    if saved:
        assert run(f"{flow if 'flow' in saved else 'graph --level symbol'} -o {saved}").code == 0
    labels = Picture.parse(run(f"{flow} {saved} --format svg").out).by_class("node-labels")
    assert [short(key) for key, text in labels.items() if text.get("font-style")] == [
        "id_store.Driver.Insert"
    ]
