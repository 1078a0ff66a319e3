"""`deny-names` forbids symbols, however the source spells them."""

import pytest

from tests.support.repos import Repo
from tests.support.symbol_rules import STORE, app, ends, rule, run, violations
from tests.support.trees import GO_MOD


def denying(*names, more="", sources="./app"):
    return rule(f"deny-names = {list(names)!r}", more, sources=sources)


def source(imports, code):
    return {"app/a.go": f"package app\nimport ({imports})\n{code}\n"}


@pytest.mark.parametrize(
    ("name", "imports", "code", "expected"),
    [
        ("time.Now", 't "time"', "var _ = t.Now()", "time.Now"),
        ("time.Now", '. "time"', "var clock = Now", "time.Now"),
        ("time.Now", '"time"', "func f(time struct{ Now int }) { _ = time.Now }", ""),
        ("time.Now", '"time"', "func Now() time.Time { return Now() }", ""),
        ("time.Second", '"time"', "const (\nA = time.Second * iota\nB\n)", "time.Second"),
        ("time.Time", '"time"', "type T struct{ At []time.Time }", "time.Time"),
        ("time.Time", '"time"', "var _ = time.Now().Unix()", ""),
        ("time.Time.*", '"time"', "var _ = time.Now().Unix()", "time.Time.Unix"),
        ("time.Time.Unix", '"time"', "var _ = time.Time.Unix", "time.Time.Unix"),
        ("time.Time.Unix", '"time"', "var _ = time.Unix(0, 0)", ""),
        ("os.Std*", '"os"', "func f() { os.Stdout = nil }", "os.Stdout"),
        ("os.*", '"os"', "var _ = os.Stdin.Name", "os.Stdin os.File.Name"),
        (
            "*.Println",
            '"fmt"; "log"',
            "var _, _ = fmt.Println, log.Println",
            "fmt.Println log.Println",
        ),
        ("unsafe.Pointer", '"unsafe"', "var _ unsafe.Pointer", "unsafe.Pointer"),
        ("unsafe.Size*", '"unsafe"', "var _ = unsafe.Sizeof(0)", "unsafe.Sizeof"),
        (
            "crypto/tls.Config.InsecureSkipVerify",
            '"crypto/tls"',
            "var _ = []*tls.Config{{InsecureSkipVerify: true}}",
            "crypto/tls.Config.InsecureSkipVerify",
        ),
        (
            "sync/atomic.Pointer.Load",
            '"sync/atomic"',
            "var _ = new(atomic.Pointer[int]).Load",
            "sync/atomic.Pointer.Load",
        ),
        ("println", "", "func f() { defer println() }", "builtin.println"),
        ("builtin.panic", "", "func f() { (panic)(1) }", "builtin.panic"),
        ("print*", "", "func f() { print(); panic(1) }", "builtin.print"),
        ("panic", "", "func f(panic func()) { panic() }", ""),
        ("println", "", "func println() {}\nfunc f() { println() }", ""),
        (
            "gopkg.in/yaml.v3.Marshal",
            '"gopkg.in/yaml.v3"',
            "var _ = yaml.Marshal",
            "gopkg.in/yaml.v3.Marshal",
        ),
        (
            "x.org/ginkgo/v2.F[A-Z]*",
            '. "x.org/ginkgo/v2"',
            "var _, _ = FIt(), Fail()",
            "x.org/ginkgo/v2.FIt",
        ),
        ("x.org/orm.DB.*", '"x.org/orm"', "func f(db *orm.DB) { db.Raw() }", "x.org/orm.DB.Raw"),
    ],
)
def test_a_name_is_found_as_the_compiler_resolves_it(tmp_path, name, imports, code, expected):
    found = ends(tmp_path, denying(name), source(imports, code))
    assert found == {f"app {target}" for target in expected.split()}


EMBEDDING = """
type T struct{ sync.Mutex }
type U struct{ sync.Mutex }
type R interface{ io.ReadCloser }
"""


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("sync.Mutex.Lock", "new(T).Lock()", "sync.Mutex.Lock"),
        ("example.com/m/app.T.Lock", "new(T).Lock()", "app.T.Lock"),
        ("example.com/m/app.T.L*", "new(struct{ *T }).Lock()", "app.T.Lock"),
        ("example.com/m/app.T.*", "new(U).Lock(); new(T)", ""),
        ("testing.T.Fatal", "new(testing.T).Fatal()", "testing.T.Fatal"),
        ("testing.T.Fatal", "new(testing.B).Fatal()", ""),
        ("io.Closer.Close", "R(nil).Close()", "io.Closer.Close"),
        ("io.ReadCloser.Close", "R(nil).Close()", "io.ReadCloser.Close"),
        ("io.ReadCloser.Close", "var p P; p.Close()", "io.ReadCloser.Close"),
        ("io.ReadCloser.Close", "io.WriteCloser(nil).Close()", ""),
    ],
)
def test_a_promoted_member_has_the_name_of_each_type_on_the_way(tmp_path, name, code, expected):
    files = source('"io"; "sync"; "testing"', f"{EMBEDDING}func f[P R]() {{ {code} }}")
    assert ends(tmp_path, denying(name), files) == {f"app {name}" for name in expected.split()}


