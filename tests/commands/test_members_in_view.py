"""A class diagram reads the members of the packages in its view, and of no others."""

import json

from godeps.commands.graph import graph
from godeps.golang.graphs import members
from godeps.progress_listener import Listener
from tests.support.graphs import run
from tests.support.trees import GO_MOD, write_tree

FILES = {
    "go.mod": GO_MOD,
    "a/a.go": "package a\ntype A struct{ Shown B; hidden int }\ntype B int",
    "far/far.go": "package far\ntype Far struct{ X int }",
}


def test_only_the_packages_in_view_are_described(tmp_path, monkeypatch):
    read, describe = [], members.describe
    monkeypatch.setattr(members, "describe", lambda *given: read.append(given) or describe(*given))
    flags = {"focus": ("a.A",), "members": "exported", "format": "json", "cache": False}
    outcome = graph([str(write_tree(tmp_path, FILES))], flags, Listener())
    assert [source.split()[1] for source, _ in read] == [b"a"]
    assert [m["name"] for m in json.loads(outcome.content)["nodes"][0]["members"]] == ["Shown"]


def test_the_warnings_of_the_view_stay(tmp_path):
    flags = "--focus a.A --members all --hide Nothing --format mermaid"
    done = run("graph", *flags.split(), cwd=write_tree(tmp_path, FILES))
    assert "nothing is hidden" in done.stderr
    assert "hidden int" in done.stdout
