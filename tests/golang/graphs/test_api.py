"""What the comparison with go/types cannot cover: sites, absent source, selections, bad source."""

from godeps.golang.api.edges import ApiEdges
from godeps.golang.check.runs import CheckedProgram
from godeps.graph import Site
from godeps.sources.project import open_project
from tests.support.declarations import api_edges, program_in, program_of
from tests.support.graphs import short
from tests.support.imported_names import names_by_import
from tests.support.repos import Repo
from tests.support.trees import GO_MOD

FAR = 'package m\nimport "far.example/pb"\n'


def api(program):
    edges = api_edges(program, program.packages)
    return {f"{short(edge.source)} -> {short(edge.target)}": edge.sites for edge in edges}


def names(program):
    found = names_by_import(program, program.packages[0])
    return {path: [(name, site.line) for name, site in uses] for path, uses in found.items()}


def test_a_site_is_where_the_type_is_written(tmp_path):
    files = {
        "a.go": "package m\ntype T struct{ inner }\nfunc F() inner",
        "b.go": FAR + "type inner struct {\na, B pb.Row\n}",
    }
    assert api(program_of(tmp_path, files)) == {
        "F -> inner": (Site("a.go", 3, "signature", None),),
        "F -> far.example/pb.Row": (Site("b.go", 4, "field", "B"),),
        "T -> far.example/pb.Row": (Site("b.go", 4, "field", "B"),),
    }


def test_what_the_standard_library_promotes_is_placed_at_the_embedding(tmp_path):
    files = {"a.go": 'package m\nimport "database/sql"\ntype T struct {\n*sql.DB\n}'}
    assert api(program_of(tmp_path, files))["T -> database/sql.Rows"] == (
        Site("a.go", 4, "embed", "DB"),
    )


def test_an_absent_type_stands_for_the_members_that_it_promotes(tmp_path):
    source = "type msg = pb.Msg\ntype T struct{ msg }\nconst C = pb.Kind(1)\nvar V = pb.Unknown(1)"
    assert api(program_of(tmp_path, {"a.go": FAR + source})).keys() == {
        "T -> far.example/pb.Msg",
        "C -> far.example/pb.Kind",
    }


def test_a_value_shows_the_type_that_is_inferred_for_it(tmp_path):
    source = """package m
    import ("database/sql"; "net/http"; "slices")
    var DB, _ = sql.Open("", "")
    var Called = func() *sql.Tx { return nil }()
    var Field = http.Request{}.URL
    var Generic = slices.Clone([]sql.Row{})
    var Length = len([]sql.Row{})"""
    assert api(program_of(tmp_path, {"a.go": source})).keys() == {
        "DB -> database/sql.DB",
        "Called -> database/sql.Tx",
        "Field -> net/url.URL",
        "Generic -> database/sql.Row",
    }


def test_an_absent_package_that_only_a_function_names(tmp_path):
    files = {"a.go": 'package m\nimport "far.example/go-thing"\nfunc F(odd.T)'}
    assert api(program_of(tmp_path, files)).keys() == {"F -> far.example/go-thing.T"}


def test_files_that_are_left_out(tmp_path):
    files = {
        "a.go": 'package m\nimport "example.com/m/b"\ntype T struct{ b.B }',
        "a_test.go": FAR + "var InTest pb.Test",
        "skip.go": FAR + "func (T) Own() pb.Skipped\nfunc Broken(,)",
        "b/b.go": 'package b\nimport "io"\ntype B struct{ R io.Reader }',
        "b/skip.go": 'package b\nimport "io"\nfunc (B) W() io.Writer',
    }
    program = program_of(
        tmp_path,
        files,
        packages=["."],
        exclude=["skip.go", "b/skip.go"],
        tests=True,
    )
    assert api(program).keys() == {
        "T -> b.B",
        "T -> io.Reader",
        "T -> io.Writer",
        "InTest -> far.example/pb.Test",
    }
    assert not program.log.diagnostics()


def test_a_syntax_error_is_unread_source_only_where_it_is_needed(tmp_path):
    source = "package m\nfunc F() { + }\nfunc f(,)\nfunc G(a int,,)\nvar W []\n"
    program = program_of(tmp_path, {"a.go": source, "b/b.go": "package b\nfunc H(,,)"})
    api_edges(program, program.packages[:1])
    found = [(d.severity, d.file, d.line) for d in program.log.diagnostics()]
    assert found == [("error", "a.go", 4), ("error", "a.go", 5)]


