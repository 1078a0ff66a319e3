"""A check that knows nothing of baselines, renames or formats gets them all from the gate."""

import json

import pytest

from godeps.config import formats
from godeps.config.invocation import invoke
from godeps.gate.checks.base import Check
from godeps.gate.finding import Category, Evidence, Finding, FindingType, Reference
from godeps.gate.formats import render_result
from godeps.gate.plan import GatePlan
from godeps.gate.run import Gate
from godeps.graph import Site
from godeps.progress_listener import Listener
from tests.support.repos import Repo, types

BANS = Category("bans", lambda found: f"{len(found)} banned", "ban", "Use something else.")


class NobodyUsesLegacy(Check):
    def __init__(self, snapshot):
        self.name, self.graphs = "file", snapshot.at("type")
        self.flagged = {pair for pair in self.graphs.pairs if pair[1].endswith(".Legacy")}

    def undecided(self, accepted, scope):
        return set()

    def findings(self, new, additions):
        references = [Reference(*pair, Site("a.go", 2, "field", None), 1) for pair in sorted(new)]
        return [
            Finding(
                category=BANS,
                type=FindingType("legacy", "Legacy", "Legacy is used.", "Do not."),
                title="Legacy is used",
                anchor=found,
                is_anchor_certain=True,
                name_of=str,
                evidence=lambda found=found: [Evidence("Here", [found])],
                identity=found[:2],
                data=lambda found=found: [{"user": found.source, "why": "Legacy is used"}],
            )
            for found in references
        ]


def run(repo, against=None):
    gate = Gate(GatePlan(invoke("check", [str(repo.root)], {}), rewrites=False), Listener())
    gate.checks = [NobodyUsesLegacy]
    return gate.run(against, explain=True)[0]


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path, {"a.go": types("Cart>Legacy Old>Legacy")})


def test_a_merge_base_accepts_it_under_a_new_name(repo):
    repo.write({"a.go": types("ShoppingCart>Legacy Old>Legacy Extra>Legacy")})
    result = run(repo, against="main")
    assert [finding.anchor.source for finding in result.findings] == ["example.com/m.Extra"]
    assert [rename.new for rename in result.renames] == ["example.com/m.ShoppingCart"]


def test_a_baseline_accepts_it_and_is_pruned(repo):
    lines = (f"file example.com/m.{name} -> example.com/m.Legacy\n" for name in ("Cart", "Old"))
    head = "godeps baseline 1\nlevels type,package,module\nedges declared\n"
    repo.write({"godeps.baseline": head + "".join(lines), "a.go": types("Cart>Legacy Old")})
    result = run(repo)
    assert result.passed
    assert [entry.source for entry in result.kept] == ["example.com/m.Cart"]
    assert [entry.source for entry in result.stale] == ["example.com/m.Old"]


@pytest.mark.parametrize("format", formats.CHECK)
def test_every_format_tells_it(repo, format):
    text = render_result(run(repo), format)
    assert "Legacy is used" in text
    assert "example.com/m.Cart" in text
    assert "cycle" not in text.replace("recursive", "")
    if format == "json":
        assert (json.loads(text)["findings"], len(json.loads(text)["bans"])) == ([], 2)
