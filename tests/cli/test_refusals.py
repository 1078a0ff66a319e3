"""A mistake in a command line, or in a file that people write, gets a message with its cause."""

import pytest

from tests.support.repos import godeps_in, types
from tests.support.trees import GO_MOD, write_tree

RULE = '[[rule]]\nname = "r"\nfrom = ["./a"]\ndeny = ["./b"]\n'


@pytest.fixture
def tree(tmp_path):
    files = {"go.mod": GO_MOD, "a/a.go": types("A", "a"), "b/b.go": types("B", "b")}
    return write_tree(tmp_path, files)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chek", "no command 'chek'; did you mean 'check'?"),
        ("docs --check --fresh", "--check writes nothing"),
        ("init -o x.toml", "-o takes only '-'"),
        ("graph -o a", "a: this is a folder"),
        ("graph -o new/", "new: this is a folder"),
        ("graph godeps.svg a", "godeps.svg: a saved graph must be the only PATH"),
        ("graph godeps.svg", "godeps.svg would replace the graph that it is drawn from"),
        ("graph godeps.svg -o b.svg --tests", "--tests chooses Go source"),
        ("graph --platform linux/amd46", "unknown ARCH 'amd46'; did you mean 'amd64'?"),
        ("graph --tags a;b", "--tags: 'a;b' is no build tag"),
        ("graph --package a*b*c*d*e*f*g", "has more than 5 wildcards"),
        ("graph --edges ,", "--edges: expected at least one value"),
        ("check --edges implements", "implements edges never make a cycle"),
    ],
)
def test_in_a_command_line(tree, line, message):
    godeps_in(tree, "graph")
    picture = (tree / "godeps.svg").read_bytes()
    done = godeps_in(tree, *line.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert (tree / "godeps.svg").read_bytes() == picture


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("godeps.toml", '[rule]\nname = "r"', ":1: write each rule as a section of its own"),
        ("godeps.toml", RULE.replace('name = "r"\n', ""), ":1: this rule needs a name"),
        ("godeps.toml", RULE.replace('"r"', '"r s"'), ":2: [[rule]] name: 'r s' must hold no"),
        ("godeps.toml", RULE.replace("./b", "a*b*c*d*e*f*g"), ":4: deny: 'a*b*c*d*e*f*g' has"),
        ("godeps.toml", f'{RULE}except-names = ["fmt"]', ":5: 'fmt' is no name; did you mean"),
        (
            "godeps.toml",
            f'{RULE}except_names = ["a.B"]\nexcept-names = ["a.B"]',
            ":6: [[rule]] except-names is set twice",
        ),
        ("godeps.toml", '[diagram]\noutput = "a.svg"', ": write each diagram as a section"),
        ("godeps.toml", "[check]\nallow = 1", ":2: [check] allow: write each entry as a section"),
        ("godeps.toml", '[[check.allow]]\nreason = "x"', ":1: [check] allow: an entry lacks its"),
        ("godeps.toml", "x = " + "[" * 20_000, ": not valid TOML: it nests too deeply"),
        ("godeps.toml", "x\0", ": holds NUL bytes"),
        ("godeps.baseline", "godeps baseline 2\ngodeps baseline 1", ":2: an earlier line names"),
        ("godeps.baseline", "godeps baseline 2\nlevels type\nlevels dir", ":3: an earlier `level"),
        ("a/x.go", "//go:build (a\n\npackage a", ":1: the //go:build line lacks a ')'"),
        ("a/x.go", "//go:build a b\n\npackage a", ":1: the //go:build line has an unexpected 'b'"),
        ("a/x.go", "//go:build a\n//go:build b\n\npackage a", ":2: there is more than one"),
        ("a/x.go", "package a\nvar x = 1 \\\n", ":2: unexpected"),
        ("go.mod", "require a.b/c v1.0.0\n", ":1: there is no module directive"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_in_a_file(tree, name, text, message):
    done = godeps_in(write_tree(tree, {name: text}), "check")
    assert (done.code, done.out) == (2, "")
    assert f"error: {name}{message}" in done.err


def test_a_constraint_with_too_many_terms_hides_no_cycle(tree):
    constraint = " && ".join(f"(a{n} || b{n})" for n in range(10))
    write_tree(tree, {"a/x.go": f"//go:build {constraint}\n\n{types('X>Y Y>X', 'a')}"})
    done = godeps_in(tree, "check")
    assert done.code == 1
    assert "a.X -> a.Y" in done.out
