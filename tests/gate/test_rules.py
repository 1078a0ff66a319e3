"""Rules as a team meets them: a layered service in a real git repository."""

import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from godeps.config import formats
from tests.support.repos import Repo

M = "example.com/m"
PGX = "github.com/jackc/pgx/v5"
COMPONENTS = """\
[components]
domain = ["./entity/..."]
app = ["./usecase/..."]
adapters = ["./repo/..."]
sql = ["database/sql/...", "github.com/jackc/pgx/..."]
"""
PURE = 'from = ["domain"]\nonly = ["std"]'


def rule(body, name="r"):
    return f'[[rule]]\nname = "{name}"\n{body}\n'


def go(package, *imports, code=""):
    """A file whose first import is on line 2. Imports of the project are written ./name."""
    paths = (f"{M}/{path[2:]}" if path.startswith("./") else path for path in imports)
    return "\n".join([f"package {package}", *(f'import "{path}"' for path in paths), code, ""])


@pytest.fixture
def repo(tmp_path, git):
    files = {
        "entity/user.go": go("entity", "time", code="type User struct{ Born time.Time }"),
        "usecase/signup.go": go("usecase", "./entity", "./util"),
        "util/util.go": go("util"),
        "repo/users.go": go("repo", "./entity", PGX, code="type Row int\ntype Table int"),
        "godeps.toml": COMPONENTS + rule(PURE),
    }
    return Repo(tmp_path, files)


def configure(repo, *rules):
    repo.commit({"godeps.toml": COMPONENTS + "".join(rules)})


def violations(repo, *flags, cwd="."):
    done = repo.godeps("check", "--format", "json", *flags, cwd=cwd)
    assert done.code != 2, done.err
    found = json.loads(done.out)["violations"]
    assert done.code == any(not one["warning"] for one in found)
    return found


def pairs(repo, *flags, cwd="."):
    found = violations(repo, *flags, cwd=cwd)
    return sorted(f"{v['source']} {v['target']}".replace(f"{M}/", "") for v in found)


@pytest.fixture(params=["baseline", "against"])
def accept(request, repo):
    """Accepts today's violations, and returns the flags of a check that knows them."""

    def accept():
        if request.param == "baseline":
            assert repo.godeps("baseline", "--accept-new").code == 0
        repo.commit()
        return ["--against", "main"] * (request.param == "against")

    return accept


def test_a_finding_says_which_rule_why_and_where(repo):
    configure(repo, rule(f'{PURE}\nreason = "Entities know no database"', "pure-domain"))
    code = "func Load(c *pgx.Conn) {\n\tvar _ pgx.Conn\n\t_ = pgx.ErrNoRows\n}"
    repo.write({"entity/load.go": go("entity", PGX, code=code)})
    done = repo.godeps("check", "--against", "main")
    lines = [" ".join(line.split()) for line in done.out.splitlines()]
    assert done.code == 1
    assert lines[:6] == [
        f"entity/load.go:2: An import breaks the rule pure-domain: entity -> {PGX}",
        "Rule: domain may import only std",
        "Reason: Entities know no database",
        "Imported at:",
        f"entity/load.go:2 entity -> {PGX} import",
        "Names used through it:",
    ]
    assert lines[6].startswith("entity/load.go:3 entity -> pgx.Conn")
    assert lines[7].startswith("entity/load.go:5 entity -> pgx.ErrNoRows")
    assert "1 new violation of 1 rule; 5 files read for every build." in lines


def test_an_old_breach_passes_and_a_new_one_fails(repo, accept):
    repo.write({"entity/id.go": go("entity", "github.com/google/uuid")})
    flags = accept()
    assert pairs(repo, *flags) == []
    repo.write({"entity/db.go": go("entity", PGX, "github.com/google/uuid")})
    assert pairs(repo, *flags) == [f"entity {PGX}"]


@pytest.mark.parametrize("other", [PGX, "example.org/other/uuid", "./util/uuid"])
def test_another_target_is_no_rename_of_an_outside_one(repo, accept, other):
    repo.write({"entity/id.go": go("entity", "github.com/google/uuid")})
    flags = accept()
    repo.write({"entity/id.go": go("entity", other), "util/uuid/u.go": go("uuid")})
    assert len(pairs(repo, *flags)) == 1


