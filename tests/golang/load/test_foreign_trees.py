"""Which of the Go files in a checkout are the project's."""

import pytest

import godeps
from tests.support.graphs import graph_of, own
from tests.support.repos import Repo, types
from tests.support.trees import GO_MOD

CYCLE = types("A>B B>A", "p")
BROKEN = "package p\ntype %Name% struct{}"
PAGE = "<!-- godeps: -->\n<!-- /godeps -->\n"


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo", {"m.go": types("M")})


def types_in(repo, path=".", **options):
    graph = godeps.extract_graph(repo.root / path, **options)
    assert not graph.diagnostics
    return own(graph)


def importing(*paths, package="m"):
    return f"package {package}\n" + "".join(f'import _ "{path}"\n' for path in paths)


@pytest.mark.parametrize(
    "files",
    [
        {".gitignore": "out/", "out/p/p.go": BROKEN},
        {".gitignore": "*.tmpl.go", "web/p.tmpl.go": BROKEN},
        {".git/info/exclude": "/mine", "mine/p.go": BROKEN},
        {"web/.gitignore": "*", "web/p.go": BROKEN},
        {".gitignore": "/gopath", "gopath/src/m/go.mod": GO_MOD, "gopath/src/m/p.go": CYCLE},
        {".gitignore": "/kit", "kit/go.mod": "module {{ name }}", "kit/p/p.go": BROKEN},
        {"web/node_modules/kit/p.go": BROKEN},
        {"env/pyvenv.cfg": "", "env/share/p.go": BROKEN},
        {"cache/pkg/mod/a.example/p@v1.2.3-pre/p.go": BROKEN},
        {"output/DO_NOT_BUILD_HERE": "", "output/external/p.go": BROKEN},
    ],
)
def test_foreign_trees_are_left_out(repo, files):
    repo.write(files)
    assert types_in(repo) == {"M"}
    done = repo.godeps("check", "--against", "HEAD")
    assert (done.code, "warning" in done.err) == (0, False)


def test_installed_trees_are_left_out_without_git_too(tmp_path):
    assert own(graph_of(tmp_path, {"m.go": types("M"), "node_modules/p.go": CYCLE})) == {"M"}


@pytest.mark.parametrize("command", [("worktree", "add", "nested"), ("clone", ".", "nested")])
def test_a_nested_checkout_is_left_out_even_if_no_rule_ignores_it(repo, command):
    repo.git(*command)
    assert types_in(repo) == types_in(repo, "nested") == {"M"}


@pytest.mark.parametrize("folder", ["server", "cmd/server/p", "node_modules/p"])
def test_tracked_code_is_read_whatever_ignores_it(repo, folder):
    repo.commit({".gitignore": "server"})
    repo.write({f"{folder}/p.go": CYCLE})
    repo.git("add", "--force", folder)
    assert repo.godeps("check", "--against", "HEAD").code == 1
    repo.commit()
    assert repo.godeps("check", "--against", "HEAD").code == 0
    repo.git("mv", folder, "moved")  # The base has a folder that is now only ignored.
    assert repo.godeps("check", "--against", "HEAD").code == 0


def test_a_submodule_is_read_by_its_own_rules(repo, tmp_path):
    library = Repo(tmp_path / "library", {"go.mod": "", "l.go": types("L"), ".gitignore": "out"})
    repo.write({".gitignore": "lib\nnew"})
    repo.git("submodule", "add", "--force", library.root, "lib")
    repo.write({"lib/out/p.go": CYCLE, "lib/new/n.go": types("N")})
    assert types_in(repo) == {"M", "lib.L", "lib/new.N"}
    repo.write({"lib/.git": None, "lib/out/p.go": None})  # As a copy into a container may do.
    assert types_in(repo) == {"M", "lib.L", "lib/new.N"}


def test_ignored_code_that_the_build_uses_stays_in(repo):
    repo.commit({".gitignore": "gen/\n*.pb.go", "i.go": importing("example.com/m/gen/a")})
    generated = {
        "m.pb.go": types("PB"),
        "gen/a/a.go": importing("example.com/m/gen/b", package="a") + "type A int",
        "gen/b/b.go": types("B>C C>B", "b"),
        "gen/unused/p.go": CYCLE,
    }
    repo.write(generated)
    assert types_in(repo) == {"M", "PB", "gen/a.A", "gen/b.B", "gen/b.C"}
    assert types_in(repo, packages=["./gen/b"]) == {"gen/b.B", "gen/b.C"}
    assert repo.godeps("check").code == 1
    assert repo.godeps("check", "--against", "HEAD").code == 0


def test_a_run_that_misses_the_importer_keeps_the_entries_of_ignored_code(repo):
    repo.commit({".gitignore": "gen", "i.go": importing("example.com/m/api/gen")})
    repo.write({"api/a.go": "package api", "api/gen/p.go": CYCLE})
    repo.godeps("baseline")
    assert repo.godeps("check").code == 0
    assert repo.godeps("check", "--strict", "api").code == 0


@pytest.mark.parametrize(
    "files",
    [
        {"go.work": "use (\n.\n./sdk\n)"},
        {"go.mod": GO_MOD + "replace a.example => ./sdk", "i.go": importing("a.example")},
    ],
)
def test_an_ignored_module_that_the_build_uses_stays_in(repo, files):
    repo.commit({".gitignore": "sdk", **files})
    repo.write({"sdk/go.mod": "module a.example", "sdk/s.go": types("S")})
    assert types_in(repo) == {"M", "a.example.S"}


def test_an_ignored_folder_is_read_when_it_is_a_path(repo):
    repo.write({".gitignore": "*", "mine/a/p.go": types("P"), "mine/node_modules/p.go": CYCLE})
    assert types_in(repo, "mine") == {"mine/a.P"}
    repo.git("rm", "--cached", "m.go")
    done = repo.godeps("check")
    assert (done.code, "are ignored by git" in done.err) == (2, True)


def test_the_users_git_config_plays_no_part(repo, tmp_path, monkeypatch):
    (tmp_path / "ignore").write_text("mine")
    (tmp_path / "config").write_text(f"[core]\nexcludesFile = {tmp_path / 'ignore'}")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    repo.write({"mine/p.go": CYCLE})
    assert types_in(repo) == {"M", "mine.A", "mine.B"}
    assert repo.godeps("check", "--against", "HEAD").code == 1


def test_foreign_pages_are_left_alone(repo):
    names = ["new.md", "site/added.md", "site/built.md", "node_modules/kit.md"]
    repo.write({".gitignore": "site", **dict.fromkeys(names, PAGE)})
    repo.git("add", "--force", "site/added.md")
    assert repo.godeps("docs").code == 0
    assert [name for name in names if (repo.root / name).read_text() != PAGE] == names[:2]
