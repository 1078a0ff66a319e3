"""depguard's lists, translated as docs/migrating.md says, give depguard's verdicts."""

import json
import random
import tomllib
from pathlib import Path

import pytest

from tests.gate.test_rules import go, pairs, rule
from tests.support.repos import Repo

PATHS = [
    "x.org/a",
    "x.org/a/b",
    "x.org/a/b/c",
    "x.org/a/b/c/d",
    "x.org/a/e",
    "y.org/f",
    "y.org/f/g",
]


def depguard_allows(mode, allow, deny, path):
    """The longest entry that is a prefix of the path decides, and otherwise the mode."""
    entries = [entry for entry in (*allow, *deny) if path.startswith(entry)]
    return max(entries, key=len) in allow if entries else mode == "lax"


def translated(plain, negated):
    selectors = ["!" * (e in negated) + f"{e}/..." for e in sorted([*plain, *negated], key=len)]
    return selectors[next(i for i, selector in enumerate(selectors) if selector[0] != "!") :]


@pytest.mark.parametrize("mode", ["strict", "lax"])
def test_lists_sorted_from_short_to_long(tmp_path, git, mode):
    repo, draw = Repo(tmp_path, {"p/p.go": go("p", *PATHS)}), random.Random(mode)
    for _ in range(25):
        entries, cut = draw.sample(PATHS, 4), draw.randint(1, 3)
        allow, deny = entries[:cut], entries[cut:]
        form, lists = ("only", (allow, deny)) if mode == "strict" else ("deny", (deny, allow))
        listed = json.dumps(translated(*lists))
        repo.write({"godeps.toml": rule(f'from = ["own"]\n{form} = {listed}')})
        assert pairs(repo) == [f"p {p}" for p in PATHS if not depguard_allows(mode, allow, deny, p)]
        assert repo.godeps("check").err == ""


def test_the_example_is_such_a_translation():
    page = (Path(__file__).parents[2] / "docs/migrating.md").read_text(encoding="utf-8")
    (line,) = (line for line in page.splitlines() if line.startswith("only = "))
    expected = translated(["x.org/a/b/c", "x.org/a"], ["x.org/a/b"])
    assert tomllib.loads(line)["only"] == ["std", *expected]
