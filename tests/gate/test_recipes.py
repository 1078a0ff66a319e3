"""The recipes, the action and the hooks, run on git repositories as their hosts would run them."""

import json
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
WITH_ACTION, WITH_SARIF, GITLAB, PRE_COMMIT = map(yaml.safe_load, RECIPES)
ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
# The godeps under test is installed already, so no test needs the network.
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
MARKER = "<!-- godeps: --output 图/types.svg -->\n<!-- /godeps -->\n"


def shell(repo, script, **variables):
    env = {**os.environ, "PATH": PATH, **{name: str(value) for name, value in variables.items()}}
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)


@pytest.fixture
def repo(tmp_path, git):
    return Repo(tmp_path / "repo", {"a.go": types("A>B")})


def commit_id(repo, ref):
    return repo.git("rev-parse", ref).stdout.strip()


def open_request(repo, adds_cycle, is_merged):
    """Check out a request, or its merge with a target that has gained a cycle since they parted."""
    repo.git("switch", "--create", "request")
    repo.commit({"a.go": types("A>B B>A" if adds_cycle else "A>B C")})
    repo.git("switch", "main")
    repo.commit({"x.go": types("X>Y Y>X")})
    repo.git("update-ref", "refs/remotes/origin/main", "main")
    repo.git("switch", "--detach", "main" if is_merged else "request")
    if is_merged:
        repo.git("merge", "--no-ff", "--no-edit", "request")
    repo.git("remote", "add", "origin", repo.root)


def evaluated(text, context):
    """Fill in GitHub's expressions. Their `&&` and `||` work as Python's `and` and `or` do."""

    def value(expression):
        code = re.sub(r"\w+(\.[\w-]+)+", lambda name: repr(context.get(name[0], "")), expression[1])
        return eval(code.replace("&&", "and").replace("||", "or"), {"format": str.format})

    return re.sub(r"\$\{\{(.*?)\}\}", value, text)


@pytest.fixture
def run_action(repo, tmp_path):
    """Its Python starts only if it is told where its libraries are, like one in a container."""
    python = tmp_path / "tool cache/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(
        "#!/bin/sh\n"
        f'[ "${{LD_LIBRARY_PATH%%:*}}" = "{python.parent.parent}/lib" ] || exit 127\n'
        'case " $* " in *" -m pip install "*) exit 0;; esac\n'
        f'exec "{sys.executable}" "$@"\n'
    )
    python.chmod(0o755)

    def run(inputs, **variables):
        context = {"steps.python.outputs.python-path": str(python)}
        for name, declared in ACTION["inputs"].items():
            context[f"inputs.{name}"] = inputs.get(name, declared["default"])
        variables |= {
            "RUNNER_TEMP": tmp_path,
            "GITHUB_WORKSPACE": repo.root,
            "GITHUB_ACTION_PATH": REPOSITORY,
            "GITHUB_STEP_SUMMARY": tmp_path / "summary.md",
        }
        for step in (step for step in ACTION["runs"]["steps"] if "run" in step):
            env = {name: evaluated(text, context) for name, text in step["env"].items()}
            if (done := shell(repo, step["run"], **variables, **env)).returncode:
                break
        return done

    return run


def recipes_inputs(context):
    inputs = WITH_ACTION["jobs"]["godeps"]["steps"][-1]["with"]
    return {name: evaluated(text, context) for name, text in inputs.items()}


