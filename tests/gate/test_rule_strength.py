"""Accepting one violation never excuses a worse one, and a stale entry excuses none."""

from itertools import product

import pytest

from tests.gate.test_rule_acceptance import MODES, accepted
from tests.gate.test_rules import PGX, M, go, pairs, rule, violations
from tests.support.repos import Repo, types

BAN = rule('from = ["./a/..."]\ndeny = ["github.com/jackc/pgx/..."]')
STRICTEST = BAN + "transitive = true\ntests = true\n"
FILES = {"a/a.go": go("a"), "util/u.go": go("util", PGX)}
WAYS = {
    "": {"a/direct.go": go("a", PGX)},
    " (chain)": {"a/chain.go": go("a", "./util")},
    " (test)": {"a/direct_test.go": go("a_test", PGX)},
    " (chain) (test)": {"a/chain_test.go": go("a", "./util")},
}
LINE = f"rule r {M}/a -> {PGX}"
FORMAT_1 = "godeps baseline 1\nlevels type,package,module\nedges declared\nbuild linux/amd64\n\n"
AGAINST = ["--against", "main"]


def lines(repo):
    return (repo.root / "godeps.baseline").read_text().partition("\n\n")[2].splitlines()


def edit(repo, old, new):
    text = (repo.root / "godeps.baseline").read_text()
    assert old in text
    repo.write({"godeps.baseline": text.replace(old, new)})


@MODES
@pytest.mark.parametrize(("old", "new"), [*product(WAYS, WAYS)])
def test_only_a_violation_that_is_no_worse_passes(tmp_path, git, flags, old, new):
    repo = accepted(tmp_path, STRICTEST, FILES | WAYS[old], flags)
    repo.write(WAYS[new])
    is_no_worse = set(old.split()) <= set(new.split())
    assert [v["file"] for v in violations(repo, *flags)] == [*WAYS[new]] * (not is_no_worse)
    assert ("is accepted only" in repo.godeps("check", *flags).out) != is_no_worse


@pytest.mark.parametrize(("old", "new"), [*product(WAYS, WAYS)])
def test_an_entry_follows_the_code_with_its_reason(tmp_path, git, old, new):
    repo = accepted(tmp_path, STRICTEST, FILES | WAYS[old])
    edit(repo, LINE + old, f"{LINE}{old}  # why")
    repo.write(dict.fromkeys(WAYS[old]) | WAYS[new])
    repo.godeps("baseline")
    is_no_worse = set(old.split()) <= set(new.split())
    assert lines(repo) == [f"{LINE}{new if is_no_worse else old}  # why"]
    repo.godeps("baseline", "--accept-new")
    assert lines(repo) == [f"{LINE}{new}  # why"]


@MODES
def test_a_renamed_package_keeps_no_more_than_it_had(tmp_path, git, flags):
    code = "type Ledger struct{ Sum int }"
    files = {**FILES, "a/ledger/l.go": go("ledger", "./util", code=code)}
    repo = accepted(tmp_path, STRICTEST, files, flags)
    repo.write({"a/ledger/l.go": None, "a/v/ledger/l.go": go("ledger", "./util", code=code)})
    assert pairs(repo, *flags) == []
    repo.write({"a/v/ledger/db.go": go("ledger", PGX)})
    assert pairs(repo, *flags) == [f"a/v/ledger {PGX}"]


@MODES
def test_a_folder_of_external_tests_can_move(tmp_path, git, flags):
    test = go("e2e_test", PGX, code="type Fixture struct{ Rows int }\nfunc TestLedger() {}")
    repo = accepted(tmp_path, STRICTEST, {"a/e2e/e_test.go": test}, flags)
    repo.write({"a/v/e2e/e_test.go": test})
    assert pairs(repo, *flags) == [f"a/v/e2e {PGX}"]
    repo.write({"a/e2e/e_test.go": None})
    assert pairs(repo, *flags) == []


def test_a_run_that_leaves_out_the_worse_import_does_not_tighten(tmp_path, git):
    repo = accepted(tmp_path, STRICTEST, FILES | WAYS[""] | WAYS[" (chain)"])
    repo.godeps("baseline", "--exclude", "direct.go")
    assert lines(repo) == [LINE]


def test_format_1_accepts_what_the_code_has_when_it_is_rewritten(tmp_path, git):
    old = f"{LINE}  # one\nrule r {M}/a_test -> {PGX}  # two\nrule r {M}/a/b -> {PGX}  # paid\n"
    files = FILES | WAYS[" (chain)"] | WAYS[" (test)"]
    repo = Repo(tmp_path, {**files, "godeps.toml": STRICTEST, "godeps.baseline": FORMAT_1 + old})
    assert repo.godeps("check").code == 0
    assert "Upgraded from format 1" in repo.godeps("baseline").err
    assert lines(repo) == [
        f"{LINE} (chain)  # one  # two",
        f"{LINE} (test)  # one  # two",
        "",
        f"# On a former entry of r: {M}/a/b to {PGX}",
        "# paid",
    ]


def test_a_format_1_line_of_external_tests_is_not_stale_beside_its_package(tmp_path, git):
    old = f"{LINE}\nrule r {M}/a_test -> {PGX}  # two\n"
    files = FILES | WAYS[""] | WAYS[" (test)"]
    repo = Repo(tmp_path, {**files, "godeps.toml": STRICTEST, "godeps.baseline": FORMAT_1 + old})
    assert repo.godeps("check", "--strict").code == 0
    repo.godeps("baseline")
    assert lines(repo) == [f"{LINE}  # two"]


