"""`diff` and `show` look only at some types, and must find what the whole graph has."""

import json
import random

import pytest

import godeps
from tests.commands.test_diff_review import answer, arrows
from tests.support.repos import Repo

API = "package api\ntype I interface{ M(); N(int) }\n"
FULL = "type T int\nfunc (T) M()\nfunc (T) N(int)\n"
USER = 'package b\nimport "example.com/m/api"\n'


@pytest.mark.parametrize(
    ("unchanged", "old", "new", "lost"),
    [
        (
            {"b/t_plan9.go": f"package b\n{FULL}"},
            API,
            API.replace("M()", "M(); O()"),
            "b.T>api.I",
        ),
        (
            {
                "b/t.go": "package b\ntype T int\nfunc (T) N(int)",
                "b/m.go": "//go:build special\n\npackage b\nfunc (T) M()",
            },
            API,
            API.replace("N(int)", "N(bool)"),
            "b.T>api.I",
        ),
        (
            {"b/i_darwin.go": "package b\ntype I interface{ M() }"},
            f"package api\n{FULL}",
            "package api\ntype T int\nfunc (T) N(int)",
            "api.T>b.I",
        ),
        (
            {"b/b.go": USER + "type I interface{ M([2]int) }\ntype T int\nfunc (T) M([api.N]int)"},
            "package api\nconst N = 2",
            "package api\nconst N = 3",
            "b.T>b.I",
        ),
        (
            {"b/b.go": USER + "type I interface{ M(int) }\ntype T int\nfunc (T) M(api.A)"},
            "package api\ntype A = int",
            "package api\ntype A = bool",
            "b.T>b.I",
        ),
        (
            {
                "b/b.go": USER + "type I interface{ M(interface{ O() }) }\n"
                "type T int\nfunc (T) M(interface{ api.J })"
            },
            "package api\ntype J interface{ O() }",
            "package api\ntype J interface{ P() }",
            "b.T>b.I",
        ),
    ],
    ids=["port", "tag", "interface of a port", "array length", "alias", "literal"],
)
def test_an_unchanged_file_loses_an_implementation(git, tmp_path, unchanged, old, new, lost):
    repo = Repo(tmp_path / "repo", {"api/a.go": old, **unchanged})
    repo.write({"api/a.go": new})
    assert arrows(answer(repo, "HEAD")["implements"]["lost"]) == lost
    assert arrows(answer(repo, ".", "HEAD")["implements"]["gained"]) == lost


METHODS = ["A()", "B(int)", "c()", "Close() error", "Error() string", "B(bool)"]


def package(random, number):
    """Two interfaces, two structs, an alias and a redefinition, which may build on earlier ones."""

    def some_methods(least):
        return random.sample(METHODS[:-1] if least else METHODS[2:], random.randint(least, 3))

    def earlier(kind, *others):
        return random.choice([*others, *(f"p{n}.{kind}{i}" for n in range(number) for i in (0, 1))])

    lines = [f"package p{number}", 'import "io"', "var _ io.Closer"]
    lines[1:1] = [f'import "example.com/m/p{n}"' for n in range(number)]
    for i in 0, 1:
        embedded = earlier("I", "", "", "error", "io.Closer")
        lines += [f"type I{i} interface{{", *some_methods(1), embedded, "}"]
        embedded = earlier(random.choice("SIAD"), "", "error", "io.Closer", f"I{i}")
        lines += [f"type S{i} struct{{ {embedded} }}", f"type A{i} = S{i}", f"type D{i} S{i}"]
        lines += [f"func (*S{i}) {method}" for method in some_methods(0)]
    return "\n".join(lines)


def whole_graph(root):
    graph = godeps.extract_graph(root, edges=["implements"], external="none")
    return {(edge.source, edge.target) for edge in graph.edges}


@pytest.mark.parametrize("seed", range(8))
def test_diff_and_show_agree_with_the_whole_graph(git, tmp_path, seed):
    chance, root = random.Random(seed), tmp_path / "repo"
    repo = Repo(root, {f"p{n}/a.go": package(chance, n) for n in range(4)})
    before = whole_graph(root)
    repo.write({f"p{seed % 3}/a.go": package(chance, seed % 3)})
    after = whole_graph(root)
    assert before != after
    found = json.loads(repo.godeps("diff", "HEAD", "--format", "json").out)["implements"]
    assert {(e["source"], e["target"]) for e in found["lost"]} == before - after
    assert {(e["source"], e["target"]) for e in found["gained"]} == after - before
    for name in (f"example.com/m/p{n}.{kind}0" for n in (0, 3) for kind in "ISD"):
        shown = json.loads(repo.godeps("show", name, "--format", "json").out)
        pairs = {(name, other) for other in shown["implements"] if other != "io.Closer"}
        pairs |= {(other, name) for other in shown["implementers"]}
        assert pairs == {pair for pair in after if name in pair}


def test_a_method_goes_to_the_type_of_the_builds_of_its_file(git, tmp_path):
    files = {
        "a/usual.go": '//go:build !small\n\npackage a\nimport "expvar"\ntype Int = expvar.Int',
        "a/small.go": "//go:build small\n\npackage a\ntype Int struct{}\ntype Step int",
    }
    repo = Repo(tmp_path / "repo", files)
    repo.write({"a/add.go": "//go:build small\n\npackage a\nfunc (*Int) Add(Step) {}"})
    done = repo.godeps("diff", "HEAD")
    assert "receiver" not in done.err
    assert "Int -> a.Step" in done.out.replace("Int -> Step", "Int -> a.Step")


def test_a_type_gets_methods_from_an_alias_of_a_literal(git, tmp_path):
    embedder = "package b\ntype A = interface{ M(); N(int) }\ntype T struct{ A }"
    repo = Repo(tmp_path / "repo", {"api/a.go": API, "b/b.go": embedder})
    assert whole_graph(tmp_path / "repo") == {("example.com/m/b.T", "example.com/m/api.I")}
    assert "Implemented by: 1" in repo.godeps("show", "api.I").out
    assert "Implements: 1" in repo.godeps("show", "b.T").out
