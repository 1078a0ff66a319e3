"""`except-names` excuses an import only if each name that goes through it is known and allowed."""

import pytest

from tests.support.repos import godeps_in
from tests.support.trees import GO_MOD, write_tree

RULE = """[[rule]]
name = "r"
from = ["./app"]
deny = ["./db"]
except-names = ["example.com/m/db.Row"]
"""
DB = "package db\ntype Row struct{ Table int }\nconst Table = 1"
PLAIN = 'package app\nimport "example.com/m/db"\nvar _ db.Row\n'
DOT = 'package app\nimport . "example.com/m/db"\nvar _ Row\n'


def code(folder, files, *flags):
    write_tree(folder, {"go.mod": GO_MOD, "godeps.toml": RULE, "db/db.go": DB, **files})
    first, second = (godeps_in(folder, "check", *flags) for _ in range(2))
    assert first.code == second.code, "the cache changed the verdict"
    return first.code


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (PLAIN + "var _ = db.Row{Table: 1}.Table", 0),
        (PLAIN + "var _ = db.NotYetGenerated", 1),
        (DOT + "var _ = Row{Table: 1}", 0),
        (DOT + "var _ = map[int]int{Table: 1}", 1),
        (DOT + "var _ = NotYetGenerated", 1),
    ],
)
def test_members_are_no_names_and_undeclared_names_are(tmp_path, source, expected):
    assert code(tmp_path, {"app/a.go": source}) == expected


@pytest.mark.parametrize(("windows", "expected"), [("map[int]int", 1), ("Row", 0)])
def test_a_name_means_what_it_does_in_the_files_own_build(tmp_path, windows, expected):
    files = {
        "app/a_linux.go": "package app\ntype t struct{ Table int }\nvar Row int",
        "app/a_windows.go": f"{DOT}type t {windows}\nvar _ = t{{Table: 1}}",
    }
    assert code(tmp_path, files) == expected


def test_a_name_of_another_build_hides_no_dot_import(tmp_path):
    files = {"app/a_linux.go": "package app\nvar Table int", "app/a_js.go": DOT + "var _ = Table"}
    assert code(tmp_path, files) == 1


@pytest.mark.parametrize(
    ("more", "expected"), [("", 0), ("var _ = db.Table", 1), ("func f() { db.Row{+} }", 1)]
)
def test_a_chain_through_an_excluded_file(tmp_path, more, expected):
    files = {
        "godeps.toml": RULE + "transitive = true",
        "app/a.go": 'package app\nimport _ "example.com/m/mid"',
        "mid/mid.go": "package mid",
        "mid/skip.go": PLAIN.replace("app", "mid") + more,
    }
    assert code(tmp_path, files, "--exclude", "mid/skip.go") == expected
