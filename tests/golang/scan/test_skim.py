"""The skim against tree-sitter's parse of whole files."""

import subprocess
from pathlib import Path

import pytest
import tree_sitter_go
from tree_sitter import Language, Parser

from godeps.golang.scan.skim import Method, SkimmedDeclaration, skim

KEPT = ("package_clause", "import_declaration", "type_declaration")


def squeezed(text):
    return b"".join(text.split())


def by_skim(source):
    return [
        squeezed(p.text if isinstance(p, SkimmedDeclaration) else p.receiver + p.name + p.signature)
        if isinstance(p, SkimmedDeclaration | Method)
        else p
        for p in skim(source)
    ]


def by_parse(source, root):
    pieces = []
    for node in root.named_children:
        if node.type in KEPT:
            pieces.append(squeezed(node.text))
        elif node.type == "method_declaration":
            last = node.child_by_field_name("result") or node.child_by_field_name("parameters")
            start = node.child_by_field_name("receiver").start_byte
            pieces.append(squeezed(source[start : last.end_byte]))
    return pieces


def test_the_skim_agrees_with_a_whole_parse_on_real_code(go):
    goroot = Path(subprocess.check_output([go, "env", "GOROOT"], text=True).strip())
    parser = Parser(Language(tree_sitter_go.language()))
    compared = 0
    for path in sorted(path for top in ("go", "net") for path in goroot.glob(f"src/{top}/**/*.go")):
        if "testdata" in path.parts:
            continue
        source = path.read_bytes()
        root = parser.parse(source).root_node
        if not root.has_error:
            assert by_skim(source) == by_parse(source, root), path
            compared += 1
    assert compared > 500


@pytest.mark.parametrize(
    "skipped",
    [
        b"var f = func() {}",
        b"var f =\n// A comment\nfunc(a int) {}",
        b"var f\tfunc() func()",
        b"var c chan\nfunc()",
        b"const x = 1.",
        b"const x = 6 / 2 /* a\nb */ const y = '\\''",
        b"func f() struct  { x int } { return struct{ x int }{} }",
        b"func f(a [len([1]int{1})]int) {}",
        b"func\nf[T interface{ ~int }]()",
        b'func f() { _ = "\\\\"; _ = \'"\' /* } */ }',
    ],
)
def test_a_statement_ends_where_go_ends_it(skipped):
    assert by_skim(skipped + b"\nfunc (T) M() {}") == [b"(T)M()"]
