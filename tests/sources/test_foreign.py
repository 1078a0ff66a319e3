import random
import subprocess

import pytest

from godeps.sources.foreign import ForeignFiles
from godeps.sources.git.index import tracked_paths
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


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
@pytest.mark.parametrize("option", ["--index-version=2", "--index-version=4", "--split-index"])
def test_each_form_of_index_is_read(tmp_path, object_format, option):
    repo = Repo(tmp_path / "main")
    repo.write({"x" * n + "/é.go": "" for n in (*range(1, 10), 200)} | {"z.go": ""})
    repo.git("init", f"--object-format={object_format}")
    repo.commit()
    repo.git("worktree", "add", "../linked")
    for checkout in (repo, Repo(tmp_path / "linked")):
        checkout.git("update-index", option)
        checkout.write({"later.go": ""})
        checkout.git("add", "--intent-to-add", "later.go")
        assert set(tracked_paths(checkout.root)) - {""} == listed(checkout)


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


def test_a_sparse_index_tracks_all_in_the_folders_that_it_leaves_out(tmp_path):
    repo = Repo(tmp_path, {"in/a.go": "", "out/gen/g.go": ""})
    repo.git("sparse-checkout", "set", "--sparse-index", "in")
    repo.write({".gitignore": "gen", "in/gen/g.go": "", "out/gen/g.go": ""})
    assert foreign_among(tmp_path, ["in/gen/g.go", "out/gen/g.go"]) == {"in/gen/g.go"}


def test_each_clone_in_a_plain_folder_has_its_own_rules(tmp_path):
    files = {".gitignore": "*", "one/.gitignore": "x.go", "one/x.go": "", "one/y.go": ""}
    write_tree(tmp_path, files)
    subprocess.run(["git", "init", "--quiet", tmp_path / "one"], check=True)
    top = open_project([tmp_path]).top
    assert foreign_among(tmp_path, [f"{top}/{name}" for name in files]) == {f"{top}/one/x.go"}
