"""With no --platform, the gate judges every build, and a cycle counts only if one build has it."""

import itertools
import json
import random
import re
import subprocess

import pytest

from godeps.golang.build.conditions import PORTS
from tests.support.repos import Repo, godeps_in, types
from tests.support.trees import GO_MOD, write_tree

PURE = '[[rule]]\nname = "pure"\nfrom = ["./domain/..."]\ndeny = ["database/sql"]\n'
SQL = 'package domain\nimport _ "database/sql"\n'


def tagged(constraint, source):
    return f"//go:build {constraint}\n\n{source}"


@pytest.fixture
def check(tmp_path):
    def run(files, *flags):
        write_tree(tmp_path, {"go.mod": GO_MOD, "domain/d.go": "package domain\n", **files})
        done = godeps_in(tmp_path, "check", "--format", "json", *flags)
        assert done.code < 2, done.err
        verdict = json.loads(done.out)
        found = verdict["findings"] + verdict["violations"]
        return [" ".join(f["platforms"] + f.get("tags", [])) for f in found]

    return run


def test_the_ports_include_those_of_the_go_command(go):
    listed = subprocess.check_output([go, "tool", "dist", "list", "-broken"], text=True).split()
    assert set(listed) <= set(PORTS)


@pytest.mark.parametrize(
    ("name", "constraint", "build"),
    [
        ("a.go", "", ""),
        ("a.go", "linux || !linux", ""),
        ("a_linux.go", "", "linux/amd64"),
        ("a_windows.go", "", "windows/amd64"),
        ("a_zos.go", "", "zos/s390x"),
        ("a_arm64.go", "unix && !linux", "darwin/arm64"),
        ("a.go", "integration && !race", "linux/amd64 integration"),
        ("a.go", "!cgo", "linux/amd64 !cgo"),
        ("a.go", "go1.20 && !go1.27", "linux/amd64 !go1.27"),
        ("a.go", "gccgo", "linux/amd64 gccgo !gc"),
        ("a.go", "ignore", None),
        ("a.go", "ignore || plan9", "plan9/amd64"),
        ("a.go", "go1.27 && !go1.20", None),
        ("a.go", "gc && gccgo", None),
        ("a_js.go", "cgo", None),
        ("a_js.go", "amd64", None),
        ("a_windows.go", "linux", None),
    ],
)
@pytest.mark.parametrize("source", [SQL, types("A>B B>A", "domain")], ids=["rule", "cycle"])
def test_a_finding_names_a_build_that_has_it(check, name, constraint, build, source):
    files = {
        "godeps.toml": PURE,
        f"domain/{name}": tagged(constraint, source) if constraint else source,
    }
    assert check(files) == ([] if build is None else [build])
    if build:
        platform, *tags = build.split()
        assert check(files, "--platform", platform, *(f"--tags={tag}" for tag in tags)) == [""]


def test_named_tags_are_fixed_and_the_others_stay_free(check):
    files = {"domain/a.go": tagged("!fast && other && windows", types("A>B B>A", "domain"))}
    assert check(files, "--tags", "fast") == []
    assert check(files, "--tags", "other") == ["windows/amd64"]
    assert check(files, "--tags", "!fast") == ["windows/amd64 other"]
    assert check(files, "--platform", "windows/amd64") == []


HALVES = "package domain\ntype A struct{ b *B }\n", "package domain\ntype B struct{ a *A }\n"


@pytest.mark.parametrize(
    ("one", "other", "found"),
    [
        ("type B int", "type A int", []),
        ("func open() {}", "func open() {}", []),
        ("const (\n\tx = 1\n\tdriver = 2\n)", "var driver, y int", []),
        ("func init() {}\nvar _ int", "func init() {}\nvar _ int", ["linux/amd64 one other"]),
        ("func (A) open() {}", "func (*A) open() {}", []),
        ("func (A) open() {}", "type C = A\nfunc (C) open() {}", []),
        ("func (A) _() {}", "func (A) _() {}", ["linux/amd64 one other"]),
        ("func (A) open() {}", "func open() {}", ["linux/amd64 one other"]),
        ("func (A) open() {}", "func (B) open() {}", ["linux/amd64 one other"]),
    ],
)
def test_tags_that_would_declare_a_name_twice_are_no_build(check, one, other, found):
    files = {
        "domain/a.go": tagged("one", HALVES[0] + one),
        "domain/b.go": tagged("other", HALVES[1] + other),
    }
    assert check(files) == found


