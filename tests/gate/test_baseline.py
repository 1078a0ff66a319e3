import pytest

from tests.support.repos import Repo, types

HEAD = "godeps baseline 2\nlevels type,package,module\nedges declared\nbuild all\n\n"


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path, {"a/a.go": types("A>B B>A", "a"), "x/x.go": types("X>Y Y>X", "x")})
    assert repo.godeps("baseline").code == 0
    repo.commit()
    return repo


def text(repo):
    return (repo.root / "godeps.baseline").read_text()


def entries(repo):
    lines = text(repo).partition("\n\n")[2].replace("example.com/m/", "").replace("type ", "")
    return lines.splitlines()


def test_the_format(repo):
    note = "The cycles and violations that `godeps check` accepts. Comments are kept."
    assert text(repo) == HEAD.replace("2\n", f"2\n# {note}\n") + (
        "type example.com/m/a.A -> example.com/m/a.B\n"
        "type example.com/m/a.B -> example.com/m/a.A\n"
        "type example.com/m/x.X -> example.com/m/x.Y\n"
        "type example.com/m/x.Y -> example.com/m/x.X\n"
    )


def test_it_only_shrinks_until_told_to_grow(repo):
    repo.write({"x/x.go": types("X>Y P>Q Q>P", "x")})
    assert "left out without --accept-new" in repo.godeps("baseline").err
    assert entries(repo) == ["a.A -> a.B", "a.B -> a.A"]
    assert repo.godeps("check").code == 1
    repo.godeps("baseline", "--accept-new")
    assert entries(repo)[2:] == ["x.P -> x.Q", "x.Q -> x.P"]
    assert repo.godeps("check", "--strict").code == 0


@pytest.mark.parametrize("space", [" ", ""])
def test_reasons_follow_a_rename(repo, space):
    reasons = (
        text(repo)
        .replace("a.B\n", f"a.B{space}# See #12\n")
        .replace("type example.com/m/a.B", "# Above\ntype example.com/m/a.B")
    )
    repo.write({"godeps.baseline": reasons, "a/a.go": types("A>Z Z>A", "a")})
    assert "a.B => example.com/m/a.Z" in repo.godeps("baseline").err
    assert entries(repo)[:3] == ["a.A -> a.Z  # See #12", "# Above", "a.Z -> a.A"]


def test_stale_entries_fail_only_under_strict(repo):
    repo.write({"x/x.go": None})
    lenient = repo.godeps("check")
    assert (lenient.code, repo.godeps("check", "--strict").code) == (0, 1)
    assert "2 baseline entries are no longer needed" in lenient.out


@pytest.mark.parametrize(
    ("cwd", "flags"),
    [("a", []), (".", ["a"]), (".", ["--package", "./a"]), (".", ["--exclude", "x"])],
)
def test_a_run_on_a_part_judges_only_that_part(repo, cwd, flags):
    assert repo.godeps("check", "--strict", *flags, cwd=cwd).code == 0
    # Namesakes of a tangle that was not read are no move of it.
    repo.write({"a/a.go": types("X>Y Y>X", "a")})
    assert repo.godeps("check", *flags, cwd=cwd).code == 1
    repo.godeps("baseline", *flags, cwd=cwd)
    assert entries(repo) == ["x.X -> x.Y", "x.Y -> x.X"]


def test_an_entry_whose_cycle_leaves_the_part_is_kept(repo):
    repo.write({"x/x.go": "package x\ntype X []Y\ntype Y []Z", "x/z.go": "package x\ntype Z []X"})
    repo.godeps("baseline", "--accept-new")
    assert repo.godeps("check", "--strict", "--exclude", "z.go").code == 0


def test_a_run_that_lacks_a_build_drops_nothing(repo):
    repo.write({"x/w_windows.go": types("V>W W>V", "x")})
    repo.godeps("baseline", "--platform", "windows/amd64", "--accept-new")
    assert (
        "reads less than the baseline's `build all`"
        in repo.godeps("baseline", "--platform", "linux/amd64").err
    )
    assert len(entries(repo)) == 6
    assert repo.godeps("check", "--strict", "--platform", "linux/amd64").code == 0
    repo.write({"x/w_windows.go": None})
    repo.godeps("baseline")
    assert len(entries(repo)) == 4


def test_other_settings_are_exit_2_until_the_move_is_accepted(repo):
    repo.write({"x/m.go": "package x\ntype M int\ntype N []M\nfunc (M) f() { _ = N{} }"})
    before, flags = text(repo), ["--edges", "declared,body"]
    refused = repo.godeps("check", *flags)
    assert (refused.code, refused.out) == (2, "")
    assert "was made with `--level type,package,module --edges declared`" in refused.err
    listed = repo.godeps("baseline", *flags)
    assert (listed.code, text(repo)) == (2, before)
    assert "x.M -> example.com/m/x.N" in listed.err
    repo.godeps("baseline", "--accept-new", *flags)
    assert repo.godeps("check", *flags).code == 0


def test_two_branches_merge(repo):
    for branch, package in ("one", "b"), ("two", "y"):
        repo.git("checkout", "-b", branch, "main")
        repo.write({f"{package}/t.go": types("P>Q Q>P", package)})
        repo.godeps("baseline", "--accept-new")
        repo.commit()
    repo.git("merge", "one", "--no-edit")
    assert (repo.godeps("check", "--strict").code, len(entries(repo))) == (0, 8)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(" -> ", "\t->  ") + text,
    ],
)
def test_as_people_save_it(repo, saved):
    repo.write({"godeps.baseline": saved(text(repo))})
    assert repo.godeps("check", "--strict").code == 0


