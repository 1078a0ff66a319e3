"""The Go code in this repository is in order."""

import subprocess

import pytest

from tests.support.oracle import TOOLS, run_go
from tests.support.trees import FIXTURE


def test_fixture_builds_and_vets(go):
    run_go(go, "build", "./...", folder=FIXTURE)
    run_go(go, "vet", "./...", folder=FIXTURE)


def test_tools_vet(go):
    run_go(go, "vet", "./...", folder=TOOLS)


@pytest.mark.parametrize("folder", [FIXTURE, TOOLS], ids=["fixture", "tools"])
def test_is_formatted(go, folder):
    gofmt = f"{run_go(go, 'env', 'GOROOT').strip()}/bin/gofmt"
    assert subprocess.check_output([gofmt, "-l", folder], text=True) == ""
