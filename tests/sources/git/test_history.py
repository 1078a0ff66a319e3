"""Several merge bases give one tree, with or without the `merge-tree` of git 2.38."""

import shutil

import pytest

from godeps.sources.git.command import Git
from godeps.sources.git.history import merged
from tests.support.repos import Repo

LINES = "".join(f"line {number}\n" for number in range(20))


@pytest.mark.parametrize("is_old", [False, True])
def test_two_bases_are_merged(tmp_path, monkeypatch, git, is_old):
    start = {"both": LINES, "conflict": "0\n", "gone": "gone\n", "edited or gone": "old\n"}
    repo = Repo(tmp_path / "repo", {**start, "same/file": "same\n"})
    repo.git("branch", "other")
    repo.commit({"both": f"first\n{LINES}", "conflict": "1\n", "edited or gone": "new\n"})
    repo.git("checkout", "other")
    gone = {"gone": None, "edited or gone": None}
    repo.commit({"both": f"{LINES}last\n", "conflict": "2\n", "new/file": "added\n", **gone})
    repo.git("sparse-checkout", "set", "same")
    bases = [repo.id_of("main"), repo.id_of("other")]
    if is_old:
        refusal = 'case "$*" in *--write-tree*) exit 129;; esac'
        (tmp_path / "git").write_text(f'#!/bin/sh\n{refusal}\nexec {shutil.which("git")} "$@"')
        (tmp_path / "git").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    before = {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}
    with merged(Git(repo.root), bases) as (scratch, (commit,)):
        names = scratch.records("ls-tree", "-rz", "--name-only", commit)
        files = {
            name: scratch.run("show", f"{commit}:{name}") for name in names if name != "go.mod"
        }
    assert {"1", "2", "======="} < set(files.pop("conflict").split())
    assert files == {
        "both": f"first\n{LINES}last\n",
        "edited or gone": "new\n",
        "new/file": "added\n",
        "same/file": "same\n",
    }
    assert {p: p.read_bytes() for p in repo.root.rglob("*") if p.is_file()} == before