def test_awkward_folder_names_round_trip(repo):
    repo.write({"a #%20->b/t.go": types("P>Q Q>P")})
    repo.godeps("baseline", "--accept-new")
    done = repo.godeps("check", "--strict")
    assert (done.code, "renamed" in done.out) == (0, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the line `levels ...` is missing"),
        ("type a.A -> a.B", "godeps.baseline:1: this is no baseline"),
        ("godeps baseline 3", "upgrade godeps"),
        (HEAD + "<<<<<<< HEAD", "godeps.baseline:6: a merge conflict"),
        (HEAD + "type a.A a.B", "godeps.baseline:6: expected"),
        (HEAD + "typo a.A -> a.B", "unknown level"),
    ],
)
@pytest.mark.parametrize("command", ["check", "baseline"])
def test_a_damaged_baseline_is_exit_2_and_stays(repo, command, content, message):
    repo.write({"godeps.baseline": content})
    done = repo.godeps(command)
    assert (done.code, text(repo)) == (2, content)
    assert message in done.err


@pytest.mark.parametrize("command", [["check"], ["check", "--against", "main"], ["baseline"]])
def test_unread_code_is_exit_2_with_the_way_out(repo, command):
    before = text(repo)
    repo.write({"x/x.go": "package x\n\ntype X struct {\n"})
    done = repo.godeps(*command)
    assert (done.code, done.out, text(repo)) == (2, "", before)
    assert "x/x.go:3:" in done.err
    assert "--exclude x/x.go" in done.err
    assert repo.godeps(*command, "--exclude", "x/x.go", cwd="x/..").code == 0
    assert text(repo) == before


@pytest.mark.parametrize(
    "flags",
    [["--exclude", "*.go"], ["--package", "./a", "--package", "./typo"], ["--baseline", "nowhere"]],
)
def test_a_selection_that_misses_is_exit_2(repo, flags):
    assert repo.godeps("check", *flags).code == 2


def test_a_type_of_a_build_that_was_not_read_has_not_vanished(repo):
    repo.write({"x/w_windows.go": types("V>W W>V", "x")})
    repo.godeps("baseline", "--platform", "windows/amd64", "--accept-new")
    repo.write({"a/w.go": types("V>W W>V", "a")})
    done = repo.godeps("check", "--platform", "linux/amd64")
    assert (done.code, "`build all`, `build windows/amd64`" in done.err) == (1, True)


def test_a_partial_run_loses_nothing_of_a_file_above_its_config(repo):
    before = text(repo)
    repo.write({"a/godeps.toml": ""})
    flags = ["a", "--baseline", "godeps.baseline"]
    assert repo.godeps("baseline", *flags).code == 0
    assert repo.godeps("baseline", *flags, "--level", "dir", "--accept-new").code == 2
    assert text(repo) == before


def test_a_move_lists_the_entries_of_a_level_that_it_drops(repo):
    assert "would drop:\n  type example.com/m/a.A" in repo.godeps("baseline", "--level", "dir").err


def test_a_broken_go_work_is_exit_2(repo):
    repo.write({"go.work": "use (\n"})
    done = repo.godeps("check")
    assert (done.code, "go.work:1:" in done.err, "--exclude" in done.err) == (2, True, False)


def test_slips_are_warned_of(repo):
    config = '[[check.allow]]\namong = ["a.*"]'
    repo.write({"godeps.toml": config, "a/s.go": 'package a\nimport _ "example.com/m/a"'})
    warnings = repo.godeps("check").err
    assert "did you mean '*/a.*'?" in warnings
    assert "a/s.go:2: package a imports itself" in warnings


def test_a_finding_names_types_as_go_does_and_allow_is_told_their_ids(repo):
    config = '[[check.allow]]\namong = ["fzf.*"]'
    repo.write({"godeps.toml": config, "src/s.go": types("C>D D>C", "fzf")})
    done = repo.godeps("check")
    assert "fzf.C -> fzf.D" in done.out
    assert "did you mean 'example.com/m/src.*'?" in done.err


def test_it_says_where_the_file_is_from_here(repo):
    assert repo.godeps("baseline", cwd="a").err.startswith("../godeps.baseline is unchanged")


def test_a_comment_keeps_its_repeated_lines(repo):
    comment = "# One\n#\n# Two\n#\n# Three\n"
    entry = "type example.com/m/a.A"
    repo.write({"godeps.baseline": text(repo).replace(entry, comment + entry, 1)})
    repo.write({"x/x.go": types("X>Y", "x")})
    assert "Wrote" in repo.godeps("baseline").err
    assert comment + entry in text(repo)


def test_violations_are_counted_apart_from_cyclic_references(repo):
    rule = '[[rule]]\nname = "r"\nfrom = ["./a"]\ndeny = ["os"]'
    repo.write({"godeps.toml": rule, "a/os.go": 'package a\nimport _ "os"'})
    done = repo.godeps("baseline", "--accept-new")
    assert done.err.endswith("godeps.baseline: 4 cyclic references and 1 violation accepted\n")
    assert repo.godeps("check").out.endswith("; 5 cyclic references or violations accepted.\n")
