"""A run judges the rules of each config above and below it, and tells when one is weakened."""

import json

import pytest

from godeps.config import formats
from tests.support.repos import Repo, types
from tests.support.services import package, project


def rule(name, source, denied, more=""):
    return f'[[rule]]\nname = "{name}"\nfrom = ["{source}"]\ndeny = ["{denied}"]\n{more}'


@pytest.fixture
def repo(tmp_path, git):
    inner = '[components]\ncore = ["./domain/..."]\n' + rule("pure", "core", "database/sql")
    configs = {"godeps.toml": rule("no-log", "own", "log"), "svc/godeps.toml": inner}
    return Repo(tmp_path, project({"svc/domain": "", "svc/web": "", "tool": ""}) | configs)


def broken(repo, *arguments, cwd="."):
    done = repo.godeps("check", "--format", "json", *arguments, cwd=cwd)
    assert done.code < 2, done.err
    return sorted(f"{v['rule']} {v['file']}" for v in json.loads(done.out)["violations"])


BOTH = ["no-log svc/domain/code.go", "pure svc/domain/code.go"]


@pytest.mark.parametrize("against", [[], ["--against", "main"]])
@pytest.mark.parametrize("paths", [[], ["svc"], ["svc/domain"], ["svc", "tool"]])
def test_the_rules_above_and_below_are_judged(repo, paths, against):
    repo.write(package("svc/domain", "database/sql log"))
    assert broken(repo, *paths, *against) == BOTH
    assert broken(repo, "tool", *against) == broken(repo, "svc/web", *against) == []
    repo.commit()
    assert broken(repo, *paths, *against) == ([] if against else BOTH)


def test_a_nested_rule_binds_only_its_own_folder(repo):
    repo.write({"svc/godeps.toml": rule("no-os", "own", "os")} | package("tool", "os"))
    assert broken(repo) == []


def test_outside_git_too(repo):
    repo.write(package("svc/domain", "database/sql log"))
    (repo.root / ".git").rename(repo.root / ".old")
    assert broken(repo) == BOTH


@pytest.mark.parametrize("path", [".", "svc"])
def test_each_config_has_a_baseline_of_its_own(repo, path):
    repo.write(
        package("svc/domain", "database/sql log") | {"svc/web/t.go": types("A>B B>A", "web")}
    )
    assert repo.godeps("baseline", path).code == 0
    outer, inner = ((repo.root / f / "godeps.baseline").read_text() for f in (".", "svc"))
    assert ("rule no-log" in outer, "rule pure" in outer) == (True, False)
    assert ("rule no-log" in inner, "rule pure" in inner) == (False, True)
    assert [repo.godeps("check", p, "--strict").code for p in (".", "svc")] == [0, 0]
    repo.write(package("svc/domain", "log"))
    assert repo.godeps("check", "--strict").code == 1
    repo.godeps("baseline")
    inner = (repo.root / "svc/godeps.baseline").read_text()
    assert ("rule pure" in inner, "web.A" in inner) == (False, path == "svc")


@pytest.mark.parametrize("path", [".", "svc"])
def test_a_cycle_needs_a_line_in_only_one_baseline(repo, path):
    repo.godeps("baseline")
    repo.commit()
    repo.write({"svc/web/t.go": types("A>B B>A", "web")})
    repo.godeps("baseline", path, "--accept-new")
    runs = [(folder, *flags) for folder in (".", "svc") for flags in ([], ["--against", "HEAD"])]
    assert [repo.godeps("check", *run).code for run in runs] == [0] * 4
    repo.commit({"svc/web/t.go": None})
    repo.write({"svc/web/t.go": types("A>B B>A", "web")})
    assert [repo.godeps("check", *run).code for run in runs] == [0, 1, 0, 1]


@pytest.mark.parametrize("path", [".", "svc"])
@pytest.mark.parametrize("has_level", ["godeps.toml", "svc/godeps.toml"])
def test_no_config_turns_a_level_off(repo, path, has_level):
    configs = dict.fromkeys(["godeps.toml", "svc/godeps.toml"], 'exclude = ["x"]')
    repo.write({**configs, has_level: '[check]\nlevel = ["dir"]'})
    repo.write(package("svc/web", "./svc/domain") | package("svc/domain/a", "./svc/web"))
    assert repo.godeps("check", path).out.count("A new folder cycle") == 1


def test_each_config_has_its_own_exclusions_and_flags_hold_for_all(repo):
    repo.write(package("svc/domain", "database/sql log"))
    assert broken(repo, "--exclude", "svc/domain/code.go") == []
    assert broken(repo, "--package", "./svc/domain", "--package", "./tool") == BOTH
    assert repo.godeps("check", "--warn", "pure,no-log").code == 0
    assert repo.godeps("check", "--warn", "pur").code == 2
    inner = (repo.root / "svc/godeps.toml").read_text()
    repo.write(
        {"svc/godeps.toml": f'exclude = ["code.go"]\n{inner}', "svc/domain/d.go": "package domain"}
    )
    assert broken(repo, "svc") == broken(repo) == BOTH[:1]


