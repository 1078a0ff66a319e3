"""The graphs that leave out what cannot differ must give the difference that whole ones do."""

import json

import pytest

from tests.support.repos import Repo

LIB = "package lib\ntype Conn struct{ Host, Port, User string }\n"


def user(name, path, text):
    return {f"{name}/a.go": f'package {name}\nimport x "{path}"\n{text}\n'}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            {"lib/a.go": LIB, **user("b", "example.com/m/lib", "type B struct{ c x.Conn }")},
            {"lib/a.go": "package lib"},
        ),
        (
            {"lib/a.go": LIB, **user("b", "example.com/m/lib", "type B interface{ x.Late }")},
            {"lib/a.go": LIB + "type Late interface{}"},
        ),
        (
            user("a", "x.io/v1", "type A struct{ n x.Node }")
            | user("b", "x.io/v1", "type B []x.Node"),
            user("a", "x.io/v2", "type A struct{ n x.Node }"),
        ),
        (
            user("a", "example.com/m/b", "type A struct{}")
            | user("b", "example.com/m/a", "type B struct{ a x.A }"),
            user("a", "example.com/m/b", "type A struct{ b *x.B }"),
        ),
        (
            {"fork/go.mod": "module my/fork", "fork/a.go": LIB}
            | user("b", "x.io/lib", "type B struct{ c x.Conn }"),
            {"go.mod": "module example.com/m\nrequire x.io/lib v1.0.0\nreplace x.io/lib => ./fork"},
        ),
    ],
    ids=["stale user", "early user", "outside type", "cycle of imports", "go.mod"],
)
def test_the_difference_is_that_of_the_whole_graphs(git, tmp_path, old, new):
    repo = Repo(tmp_path / "repo", old)
    repo.godeps("graph", "-o", "../old.json")
    repo.write(new)
    repo.godeps("graph", "-o", "../new.json")
    part, whole = (
        json.loads(repo.godeps("diff", *sides, "--format=json").out)
        for sides in (["HEAD"], ["../old.json", "../new.json"])
    )
    assert whole["added_edges"] or whole["removed_edges"]
    for key in "tangles", "added_edges", "removed_edges":
        assert part[key] == whole[key]