def test_exemptions_and_their_order(tmp_path):
    files = source('"fmt"', "var _, _, _ = fmt.Print, fmt.Sprint, fmt.Sprintf")
    expected = {"app fmt.Print", "app fmt.Sprintf"}
    assert ends(tmp_path, denying("fmt.*", "!fmt.S*", "fmt.Sprintf"), files) == expected
    assert ends(tmp_path, denying("fmt.*", more='except-names = "fmt.Sprint"'), {}) == expected


def test_a_declaration_is_no_use_of_itself(tmp_path):
    code = "type Old struct{ next *Old }\nfunc (o Old) M() Old { return o.M() }"
    config = denying("example.com/m/app.Old", "example.com/m/app.Old.M")
    assert not ends(tmp_path, config, source("", code))
    assert ends(tmp_path, config, source("", f"{code}\nvar _ Old")) == {"app app.Old"}


def test_tests_count_only_if_the_rule_says_so(tmp_path):
    files = {"app/a.go": "package app", "app/a_test.go": "package app_test\nfunc f() { println() }"}
    assert not ends(tmp_path, denying("println"), files, "--tests")
    assert ends(tmp_path, denying("println", more="tests = true"), {}) == {"app builtin.println"}


def test_a_name_of_another_build_is_known_and_names_that_build(tmp_path):
    code = 'package app\nimport "syscall"\nvar _ = syscall.LoadDLL'
    files = {
        "app/a.go": "package app",
        "app/a_windows.go": code,
        "app/b_js.go": "package app\nvar X int",
    }
    config = denying("syscall.LoadDLL", "example.com/m/app.X")
    (found,) = violations(tmp_path, config, files)
    assert found["platforms"] == ["windows/amd64"]
    assert not ends(tmp_path, config, {}, "--platform", "linux/amd64")