@pytest.mark.parametrize(
    ("new", "selector"), [("entity/v/ids", None), ("entity/id", None), ("core/ids", "./core/...")]
)
def test_a_package_keeps_its_accepted_breach_when_it_moves(repo, accept, new, selector):
    code = "type ID struct{ u uuid.UUID }"
    repo.write({"entity/ids/id.go": go("ids", "github.com/google/uuid", code=code)})
    flags = accept()
    moved = go(new.rpartition("/")[2], "github.com/google/uuid", code=code)
    repo.write({"entity/ids/id.go": None, f"{new}/id.go": moved})
    if selector:
        config = COMPONENTS.replace('"./entity/..."', f'"./entity", "{selector}"')
        repo.write({"godeps.toml": config + rule(PURE)})
    assert pairs(repo, *flags) == []


def test_a_new_module_path_keeps_the_accepted_breaches(repo, accept):
    repo.write({"entity/id.go": go("entity", "./util")})
    flags = accept()
    for file in [*repo.root.rglob("*.go"), repo.root / "go.mod"]:
        file.write_text(file.read_text().replace(M, "example.org/n/v2"))
    assert pairs(repo, *flags) == []


def test_moving_a_package_under_a_rule_that_it_breaks_fails(repo, accept):
    flags = accept()
    repo.write(
        {"repo/users.go": None, "repo/r.go": go("repo"), "entity/db/users.go": go("db", PGX)}
    )
    assert pairs(repo, *flags) == [f"entity/db {PGX}"]


def test_adding_a_rule_does_not_fail_the_change_that_adds_it(repo):
    repo.write({"godeps.toml": COMPONENTS + rule('from = ["own"]\ndeny = ["sql"]', "new")})
    assert pairs(repo) == [f"repo {PGX}"]
    assert pairs(repo, "--against", "main") == []


def test_the_baseline_lists_prunes_and_keeps_comments(repo):
    file = repo.root / "godeps.baseline"
    repo.write({"entity/id.go": go("entity", "a.org/x", "b.org/y")})
    repo.godeps("baseline")
    kept = f"rule r {M}/entity -> a.org/x"
    assert file.read_text().endswith(f"\n\n{kept}\nrule r {M}/entity -> b.org/y\n")
    file.write_text(file.read_text().replace(kept, f"{kept}  # until March"))
    repo.write({"entity/id.go": go("entity", "a.org/x")})
    assert repo.godeps("check", "--strict").code == 1
    assert repo.godeps("check", "--strict", "repo").code == 0
    repo.godeps("baseline", "repo")
    assert "b.org/y" in file.read_text()
    repo.godeps("baseline")
    assert file.read_text().endswith(f"\n\n{kept}  # until March\n")
    configure(repo)
    stale = json.loads(repo.godeps("check", "--format", "json").out)["stale"]
    assert [(entry["level"], entry["rule"]) for entry in stale] == [("rule", "r")]
    repo.godeps("baseline")
    assert "rule r" not in file.read_text()


def test_a_chain_is_anchored_on_the_import_that_the_change_added(repo):
    configure(repo, rule('from = ["app"]\ndeny = ["sql"]\ntransitive = true'))
    repo.write({"util/db.go": go("util", "fmt", "database/sql")})
    (found,) = violations(repo, "--against", "main")
    assert (found["source"], found["target"]) == (f"{M}/usecase", "database/sql")
    assert (found["file"], found["line"]) == ("util/db.go", 3)
    assert [(hop["file"], hop["line"]) for hop in found["chain"]] == [
        ("usecase/signup.go", 3),
        ("util/db.go", 3),
    ]


def test_a_chain_leaves_the_part_that_is_checked(repo):
    configure(repo, rule('from = ["app"]\ndeny = ["sql"]\ntransitive = true'))
    repo.write({"util/db.go": go("util", "database/sql")})
    assert pairs(repo, cwd="usecase") == ["usecase database/sql"]
    repo.godeps("baseline")
    assert repo.godeps("check", "--strict", "--exclude", "db.go").code == 0
    repo.write({"util/db.go": 'package util\nimport ("database/sql"'})
    assert repo.godeps("check", cwd="usecase").code == 2


def test_many_breaches_stay_short_and_hide_no_other_rule(repo):
    configure(repo, rule(PURE, "flood"), rule('from = ["adapters"]\ndeny = ["sql"]', "single"))
    repo.write({"entity/all.go": go("entity", *(f"x.org/p{n}" for n in range(200)))})
    for format in "text", "markdown":
        out = repo.godeps("check", "--format", format).out
        assert ("and 190 more" in out, "single" in out, out.count("\n") < 70) == (True,) * 3
    assert len(pairs(repo)) == 201


