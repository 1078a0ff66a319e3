"""Each use case refuses unread source itself, with no help from the command line."""

import pytest

from godeps.commands.baseline import baseline
from godeps.commands.check import check
from godeps.commands.diff.command import diff
from godeps.commands.docs import docs
from godeps.commands.graph import graph
from godeps.commands.report import report
from godeps.commands.split import split
from godeps.commands.why import why
from godeps.progress_listener import Listener
from godeps.unread_source import UnreadSourceError
from tests.support.repos import types
from tests.support.trees import GO_MOD, write_tree


@pytest.fixture(autouse=True)
def broken_project(tmp_path, monkeypatch):
    files = {
        "go.mod": GO_MOD,
        "godeps.toml": '[[diagram]]\noutput = "types.mmd"',
        "a.go": types("A>B"),
        "broken.go": "package m\ntype C struct {",
    }
    monkeypatch.chdir(write_tree(tmp_path, files))


@pytest.mark.parametrize(
    "run",
    [
        lambda listener: check([], {}, listener),
        lambda listener: baseline([], {}, listener, accept_new=True),
        lambda listener: docs(".", {}, listener, check=False, fresh=False),
        lambda listener: diff(".", ".", {}, listener),
        lambda listener: split(".", None, {}, listener),
    ],
    ids=["check", "baseline", "docs", "diff", "split"],
)
def test_an_answer_that_needs_all_source_is_refused(run, tmp_path):
    before = sorted(tmp_path.iterdir())
    with pytest.raises(UnreadSourceError, match=r"broken\.go:2"):
        run(Listener())
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize("run", [graph, report, lambda *rest: why("A", "B", *rest)])
def test_the_others_tell_the_listener_and_go_on(run):
    told = []
    listener = Listener()
    listener.diagnostics = told.extend
    assert run([], {"format": "json"}, listener).content
    assert [(found.severity, found.file) for found in told] == [("error", "broken.go")]
