"""The recipes, the action and the hooks, through the tools that consume them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.conftest import find_tool
from tests.support.repos import Repo, types
from tests.support.trees import REPOSITORY

RECIPES = re.findall(r"```yaml\n(.*?)```", (REPOSITORY / "docs/recipes.md").read_text(), re.S)


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path / "repo", {"a.go": types("A>B")})
    repo.write({"a.go": types("A>B B>A")})
    return repo


def test_actionlint_accepts_the_workflows(repo):
    workflows = [recipe for recipe in RECIPES if "runs-on" in recipe]
    assert len(workflows) == 2
    # As a local action, so that its inputs are checked too.
    shutil.copy(REPOSITORY / "action.yml", repo.root)
    for number, text in enumerate(workflows):
        repo.write({f".github/workflows/{number}.yml": text.replace("OWNER/godeps@main", "./")})
    done = subprocess.run([find_tool("actionlint")], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_actions_script(repo, tmp_path):
    script = yaml.safe_load((REPOSITORY / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    summary = tmp_path / "summary.md"
    repo.git("branch", "$(false)")
    env = {
        **os.environ,
        "PYTHON": sys.executable,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(summary),
        "GODEPS_PATH": ".",
        "GODEPS_AGAINST": "$(false)",
        "GODEPS_ARGS": "--exclude *.pb.go",
    }
    command = ["bash", "-eo", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout[:26]) == (1, "::error file=a.go,line=3,t")
    assert summary.read_text().startswith("## godeps: New cycles")


def test_pre_commit_runs_the_hook(repo, tmp_path):
    hooks = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    # The godeps under test is installed already, so the test needs no network.
    local = [hook | {"language": "system"} for hook in hooks]
    repo.write(
        {".pre-commit-config.yaml": yaml.dump({"repos": [{"repo": "local", "hooks": local}]})}
    )
    repo.git("add", "--all")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PRE_COMMIT_HOME": str(tmp_path / "home")}
    command = [sys.executable, "-m", "pre_commit", "run", "godeps-check"]
    done = subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)
    assert (done.returncode, "A new type cycle" in done.stdout) == (1, True)
