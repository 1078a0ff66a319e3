"""Finds a repository on this machine that holds a submodule's commit."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from godeps.sources.git.checkout import Checkout
from godeps.sources.git.command import Git, GitError
from godeps.sources.git.index import git_folders


def repository_with(commit: str, folder: str, checkout: Checkout) -> Git | None:
    """Return a repository with the commit. The submodule may have been moved or removed since."""
    for git in _repositories(folder, checkout):
        with suppress(GitError):
            if git.offline().find_commit(commit):
                return git
    return None


def _repositories(folder: str, checkout: Checkout) -> Iterator[Git]:
    folders = sorted([*checkout.submodules, ""], key=lambda other: other != folder)
    roots = [checkout.disk.path(other) for other in folders]
    yield from map(Git, roots)
    # Git keeps the repository of a submodule that is no longer checked out.
    homes = (home for root in roots for home in git_folders(root))
    for home in dict.fromkeys(homes):
        for path, below, files in os.walk(home / "modules"):
            if "HEAD" in files:
                below[:] = [name for name in below if name == "modules"]
                # Its own setting may name a work tree that is gone.
                yield Git(Path(path), {"GIT_DIR": ".", "GIT_WORK_TREE": "."})
