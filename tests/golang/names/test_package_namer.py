import pytest

from tests.support.graphs import codes, edges, graph_of, outside


def source(imports, fields, rest=""):
    lines = "\n".join(path if '"' in path else f'"{path}"' for path in imports)
    return f"package m\nimport (\n{lines}\n)\ntype A struct{{ {fields} }}\n{rest}"


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("a.example/x/log", "log"),
        ("a.example/go-redis/v9", "redis"),
        ("gopkg.in/yaml.v3", "yaml"),
        ("a.example/nats.go", "nats"),
        ("a.example/consul-go", "consul"),
        ("a.example/api/autoscaling/v2", "v2"),
        ("a.example/api/compute/v1", "compute"),
    ],
)
def test_a_conventional_name_is_no_guess(tmp_path, path, name):
    graph = graph_of(tmp_path, {"a.go": source([path, "b.example/other"], f"x {name}.T")})
    assert outside(graph) == {f"{path}.T"}
    assert graph.nodes[0].package_name == name or graph.nodes[1].package_name == name
    assert not graph.diagnostics


@pytest.mark.parametrize(
    ("imports", "rest"),
    [
        (["a.example/odd"], ""),
        (["a.example/odd", "b.example/errors"], "var e = errors.New()"),
        (["a.example/odd", 'e "b.example/errors"', "fmt"], ""),
    ],
)
def test_a_name_found_by_elimination_is_a_note(tmp_path, imports, rest):
    graph = graph_of(tmp_path, {"a.go": source(imports, "x surprise.T", rest)})
    assert outside(graph) == {"a.example/odd.T"}
    assert [(d.severity, d.code) for d in graph.diagnostics] == [("note", "guessed")]


def test_the_path_may_spell_the_name(tmp_path):
    imports = ["a.example/cu/blas", "a.example/cu/dnn"]
    graph = graph_of(tmp_path, {"a.go": source(imports, "x cublas.B; y cudnn.D")})
    assert outside(graph) == {"a.example/cu/blas.B", "a.example/cu/dnn.D"}


def test_one_file_settles_another(tmp_path):
    files = {
        "a.go": source(["a.example/odd", "b.example/strange"], "x one.T; y two.U"),
        "z.go": 'package m\nimport "b.example/strange"\ntype Z one.T',
    }
    assert outside(graph_of(tmp_path, files)) == {"b.example/strange.T", "a.example/odd.U"}


@pytest.mark.parametrize(
    ("imports", "fields"),
    [
        (["a.example/odd", "b.example/strange"], "x one.T"),
        (["a.example/odd"], "x one.T; y two.T"),
        (['. "a.example/odd"', '. "b.example/strange"'], "x T"),
        (["fmt"], "x typo.T"),
        (["fmt"], "x Missing"),
    ],
)
def test_what_cannot_be_told_is_a_warning_and_no_edge(tmp_path, imports, fields):
    graph = graph_of(tmp_path, {"a.go": source(imports, fields)})
    assert not graph.edges
    assert {(d.severity, d.code, d.file) for d in graph.diagnostics} == {
        ("warning", "unresolved", "a.go")
    }


def test_the_standard_library_settles_dot_imports(tmp_path):
    imports = ['. "time"', '. "strings"', '. "a.example/odd"']
    graph = graph_of(tmp_path, {"a.go": source(imports, "x Builder; y Duration; z Other")})
    assert outside(graph) == {"strings.Builder", "time.Duration", "a.example/odd.Other"}
    assert codes(graph) == ["guessed"]


def test_vendor_tells_the_name(tmp_path):
    files = {
        "a.go": source(["a.example/odd", "b.example/strange"], "x one.T"),
        "vendor/b.example/strange/s.go": "package one\ntype T interface{}",
    }
    graph = graph_of(tmp_path, files)
    assert edges(graph) == {"A -> b.example/strange.T"}
    assert (graph.nodes[0].kind, graph.nodes[0].external) == ("interface", True)
    assert not graph.diagnostics


def test_a_constant_of_an_absent_package_is_no_type(tmp_path):
    graph = graph_of(
        tmp_path, {"a.go": source(["a.example/x", "crypto/md5"], "a [x.N][md5.Size]int")}
    )
    assert not graph.edges
    assert not graph.diagnostics


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ('"example.com/m/client"', "a.example/kv/client/v3", "clientv3"),
        ('"example.com/m/client"', "a.example/kv/client", "store"),
        ('client "b.example/other"', "a.example/kv/client", "store"),
        ('"b.example/client"', "a.example/kv/client/v3", "clientv3"),
    ],
)
def test_an_import_whose_usual_name_is_taken_gets_the_name_that_is_left(
    tmp_path, first, second, name
):
    files = {
        "a.go": f'package m\nimport ({first}; "{second}")\ntype A func(client.O, {name}.Conn)',
        "client/c.go": "package client\ntype O int",
    }
    assert f"A -> {second}.Conn" in edges(graph_of(tmp_path, files))