def test_tests_count_only_where_a_rule_says_so(repo):
    repo.write(
        {
            "entity/a_test.go": go("entity", PGX),
            "entity/b_test.go": go("entity_test", "./entity", "./util"),
        }
    )
    assert pairs(repo) == pairs(repo, "--tests") == []
    configure(repo, rule(f"{PURE}\ntests = true"))
    assert pairs(repo) == pairs(repo, "--tests") == [f"entity {PGX}", "entity util"]
    repo.write({"entity/a_test.go": "package entity\nimport ("})
    assert repo.godeps("check").code == 2


def test_each_platform_is_judged(repo):
    repo.write({"entity/db_windows.go": go("entity", PGX)})
    assert pairs(repo, "--platform", "linux/amd64") == []
    (found,) = violations(repo, "--platform", "linux/amd64,windows/amd64")
    assert found["platforms"] == ["windows/amd64"]


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("var _ repo.Row", True),
        ("func f() { repo := struct{ Table int }{}; _ = repo.Table }\nvar _ repo.Row", True),
        ("var _ repo.Row\nfunc f() { var _ repo.Table }", False),
        (f'import _ "{M}/repo"\nvar _ repo.Row', False),
    ],
)
def test_except_names_lets_one_type_through(repo, code, passes):
    configure(repo, rule(f'from = ["app"]\ndeny = ["adapters"]\nexcept-names = ["{M}/repo.Row"]'))
    repo.write({"usecase/rows.go": go("usecase", "./repo", code=code)})
    assert pairs(repo) == ([] if passes else ["usecase repo"])


def test_an_excused_import_that_gets_one_more_name_is_anchored_there(repo):
    configure(repo, rule('from = ["app"]\ndeny = ["adapters"]\nexcept-names = ["*/repo.R*"]'))
    repo.commit({"usecase/rows.go": go("usecase", "./repo", code="var _ repo.Row")})
    repo.write(
        {"usecase/rows.go": go("usecase", "./repo", code="var _ repo.Row\nvar _ repo.Table")}
    )
    assert [found["line"] for found in violations(repo, "--against", "main")] == [4]


def test_api_judges_what_importers_see(repo, accept):
    configure(repo, rule('from = ["adapters"]\ndeny = ["sql"]\napi = true'))
    hidden = "type Store struct{ conn *pgx.Conn }\nfunc open() *pgx.Conn { return nil }\n"
    repo.write({"repo/store.go": go("repo", PGX, code=hidden + "func Open(c *pgx.Conn) {}")})
    assert pairs(repo) == [f"repo.Open {PGX}.Conn"]
    flags = accept()
    repo.write({"repo/store.go": go("repo", PGX, code=hidden + "func OpenStore(c *pgx.Conn) {}")})
    assert pairs(repo, *flags) == []
    # Open is still there, so Close is not its new name.
    both = "func Open() {}\nfunc Close(c *pgx.Conn) {}"
    repo.write({"repo/store.go": go("repo", PGX, code=hidden + both)})
    assert pairs(repo, *flags) == [f"repo.Close {PGX}.Conn"]


@pytest.mark.parametrize("format", formats.CHECK)
@pytest.mark.parametrize("warn", [False, True])
def test_every_format_carries_a_violation_or_a_warning(repo, format, warn):
    configure(repo, rule(f'{PURE}\nreason = "<b>@all</b> *no*\\n::error::\\u001b"', "a<b>`c"))
    repo.write({"entity/db.go": go("entity", PGX)})
    done = repo.godeps("check", "--format", format, *["--warn", "a<b>`c"] * warn)
    assert (done.code, PGX in done.out, "@all" in done.out) == (not warn, True, True)
    assert "\x1b" not in done.out
    match format:
        case "text":
            assert ("Warning:" in done.out, "Passed with 1 warning" in done.out) == (warn, warn)
        case "markdown":
            html = MarkdownIt().render(done.out)
            assert ("<b>" in html, "<em>" in html, "Warning:" in html) == (False, False, warn)
        case "github":
            first, _ = done.out.splitlines()
            assert first.startswith(f"::{'warning' if warn else 'error'} file=entity/db.go,line=2,")
        case "gitlab":
            assert json.loads(done.out)[0]["severity"] == ("minor" if warn else "major")
        case "sarif":
            (run,) = json.loads(done.out)["runs"]
            (result,), (described,) = run["results"], run["tool"]["driver"]["rules"]
            assert result["ruleId"] == described["id"] == "rule/a<b>`c"
            assert result["level"] == ("warning" if warn else "error")
        case "junit":
            assert ElementTree.fromstring(done.out).get("failures") == str(int(not warn))
        case "json":
            assert json.loads(done.out)["passed"] == warn


