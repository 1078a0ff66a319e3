"""`godeps init` on a layered service: what it writes passes, and its rules catch what is feared."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.gate.test_rules import PGX, go
from tests.support.repos import Repo, types

FILES = "godeps.toml", "godeps.baseline", "godeps-map.svg"


@pytest.fixture
def repo(tmp_path, git):
    imports = {
        "cmd/server": ["./internal/controller", "./internal/repo", "./internal/usecase"],
        "tools/seed": ["./internal/repo"],
        "internal/controller": ["./internal/usecase", "./internal/entity", "net/http"],
        "internal/usecase": ["./internal/repo", "./internal/entity"],
        "internal/repo": ["./internal/entity", PGX],
        "internal/entity": ["time"],
        "plugins/mail": ["./plugins/base"],
        "plugins/sms": ["./plugins/base"],
        "plugins/base": [],
    }
    files = {f"{f}/a.go": go(f.rpartition("/")[2], *paths) for f, paths in imports.items()}
    return Repo(tmp_path, {**files, "internal/entity/cycle.go": types("A>B B>A", "entity")})


def uncomment(repo, *names):
    """Switch on the suggested rules with these names, or all."""
    file = repo.root / "godeps.toml"
    blocks = file.read_text().split("\n\n")
    chosen = (
        b.startswith("# [[rule]]") and (not names or b.split('"')[1] in names) for b in blocks
    )
    new = (re.sub(r"(?m)^# ", "", b) if on else b for b, on in zip(blocks, chosen, strict=True))
    file.write_text("\n\n".join(new))


def test_a_client_beside_internal_packages_stays_public(repo):
    for folder in "plugins", "tools":
        shutil.rmtree(repo.root / folder)
    repo.write({"cmd/server/a.go": go("main", "./internal/controller")})
    assert tomllib.loads(repo.godeps("init", "-o", "-").out)["public"] == []
    repo.write({"client/a.go": "package client\nfunc New() {}"})
    assert repo.godeps("init").code == 0
    assert "client" not in repo.godeps("unused").out


def test_all_that_it_writes_passes(repo):
    done = repo.godeps("init")
    assert (done.code, done.out, "Run this in CI: godeps check" in done.err) == (0, "", True)
    written = repo.git("status", "--porcelain").stdout.split()[1::2]
    assert sorted(written) == sorted(FILES)
    levels = tomllib.loads((repo.root / "godeps.toml").read_text())["check"]["level"]
    assert levels == ["type", "package", "component", "module"]
    assert repo.godeps("check", "--strict").code == repo.godeps("docs", "--check").code == 0
    uncomment(repo)
    assert len(tomllib.loads((repo.root / "godeps.toml").read_text())["rule"]) == 7
    assert repo.godeps("check", "--strict").code == 0


@pytest.mark.parametrize(
    ("rule", "folder", "imported"),
    [
        ("pure-domain", "internal/entity", "google.golang.org/protobuf/proto"),
        ("handlers-not-storage", "internal/controller", "./internal/repo"),
        ("database-access", "internal/usecase", "database/sql"),
        ("database-access", "internal/usecase", "gorm.io/gorm"),
        ("logic-not-transport", "internal/repo/cache", "./internal/controller"),
        ("plugins-apart", "plugins/sms", "./plugins/mail"),
        ("core-stands-alone", "plugins/sms", "./tools/seed"),
        ("layers", "internal/repo/cache", "./internal/usecase"),
    ],
)
def test_each_suggested_rule_catches_its_change(repo, rule, folder, imported):
    repo.godeps("init")
    uncomment(repo, rule)
    repo.write({f"{folder}/new.go": go(folder.rpartition("/")[2], imported)})
    done = repo.godeps("check")
    assert (done.code, f"{folder}/new.go:2: An import breaks the rule {rule}" in done.out) == (
        1,
        True,
    )


def suggested(repo):
    text = re.sub(r"(?m)^# ", "", repo.godeps("init", "-o", "-").out.partition("always hold.")[2])
    return {rule["name"]: rule for rule in tomllib.loads(text)["rule"]}


def test_each_suggested_layer_uses_the_next_and_unrelated_parts_are_free(repo):
    rules = suggested(repo)
    assert rules["layers"]["layers"] == ["controller", "usecase", "repo", "entity"]
    assert "github.com/jackc/pgx/v5" in rules["database-access"]["deny"]
    repo.write({"go.mod": f"module example.com/m\nrequire {PGX} v5.0.0\n"})
    assert "github.com/jackc/pgx/..." in suggested(repo)["database-access"]["deny"]


def test_storage_that_uses_a_wrapper_today_may_use_the_driver(repo):
    repo.write({"internal/repo/a.go": go("repo", "./postgres"), "postgres/a.go": go("pg", PGX)})
    assert suggested(repo)["database-access"]["from"] == ["own", "!postgres", "!repo"]


def test_rules_for_parts_that_only_interfaces_join(tmp_path, git):
    imports = {
        "internal/cmd": ["./internal/http/handlers", "./internal/database", "./internal/domains"],
        "internal/http/handlers": ["./internal/model"],
        "internal/domains": ["./internal/model"],
        "internal/database": ["./internal/model", "database/sql"],
        "internal/model": ["./internal/utils/text"],
        "internal/testutil": ["testing", "./internal/database"],
        "internal/storage": [],
        "internal/utils/text": [],
        "internal/utils/number": [],
        "internal/utils/req": ["net/http"],
    }
    files = {f"{f}/a.go": go(f.rpartition("/")[2], *paths) for f, paths in imports.items()}
    repo = Repo(tmp_path, {**files, "main.go": go("main", "./internal/cmd")})
    repo.godeps("init")
    uncomment(repo)
    no_rows = 'package domains\nimport "database/sql"\nvar Missing = sql.ErrNoRows'
    repo.write(
        {
            "cmd/migrate/main.go": go("main", "./internal/cmd"),
            "internal/testutil/b.go": go("testutil", "database/sql"),
            "internal/model/b.go": go("model", "./internal/utils/number"),
            "internal/domains/b.go": no_rows,
        }
    )
    assert (done := repo.godeps("check")).code == 0, done.out
    repo.write(
        {
            "internal/http/handlers/c.go": go("handlers", "./internal/database"),
            "internal/domains/c.go": go("domains", "./internal/http/handlers"),
            "internal/model/c.go": go("model", "./internal/utils/req"),
            "internal/storage/c.go": go("storage", "database/sql"),
        }
    )
    assert {
        ("handlers", "handlers-not-storage"),
        ("domains", "logic-not-transport"),
        ("model", "pure-domain"),
        ("storage", "database-access"),
    } <= {
        *re.findall(r"(\w+)/c.go:2: An import breaks the rule ([\w-]+)", repo.godeps("check").out)
    }


def test_tools_and_examples_are_no_peers(repo):
    repo.write({"plugins/sms/a.go": None})
    repo.write({f"plugins/{name}/a.go": go("main") for name in ("cmd", "examples")})
    assert "plugins-apart" not in suggested(repo)


def test_the_two_parts_of_a_plugin_host_are_no_peers(repo):
    repo.write({"plugins/a.go": go("plugins", "./plugins/mail", "./plugins/sms")})
    assert "plugins-apart" not in suggested(repo)
    repo.write({"plugins/push/a.go": go("push")})
    assert "plugins-apart" in suggested(repo)


def test_services_of_one_shape_share_their_rules(tmp_path, git):
    files = {"svc/common/go.mod": "module example.com/m/svc/common", "svc/common/a.go": go("a")}
    for name in "ab":
        top = f"svc/{name}"
        files[f"{top}/go.mod"] = f"module example.com/m/{top}"
        files[f"{top}/domain/a.go"] = go("domain", "./svc/common")
    rules = suggested(Repo(tmp_path, {**files, "tests/model/a.go": go("model", PGX)}))
    assert rules["modules-apart"]["independent"] == ["./svc/*/...", "!./svc/common/..."]
    assert PGX not in str(rules["pure-domain"])


def test_a_project_of_one_package_gets_a_map_of_its_types(tmp_path, git):
    repo = Repo(tmp_path, {"a.go": types("A>B", "m")})
    assert repo.godeps("init").code == repo.godeps("docs", "--check").code == 0
    config = tomllib.loads((repo.root / "godeps.toml").read_text())
    assert ("components" in config, config["diagram"][0]["level"]) == (False, "type")
    assert ("dir" in config["check"]["level"], repo.godeps("check").code) == (True, 0)


def test_a_program_without_types_gets_a_map_of_its_imports(tmp_path, git):
    repo = Repo(tmp_path, {"main.go": 'package main\nimport _ "example.org/x"\nfunc main() {}'})
    assert repo.godeps("init").code == repo.godeps("docs", "--check").code == 0
    assert "1 package · 1 more from outside" in (repo.root / "godeps-map.svg").read_text()


def components(repo):
    return tomllib.loads(repo.godeps("init", "-o", "-").out)["components"]


def test_no_component_has_the_name_of_a_standard_package(repo):
    repo.write({"internal/log/a.go": go("log"), "errors/a.go": go("errors")})
    found = components(repo)
    assert found["internal/log"] == ["./internal/log/..."]
    assert found["errors-folder"] == ["./errors/..."]


def test_a_dead_folder_can_go_with_all_rules_on(repo):
    repo.write({"internal/repo/repotest/a.go": go("repotest", "testing")})
    repo.godeps("init")
    uncomment(repo)
    repo.commit({"internal/usecase/usecasetest/a.go": go("usecasetest", "testing")})
    for folder in "internal/repo/repotest", "plugins/sms", "plugins/base":
        shutil.rmtree(repo.root / folder)
    repo.write({"plugins/mail/a.go": go("mail")})
    assert repo.godeps("check").code == repo.against().code == 0


@pytest.fixture
def impure(repo):
    repo.commit(
        {
            "internal/entity/db.go": go("entity", PGX, "database/sql", "github.com/google/uuid"),
            "internal/testutil/a.go": go("testutil", "testing"),
            "internal/usecase/seed.go": go("usecase", "./internal/testutil", "./speedtest"),
            "speedtest/a.go": go("speedtest"),
        }
    )
    return repo


def test_rules_that_nearly_hold_are_suggested_with_their_exceptions(impure):
    told = impure.godeps("init").err
    assert "pure-domain (2 exceptions)" in told
    assert "no-test-helpers (1 exception)" in told
    assert impure.godeps("check", "--strict").code == 0
    assert "unchanged" in impure.godeps("baseline").err
    uncomment(impure)
    assert impure.godeps("check", "--strict").code == 0
    impure.write({"internal/entity/http.go": go("entity", "net/http")})
    impure.write({"internal/repo/b.go": go("repo", "./internal/testutil")})
    out = impure.godeps("check").out
    assert "internal/entity/http.go:2: An import breaks the rule pure-domain" in out
    assert "internal/repo/b.go:2: An import breaks the rule no-test-helpers" in out


@pytest.mark.parametrize("written", [1, 2])
def test_it_finishes_what_a_killed_run_began(impure, written):
    impure.godeps("init")
    whole = [(impure.root / name).read_bytes() for name in FILES]
    impure.write(dict.fromkeys(FILES[written:]))
    assert impure.godeps("init").code == 0
    assert [(impure.root / name).read_bytes() for name in FILES] == whole
    assert impure.godeps("init").code == 2


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_it_is_killed_after_each_write(impure, writes):
    code = (
        "import os, sys; from godeps.cli import run_command\n"
        f"left, replace = [*range({writes})], os.replace\n"
        "os.replace = lambda *paths: (replace(*paths), left.pop(), left or os._exit(9))\n"
        "run_command(['init', '--no-cache'])"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=impure.root).returncode == 9
    assert impure.godeps("init").code == impure.godeps("docs", "--check").code == 0
    assert (impure.root / FILES[0]).read_text() == impure.godeps("init", "-o", "-").out
    uncomment(impure)
    assert impure.godeps("check", "--strict").code == 0


def test_finishing_keeps_what_a_person_wrote_meanwhile(repo):
    repo.godeps("init")
    config, baseline = ((repo.root / name).read_text() + "# Mine\n" for name in FILES[:2])
    repo.write({"godeps.baseline": baseline, "godeps-map.svg": None})
    assert repo.godeps("init").code == 0
    repo.write({"godeps.toml": config, "godeps-map.svg": None})
    assert repo.godeps("init").code == 2
    assert [(repo.root / name).read_text() for name in FILES[:2]] == [config, baseline]


@pytest.mark.parametrize("name", FILES)
def test_it_never_overwrites(repo, name):
    repo.commit({name: "mine"})
    done = repo.godeps("init")
    assert (done.code, f"{name} exists" in done.err) == (2, True)
    assert repo.git("status", "--porcelain").stdout == ""


def test_it_warns_of_a_file_that_git_would_leave_out_of_the_commit(repo):
    repo.commit({".gitignore": "*.toml\n"})
    assert re.findall(r"warning: git ignores (\S+),", repo.godeps("init").err) == ["godeps.toml"]


def test_it_does_not_shadow_a_config_further_up(repo):
    repo.commit({"godeps.toml": ""})
    assert repo.godeps("init", "internal").code == 2


def test_it_prints_the_same_config_and_writes_nothing(repo):
    printed = repo.godeps("init", "-o", "-").out
    assert repo.git("status", "--porcelain").stdout == ""
    repo.godeps("init")
    assert (repo.root / "godeps.toml").read_text() == printed == repo.godeps("init", "-o", "-").out


def test_unread_source_writes_nothing_until_it_is_excluded(repo):
    repo.commit({"broken/b.go": "package b\ntype B struct {"})
    assert (repo.godeps("init").code, repo.git("status", "--porcelain").stdout) == (2, "")
    assert repo.godeps("init", "--exclude", "broken").code == repo.godeps("check").code == 0


@pytest.mark.parametrize("folder", ["log", "own", "a b", 'q"r', "é", "[x]"])
def test_odd_folders_and_a_project_in_a_subfolder(tmp_path, git, folder):
    files = {f"api/{name}/a.go": go("a", "log") for name in (folder, "other")}
    repo = Repo(
        tmp_path, {**files, "api/go.mod": "module example.com/api", "api/docs/index.md": ""}
    )
    done = repo.godeps("init", "api")
    assert (done.code, "godeps check api" in done.err) == (0, True), done.err
    assert (repo.root / "api/docs/godeps-map.svg").exists()
    uncomment(Repo(repo.root / "api"))
    assert repo.godeps("check", "api").code == repo.godeps("docs", "--check", "api").code == 0


def test_a_late_failure_leaves_no_file(repo):
    repo.commit({"!x/a.go": go("x")})
    assert (repo.godeps("init").code, repo.git("status", "--porcelain").stdout) == (2, "")


@pytest.mark.parametrize("glob", ["api/c/bad.go", "./api/c", "c/bad.go", "bad.go"])
def test_an_exclusion_holds_from_the_folder_of_the_config(tmp_path, git, glob):
    files = {"api/go.mod": "module x.io/api", "api/a/a.go": go("a"), "api/c/bad.go": "type {"}
    repo = Repo(tmp_path, files)
    assert repo.godeps("init", "api", "--exclude", glob).code == 0
    assert repo.godeps("check", cwd="api").code == 0


def test_a_file_that_a_sparse_checkout_hides_is_not_overwritten(repo):
    repo.commit({"docs/godeps-map.svg": "mine"})
    repo.git("sparse-checkout", "set", "cmd")
    assert (repo.godeps("init").code, repo.git("status", "--porcelain").stdout) == (2, "")


def test_the_components_are_those_of_the_map_and_cover_every_build(repo):
    before = components(repo)
    folders = "internal/repo/win", "internal/registry/keys", "service"
    repo.write({f"{folder}/a_windows.go": go("a") for folder in folders})
    more = {"internal/registry": ["./internal/registry/..."], "service": ["./service/..."]}
    assert components(repo) == before | more


def test_an_application_may_have_much_of_its_code_outside_internal(repo):
    shutil.rmtree(repo.root / "tools")
    shutil.rmtree(repo.root / "plugins/sms")
    repo.write({"cmd/server/a.go": go("main", "./internal/controller", "./plugins/mail")})
    assert tomllib.loads(repo.godeps("init", "-o", "-").out)["public"] == []


@pytest.mark.parametrize(
    ("module", "beside", "is_denied"),
    [
        ("github.com/pocketbase/dbx", "database/sql", True),
        ("github.com/upper/db/v4", "database/sql", True),
        ("xorm.io/xorm", "database/sql", True),
        ("github.com/hashicorp/terraform", "database/sql", False),
        ("github.com/godbus/dbus", "database/sql", False),
        ("github.com/oschwald/geo-mmdb", "time", False),
    ],
)
def test_a_wrapper_of_the_database_is_denied_with_it(repo, module, beside, is_denied):
    repo.write({"go.mod": f"module example.com/m\nrequire {module} v4.0.0\n"})
    repo.write({"plugins/mail/b.go": go("mail", module, beside)})
    pattern = f"{module.removesuffix('/v4')}/..."
    assert (pattern in suggested(repo)["database-access"]["deny"]) == is_denied
