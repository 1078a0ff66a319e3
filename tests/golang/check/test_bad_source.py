"""Broken, cyclic and extremely deep code makes less known, and nothing else."""

import pytest

from tests.support.graphs import codes, edges, graph_of

HEAD = 'package m\nimport "unsafe"\n'
HEAD += "type S struct{ f int; next *S }\nfunc id[T any](v T) T { return v }\n"
DEPTH = 30_000  # Recursion through C would overflow the stack long before.


def chain(first, each):
    return first + "".join(each.format(n + 1, n) for n in range(DEPTH))


DEEP = {
    "parentheses": f"var x = {'(' * DEPTH}S{{}}{')' * DEPTH}",
    "calls": f"var x = {'id(' * DEPTH}S{{}}{')' * DEPTH}",
    "selectors": f"var x = S{{}}{'.next' * DEPTH}",
    "types": f"var y {'[]' * DEPTH}S\nvar x = id(y){'[0]' * DEPTH}",
    "generic types": f"func g[T any](v {'*' * 5000}T) T\nvar x = g(new({'*' * 4999}S))",
    "variables": chain("var v0 S\n", "var v{} = v{}\n") + f"var x = v{DEPTH}",
    "aliases": chain("type T0 = S\n", "type T{} = T{}\n") + f"var x T{DEPTH}",
    "definitions": chain("type T0 S\n", "type T{} T{}\n") + f"var x T{DEPTH}",
    "embeddings": chain("type T0 = S\n", "type T{} struct{{ T{} }}\n") + f"var x T{DEPTH}",
    "constants": chain("const c0 = 2\n", "const c{0} = c{1} * c{1}\n")
    + f"var y [c{DEPTH}]S\nvar x = y[0]",
    "offsets": f"var y {'[unsafe.Offsetof(' * 200}[1]S{'{}[0].f)]S' * 200}\nvar x = y[0]",
    "doubling": "type D0[T any] = T\n"
    + "".join(f"type D{n + 1}[T any] = struct{{ a, b D{n}[T] }}\n" for n in range(60))
    + "func g[T any](D60[T]) T\nvar y D60[S]\nvar x = g(y)",
}


@pytest.mark.parametrize("name", DEEP)
def test_depth_has_no_limit(tmp_path, name):
    source = f"{HEAD}func use() {{ x.f++ }}\n{DEEP[name]}\n"
    assert "use -> S.f" in edges(graph_of(tmp_path, {"a.go": source}, level="symbol"))


@pytest.mark.parametrize(
    "source",
    [
        "var x = y\nvar y = x",
        "type T U\ntype U T\nvar x T",
        "type T = U\ntype U = T\nvar x T",
        "type T[P any] T[[]P]\nvar x T[int]",
        "type T[P any] struct{ *T[[]P] }\nvar x T[int]",
        "type T[P any] interface{ T[[]P]; T[*P] }\nvar x T[int]",
        "func g[P P]() P\nvar x = g()",
        "func g[P []Q, Q []P]() P\nvar x = g()",
        "var x = id()",
        "var x, y = S{}",
    ],
)
def test_what_does_not_compile_is_unknown(tmp_path, source):
    graph = graph_of(tmp_path, {"a.go": f"{HEAD}func use() {{ x.f++ }}\n{source}"}, level="symbol")
    assert "use -> S.f" not in edges(graph)
    assert codes(graph) == ["unknown-type"]


def test_a_syntax_error_hides_its_statement_and_what_that_declares(tmp_path):
    body = "\n_ = s.next\nif true {\ns := 1 + + * ]\n_ = s.f\n}\nid(0)\n"
    graph = graph_of(tmp_path, {"a.go": f"{HEAD}func use(s S) {{{body}}}"}, level="symbol")
    assert {edge for edge in edges(graph) if edge.startswith("use")} == {
        "use -> S",
        "use -> S.next",
        "use -> id",
    }
    assert "syntax" in codes(graph)


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD}func f() {{}}".encode("utf-16"),
        f"{HEAD}func f() {{\n<<<<<<< ours\nid(1)\n=======\nid(2)\n>>>>>>> theirs\n}}".encode(),
        f"{HEAD}func f() {{ {{ }}\n".encode(),
    ],
)
def test_a_damaged_file_is_one_error(tmp_path, content):
    assert codes(graph_of(tmp_path, {"a.go": content, "b.go": "package m"}, level="symbol")) == [
        "syntax"
    ]


def test_the_way_a_file_is_saved_changes_nothing(tmp_path):
    source = f"{HEAD}func use(s S) {{ // é\n\ts. /* a\nb */ next.\n\t\tf++\n}}"
    saved = "\ufeff" + source.replace("\n", "\r\n")
    first, second = (graph_of(tmp_path, {"a.go": text}, level="symbol") for text in (source, saved))
    assert first == second
    assert "use -> S.f" in edges(first)