def test_actionlint_accepts_the_workflows(repo):
    # As a local action, so that its inputs are checked too.
    shutil.copy(REPOSITORY / "action.yml", repo.root)
    for number, text in enumerate(RECIPES[:2]):
        repo.write({f".github/workflows/{number}.yml": text.replace("OWNER/godeps@main", "./")})
    done = subprocess.run([find_tool("actionlint")], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("adds_cycle", [False, True])
@pytest.mark.parametrize("event", ["pull_request", "merge_group"])
def test_the_action_blames_a_request_for_its_own_cycles_only(repo, run_action, event, adds_cycle):
    assert event in WITH_ACTION[True]  # YAML 1.1 reads the key `on` as true.
    open_request(repo, adds_cycle, is_merged=True)
    context = {
        "pull_request": {"github.base_ref": "main"},
        "merge_group": {"github.event.merge_group.base_sha": commit_id(repo, "main")},
    }
    done = run_action(recipes_inputs(context[event]))
    blamed = re.findall("^::error file=(.*?),", done.stdout, re.M)
    assert (done.returncode, blamed) == ((1, ["a.go"]) if adds_cycle else (0, []))


def test_on_a_push_the_action_goes_by_the_baseline(repo, run_action):
    repo.commit({"a.go": types("A>B B>A")})
    assert run_action(recipes_inputs({})).returncode == 1
    repo.godeps("baseline")
    assert run_action(recipes_inputs({})).returncode == 0


def test_an_empty_base_ref_is_named_as_the_cause(repo, run_action):
    repo.git("remote", "add", "origin", repo.root)
    done = run_action({"against": "origin/"})
    assert (done.returncode, "git fetch" in done.stderr) == (2, False)
    assert "is a variable unset?" in done.stderr


def test_the_action_reads_a_checkout_that_another_user_owns(run_action):
    # This is git's own switch for testing that case.
    done = run_action({"against": "main"}, GIT_TEST_ASSUME_DIFFERENT_OWNER=1)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("wanted", ["true", "false"])
def test_the_action_can_add_the_diff_to_its_summary(repo, run_action, tmp_path, wanted):
    open_request(repo, adds_cycle=False, is_merged=False)
    done = run_action({"against": "origin/main", "diff": wanted, "path": "./..."})
    summary = (tmp_path / "summary.md").read_text()
    assert (done.returncode, "`type C struct`" in summary) == (0, wanted == "true")
    assert "Removed" not in summary


@pytest.mark.parametrize(("kinds", "code"), [("breaking", 1), ("tags", 0), ("typo", 1)])
def test_the_action_fails_on_the_kinds_of_change_that_it_is_given(repo, run_action, kinds, code):
    repo.commit({"f.go": "package m\nfunc F()"})
    repo.write({"f.go": None})
    assert run_action({"against": "main", "fail-on": kinds}).returncode == code


def test_the_action_keeps_its_inputs_as_text(repo, run_action, tmp_path):
    repo.write({"a.go": types("A>B B>A")})
    repo.git("branch", "$(false)")
    done = run_action({"against": "$(false)", "args": "--exclude *.pb.go"})
    assert (done.returncode, done.stdout[:26]) == (1, "::error file=a.go,line=3,t")
    assert (tmp_path / "summary.md").read_text().startswith("## godeps: New cycles")


def test_the_sarif_recipe_writes_the_file_that_it_uploads(repo):
    repo.commit({"a.go": types("A>B B>A")})
    *_, check, upload, docs = WITH_SARIF["jobs"]["godeps"]["steps"]
    assert [shell(repo, step["run"]).returncode for step in (check, docs)] == [1, 0]
    (run,) = json.loads((repo.root / upload["with"]["sarif_file"]).read_text())["runs"]
    assert len(run["results"]) == 1


def run_gitlab_job(repo, **variables):
    """Return the exit code, and the files that the report blames."""
    job = GITLAB["godeps"]
    done = shell(repo, "\n".join(job["script"][1:]), **variables)
    report = repo.root / job["artifacts"]["reports"]["codequality"]
    issues = json.loads(report.read_text()) if report.exists() else None
    return done.returncode, issues and [issue["location"]["path"] for issue in issues]


@pytest.mark.parametrize("adds_cycle", [False, True])
@pytest.mark.parametrize("is_merged", [False, True])
def test_gitlab_blames_a_request_for_its_own_cycles_only(repo, is_merged, adds_cycle):
    open_request(repo, adds_cycle, is_merged)
    assert run_gitlab_job(
        repo,
        CI_MERGE_REQUEST_DIFF_BASE_SHA=commit_id(repo, "request~"),
        CI_MERGE_REQUEST_TARGET_BRANCH_SHA=commit_id(repo, "main") if is_merged else "",
    ) == ((1, ["a.go"]) if adds_cycle else (0, []))


def test_gitlab_gets_a_report_from_the_default_branch(repo):
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in GITLAB["godeps"]["rules"]
    repo.commit({"a.go": types("A>B B>A")})
    assert run_gitlab_job(repo, CI_COMMIT_BRANCH="main") == (0, [])


def test_gitlab_does_not_pass_a_request_that_has_no_base(repo):
    assert run_gitlab_job(repo) == (2, None)


@pytest.fixture
def commit(repo, tmp_path):
    """Install the recipe's hooks, and return a function that tries a real commit."""
    declared = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    by_id = {hook["id"]: hook | {"language": "system"} for hook in declared}
    hooks = [by_id[hook["id"]] | hook for hook in PRE_COMMIT["repos"][0]["hooks"]]
    repo.commit(
        {".pre-commit-config.yaml": yaml.dump({"repos": [{"repo": "local", "hooks": hooks}]})}
    )
    home = tmp_path / "home"
    shell(repo, "python -m pre_commit install", PRE_COMMIT_HOME=home).check_returncode()
    git = "git -c user.name=godeps -c user.email=godeps@example.com -c commit.gpgsign=false"
    return lambda paths="": shell(repo, f"{git} commit -m Additions {paths}", PRE_COMMIT_HOME=home)


def test_pre_commit_stops_a_new_cycle(repo, commit):
    repo.write({"a.go": types("A>B B>A")})
    done = commit("--all")
    assert (done.returncode, "A new type cycle" in done.stderr) == (1, True)


def test_pre_commit_runs_both_hooks_when_files_are_only_deleted(repo, commit):
    repo.write({"x.go": types("X>Y"), "README.md": "<!-- godeps: -->\n<!-- /godeps -->\n"})
    repo.godeps("docs")
    repo.git("add", "--all")
    repo.git("commit", "--no-verify", "--message=Add X")
    repo.git("rm", "x.go")
    done = commit()
    assert re.findall(r"^godeps (\w+)\.+(\w+)$", done.stderr, re.M) == [
        ("check", "Passed"),
        ("docs", "Failed"),
    ]


def test_pre_commit_stops_a_commit_until_it_holds_the_new_picture(repo, commit):
    repo.write({"README.md": MARKER.replace("\n", "\n![Types](图/types.svg)\n", 1)})
    repo.git("add", "--all")
    for _ in ("drawn just now", "up to date, but still not added"):
        done = commit()
        assert (done.returncode, "图/types.svg: not in the commit" in done.stderr) == (1, True)
    repo.git("add", "--all")
    assert commit("README.md").returncode == 1
    assert commit().returncode == 0


def test_pre_commit_does_not_ask_for_an_ignored_picture_or_that_of_a_draft(repo, commit):
    repo.write({".gitignore": "/a.svg\n", "godeps.toml": '[[diagram]]\noutput = "a.svg"\n'})
    repo.git("add", "--all")
    repo.write({"draft.md": MARKER})
    assert commit().returncode == 0
    assert [(repo.root / name).exists() for name in ("a.svg", "图/types.svg")] == [True, True]