def test_a_config_in_a_skipped_or_excluded_folder_does_not_count(repo):
    repo.write({"tool/testdata/godeps.toml": "[", **package("tool/testdata/x")})
    repo.write(package("tool", "./tool/testdata/x") | {"svc/godeps.toml": "["})
    assert broken(repo, "--exclude", "svc") == []
    assert "svc/godeps.toml" in repo.godeps("check").err


def test_an_empty_config_changes_nothing(repo):
    repo.write({"tool/t.go": types("A>B B>A", "tool")})
    repo.godeps("baseline")
    repo.write({"tool/godeps.toml": ""})
    assert repo.godeps("check", "tool").code == 0
    repo.write(package("tool", "log"))
    assert broken(repo, cwd="tool") == ["no-log tool/code.go"]


def test_the_components_of_a_nested_config_are_checked(repo):
    config = '[check]\nlevel = ["component"]\n[components]\na = ["./domain/..."]\nb = ["./web"]\n'
    repo.commit({"svc/godeps.toml": config} | package("svc/web", "./svc/domain"))
    repo.write(package("svc/domain/x", "./svc/web"))
    done = repo.against()
    assert (done.code, "Config: svc/godeps.toml" in done.out) == (1, True)


RULE = rule("no-log", "own", "log")
LAYERS = '[[rule]]\nname = "order"\nlayers = [{}]\n'


@pytest.mark.parametrize(
    ("before", "after", "edit"),
    [
        (RULE, "", "the rule 'no-log' is removed"),
        (RULE, None, "the rule 'no-log' is removed"),
        (RULE, RULE.replace("no-log", "quiet"), None),
        (RULE, RULE + rule("more", "own", "os"), None),
        (RULE, RULE.replace('["log"]', '["log", "os"]') + 'reason = "x"\ntests = true', None),
        (
            RULE,
            RULE.replace('["log"]', '["os"]'),
            "the rule 'no-log' no longer keeps example.com/m/svc/domain from log",
        ),
        (
            RULE,
            RULE.replace('"own"', '"own", "!./tool"'),
            "the rule 'no-log' no longer keeps example.com/m/tool from log",
        ),
        (RULE.replace("own", "./svc/domain"), RULE.replace("own", "./svc/..."), None),
        (
            '[components]\nx = ["./svc/..."]\n' + rule("r", "x", "os"),
            '[components]\nx = ["./svc/domain"]\n' + rule("r", "x", "os"),
            "the rule 'r' no longer keeps example.com/m/svc/web from os",
        ),
        (
            LAYERS.format('["./tool", "./svc/web"]'),
            LAYERS.format('"./tool", "./svc/web"'),
            "the rule 'order' no longer keeps example.com/m/tool from example.com/m/svc/web",
        ),
        ('[check]\nlevel = ["dir"]', None, "`level` drops 'dir'"),
        (RULE + "transitive = true", RULE, "the rule 'no-log' drops `transitive`"),
        (
            LAYERS.format('"./tool", "./svc/..."'),
            LAYERS.format('"./svc/...", "./tool"'),
            "the rule 'order' no longer keeps example.com/m/svc/domain from example.com/m/tool",
        ),
        ("", 'exclude = ["tool"]', "`exclude` adds 'tool'"),
        ('exclude = ["tool"]', "", None),
        ("", '[check]\nexclude = ["tool"]', "`exclude` adds 'tool'"),
        ("", '[graph]\nexclude = ["tool"]', None),
        ("", 'platform = ["js/wasm"]', "`platform` narrows the run to 'js/wasm'"),
        ("", "generated = false", "`generated` is turned off"),
        ("", '[check]\nlevel = ["package", "module"]', "`level` drops 'type'"),
        (RULE, '[check]\nwarn = ["no-log"]\n' + RULE, "`warn` adds 'no-log'"),
        ("", '[[check.allow]]\namong = ["*"]', "`[[check.allow]]` adds cycles among '*'"),
        ("[", 'exclude = ["tool"]', None),
    ],
)
def test_a_change_that_weakens_the_config_is_told(repo, before, after, edit):
    repo.commit({"godeps.toml": before})
    repo.write({"godeps.toml": after})
    done = repo.against("main", "--format", "json")
    told = [{"file": "godeps.toml", "edit": edit}] if edit else []
    assert (done.code, json.loads(done.out)["weakened"]) == (0, told)


@pytest.mark.parametrize("format", formats.CHECK)
def test_every_format_tells_of_a_deleted_nested_config(repo, format):
    repo.write({"svc/godeps.toml": None})
    out = repo.against("main", "--format", format).out
    assert ("svc/godeps.toml" in out, "is removed" in out) == (True, True)


def test_a_config_that_moves_with_its_code_is_not_weakened(repo):
    repo.git("mv", "svc", "service")
    assert json.loads(repo.against("main", "--format", "json").out)["weakened"] == []
