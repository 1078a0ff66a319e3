"""godeps and go/types give the same types, kinds, edges and sites."""

import pytest

from tests.support.oracle import compare_tree, run_go
from tests.support.programs import generate_module
from tests.support.trees import CASES, FIXTURE, unpack_case, write_tree

SELECTIONS = [
    pytest.param([], id="default"),
    pytest.param(["--tests"], id="tests"),
    pytest.param(["--platform", "windows/arm64", "--tags", "extra"], id="windows"),
]
# Generic methods are newer than the go/parser that the tests run on.
PARSABLE_CASES = [case for case in CASES if case.stem != "generic-method"]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return write_tree(tmp_path_factory.mktemp("programs"), generate_module(range(30)))


@pytest.mark.parametrize("flags", SELECTIONS)
def test_fixture(typegraph, flags):
    comparison = compare_tree(typegraph, FIXTURE, *flags)
    assert comparison.go_errors == []
    assert comparison.differences == []
    assert comparison.types > 50


@pytest.mark.parametrize("case", PARSABLE_CASES, ids=lambda case: case.stem)
def test_case(typegraph, case, tmp_path):
    want = unpack_case(case, tmp_path)
    comparison = compare_tree(typegraph, tmp_path)
    assert comparison.differences == []
    assert comparison.types == sum(line.startswith("node ") for line in want)


@pytest.mark.parametrize("flags", SELECTIONS)
def test_generated_programs(typegraph, programs, flags):
    comparison = compare_tree(typegraph, programs, *flags)
    assert comparison.go_errors == []
    assert comparison.differences == []
    assert comparison.edges > 4000


def test_generated_programs_compile(go, tmp_path):
    """go/types vouches for the declarations of them all, but skips bodies and unused imports."""
    run_go(go, "build", "./...", folder=write_tree(tmp_path, generate_module(range(5))))


def test_go_itself(typegraph, go_source):
    comparison = compare_tree(typegraph, go_source)
    assert comparison.go_errors == []
    assert comparison.differences == []
    assert comparison.types > 4000
    assert comparison.edges > 9000