def test_a_finding_lists_each_use(tmp_path):
    files = {"app/a.go": app("s.DB().Ping()\n_ = s.DB().Ping")}
    assert run(tmp_path, denying("database/sql.DB.*"), files).out.splitlines()[:5] == [
        "app/a.go:4: A use of a name breaks the rule r: app -> sql.DB.Ping",
        "  Rule: ./app may not use database/sql.DB.*",
        "  Used at:",
        "    app/a.go:4  app -> sql.DB.Ping  call",
        "    app/a.go:5  app -> sql.DB.Ping  read",
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("time.Nwo", "matches nothing that time declares; did you mean 'time.Now'?"),
        ("time.now", "did you mean 'time.Now'?"),
        ("database/sql.DB.Exce", "did you mean 'database/sql.DB.Exec'?"),
        ("database/sql.Db.*", "did you mean 'database/sql.DB.*'?"),
        ("sql.DB.*", "is no full id; did you mean 'database/sql.DB.*'?"),
        ("store.Open", "did you mean 'example.com/m/store.Open'?"),
        ("./store.Open", "did you mean 'example.com/m/store.Open'?"),
        ("ginkgo.FIt", "did you mean 'x.org/ginkgo/v2.FIt'?"),
        ("example.com/m/store.Store.Clos", "did you mean 'example.com/m/store.Store.Close'?"),
        ("example.com/m/stor.Open", "matches no package of the project"),
        ("x.org/lib.Nwe", "did you mean 'x.org/lib.New'?"),
        ("os.FileInfo.Name", "did you mean 'io/fs.FileInfo.Name'?"),
        ("fmt.Print.*", "did you mean 'fmt.Print*'?"),
        (r"^fmt\.Println$", "is no id or glob"),
        ("(*os.File).Close", "is no id or glob"),
        ("printn", "is no built-in function; did you mean 'println'?"),
        ("fmt", "did you mean 'fmt.*'?"),
        ("net/http", "did you mean 'net/http.*'?"),
        ("gopkg.in/yaml.v3", "did you mean 'gopkg.in/yaml.v3.*'?"),
    ],
)
def test_a_name_that_does_not_exist_is_refused_with_the_nearest(tmp_path, name, message):
    files = source('_ "x.org/ginkgo/v2"; _ "x.org/lib"', "")
    files["vendor/x.org/lib/lib.go"] = "package lib\nfunc New() {}"
    files["vendor/modules.txt"] = "# x.org/lib v1.0.0\n## explicit\nx.org/lib\n"
    files["go.mod"] = GO_MOD + "require x.org/lib v1.0.0\n"
    done = run(tmp_path, rule(f"deny-names = ['{name}']"), files)
    assert done.code == 2
    assert "godeps.toml:4: " in done.err
    assert message in done.err


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (denying(), "the list is empty"),
        (denying("time.Now", "!time.*"), "can never apply"),
        (denying("time.Now", sources=""), "needs its packages"),
        (denying("time.Now", more="api = true"), "cannot have both `api` and `deny-names`"),
        (denying("time.Now", more="transitive = true"), "cannot have both `transitive`"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(tmp_path, config, message):
    done = run(tmp_path, config, source("", ""))
    assert done.code == 2
    assert message in done.err


def test_a_name_of_an_absent_package_is_taken_on_trust_but_a_near_miss_is_told(tmp_path):
    files = source('"x.org/pgx/v5"', "var _ = pgx.Connect")
    assert run(tmp_path, denying("x.org/pgx/v5.Any", "x.org/other.Any"), files)[::2] == (0, "")
    done = run(tmp_path, denying("x.org/pgx.Connect"), {})
    assert "did you mean 'x.org/pgx/v5.Connect'?" in done.err


def test_a_method_on_a_value_of_unknown_type_is_a_warning(tmp_path):
    files = source('"x.org/orm"', "func f(db *orm.DB) { db.Where().Raw() }")
    files["app/b.go"] = 'package app\nimport "x.org/other"\nvar _ = other.New().Raw()'
    done = run(tmp_path, denying("x.org/orm.DB.Raw"), files)
    assert done.code == 0
    assert "app/a.go:3: the rule 'r' cannot judge 1 possible use" in done.err


CLOCK = 'package app\nimport "time"\nfunc Stamp() time.Time { return time.Now() }\n'


@pytest.mark.parametrize("flags", [(), ("--against", "main")])
def test_an_accepted_name_excuses_no_other_and_follows_its_package(tmp_path, flags):
    config = denying("time.Now", "time.Sleep", sources="own")
    repo = Repo(tmp_path, {"godeps.toml": config, "app/a.go": CLOCK})
    if not flags:
        repo.godeps("baseline")
        assert (
            "rule r example.com/m/app -> time.Now\n" in (tmp_path / "godeps.baseline").read_text()
        )
    repo.write({"app/a.go": None, "internal/app/a.go": CLOCK})
    assert repo.godeps("check", *flags).code == 0
    repo.write({"internal/app/a.go": CLOCK + "var _ = time.Sleep"})
    assert repo.godeps("check", *flags).out.startswith("internal/app/a.go:4: ")


@pytest.mark.parametrize("flags", [(), ("--against", "main")])
@pytest.mark.parametrize("module", ["example.com/m", "example.com/renamed"])
def test_an_accepted_use_follows_the_symbol_when_that_moves(tmp_path, flags, module):
    config, user = denying("example.com/m/store.Store.DB"), app("s.DB()")
    repo = Repo(tmp_path, {"godeps.toml": config, "store/s.go": STORE, "app/a.go": user})
    if not flags:
        repo.godeps("baseline")
    new = f"{module}/internal/store"
    moved = {"godeps.toml": config, "app/a.go": user}
    repo.write({name: text.replace("example.com/m/store", new) for name, text in moved.items()})
    repo.write({"store/s.go": None, "internal/store/s.go": STORE, "go.mod": f"module {module}"})
    assert repo.godeps("check", *flags).code == 0


def test_a_namesake_that_was_there_before_is_no_move(tmp_path):
    def user(name):
        return f'package app\nimport "example.com/m/{name}"\nvar _ = {name}.Get'

    files = {f"{name}/x.go": f"package {name}\nfunc Get() {{}}" for name in "ab"}
    repo = Repo(tmp_path, {"godeps.toml": denying("*.Get"), "app/a.go": user("a"), **files})
    repo.write({"a/x.go": "package a", "app/a.go": user("b")})
    assert repo.against().code == 1


@pytest.mark.parametrize(
    ("names", "notice"),
    [
        (["println", "fmt.*"], ""),
        (["fmt.Print*"], "from builtin.println"),
        (["println", "fmt.Println"], "from fmt.Print*"),
        (["println", "fmt.Print*", "!fmt.Printf"], "from fmt.Printf"),
    ],
)
def test_a_shorter_list_is_a_weakening(tmp_path, names, notice):
    repo = Repo(tmp_path, {"godeps.toml": denying("println", "fmt.Print*"), "app/a.go": CLOCK})
    repo.write({"godeps.toml": denying(*names)})
    said = "".join(repo.against()[1:])
    assert (f"the rule 'r' no longer keeps example.com/m/app {notice}" in said) == bool(notice)


def test_a_config_in_a_subfolder_is_judged(tmp_path):
    files = {"app/godeps.toml": denying("time.Now", sources="./..."), "app/a.go": CLOCK}
    assert ends(tmp_path, "", files) == {"app time.Now"}


@pytest.mark.parametrize(
    ("path", "name", "shown"),
    [
        ("github.com/redis/go-redis/v9", "redis", "redis.New"),
        ("gopkg.in/yaml.v3", "yaml", "yaml.New"),
        ("k8s.io/api/core/v1", "v1", "core/v1.New"),
    ],
)
def test_a_finding_calls_an_outside_package_by_its_name(tmp_path, git, path, name, shown):
    files = source(f'"{path}"', f"var _ = {name}.New()")
    repo = Repo(tmp_path, {**files, "godeps.toml": denying(f"{path}.New")})
    assert repo.godeps("check").out.splitlines()[0].endswith(f": app -> {shown}")
