"""Under a rule, what is accepted follows a real rename, and a likeness excuses nothing."""

import pytest

from tests.gate.test_rule_acceptance import API, BAN, MODES, accepted
from tests.gate.test_rules import PGX, M, go, pairs, rule

AGAINST = ["--against", "main"]
SERVICE = """
type Config struct{ Timeout int }
type Service struct {
    conn *pgx.Conn
    cfg  Config
}

func New(conn *pgx.Conn, cfg Config) (*Service, error) {
    if conn == nil {
        return nil, pgx.ErrNoRows
    }
    return &Service{conn: conn, cfg: cfg}, nil
}
"""
BILLING = """
type Invoice struct{ cents int }

func (s *Service) Charge(invoice Invoice) {
    s.conn.Exec("insert into invoices values ($1)", invoice.cents)
}
"""
SHIPPING = """
func (s *Service) Dispatch(parcel string) {
    s.conn.Exec("update parcels set sent = true where name = $1", parcel)
}
"""


def package(path, code=""):
    name = path.rpartition("/")[2].replace("-", "")
    return {f"{path}/service.go": "// All rights reserved.\n" + go(name, PGX, code=SERVICE + code)}


def after(tmp_path, flags, old, new, config=BAN, others=()):
    """Return the new violations once the files `old` have given way to `new`."""
    others = {f"{path}/other.go": go(path.rpartition("/")[2]) for path in others}
    repo = accepted(tmp_path, config, old | others, flags)
    repo.write(dict.fromkeys(old) | new)
    return pairs(repo, *flags)


@MODES
@pytest.mark.parametrize("config", [BAN, API], ids=["imports", "api"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (BILLING, SHIPPING),
        ("", SHIPPING),
        (BILLING, ""),
        ('func (s *Service) Run() { s.conn.Exec("legacy") }', "func (s *Service) Run() {}"),
    ],
    ids=["both", "new", "old", "bodies"],
)
def test_commonplace_code_is_no_rename(tmp_path, git, flags, config, old, new):
    assert after(tmp_path, flags, package("legacy", old), package("pricing", new), config)


@MODES
@pytest.mark.parametrize(
    ("old", "new"),
    [("legacy", "pricing"), ("port", "report"), ("auth", "author"), ("a/handler", "b/handler")],
)
def test_an_existing_package_is_no_rename(tmp_path, git, flags, old, new):
    found = after(tmp_path, flags, package(old), package(new), others=[new, "c/handler"])
    assert found == [f"{new} {PGX}"]


@MODES
@pytest.mark.parametrize("config", [BAN, API], ids=["imports", "api"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("billing", "internal/billing"),
        ("billing", "billing/v2"),
        ("billing", "billingsvc"),
        ("invoice", "invoices"),
        ("kube/types", "kube/kubetypes"),
        ("bill-store", "billstore"),
        ("sqlstore", "store"),
        ("a/billing/handler", "b/billing/handler"),
    ],
)
def test_a_path_shows_a_move(tmp_path, git, flags, config, old, new):
    files = package(old, BILLING), package(new, BILLING + SHIPPING)
    assert after(tmp_path, flags, *files, config, ["c/handler"]) == []


@MODES
@pytest.mark.parametrize("code", ["", BILLING], ids=["commonplace", "telling"])
def test_only_the_source_shows_an_unrelated_name(tmp_path, git, flags, code):
    edited = code and code + "var retries = 3"
    found = after(tmp_path, flags, package("legacy", code), package("pay", edited))
    assert found == ([] if flags else [f"pay {PGX}"])


@MODES
def test_a_package_that_moved_excuses_no_other(tmp_path, git, flags):
    new = {"old/billing/b.go": go("billing", code=BILLING), **package("billingsvc", SHIPPING)}
    assert after(tmp_path, flags, package("billing", BILLING), new) == [f"billingsvc {PGX}"]


@MODES
def test_a_tree_takes_its_root_along(tmp_path, git, flags):
    def tree(top):
        return package(top, BILLING) | package(f"{top}/parcels", SHIPPING)

    assert after(tmp_path, flags, tree("legacy"), tree("shop")) == []


@MODES
def test_a_new_module_path_takes_its_root_along_and_excuses_nothing(tmp_path, git, flags):
    repo = accepted(tmp_path, BAN, {"m.go": go("m", PGX), **package("legacy", BILLING)}, flags)
    repo.write({"go.mod": "module example.org/shop/v2\n", "legacy/service.go": None})
    repo.write(package("pricing", SHIPPING))
    assert pairs(repo, *flags) == [f"example.org/shop/v2/pricing {PGX}"]