def test_a_level_can_be_watched_without_a_new_baseline(repo):
    repo.godeps("baseline")
    repo.write({"util/inner/i.go": go("inner", "./usecase")})
    done = repo.godeps("check", "--warn", "dir")
    assert (done.code, "Warning: A new folder cycle" in done.out) == (0, True)
    repo.godeps("baseline", "--warn", "dir", "--accept-new")
    repo.godeps("baseline")
    assert "Warning" not in repo.godeps("check", "--warn", "dir").out


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ('from = ["domain"]\ndenny = ["sql"]', 9, "unknown key 'denny'; did you mean 'deny'?"),
        ('from = ["domain"]\nallow = ["std"]', 9, "did you mean 'only'?"),
        ('from = ["domian"]\ndeny = ["sql"]', 8, "did you mean 'domain'?"),
        ('from = ["own"]\ndeny = [\n  "sql",\n  "gzip",\n]', 11, "did you mean 'compress/gzip'?"),
        ('from = ["./entiti/..."]\ndeny = ["sql"]', 8, "did you mean './entity/...'?"),
        ('from = ["!app"]\ndeny = ["sql"]', 8, 'such as "own"'),
        ('deny = ["sql"]', 6, 'such as from = ["own"]'),
        ('from = ["own"]\ndeny = ["sql"]\nonly = ["std"]', 6, "has deny and only"),
        ('from = ["sql"]\ndeny = ["app"]', 6, "can never apply: `from` leaves none"),
        ('from = ["app"]\ndeny = ["sql", "!sql"]', 6, "can never apply: `deny` leaves no"),
        ('from = ["app"]\ndeny = ["app"]', 6, "can never apply"),
        ('from = ["own"]\nonly = ["std", "third-party"]', 6, "`only` allows every package"),
        ('layers = ["app"]', 6, "can never apply"),
        ('layers = ["app", "sql"]', 6, "can never apply"),
        ('layers = ["app", "domain", "app"]', 8, "can be in one group only"),
        ('independent = ["app"]', 6, "fewer than two groups"),
        (f'{PURE}\ntransitive = "yes"', 10, "expected true or false"),
        (f'{PURE}\nexcept-names = ["repo.Row"]', 10, f"did you mean '{M}/repo.Row'?"),
        (f"{PURE}\n{rule(PURE)}", 10, "is also named 'r'"),
        (f'{PURE}\n[check]\nwarn = ["tpye"]', 11, "did you mean 'type'?"),
    ],
)
def test_a_mistake_is_exit_2_with_its_line(repo, body, line, message):
    repo.write({"godeps.toml": COMPONENTS + rule(body)})
    done = repo.godeps("check")
    assert (done.code, done.out) == (2, "")
    assert done.err.startswith(f"error: godeps.toml:{line}: ")
    assert message in done.err


def test_a_ban_that_holds_is_fine_and_one_that_is_too_narrow_is_warned_of(repo):
    configure(
        repo, rule('from = ["own"]\ndeny = ["gorm.io/...", "unsafe", "github.com/jackc/pgx"]')
    )
    done = repo.godeps("check")
    assert (done.code, done.err.count("\n")) == (0, 1)
    assert "did you mean 'github.com/jackc/pgx/...'?" in done.err


@pytest.mark.parametrize(
    "added",
    [
        "func Open() conn { return conn{} }",
        "var Default = dial()",
        "func (Store) Conn() conn { return conn{} }",
        "type link struct{ conn }",
    ],
)
def test_a_type_that_old_code_names_is_anchored_on_what_exposes_it(repo, added):
    configure(repo, rule('from = ["adapters"]\ndeny = ["sql"]\napi = true'))
    old = "type conn struct{ C *pgx.Conn }\nfunc dial() *pgx.Conn\ntype Store struct{ link }"
    link = "type link struct{}"
    repo.commit({"repo/old.go": go("repo", PGX, code=old), "repo/new.go": go("repo", code=link)})
    rest = "" if "link" in added else link
    repo.write({"repo/new.go": go("repo", code=f"{added}\n{rest}")})
    (found,) = violations(repo, "--against", "main")
    assert (found["file"], found["line"]) == ("repo/new.go", 2)