@pytest.mark.parametrize(
    ("source", "is_judged"),
    [
        (SQL.replace("domain", "main"), False),
        (SQL + "func New() {}", False),
        (SQL + 'import _ "example.com/m/cmd"', False),
        (SQL + 'import _ "golang.org/x/tools/cmd/stringer"', False),
        (SQL + 'import _ "github.com/lib/pq"', True),
        (SQL + 'import "github.com/x/y/cmd/lib"\nvar _ = lib.X', True),
    ],
)
def test_a_file_that_go_must_refuse_is_in_no_build(check, source, is_judged):
    files = {
        "godeps.toml": PURE,
        "cmd/main.go": "package main",
        "domain/new.go": "package domain\nfunc New() {}",
        "domain/x.go": tagged("extra", source),
    }
    assert bool(check(files)) == is_judged


@pytest.mark.parametrize("constraint", ["postgres && !tools", "devtools"])
def test_a_driver_behind_a_tag_is_no_tool(check, constraint):
    source = tagged(constraint, SQL + 'import _ "github.com/lib/pq"')
    assert len(check({"godeps.toml": PURE, "domain/pq.go": source})) == 1


def test_a_name_in_a_test_hides_no_production_file(check):
    files = {
        "godeps.toml": PURE + "tests = true",
        "domain/d_test.go": "package domain\nfunc open() {}",
        "domain/pq.go": tagged("postgres", SQL + "func open() {}"),
    }
    assert check(files) == ["linux/amd64 postgres"]


def test_tags_that_clash_in_an_imported_package_are_no_build(check):
    files = {
        "domain/d.go": 'package domain\nimport _ "example.com/m/edition"',
        "domain/a.go": tagged("oss", HALVES[0]),
        "domain/b.go": tagged("ee", HALVES[1]),
        "edition/oss.go": tagged("oss", 'package edition\nconst Name = "oss"'),
        "edition/ee.go": tagged("ee", 'package edition\nconst Name = "ee"'),
    }
    assert check(files) == []


def test_a_generator_beside_a_constrained_library_is_in_no_build(check):
    files = {
        "godeps.toml": PURE,
        "domain/x/a.go": tagged("!windows", "package x"),
        "domain/x/a_windows.go": "package x",
        "domain/x/gen.go": tagged("generate", SQL.replace("domain", "main")),
    }
    assert check(files) == []


def test_a_file_that_pins_tools_is_in_no_build(check):
    source = tagged("tools", 'package tools\nimport _ "mvdan.cc/gofumpt"\n')
    rule = '[[rule]]\nname = "light"\nfrom = ["own"]\nonly = ["std"]\n'
    assert check({"godeps.toml": rule, "tools/tools.go": source}) == []


def test_imports_that_turn_round_between_ports_are_no_cycle(check):
    files = {
        "a/a.go": "package a",
        "a/a_linux.go": 'package a\nimport _ "example.com/m/b"',
        "b/b.go": "package b",
        "b/b_windows.go": 'package b\nimport _ "example.com/m/a"',
    }
    assert check(files, "--level", "type,package,dir") == []
    assert check({"a/x.go": tagged("x", files["a/a_linux.go"])}) == ["windows/amd64 x"]


def test_methods_on_an_alias_go_to_the_type_of_each_build(check):
    files = {
        "domain/t_linux.go": "package domain\ntype T = L\ntype L struct{}\ntype X struct{}",
        "domain/t_windows.go": "package domain\ntype T = W\ntype W struct{}\ntype X struct{ w W }",
        "domain/m.go": tagged("linux || windows", "package domain\nfunc (T) M(X) {}"),
    }
    assert check(files) == ["windows/amd64"]
    on_linux = files["domain/t_windows.go"].replace("w W", "") + "\ntype L struct{}"
    on_windows = {"domain/t_windows.go": on_linux.replace("X struct{  }", "X struct{ l L }")}
    assert check(on_windows) == []