@MODES
@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [
        ("func Begin() *pgx.Tx", "func PurgeUser(id int, tx *pgx.Tx) error", "never"),
        ("func Begin() *pgx.Tx", "var Current *pgx.Tx", "never"),
        ("var Current *pgx.Tx", "var Pending []*pgx.Tx", "never"),
        (
            "type Users struct{ Tx pgx.Tx; Ban int }",
            "type Bills struct{ Tx pgx.Tx; Due int }",
            "never",
        ),
        ("func Begin() *pgx.Tx", "func BeginTx(retries int) *pgx.Tx", "always"),
        ("func Begin(n int) *pgx.Tx", "func Start(retries int) *pgx.Tx", "with history"),
        ("var Current *pgx.Tx", "var Active *pgx.Tx", "with history"),
        ("type Users struct{ Tx pgx.Tx }", "type People struct{ Tx pgx.Tx }", "with history"),
        (
            "type Users struct{ ban int }\nfunc NewUsers(pgx.Tx) *Users",
            "type People struct{ ban int }\nfunc NewPeople(pgx.Tx) *People",
            "with history",
        ),
        (
            "type Users struct{ ban int }\nfunc NewUsers(pgx.Tx) *Users",
            "type Bills struct{ due int }\nfunc NewBills(pgx.Tx) *Bills",
            "never",
        ),
    ],
)
def test_a_declaration_needs_its_name_or_its_signature(tmp_path, git, flags, old, new, passes):
    found = after(tmp_path, flags, *({"a/a.go": go("a", PGX, code=c)} for c in (old, new)), API)
    assert (not found) == (passes == "always" or (passes == "with history" and bool(flags)))


@MODES
@pytest.mark.parametrize(("name", "passes"), [("New", False), ("Reconcile", True)])
def test_a_declaration_moves_only_under_a_telling_name(tmp_path, git, flags, name, passes):
    code = f"func {name}(*pgx.Conn) {{}}"
    new = {"a/a.go": go("a"), "z/z.go": go("z", PGX, code=code)}
    assert (not after(tmp_path, flags, {"a/a.go": go("a", PGX, code=code)}, new, API)) == passes


def test_one_word_does_not_move_a_function_that_has_another_signature(tmp_path, git):
    old = {"a/a.go": go("a", PGX, code="func Open() *pgx.Conn")}
    new = {"z/z.go": go("z", PGX, code="func Open(account int, c *pgx.Conn) error")}
    assert after(tmp_path, AGAINST, old, new, API) == [f"z.Open {PGX}.Conn"]


def test_a_package_may_rename_its_functions_as_it_moves(tmp_path, git):
    code = "func {0}Parallel() {{\n group := pgx.Batch{{}}\n for _, job := range jobs {{\n"
    code += " group.Queue(job)\n }}\n}}"
    old = {"chain/c.go": go("chain", PGX, code=code.format("Run"))}
    assert after(tmp_path, AGAINST, old, {"run/r.go": go("run", PGX, code=code.format(""))}) == []


@MODES
def test_an_outside_type_is_no_rename_of_an_own_one(tmp_path, git, flags):
    config = rule('from = ["./a"]\nonly = ["std"]\napi = true')
    code, library = "func Next() uuid.UUID", "github.com/google/uuid"
    old = {"a/a.go": go("a", "./uuid", code=code), "uuid/u.go": go("uuid", code="type UUID int")}
    new = {"a/a.go": go("a", library, code=code)}
    assert after(tmp_path, flags, old, new, config) == [f"a.Next {library}.UUID"]


@MODES
@pytest.mark.parametrize("modifier", ["", "api = true"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("x.io/db", "x.io/db/v2"),
        ("x.io/y/v4/db", "x.io/y/v5/db"),
        ("gopkg.in/db.v2", "gopkg.in/db.v3"),
    ],
)
def test_each_package_may_upgrade_a_library(tmp_path, git, flags, modifier, old, new):
    def user(name, library):
        return {f"{name}/{name}.go": go(name, library, code="func Get() db.Conn")}

    config = rule(f'from = ["own"]\nonly = ["std"]\n{modifier}')
    repo = accepted(tmp_path, config, user("a", old) | user("b", old), flags)
    repo.write(user("a", new))
    assert pairs(repo, *flags) == []
    repo.write({"b/more.go": go("b", new, code="func Put(db.Conn)"), **user("z", new)})
    assert [found[0] for found in pairs(repo, *flags)] == ["b", "z"]


def test_an_upgrade_keeps_the_reason(tmp_path, git):
    repo = accepted(tmp_path, BAN, {"a/a.go": go("a", PGX.replace("v5", "v4"))})
    file = tmp_path / "godeps.baseline"
    file.write_text(file.read_text().replace("/v4\n", "/v4  # a reason\n"))
    repo.write({"a/a.go": go("a", PGX)})
    assert repo.godeps("baseline").code == 0
    assert f"{M}/a -> {PGX}  # a reason" in file.read_text()


def test_a_diff_takes_no_lookalike_as_moved(tmp_path, git):
    repo = accepted(tmp_path, "", package("legacy", BILLING), AGAINST)
    repo.write({"legacy/service.go": None, **package("pricing", SHIPPING)})
    assert "package moved" not in repo.godeps("diff", "HEAD").out
    repo.write(package("pricing", BILLING))
    assert "package moved" in repo.godeps("diff", "HEAD").out
