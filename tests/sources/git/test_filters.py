"""Source behind a filter, as with git-crypt or LFS, is read as a checkout has it."""

import json

import pytest

from tests.support.repos import Repo, types

CODED = {"b/.gitattributes": "*.go filter=coded", "b/b.go": types("A>B B>A", "b")}
FILTER = ["filter.coded.clean=base64", "filter.coded.smudge=base64 -d", "filter.coded.required=1"]


@pytest.fixture
def repo(tmp_path, git):
    repo = Repo(tmp_path / "repo", {"a/a.go": types("X", "a")})
    for setting in FILTER:
        repo.git("config", *setting.split("="))
    return repo


def assert_is_read_alike(repo, ref):
    done = repo.godeps("diff", ref, "--format", "json")
    assert (done.code, done.err) == (0, "")
    assert json.loads(done.out) == json.loads(repo.godeps("diff", ".", ".", "--format", "json").out)
    done = repo.against(ref)
    assert (done.code, done.err) == (0, "")


def test_a_commit_is_read_through_the_filter(repo):
    repo.commit({**CODED, ".gitattributes": "go.mod filter=coded"})
    repo.git("add", "--renormalize", ".")
    repo.commit()
    assert "package" not in repo.git("show", "HEAD:b/b.go").stdout
    assert_is_read_alike(repo, "HEAD")
    repo.write({"b/c.go": types("C>D D>C", "b")})
    assert repo.against("HEAD").out.startswith("b/c.go:")


@pytest.mark.parametrize(
    ("before", "after"), [("", "*.go filter=coded"), ("*.go filter=coded", "")]
)
def test_a_commit_is_read_by_its_own_attributes(repo, before, after):
    repo.commit({**CODED, "b/.gitattributes": before})
    repo.write({"b/.gitattributes": after})
    repo.git("add", "--renormalize", ".")
    repo.commit()
    assert repo.id_of("HEAD:b/b.go") != repo.id_of("HEAD^:b/b.go")
    assert_is_read_alike(repo, "HEAD^")


@pytest.mark.parametrize("sparse", [["a"], ["--sparse-index", "a"], ["--no-cone", "/a/"]])
@pytest.mark.parametrize("rules", ["b/.gitattributes", ".gitattributes"])
def test_what_a_partial_sparse_clone_hides(repo, tmp_path, sparse, rules):
    repo.commit({rules: "b.go filter=coded", "b/b.go": CODED["b/b.go"]})
    settings = (f"--config={setting}" for setting in FILTER)
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none", "--sparse", *settings)
    clone.git("sparse-checkout", "set", *sparse)
    graphs = [each.godeps("graph", "--format", "json") for each in (repo, clone)]
    assert graphs[0] == graphs[1]
    assert_is_read_alike(clone, "HEAD")


def test_what_was_cached_of_the_encoded_file_is_not_used(repo, tmp_path):
    repo.commit(CODED)
    locked = repo.clone(tmp_path / "locked")
    assert locked.godeps("check", "--cache-dir", tmp_path / "cache").code == 2
    done = repo.against("HEAD", "--cache-dir", tmp_path / "cache")
    assert (done.code, done.err) == (0, "")


def test_a_filter_that_fails_is_named_with_the_file(repo):
    repo.commit(CODED)
    repo.git("config", "filter.coded.smudge", "false")
    done = repo.godeps("diff", "HEAD")
    assert (done.code, "b/b.go" in done.err, "filter" in done.err) == (2, True, True)


def test_the_repository_is_left_alone(repo):
    repo.git("config", "core.splitIndex", "true")
    repo.commit(CODED)
    repo.write({".git/hooks/post-index-change": "#!/bin/sh\ntouch .git/ran\n"})
    (repo.root / ".git/hooks/post-index-change").chmod(0o755)
    before = sorted(repo.root.rglob("*"))
    assert repo.godeps("diff", "HEAD").code == 0
    assert sorted(repo.root.rglob("*")) == before
