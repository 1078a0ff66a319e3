"""The index is read as git lists it, with no git program."""

import random

import pytest

from godeps.sources.git.index import read_index
from tests.support.repos import Repo


def as_git_lists_it(repo):
    names, special = [], set()
    for line in repo.git("ls-files", "-z", "--stage", "-v").stdout.split("\0")[:-1]:
        fields, path = line.split("\t")
        tag, mode, object_id, _ = fields.split()
        names.append(path.encode())
        if tag != "H" or mode != "100644":
            special.add((path, int(mode, 8), object_id, tag != "H"))
    return sorted(names), special


def as_it_is_read(repo):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("subprocess.Popen", None)
        index = read_index(repo.root)
    return sorted(index.names), set(index.special)


@pytest.mark.parametrize("object_format", ["sha1", "sha256"])
@pytest.mark.parametrize("version", [2, 4])
@pytest.mark.parametrize("split", ["--split-index", "--no-split-index"])
def test_random_changes_to_each_form_of_index(tmp_path, git, object_format, version, split):
    chance, repo = random.Random(f"{object_format}{version}"), Repo(tmp_path / "main")
    paths = sorted(f"{'x' * (n % 9 + 1 if n else 200)}/é{n}.go" for n in range(400))
    repo.write(dict.fromkeys(paths, ""))
    repo.git("init", f"--object-format={object_format}")
    repo.git("config", "splitIndex.maxPercentChange", "100")
    repo.commit()
    repo.git("worktree", "add", "../linked")
    repo = Repo(tmp_path / "linked")
    repo.git("update-index", f"--index-version={version}", split)
    empty = repo.id_of(f"HEAD:{paths[0]}")
    for step in range(12):
        start = chance.randrange(len(paths))
        some = chance.choice([chance.sample(paths, 5), paths[start : start + 150]])
        flag = chance.choice(["--skip-worktree", "--no-skip-worktree", "--assume-unchanged"])
        repo.git("update-index", "--add", *some)
        repo.git("update-index", chance.choice([flag, "--force-remove"]), *some)
        link = f"120000,{empty},{chance.choice([*some[:1], f'link{step}'])}"
        repo.git("update-index", "--add", "--cacheinfo", link)
        repo.write({f"later{step}.go": ""})
        repo.git("add", "--intent-to-add", f"later{step}.go")
        assert as_it_is_read(repo) == as_git_lists_it(repo)
