import pytest

from tests.support.oracle import build_tool, run_go


@pytest.fixture(scope="session")
def typegraph(go, tmp_path_factory):
    return build_tool(go, "typegraph", tmp_path_factory.mktemp("typegraph"))


@pytest.fixture(scope="session")
def go_source(go):
    return f"{run_go(go, 'env', 'GOROOT').strip()}/src"
