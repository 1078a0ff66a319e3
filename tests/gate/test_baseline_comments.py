"""Nothing that a person wrote in a baseline is lost, but the reason for a debt that is paid."""

import codecs

import pytest

from godeps.baseline.format import Build, parse_baseline, render_baseline
from tests.gate.test_rule_acceptance import accepted
from tests.gate.test_rule_strength import BAN, FORMAT_1, edit, lines
from tests.gate.test_rules import PGX, M, go
from tests.support.repos import Repo, types

X, Y = (f"rule r {M}/a/{name} -> {PGX}" for name in "xy")
PAID_X, PAID_Y = ({f"a/{name}/f.go": go(name)} for name in "xy")


@pytest.fixture
def repo(tmp_path, git):
    files = {f"a/{name}/f.go": go(name, PGX, code=f"type {name}T int") for name in "xy"}
    return accepted(tmp_path, BAN, files)


def test_free_comments_stay_in_their_places(repo):
    edit(repo, X, f"# ---\n\n# First\n\n# Of x\n{X}")
    edit(repo, Y, f"\n# ---\n\n{Y}\n\n# The end")
    before = lines(repo)
    assert "unchanged" in repo.godeps("baseline").err
    repo.write({"p/p.go": types("A>B B>A", "p")})
    repo.godeps("baseline", "--accept-new")
    assert [line for line in lines(repo) if not line.startswith("type")] == before


def test_a_heading_outlives_its_entries(repo):
    edit(repo, X, f"# Heading\n\n{X}  # Of x")
    repo.write(PAID_X)
    assert "# Of x" in repo.godeps("baseline").err
    assert lines(repo) == ["# Heading", "", Y]
    repo.write(PAID_Y)
    repo.godeps("baseline")
    assert lines(repo) == ["# Heading"]


@pytest.mark.parametrize("in_two_steps", [False, True])
@pytest.mark.parametrize("names", [["pure"], ["a", "b"]])
def test_comments_follow_a_rule_that_is_renamed_or_split(repo, names, in_two_steps):
    edit(repo, X, f"# Heading\n\n# Above\n{X}  # Beside")
    repo.write({"godeps.toml": "".join(BAN.replace('"r"', f'"{name}"') for name in names)})
    assert "that command keeps its comments" in " ".join(repo.godeps("check").out.split())
    if in_two_steps:
        repo.godeps("baseline")
    repo.godeps("baseline", "--accept-new")
    each = ["# Above", f"{X}  # Beside", Y]
    renamed = [line.replace("rule r", f"rule {name}") for name in names for line in each]
    assert lines(repo) == ["# Heading", "", *renamed]


def test_comments_follow_a_rule_that_joins_another(repo):
    repo.write({"godeps.toml": BAN + BAN.replace('"r"', '"s"')})
    repo.godeps("baseline", "--accept-new")
    edit(repo, X.replace("rule r", "rule s"), X.replace("rule r", "rule s") + "  # Of s")
    repo.write({"godeps.toml": BAN})
    repo.godeps("baseline")
    assert lines(repo) == [f"{X}  # Of s", Y]


def test_comments_follow_a_package_whose_rename_has_no_evidence(repo):
    edit(repo, X, f"{X}  # Of x")
    repo.write({"a/x/f.go": None, "a/zeta/other.go": go("zeta", PGX)})
    repo.godeps("baseline", "--accept-new")
    assert lines(repo) == [Y, f"rule r {M}/a/zeta -> {PGX}  # Of x"]


def test_a_comment_with_no_plain_heir_becomes_free(repo):
    edit(repo, X, f"# Of x\n{X}")
    new = {f"a/{name}/other.go": go(name, PGX) for name in ("one", "two")}
    repo.write(PAID_X | new)
    repo.godeps("baseline", "--accept-new")
    assert lines(repo)[-3:] == ["", f"# On a former entry of r: {M}/a/x to {PGX}", "# Of x"]


def test_the_reason_for_one_library_does_not_go_to_another(repo):
    edit(repo, X, f"{X}  # Of pgx")
    config = BAN.replace("github.com/jackc/pgx/...", "third-party")
    repo.write({"godeps.toml": config, "a/x/f.go": go("x", "github.com/google/uuid")})
    repo.godeps("baseline", "--accept-new")
    assert (lines(repo)[0], lines(repo)[-1]) == (
        X.replace(PGX, "github.com/google/uuid"),
        "# Of pgx",
    )


def test_the_comments_of_a_level_that_is_dropped_become_free(tmp_path, git):
    repo = accepted(tmp_path, "", {"p/p.go": types("A>B B>A", "p")})
    edit(repo, "p.B\n", "p.B  # By design\n")
    repo.godeps("baseline", "--level", "package", "--accept-new")
    assert lines(repo)[1:] == ["# By design"]


@pytest.mark.parametrize(
    ("bom", "codec"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_the_encoding_and_the_line_ends_stay(repo, bom, codec):
    file = repo.root / "godeps.baseline"
    text = file.read_text().replace(X, f"# Größe\n\n{X}").replace("\n", "\r\n")
    file.write_bytes(bom + text.encode(codec))
    repo.write(PAID_X)
    repo.godeps("baseline")
    assert file.read_bytes() == bom + text.replace(f"{X}\r\n", "").encode(codec)


@pytest.mark.parametrize("line", [f"{X} (chian)", "type a.A -> a.B (test)"])
def test_an_unknown_mark_is_exit_2(repo, line):
    edit(repo, X, line)
    done = repo.godeps("check")
    assert (done.code, "(chain) and (test)" in done.err) == (2, True)


def test_a_run_without_tests_keeps_the_entries_that_tests_need(tmp_path, git):
    repo = Repo(tmp_path, {"p/p.go": go("p"), "p/p_test.go": types("A>B B>A", "p")})
    repo.godeps("baseline", "--tests")
    repo.godeps("baseline")
    assert len(lines(repo)) == 2


@pytest.mark.parametrize(
    ("wide", "narrow"),
    [
        ("all", "linux/amd64"),
        ("all", "linux/amd64 tags=e2e"),
        ("all", "all tags=e2e"),
        ("all tests", "all"),
        ("all tags=a tests", "js/wasm tags=a,b tests"),
        ("linux/amd64 tests", "linux/amd64"),
    ],
)
def test_a_build_covers_a_narrower_one(wide, narrow):
    def build(text) -> Build:
        parsed = parse_baseline(FORMAT_1.replace("linux/amd64", text), "b")
        assert (parsed.version, f"\nbuild {text}\n" in render_baseline(parsed)) == (1, True)
        return next(iter(parsed.builds))

    assert (build(wide).covers(build(narrow)), build(narrow).covers(build(wide))) == (True, False)
