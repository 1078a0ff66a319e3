"""What a run on part of a project may delete from the baseline."""

import pytest

from tests.support.repos import Repo, types


def tangle(folder):
    """Two types that name each other, each in a file of its own."""
    return {
        f"{folder}/one.go": "package p\ntype One struct{ two *Two }",
        f"{folder}/two.go": "package p\ntype Two struct{ one *One }",
    }


def folders_after_pruning(repo, *flags):
    assert repo.godeps("baseline", *flags).code == 0
    lines = (repo.root / "godeps.baseline").read_text().partition("\n\n")[2].splitlines()
    sources = (line.split()[1].removeprefix("example.com/m/") for line in lines)
    return sorted(
        {s.removesuffix(".go").rpartition("/" if ".go" in s else ".")[0] for s in sources}
    )


@pytest.fixture(params=["type", "file"])
def repo(request, tmp_path, git):
    config = f'[check]\nlevel = ["{request.param}"]'
    folders = "a", "a/deep", "ab", "b"
    files = {name: text for folder in folders for name, text in tangle(folder).items()}
    repo = Repo(tmp_path, {"godeps.toml": config, "a/keep.go": types("K", "p"), **files})
    assert folders_after_pruning(repo) == list(folders)
    return repo


def delete(repo, *folders):
    repo.write({name: None for folder in folders for name in tangle(folder)})


def test_a_folder_that_is_gone_is_pruned_only_below_the_path(repo):
    delete(repo, "a/deep", "ab", "b")
    assert folders_after_pruning(repo, "a") == ["a", "ab", "b"]
    assert folders_after_pruning(repo) == ["a"]


def test_files_that_are_gone_are_pruned_only_in_a_selected_package(repo):
    delete(repo, "a", "b")
    repo.write({"b/keep.go": types("K", "p")})
    assert folders_after_pruning(repo, "--package", "./a") == ["a/deep", "ab", "b"]


@pytest.mark.parametrize("left_out", ["one.go", "a/one.go", "a"])
def test_what_is_excluded_is_kept(repo, left_out):
    delete(repo, "b")
    assert folders_after_pruning(repo, "--exclude", left_out) == ["a", "a/deep", "ab"]
