"""What checking files records, and which files are checked again."""

from unittest import mock

import pytest

from godeps.golang.cache import by_content
from godeps.golang.check import runs
from godeps.golang.check.files import Extent
from godeps.golang.facts import Tier
from godeps.golang.types.model import Symbol
from godeps.sources import workers
from tests.support.checker import checked_program

FILES = {
    "lib/a.go": "package lib\ntype T struct{ F int }\nfunc New() T { return T{} }\n",
    "lib/b.go": "package lib\nfunc other() {}\n",
    "mid/a.go": 'package mid\nimport "example.com/m/lib"\nvar V = lib.New()\n',
    "top/a.go": 'package top\nimport "example.com/m/mid"\nfunc f() { mid.V.F++ }\nfunc g() {}\n',
    "apart/a.go": "package apart\nfunc f() {}\n",
}


def by_name(results):
    return {"/".join(file.path.split("/")[-2:]): found for file, found in results.items()}


def only_file(root, source):
    (found,) = checked_program(root, {"a.go": source}).files().values()
    return found


def test_uses_have_their_offsets_even_where_the_grammar_needs_a_repair(tmp_path):
    source = """\ufeffpackage m
    type Été struct{ f int /* é */ }
    func (
        e *Été,
    ) M() { true := new(e.f + 1); if ; *true > 0 { _ = Été{f: e.f} } }
    """.encode()
    found = only_file(tmp_path, source)
    uses = [use for declared in found.declarations for use in found.uses(declared)]
    assert [use.target.member or use.target.name for use in uses] == ["Été", "f", "Été", "f", "f"]
    for use in uses:
        assert source[use.offset :].startswith((use.target.member or use.target.name).encode())
        assert use.line == source.count(b"\n", 0, use.offset) + 1


def test_what_absent_code_gives_is_unresolved(tmp_path):
    source = 'package m\nimport "far.example/away"\ntype T int\nvar v = away.F(T(1)).Close()'
    declared = only_file(tmp_path, source).declarations[-1]
    assert declared.unresolved == [("Close", 4, source.index("Close"))]


def test_a_question_checks_only_what_contains_the_name(tmp_path):
    found = by_name(
        checked_program(tmp_path, FILES).files(part=Extent(sought=frozenset([Symbol("", "F")])))
    )
    names = {path: [d.name for d in file.declarations] for path, file in found.items()}
    assert names == {path: [] for path in found} | {"lib/a.go": ["T"], "top/a.go": ["f"]}


@pytest.mark.parametrize(
    ("old", "new", "redone"),
    [
        ("", "", set()),
        ("return T{}", "\n\nreturn T{F: 1}", {"lib/a.go"}),
        ("type T", "// It moves.\ntype T", {"lib/a.go"}),
        ("T struct{ F int }", "T struct{ U }\ntype U struct{ F int }", set(FILES) - {"apart/a.go"}),
    ],
)
def test_an_edit_redoes_only_what_it_can_affect(tmp_path, monkeypatch, old, new, redone):
    checked_program(tmp_path / "m", FILES, tmp_path / "cache").files()
    edited = FILES | {"lib/a.go": FILES["lib/a.go"].replace(old, new)}
    expected = by_name(checked_program(tmp_path / "m", edited).files())
    seen, check_file = set(), runs.check_file

    def spy(checker, file, part):
        seen.add("/".join(file.scope.path.split("/")[-2:]))
        return check_file(checker, file, part)

    monkeypatch.setattr(runs, "check_file", spy)
    assert by_name(checked_program(tmp_path / "m", edited, tmp_path / "cache").files()) == expected
    assert seen == redone


def test_an_edit_of_a_vendored_declaration_redoes_its_users(tmp_path):
    def targets(declaration):
        files = {
            "go.mod": "module example.com/m\ngo 1.22\nrequire far.example/away v1.0.0",
            "vendor/modules.txt": "# far.example/away v1.0.0\n## explicit\nfar.example/away",
            "vendor/far.example/away/a.go": f"package away\n{declaration}",
            "a.go": 'package m\nimport "far.example/away"\nvar _ = away.V.F',
        }
        (file,) = checked_program(tmp_path / "m", files, tmp_path / "cache").files().values()
        return {target.full_name for target in file.targets}

    assert targets("type A struct{ F int }\nvar V A") == {"V", "A.F"}
    assert targets("type B struct{ F int }\nvar V B") == {"V", "B.F"}