def test_a_template_behind_a_tag_is_a_warning_and_loses_no_entry(tmp_path, git):
    repo = Repo(tmp_path, {"a.go": types("X"), "t.go": tagged("extra", types("A>B B>A"))})
    repo.godeps("baseline")
    accepted = (tmp_path / "godeps.baseline").read_text()
    repo.write({"t.go": tagged("extra", "package m\ntype {{.Name}} struct{}")})
    done = repo.godeps("check", "--strict")
    assert (done.code, "t.go:4: this file is behind a custom tag" in done.err) == (0, True)
    repo.godeps("baseline")
    assert (tmp_path / "godeps.baseline").read_text() == accepted
    assert repo.godeps("check", "--tags", "extra").code == 2
    for constraint in "windows", "race", "!cgo":
        repo.write({"t.go": tagged(constraint, "package m\ntype {{.Name}} struct{}")})
        assert repo.godeps("check").code == 2


def test_a_cycle_counts_once_the_search_gives_up(tmp_path):
    """No build has this ring, but each of its 2**12 ways round has to be tried to see that."""
    files = {"go.mod": GO_MOD, "t.go": types(" ".join(f"T{n}" for n in range(14)))}
    for n, sign in itertools.product(range(12), ("", "!")):
        files[f"t{n}{len(sign)}.go"] = tagged(f"{sign}t{n}", f"package m\nfunc (T{n}) M(T{n + 1})")
    files["x.go"] = tagged("last", "package m\nfunc (T12) M(T13)")
    files["y.go"] = tagged("!last", "package m\nfunc (T13) M(T0)")
    done = godeps_in(write_tree(tmp_path, files), "check")
    assert (done.code, "too many tags to tell" in done.out) == (1, True)


@pytest.mark.parametrize("folder", ["_gen", "testdata", ".hidden", "ignored"])
def test_a_skipped_folder_is_judged_once_it_is_imported(check, tmp_path, folder):
    files = {
        "go.mod": GO_MOD + "ignore ./domain/ignored\n",
        "godeps.toml": PURE,
        f"domain/{folder}/a/a.go": f'package a\nimport _ "example.com/m/domain/{folder}/b"',
        f"domain/{folder}/b/b.go": SQL + "type A struct{ b *B }\ntype B struct{ a *A }",
    }
    assert check(files) == []
    files["app/app.go"] = f'package app\nimport _ "example.com/m/domain/{folder}/a"'
    assert check(files) == ["", ""]
    assert check(files, "--exclude", folder) == []
    godeps_in(tmp_path, "baseline")
    accepted = (tmp_path / "godeps.baseline").read_text()
    godeps_in(tmp_path, "baseline", "domain")
    assert (tmp_path / "godeps.baseline").read_text() == accepted


def test_vendored_code_is_not_judged(check):
    files = {
        "vendor/x.io/lib/l.go": types("A>B B>A", "lib"),
        "app/app.go": 'package app\nimport _ "x.io/lib"',
    }
    assert check(files) == []


def test_a_module_of_the_workspace_is_judged_in_any_folder(check):
    files = {
        "go.work": "go 1.26\nuse (\n.\n./_tools\n./gone\n)",
        "_tools/go.mod": "module example.com/tools",
        "_tools/t.go": types("A>B B>A"),
        "_other/go.mod": "module example.com/other",
        "_other/t.go": types("A>B B>A"),
    }
    assert check(files) == [""]


SYSTEMS = ["linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64", "js/wasm"]
OTHER_SYSTEMS = ["darwin/amd64", "darwin/arm64", "linux/386", "windows/386", "freebsd/386"]
RULES = """
[[rule]]
name = "direct"
from = ["./p0/..."]
deny = ["./p2/...", "os"]
[[rule]]
name = "chains"
from = ["./p1/...", "./p0/..."]
deny = ["os"]
transitive = true
[[rule]]
name = "layers"
layers = ["./p3/...", "./p0/..."]
"""


