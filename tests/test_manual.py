"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from godeps.config.file import load_config
from godeps.sources.project import open_project
from tests.conftest import find_tool
from tests.support.repos import Repo
from tests.support.trees import FIXTURE, REPOSITORY, write_tree

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if line.startswith("godeps ")]


@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=lambda page: page.stem)
def test_the_commands_work_on_the_fixture(page, tmp_path, git):
    repo = Repo(shutil.copytree(FIXTURE, tmp_path / "repo"))
    repo.git("init", "--initial-branch=main")
    if not any(line.startswith("godeps init") for line in commands(page)):
        repo.write({"godeps.toml": '[[diagram]]\noutput = "types.mmd"'})
    repo.commit()
    repo.commit()
    for ref in "remotes/origin/main", "tags/v1.2.0", "tags/v1.3.0":
        repo.git("update-ref", f"refs/{ref}", "HEAD")
    if any("| dot" in line for line in commands(page)):
        find_tool("dot")
    script = "\n".join(['godeps() { "$PYTHON" -m godeps "$@"; }', *commands(page)])
    env = {**os.environ, "PYTHON": sys.executable}
    shell = ["bash", "-exo", "pipefail", "-c", script]
    done = subprocess.run(shell, cwd=repo.root, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_python_example(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    (example,) = blocks(REPOSITORY / "docs/api.md", "python")
    exec(example, names := {})
    assert f'class="id_{names["hub"]}"' in names["svg"]


def test_the_configs_are_valid(tmp_path):
    examples = [text for page in PAGES for text in blocks(page, "toml") if "[project" not in text]
    assert examples
    for example in examples:
        assert load_config(open_project([write_tree(tmp_path, {"godeps.toml": example})])).folder


@pages
def test_the_links(page):
    assert page.read_text().startswith("# ")
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