def test_deep_and_cyclic_definitions(tmp_path):
    depth = 3000
    source = f"type T {'[]' * depth}pb.Deep\ntype A B\ntype B A\nvar X, Y = Y, X\n"
    source += f"var F {'func(a, b ' * 60}pb.Doubled{')' * 60}\ntype E struct{{ e0 }}\n"
    source += "".join(f"type e{i} struct{{ e{i + 1} }}\n" for i in range(depth))
    found = api(program_of(tmp_path, {"a.go": f"{FAR}{source}type e{depth} struct{{ M pb.Last }}"}))
    assert {edge.rpartition(".")[2] for edge in found if "pb" in edge} == {
        "Deep",
        "Doubled",
        "Last",
    }


def test_the_members_of_a_wide_type_are_hidden_for_each_embedder_apart(tmp_path):
    source = "".join(f"func (wide[T]) M{n}() {{}}\n" for n in range(40))
    source += """type wide[T any] struct{ Leak pb.Row; Get T }
    type other struct{ Leak int }
    type Hides struct{ wide[pb.A]; Leak, Get int }
    type Ambiguous struct{ wide[pb.B]; other }
    type Shows struct{ wide[pb.C]; deeper }
    type deeper struct{ other }"""
    assert api(program_of(tmp_path, {"a.go": FAR + source})).keys() == {
        "Ambiguous -> far.example/pb.B",
        "Shows -> far.example/pb.C",
        "Shows -> far.example/pb.Row",
    }


def test_only_the_edges_that_may_lead_to_a_rules_target_are_found(tmp_path):
    source = """type A struct{ *B; Idle Idle }
    type B struct{ *A; Next C }
    type C struct{ Row pb.Row }
    type Idle struct{ row pb.Row }"""
    program = program_of(tmp_path, {"a.go": FAR + source})

    def pairs(*through):
        edges = ApiEdges(CheckedProgram(program), "far.example/pb".__eq__, *through)
        return {(short(edge.source), short(edge.target)) for edge in edges.of(program.packages)}

    leak = ("C", "far.example/pb.Row")
    assert pairs() == {leak}
    assert pairs("example.com/m".__eq__) == {leak, ("A", "B"), ("A", "C"), ("B", "A"), ("B", "C")}


def test_names_through_absent_and_blank_imports(tmp_path):
    source = """package m
    import (_ "embed"; "far.example/go-thing"; . "far.example/dot"; "C")
    func f() { odd.Do(Dotted, local, Local, C.x) }
    var local, Local int"""
    assert names(program_of(tmp_path, {"a.go": source})) == {
        "embed": [("embed._", 2)],
        "far.example/dot": [("far.example/dot.Dotted", 3)],
        "far.example/go-thing": [("far.example/go-thing.Do", 3)],
    }


def test_names_of_two_absent_dot_imports_cannot_be_told(tmp_path):
    source = 'package m\nimport . "far.example/a"\nimport . "far.example/b"\nvar _ = Either'
    assert names(program_of(tmp_path, {"a.go": source})) == {
        "far.example/a": [("far.example/a._", 2)],
        "far.example/b": [("far.example/b._", 3)],
    }


def test_a_broken_body_is_unread_source(tmp_path):
    program = program_of(tmp_path, {"a.go": FAR + "func f() { pb.Do(+) }"})
    names(program)
    assert [(d.severity, d.line) for d in program.log.diagnostics()] == [("error", 3)]


def test_a_commit_is_read_again_from_git(tmp_path, git):
    repo = Repo(tmp_path, {"go.mod": GO_MOD, "a.go": FAR + "func F() pb.Old"})
    commit = repo.git("rev-parse", "HEAD").stdout.strip()
    repo.write({"a.go": FAR + "func F() pb.New"})
    with open_project([tmp_path]).at_commit(commit) as project:
        program = program_in(project)
        assert api(program).keys() == {"F -> far.example/pb.Old"}
        assert names(program) == {"far.example/pb": [("far.example/pb.Old", 3)]}
