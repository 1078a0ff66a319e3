import shutil
from pathlib import Path

import pytest

from tests.support.repos import Repo


@pytest.fixture(scope="session")
def released():
    return Path(__file__).parent / "testdata"


@pytest.fixture
def repo(released, tmp_path, git):
    """A repository that has the released project as its one commit."""
    repo = Repo(shutil.copytree(released / "project", tmp_path / "project"))
    repo.git("init", "--quiet", "--initial-branch=main")
    repo.commit()
    return repo