def test_an_upgrade_on_a_part_loses_nothing(tmp_path, git):
    old = [f"{LINE}  # one", f"rule r {M}/a/b_test -> {PGX}  # two"]
    files = {**FILES, **WAYS[""], "a/b/b_test.go": go("b_test", PGX), "godeps.toml": STRICTEST}
    repo = Repo(tmp_path, {**files, "godeps.baseline": FORMAT_1 + "\n".join(old)})
    assert repo.godeps("baseline", "util").code == 0
    assert repo.godeps("check", "--strict").code == 0
    repo.godeps("baseline")
    assert lines(repo) == [old[0], f"rule r {M}/a/b -> {PGX} (test)  # two"]


@pytest.mark.parametrize("form", ["layers", "independent"])
def test_an_old_baseline_is_told_how_to_accept_chains_through_free_packages(tmp_path, git, form):
    files = {"a/a.go": go("a"), "b/b.go": go("b", "./glue"), "glue/g.go": go("glue", "./a")}
    config = rule(f'{form} = ["./a", "./b"]')
    repo = Repo(tmp_path, {**files, "godeps.toml": config, "godeps.baseline": FORMAT_1})
    assert "`--accept-new` is then the upgrade step" in " ".join(repo.godeps("check").out.split())
    repo.godeps("baseline", "--accept-new")
    assert lines(repo) == [f"rule r {M}/b -> {M}/a (chain)"]


@pytest.mark.parametrize(
    "flags", [["--exclude", "gen"], ["--exclude", "*.pb.go"], ["--no-generated"]]
)
def test_a_chain_goes_on_through_code_that_is_left_out(tmp_path, git, flags):
    generated = "// Code generated by x. DO NOT EDIT.\n\n" + go("gen", PGX)
    files = {"a/a.go": go("a"), "gen/g.pb.go": generated, "gen/doc.go": go("gen")}
    repo = Repo(tmp_path, {**files, "godeps.toml": STRICTEST.replace("./a/...", "own")})
    repo.write({"a/a.go": go("a", "./gen")})
    (found,) = violations(repo, *AGAINST, *flags)
    assert [step["file"] for step in found["chain"]] == ["a/a.go", "gen/g.pb.go"]


@pytest.mark.parametrize("modifier", ["", "transitive = true", "api = true"])
@pytest.mark.parametrize(
    ("body", "fails"),
    [
        ('deny = ["x.io/pq/..."]', True),
        ('deny = ["y.io/fork"]', True),
        ('deny = ["driver"]', True),
        ('deny = ["own", "!x.io/pq"]', False),
        ('only = ["x.io/pq"]', False),
        ('only = ["./pq"]', False),
        ('only = ["std"]', True),
    ],
)
def test_a_fork_is_known_by_both_its_paths(tmp_path, git, body, fails, modifier):
    config = '[components]\ndriver = ["x.io/pq/..."]\n'
    files = {
        "go.mod": "module example.com/m\nrequire x.io/pq v1.0.0\nreplace x.io/pq => ./pq\n",
        "a/a.go": go("a", "x.io/pq", code="var Conn pq.Conn"),
        "b/b.go": go("b"),
        "pq/go.mod": "module y.io/fork\n",
        "pq/pq.go": go("pq", code="type Conn int"),
        "godeps.toml": config + rule(f'from = ["./a"]\n{body}\n{modifier}'),
    }
    expected = "a.Conn y.io/fork.Conn" if "api" in modifier else "a y.io/fork"
    assert pairs(Repo(tmp_path, files)) == [expected] * fails


STALE = {
    "rule": ({"a/old/o.go": go("old", PGX)}, {"a/v/old/o.go": go("old", PGX)}),
    "type": ({"p/p.go": types("A>B B>A", "p")}, {"q/q.go": types("A>B B>A", "q")}),
}


@pytest.mark.parametrize("is_renamed", [False, True])
@pytest.mark.parametrize("kind", STALE)
def test_an_entry_that_was_stale_at_the_merge_base_accepts_nothing(tmp_path, git, kind, is_renamed):
    repo = accepted(tmp_path, BAN, FILES | STALE[kind][0])
    repo.commit(dict.fromkeys(STALE[kind][0]))
    repo.write(STALE[kind][is_renamed])
    done = repo.against()
    assert (done.code, "stale at the merge base" in done.out) == (1, not is_renamed)
    repo.godeps("baseline", "--accept-new")
    if not is_renamed:
        for line in lines(repo):
            edit(repo, line, f"{line}  # back again")
    assert repo.against("main", "--strict").code == 0


def test_an_entry_accepts_no_more_than_the_merge_base_needed(tmp_path, git):
    repo = accepted(tmp_path, STRICTEST, FILES | WAYS[""] | WAYS[" (chain)"])
    repo.commit(dict.fromkeys(WAYS[""]))
    assert pairs(repo, *AGAINST) == []
    repo.write(WAYS[""])
    assert pairs(repo, *AGAINST) == [f"a {PGX}"]


def test_an_entry_of_a_rule_that_the_change_adds_accepts(tmp_path, git):
    repo = Repo(tmp_path, {**FILES, "godeps.baseline": FORMAT_1 + LINE})
    repo.write({"godeps.toml": BAN, **WAYS[""]})
    assert pairs(repo, *AGAINST) == []


def test_a_broken_baseline_at_the_merge_base_does_not_stop_its_repair(tmp_path, git):
    repo = Repo(tmp_path, {**FILES, "godeps.toml": BAN, "godeps.baseline": "<<<<<<< HEAD\n"})
    repo.write({"godeps.baseline": FORMAT_1 + LINE, **WAYS[""]})
    assert pairs(repo, *AGAINST) == []
