import random
import subprocess

import pytest

from godeps.sources.foreign import ForeignFiles
from godeps.sources.project import open_project
from tests.support.repos import Repo
from tests.support.trees import write_tree

NAMES = ["a", "b", "ab", "a b", "#c", "!d", "[e]", "é"]
PARTS = [
    *NAMES,
    *r"* ** ? ?? a* *b [ab] [!a] [a-c]b [[:alpha:]] \#c \!d \[e] [ *.go a.go a\ b".split(" "),
]


def foreign_among(root, paths):
    project = open_project([root])
    foreign = ForeignFiles(project, project.folders)
    return {path for path in paths if path in foreign}


def listed(repo, *arguments):
    done = repo.git("-c", "core.excludesFile=", "ls-files", "-z", *arguments)
    return set(filter(None, done.stdout.split("\0")))


def random_rules(chance):
    def rule():
        body = "/".join(chance.choices(PARTS, k=chance.choice([1, 1, 1, 2, 2, 3])))
        return (
            chance.choice(["", "", "", "!", "/", "!/"]) + body + chance.choice(["", "", "/", " "])
        )

    lines = chance.choice(["\n", "\r\n"]).join(rule() for _ in range(chance.randint(0, 5)))
    return chance.choice(["", "\ufeff"]) + lines


def test_what_is_ignored_is_what_git_ignores(tmp_path):
    chance, repo = random.Random(1), Repo(tmp_path, {})
    folders = ["/".join(chance.choices(NAMES, k=chance.randint(1, 3))) for _ in range(60)]
    paths = {f"{folder}/{name}.go" for folder in folders for name in ("a", "b")}
    repo.write(dict.fromkeys(paths, ""))
    repo.git("--literal-pathspecs", "add", *sorted(paths)[::7])
    rule_files = [".git/info/exclude", ".gitignore", *(f"{f}/.gitignore" for f in NAMES + folders)]
    ignored = 0
    for _ in range(150):
        repo.write({name: random_rules(chance) for name in rule_files[:20]})
        want = listed(repo, "--others", "--ignored", "--exclude-standard") & paths
        assert foreign_among(tmp_path, paths) == want
        ignored += len(want)
    assert 0.1 < ignored / (150 * len(paths)) < 0.9


def test_nothing_is_ignored_if_the_index_is_damaged(tmp_path):
    repo = Repo(tmp_path, {".gitignore": "gen"})
    repo.write({"gen/g.go": ""})
    project = open_project([tmp_path])
    assert "gen/g.go" in ForeignFiles(project, ())
    index = (tmp_path / ".git/index").read_bytes()
    for size in (0, 12, 75, 100):
        repo.write({".git/index": index[:size]})
        assert "gen/g.go" not in ForeignFiles(project, ())


def test_nothing_is_ignored_in_a_work_tree_that_has_lost_its_repository(tmp_path):
    write_tree(tmp_path, {".git": "gitdir: ../gone", ".gitignore": "gen", "gen/g.go": ""})
    assert not foreign_among(tmp_path, ["gen/g.go"])


def test_a_sparse_index_tracks_the_files_in_the_folders_that_it_leaves_out(tmp_path):
    repo = Repo(tmp_path, {"in/a.go": "", "out/gen/g.go": ""})
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    files = ["in/gen/g.go", "out/gen/g.go", "out/gen/new.go"]
    repo.write({".gitignore": "gen", **dict.fromkeys(files, "")})
    assert foreign_among(tmp_path, files) == {"in/gen/g.go", "out/gen/new.go"}


@pytest.mark.parametrize("sparse", [["--no-cone", "/in/"], ["in"], ["--sparse-index", "in"]])
def test_a_gitignore_that_is_not_checked_out_is_obeyed(tmp_path, sparse):
    rules = {".gitignore": "gen", "out/.gitignore": "x.go"}
    repo = Repo(tmp_path / "origin", {"in/a.go": "package a", **rules})
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none", "--sparse")
    clone.git("sparse-checkout", "set", *sparse)
    files = {"in/gen/g.go", "in/x.go", "out/x.go", "out/y.go"}
    clone.write(dict.fromkeys(files, ""))
    assert foreign_among(clone.root, files) == {"in/gen/g.go", "out/x.go"}


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
def test_a_commits_file_is_never_foreign(tmp_path, object_format):
    repo = Repo(tmp_path)
    repo.git("init", f"--object-format={object_format}")
    repo.write({"gen/g.go": ""})
    (tmp_path / "gen/link.go").symlink_to("g.go")
    repo.commit()
    repo.git("rm", "-r", "--cached", "gen")
    repo.commit({".gitignore": "gen"})
    files = {"gen/g.go", "gen/link.go"}
    assert foreign_among(tmp_path, files) == files
    with open_project([tmp_path]).at_commit(repo.id_of("HEAD^")) as project:
        assert not any(file in ForeignFiles(project, ()) for file in files)


def test_each_clone_in_a_plain_folder_has_its_own_rules(tmp_path):
    files = {".gitignore": "*", "one/.gitignore": "x.go", "one/x.go": "", "one/y.go": ""}
    write_tree(tmp_path, files)
    subprocess.run(["git", "init", "--quiet", tmp_path / "one"], check=True)
    top = open_project([tmp_path]).top
    assert foreign_among(tmp_path, [f"{top}/{name}" for name in files]) == {f"{top}/one/x.go"}
