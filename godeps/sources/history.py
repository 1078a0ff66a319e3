"""Finds the commits in git's history that the work tree is compared with."""

import os
from contextlib import suppress
from functools import partial, reduce

from godeps.errors import GodepsError
from godeps.sources.git import UNSHALLOW, Git, GitError

# With a fixed author and date, merging the same bases again makes no further object.
_IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "godeps"), ("EMAIL", "godeps"), ("DATE", "2000-01-01T00:00:00Z"))
}


def merge_bases(git: Git, ref: str) -> list[str]:
    """Return the merge base of `ref` and the commit that the work tree would become.

    Only the name HEAD stands for all parents of that commit. Another name for the same commit does
    not, or a trial merge into a branch would accept all that it brings.
    """
    commit, parents = git.commit(ref), _parents(git)
    if ref in ("HEAD", "@"):
        return parents
    bases = (git.ask("merge-base", "--all", commit, *parents) or "").split()
    if bases != [commit] and git.is_shallow() and _may_be_cut_off(git, bases, [commit, *parents]):
        raise GodepsError(f"this shallow clone lacks the merge base with {ref!r}; {UNSHALLOW}")
    if not bases:
        raise GodepsError(f"{ref!r} and HEAD have no commit in common")
    # Git before 2.38, or in a read-only repository, cannot merge. Each base then counts by itself.
    with suppress(GitError):
        return [reduce(partial(_merge, git), sorted(bases))]
    return bases


def is_staged(git: Git, commit: str) -> bool:
    """Tell whether the index holds just the files of a commit."""
    with suppress(GitError):  # A partial clone has the commit's folders, if they are the index's.
        return git.offline().ask("diff-index", "--quiet", "--cached", commit, "--") is not None
    return False


def before_last_change(git: Git, commit: str, path: str) -> str | None:
    """Return the newest ancestor of a commit in which a file was different, if there is one."""
    arguments = ("rev-list", "--max-count=1", "--first-parent", commit, "--", path)
    change = git.run("--literal-pathspecs", *arguments).strip()
    return git.find_commit(f"{change}^") if change else None


def _parents(git: Git) -> list[str]:
    """Return HEAD, and the commits that are being merged into it."""
    try:
        merged = git.own_file("MERGE_HEAD").read_text().split()
    except FileNotFoundError:
        # The pre-merge-commit hook runs before that file is written, and gets these variables.
        names = sorted(name for name in os.environ if name.startswith("GITHEAD_"))
        merged = list(filter(None, (git.find_commit(n.removeprefix("GITHEAD_")) for n in names)))
    return [git.commit("HEAD"), *merged]


def _may_be_cut_off(git: Git, bases: list[str], tips: list[str]) -> bool:
    """Tell whether history ends, on the way to the bases, where a later base could lie beyond."""
    if not bases:
        return True
    if bases == tips[1:]:
        return False

    def times(*arguments: str) -> list[int]:
        return [int(t) for t in git.run("rev-list", "--timestamp", *arguments, "--").split()[::2]]

    ends = times("--max-parents=0", *tips, "--not", *bases)
    return bool(ends) and max(ends) >= min(times("--no-walk", *bases))


def _merge(git: Git, one: str, other: str) -> str:
    """Merge two bases, as git does for a criss-cross merge. Conflicts keep their markers."""
    merge = ("merge-tree", "--write-tree", "--allow-unrelated-histories", one, other)
    tree = git.run(*merge, codes=(0, 1)).partition("\n")[0]
    commit = ("commit-tree", "--no-gpg-sign", "-p", one, "-p", other, "-m", "Merge bases", tree)
    return git.with_variables(_IDENTITY).run(*commit).strip()