def random_constraint(rng, depth=2):
    if depth and rng.random() < 0.5:
        both = (random_constraint(rng, depth - 1) for _ in "12")
        return f"{rng.choice(['', '', '!'])}({rng.choice([' && ', ' || ']).join(both)})"
    return rng.choice(["", "!"]) + rng.choice(["linux", "windows", "arm64", "a", "b", "go1.27"])


def random_tree(rng):
    """The types are declared once, and methods in constrained files join them."""
    files = {"go.mod": GO_MOD, "godeps.toml": RULES}
    for p in range(4):
        files[f"p{p}/types.go"] = types("A B C D", "p")
        for n in range(4):
            paths = [f"example.com/m/p{q}" for q in range(4) if q != p and rng.random() < 0.2]
            lines = [
                "package p",
                *(f'import _ "{q}"' for q in paths + ["os"] * (rng.random() < 0.2)),
            ]
            for m in range(rng.randrange(3)):
                lines.append("func ({}) M{n}{m}({})".format(*rng.sample("ABCD", 2), n=n, m=m))
            suffix = rng.choice(["", "", "", "", "_linux", "_windows", "_arm64", "_test"])
            source = "\n".join(lines)
            source = tagged(random_constraint(rng), source) if rng.random() < 0.8 else source
            files[f"p{p}/f{n}{suffix}.go"] = source
    return files


def flagged(root, *flags):
    verdict = json.loads(godeps_in(root, "check", "--format", "json", *flags).out)
    cycles = [
        (f, [(f["level"], e["source"], e["target"]) for e in f["edges"]])
        for f in verdict["findings"]
    ]
    rules = [(v, [(v["rule"], v["source"], v["target"])]) for v in verdict["violations"]]
    return cycles + rules


@pytest.mark.parametrize("seed", range(12))
def test_the_default_run_finds_what_one_run_for_each_build_does(tmp_path, seed):
    write_tree(tmp_path, random_tree(random.Random(seed)))
    tests = ["--tests"] * (seed % 2)
    platforms = [f"--platform={platform}" for platform in SYSTEMS + OTHER_SYSTEMS]
    expected = set()
    for tags in itertools.product(["a", "!a"], ["b", "!b"], ["cgo", "!go1.27"]):
        for _, edges in flagged(tmp_path, *tests, *platforms, f"--tags={','.join(tags)}"):
            expected.update(edges)
    found = flagged(tmp_path, *tests)
    assert {edge for _, edges in found for edge in edges} == expected != set()
    for finding, edges in found[::3]:
        named = [f"--platform={(finding['platforms'] or ['js/wasm'])[0]}"]
        named += [f"--tags={tag}" for tag in finding.get("tags", [])]
        assert set(edges) <= {e for _, there in flagged(tmp_path, *tests, *named) for e in there}


@pytest.mark.parametrize("seed", range(12))
def test_a_baseline_accepts_all_builds_and_holds_nothing_stale(tmp_path, seed):
    rng = random.Random(seed)
    files = {
        re.sub(r"^p(\d)/", lambda m: f"d{int(m[1]) % 2}/{m[0]}", path): text
        for path, text in random_tree(rng).items()
    }
    files = {
        path: re.sub(r"/p(\d)", lambda m: f"/d{int(m[1]) % 2}{m[0]}", text)
        for path, text in files.items()
    }
    for one, other in (0, 1), (1, 0):  # So that the two folders are sure to have a cycle.
        files[f"d{one}/q/q_windows.go"] = f'package q\nimport _ "example.com/m/d{other}/p{other}"'
    write_tree(tmp_path, files)
    flags = ["--level", "type,package,dir", *["--tests"] * (seed % 2)]
    godeps_in(tmp_path, "baseline", *flags)
    assert "\ndir " in (tmp_path / "godeps.baseline").read_text()
    assert godeps_in(tmp_path, "check", "--strict", *flags).code == 0
    assert "is unchanged" in godeps_in(tmp_path, "baseline", *flags).err
    for platform in SYSTEMS:
        assert godeps_in(tmp_path, "check", "--platform", platform, *flags).code == 0
