"""What `make windows` has found under wine, in tests that run anywhere."""

import os
import subprocess
import sys

import pytest

from tests.support.repos import godeps_in, types
from tests.support.trees import FIXTURE, GO_MOD, write_tree


@pytest.mark.parametrize(
    ("arguments", "code", "stream"),
    [
        (["docs", "--check"], 1, "stdout"),
        (["check"], 1, "stdout"),
        (["docs"], 0, "stderr"),
        (["graph", "设计/absent"], 2, "stderr"),
        (["graph", "--设计"], 2, "stderr"),
    ],
)
def test_both_pipes_get_utf8_whatever_the_code_page(tmp_path, arguments, code, stream):
    page = "<!-- godeps: -->\n<!-- /godeps -->\n"
    write_tree(tmp_path, {"go.mod": GO_MOD, "设计.go": types("A>B B>A"), "设计.md": page})
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "godeps", *arguments]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True)
    assert (done.returncode, "设计" in getattr(done, stream).decode()) == (code, True)


@pytest.mark.parametrize(
    "line",
    [
        "why ./api/ ./store/",
        "why ./api/ ./store/ --level package",
        "why ./api/ ./store/ --level dir",
        "why ./api/... ./store",
        "why ./api/server.go ./geo/geo.go --level file",
        "graph --level file --focus api/server.go",
        "split routing/",
        "split ../go_src/routing",
    ],
)
def test_a_path_may_have_backslashes(line):
    with_slashes, with_backslashes = (
        godeps_in(FIXTURE, *line.replace("/", separator).split(), "--format", "json")
        for separator in "/\\"
    )
    assert (with_slashes.code, with_backslashes) == (0, with_slashes)
