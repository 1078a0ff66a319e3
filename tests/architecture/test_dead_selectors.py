"""A deleted folder stops nothing, but a mistyped or outdated selector never switches a rule off."""

import shutil

import pytest

from tests.gate.test_rules import go, rule
from tests.support.repos import Repo

CONFIG = """\
[check]
level = ["package", "component"]
[[diagram]]
output = "map.svg"
level = "component"
[components]
web = ["./web/..."]
legacy = ["./legacy/..."]
app = ["./app/...", "./jobs/..."]
domain = ["./domain/..."]
"""
LAYERS = 'layers = ["web", "legacy", "app", "domain"]'


@pytest.fixture
def repo(tmp_path, git):
    files = {
        "web/a.go": go("web", "./app", code="type Page int"),
        "legacy/a.go": go("legacy", "./app"),
        "app/a.go": go("app", "./domain"),
        "jobs/a.go": go("jobs"),
        "domain/a.go": go("domain"),
    }
    return Repo(tmp_path, {**files, "godeps.toml": CONFIG})


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --against main",
        "baseline",
        "show web",
        "docs",
        "why web domain --level package",
        "graph --format json --color-by component",
        "graph web --format json --level component",
    ],
)
def test_a_component_that_no_rule_names_is_one_warning(repo, command):
    repo.write({"godeps.toml": CONFIG + rule('from = ["domain"]\nonly = ["std"]')})
    shutil.rmtree(repo.root / "legacy")
    done = repo.godeps(*command.split())
    warning = "warning: godeps.toml:8: './legacy/...' matches no package"
    assert (done.code, done.err.count(warning)) == (0, 1), done.err


@pytest.mark.parametrize(
    ("body", "folder"),
    [
        (LAYERS, "legacy"),
        (LAYERS, "jobs"),
        ('independent = [["web", "./domain"], "legacy", "./jobs", "./domain/..."]', "legacy"),
        ('from = ["domain"]\ndeny = ["web", "legacy"]', "legacy"),
        ('from = ["domain"]\ndeny = ["web", "./legacy"]', "legacy"),
        ('from = ["domain"]\nonly = ["std", "./jobs"]', "jobs"),
        ('from = ["own", "!legacy"]\ndeny = ["web"]', "legacy"),
        ('from = ["domain"]\nonly = []\nexcept-names = ["example.com/m/jobs.T"]', "jobs"),
    ],
)
def test_a_rule_outlives_a_deleted_folder_and_still_guards(repo, body, folder):
    repo.commit({"godeps.toml": CONFIG + rule(body)})
    shutil.rmtree(repo.root / folder)
    for done in repo.godeps("check"), repo.against():
        assert (done.code, f"'./{folder}/...' matches no package" in done.err) == (0, True)
    repo.write({"domain/x/a.go": go("x", "./web")})
    assert "breaks the rule r: domain/x -> web" in repo.godeps("check").out


def test_a_similar_name_in_another_part_is_no_sign_of_a_mistake(repo):
    repo.commit({"godeps.toml": CONFIG + rule(LAYERS), "web/legacy2/a.go": go("legacy2")})
    shutil.rmtree(repo.root / "legacy")
    assert repo.godeps("check").code == 0


@pytest.mark.parametrize("new", ["core", "app/domain"])
def test_a_renamed_folder_does_not_slip_out_of_its_layer(repo, new):
    repo.write({"godeps.toml": CONFIG + rule(LAYERS), "app/a.go": go("app")})
    (repo.root / "domain").rename(repo.root / new)
    for command in "check", "baseline":
        done = repo.godeps(command)
        assert done.code == 2
        assert done.err.startswith("error: godeps.toml:10: './domain/...' matches no package")
    assert repo.godeps("show", "web").code == 0


@pytest.mark.parametrize(
    "body", ['from = ["legacy"]\ndeny = ["os"]', 'from = ["app"]\ndeny = ["legacy"]']
)
def test_a_rule_that_is_about_the_deleted_folder_alone_is_an_error(repo, body):
    repo.write({"godeps.toml": CONFIG + rule(body), "legacy/a.go": None})
    done = repo.godeps("check")
    assert (done.code, "The rule 'r' depends on it" in done.err) == (2, True)


@pytest.mark.parametrize(
    "config",
    [
        CONFIG + rule('from = ["domain"]\ndeny = ["web", "./server/..."]'),
        CONFIG + rule('from = ["domain"]\ndeny = ["web", "legasy"]'),
        CONFIG + rule('from = ["own", "!./legasy/..."]\ndeny = ["os"]'),
        CONFIG + rule('from = ["web"]\nonly = ["std", "own", "!./db/..."]'),
        CONFIG.replace("./legacy", "./old") + rule(LAYERS),
        CONFIG.replace("./legacy", "./legasy") + 'rest = ["own"]\n' + rule(LAYERS),
    ],
)
def test_a_mistake_is_no_deletion(repo, config):
    repo.write({"godeps.toml": config})
    done = repo.godeps("check")
    assert (done.code, "depends on it" in done.err) == (2, True)
