"""A package that imports itself is a cycle to the go command, and so to the gate."""

import json

import pytest

from godeps.config import formats
from tests.support.repos import Repo
from tests.support.trees import GO_MOD

ITSELF = 'package a\nimport _ "example.com/m/a"'


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path, {"a/a.go": "package a\ntype A int"})


@pytest.mark.parametrize("format", formats.CHECK)
def test_it_fails_in_every_format(repo, format):
    repo.write({"a/s.go": ITSELF})
    done = repo.godeps("check", "--against", "HEAD", "--format", format)
    assert (done.code, "a/s.go" in done.out) == (1, True)
    assert format == "json" or "A package imports itself" in done.out


def test_the_import_is_the_cycle_and_its_cure(repo):
    repo.write({"a/s.go": ITSELF})
    (finding,) = json.loads(repo.godeps("check", "--format", "json").out)["findings"]
    assert (finding["level"], finding["members"]) == ("package", ["example.com/m/a"])
    assert finding["cycle"] == finding["cut"] == finding["edges"]
    assert [(site["file"], site["line"]) for site in finding["cut"]] == [("a/s.go", 2)]


def test_it_is_accepted_like_any_cycle(repo):
    repo.commit({"a/s.go": ITSELF})
    assert repo.godeps("check", "--against", "HEAD").code == 0
    repo.godeps("baseline")
    entry = "package example.com/m/a -> example.com/m/a"
    assert entry in (repo.root / "godeps.baseline").read_text()
    assert repo.godeps("check", "--strict").code == 0
    repo.write({"a/s.go": None})
    assert repo.godeps("check", "--strict").code == 1


def test_it_is_accepted_after_the_package_has_moved(repo):
    repo.commit({"a/s.go": ITSELF})
    repo.godeps("baseline")
    repo.git("mv", "a", "b")
    repo.write({"b/s.go": ITSELF.replace("m/a", "m/b")})
    assert repo.godeps("check", "--against", "HEAD").code == 0


@pytest.mark.parametrize(("package", "code"), [("a", 1), ("a_test", 0)])
def test_only_an_external_test_may_import_the_package(repo, package, code):
    repo.write({"a/a_test.go": ITSELF.replace("package a", f"package {package}")})
    assert (repo.godeps("check").code, repo.godeps("check", "--tests").code) == (0, code)


def test_it_is_found_in_a_module_that_is_named_by_its_folder(repo):
    repo.write({"copy/go.mod": GO_MOD, "copy/a/s.go": ITSELF})
    assert repo.godeps("check").code == 1


def test_a_move_does_not_excuse_a_new_one(repo):
    def importing(name, other):
        return f'package {name}\nimport _ "example.com/m/{other}"'

    repo.commit({"a/i.go": importing("a", "c"), "c/i.go": importing("c", "a")})
    repo.git("mv", "a", "b")
    repo.write({"c/i.go": importing("c", "b")})
    assert repo.godeps("check", "--against", "HEAD").code == 0
    repo.write({"b/s.go": importing("a", "b")})
    assert repo.godeps("check", "--against", "HEAD").code == 1