def test_a_vendored_file_is_read_past_its_imports_only_on_demand(tmp_path, monkeypatch):
    files = {
        "a.go": 'package m\nimport "far.example/near"\nvar _ = near.V.F',
        "vendor/far.example/near/a.go": 'package near\nimport "far.example/deep"\nvar V deep.T',
        "vendor/far.example/deep/a.go": "package deep\ntype T struct{ F int }",
    }
    parsed, parse = [], by_content._parse

    def noting(sources, tier, target):
        parsed.extend((source.split()[1], tier) for source in sources.values())
        return parse(sources, tier, target)

    monkeypatch.setattr(by_content, "_parse", noting)
    checked = checked_program(tmp_path / "m", files, tmp_path / "cache")
    (file,) = checked.files().values()
    assert {target.full_name for target in file.targets} == {"V", "T.F"}
    assert parsed == [(b"m", Tier.NAMES), (b"near", Tier.IMPORTS), (b"deep", Tier.IMPORTS)]
    *_, deep = checked.program.with_imports(*checked.program.packages)
    assert list(deep.types) == ["T"]


def test_a_vendored_file_names_its_absent_imports_by_elimination(tmp_path):
    """The path of cublas spells `blas`, but the file's last line shows that it has its own name."""
    source = 'import ("a.example/odd"; "b.example/cublas")\nvar V blas.T\nfunc f(cublas cublas.U)'
    files = {
        "a.go": 'package m\nimport _ "far.example/near"',
        "vendor/far.example/near/a.go": f"package near\n{source}",
    }
    checked = checked_program(tmp_path, files)
    _, near = checked.program.with_imports(*checked.program.packages)
    (file,) = checked.files([(near, near.files[0])]).values()
    homes = {target.name: checked.sources.identify(target.package)[0] for target in file.targets}
    assert homes == {"T": "a.example/odd", "U": "b.example/cublas"}


@pytest.mark.parametrize("forks", [True, False])
def test_workers_find_the_same(tmp_path, monkeypatch, forks):
    expected = by_name(checked_program(tmp_path, FILES).files())
    monkeypatch.setattr(runs, "_BYTES_WORTH_A_WORKER", 1)
    monkeypatch.setattr(runs, "_BYTES_PER_TASK", 1)
    monkeypatch.setattr(workers, "can_fork", lambda can=workers.can_fork: forks and can())
    checked = checked_program(tmp_path, FILES, jobs=2)
    checked.checker = None  # This process must have nothing left to do.
    assert by_name(checked.files()) == expected


@pytest.mark.parametrize(
    ("path", "old", "new", "redone"),
    [
        ("lib/a.go", "", "", set()),
        ("lib/a.go", "return T{}", "\n\nreturn T{F: 1}", {"lib/a.go"}),
        ("apart/a.go", "func f()", "func f(int)", set()),
        ("mid/a.go", "lib.New()", "struct{ F int }{}", {"lib/a.go", "top/a.go"}),
        ("lib/b.go", "func other() {}", "func (T) F() {}", {"lib/a.go", "top/a.go"}),
    ],
)
def test_a_question_redoes_only_what_an_edit_can_affect(tmp_path, path, old, new, redone):
    def ask(files, cache):
        checked = checked_program(tmp_path / "m", files, cache)
        every = checked.program.selected_files()
        wanted = [pair for pair in every if pair[1].path.endswith(("lib/a.go", "top/a.go"))]
        return by_name(checked.files(wanted, Extent(sought=frozenset([Symbol("", "", "F")]))))

    ask(FILES, tmp_path / "cache")
    edited = FILES | {path: FILES[path].replace(old, new)}
    expected = ask(edited, None)
    with mock.patch.object(runs, "check_file", wraps=runs.check_file) as spy:
        assert ask(edited, tmp_path / "cache") == expected
    assert {"/".join(call.args[1].path.split("/")[-2:]) for call in spy.mock_calls} == redone


def test_a_lookup_reads_only_the_files_that_declare_the_name(tmp_path):
    files = FILES | {"lib/c.go": "package lib\ntype Old = T\nfunc (Old) M() {}"}
    for _ in "cold", "warm":
        checked = checked_program(tmp_path / "m", files, tmp_path / "cache")
        (lib,) = (package for package in checked.program.packages if package.name == "lib")
        assert list(checked.scope(lib).objects["T"].methods) == ["M"]
    loaded = checked.checker.files(checked.sources.add(lib)).values()
    assert [file.path[-4:] for file in loaded if "content" in vars(file)] == ["a.go", "c.go"]
