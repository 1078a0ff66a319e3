"""Finds the commit of a ref and its merge bases, or says how to fetch what a clone lacks."""

import os
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial, reduce
from pathlib import Path

from godeps.errors import GodepsError
from godeps.sources.git.command import Git, GitError

_UNSHALLOW = "run `git fetch --unshallow` (with actions/checkout, set `fetch-depth: 0`)"
_BAD_USAGE = 129

# The merge of several bases is a commit, and git makes none without an author.
_IDENTITY = {
    f"GIT_{role}_{key}": value
    for role in ("AUTHOR", "COMMITTER")
    for key, value in (("NAME", "godeps"), ("EMAIL", "godeps"), ("DATE", "2000-01-01T00:00:00Z"))
}


def commit_of(git: Git, ref: str) -> str:
    """Return the id of the commit that a ref names, or raise GodepsError with advice."""
    if commit := git.find_commit(ref):
        return commit
    raise GodepsError(f"git does not know {ref!r} here; {_advice(git, ref)}")


def merge_bases(git: Git, ref: str, other: str | None = None) -> list[str]:
    """Return the merge bases of `ref` and the commit that the work tree would become.

    `other` is a ref that takes the place of that commit.

    Only the name HEAD stands for all parents of that commit. Another name for the same commit does
    not, or a trial merge into a branch would accept all that it brings.
    """
    commit, parents = commit_of(git, ref), [commit_of(git, other)] if other else _parents(git)
    if ref in ("HEAD", "@") and not other:
        return parents
    bases = (git.ask("merge-base", "--all", commit, *parents) or "").split()
    if bases != [commit] and _is_shallow(git) and _may_be_cut_off(git, bases, [commit, *parents]):
        raise GodepsError(f"this shallow clone lacks the merge base with {ref!r}; {_UNSHALLOW}")
    if not bases:
        raise GodepsError(f"{ref!r} and {other or 'HEAD'} have no commit in common")
    return bases


@contextmanager
def merged(git: Git, bases: list[str]) -> Iterator[tuple[Git, list[str]]]:
    """Merge several bases into one commit, as git does. Yield it with the git that can read it.

    The new objects go to a temporary folder, so the repository stays as it is and may be read-only.
    """
    if not bases[1:]:
        yield git, bases
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as objects:
        Path(objects, "info").mkdir()
        Path(objects, "info/alternates").write_bytes(bytes(git.own_file("objects")))
        scratch = git.with_variables({"GIT_OBJECT_DIRECTORY": objects})
        yield scratch, [reduce(partial(_merge, scratch), sorted(bases))]


def is_staged(git: Git, commit: str) -> bool:
    """Tell whether the index holds just the files of a commit."""
    with suppress(GitError):  # A partial clone that lacks a folder of it has another one staged.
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
        others = git.own_file("MERGE_HEAD").read_text().split()
    except FileNotFoundError:
        # The pre-merge-commit hook runs before that file is written, and gets these variables.
        names = sorted(name for name in os.environ if name.startswith("GITHEAD_"))
        others = list(filter(None, (git.find_commit(n.removeprefix("GITHEAD_")) for n in names)))
    return [commit_of(git, "HEAD"), *others]


def _may_be_cut_off(git: Git, bases: list[str], tips: list[str]) -> bool:
    """Tell whether a shallow clone may hide a merge base that is newer than those it shows."""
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
    tree = git.run(*merge, codes=(0, 1, _BAD_USAGE)).partition("\n")[0]
    tree = tree or _merge_on_disk(git, one, other)
    commit = ("commit-tree", "--no-gpg-sign", "-p", one, "-p", other, "-m", "Merge bases", tree)
    return git.with_variables(_IDENTITY).run(*commit).strip()


def _merge_on_disk(git: Git, one: str, other: str) -> str:
    """Return the merged tree. Git before 2.38 needs a work tree, which gets only what differs."""
    bases = (git.ask("merge-base", "--all", one, other) or "").split()
    with git.with_scratch_index() as git, tempfile.TemporaryDirectory() as folder:
        git = git.with_variables({"GIT_WORK_TREE": folder, "GIT_LFS_SKIP_SMUDGE": "1"})
        git.run("read-tree", one)
        git.run("merge-recursive", *bases, "--", one, other, codes=(0, 1))
        conflicts = {
            line.partition("\t")[2] for line in git.records("ls-files", "-z", "--unmerged")
        }
        given = "".join(f"{path}\0" for path in conflicts)
        # Git leaves out a file that one side deleted, if it takes ours to be on disk already.
        git.run("checkout-index", "-z", "--stage=2", "--stdin", given=given, codes=(0, 1, 128))
        git.run("update-index", "-z", "--add", "--remove", "--replace", "--stdin", given=given)
        return git.run("write-tree").strip()


def _is_shallow(git: Git) -> bool:
    return (git.ask("rev-parse", "--is-shallow-repository") or "").strip() == "true"


def _advice(git: Git, ref: str) -> str:
    remotes = (git.ask("remote") or "").split()
    is_shallow = _is_shallow(git)
    if not ref:
        return "the ref is empty; is a variable unset?"
    if ref.endswith("/"):
        return "the name of the branch is empty; is a variable unset?"
    if ref == "HEAD":
        return "make a first commit"
    for remote in remotes:
        if git.find_commit(f"{remote}/{ref}"):
            return f"did you mean '{remote}/{ref}'?"
    if is_shallow and not {"~", "^"}.isdisjoint(ref):
        return f"the clone is shallow; {_UNSHALLOW}"
    if not remotes:
        return "`git branch --all` lists the branches, and `git fetch` needs a remote"
    remote, _, branch = ref.partition("/")
    target = f"refs/remotes/{ref}"
    if remote not in remotes:
        remote, branch, target = "origin" if "origin" in remotes else remotes[0], ref, ref
    is_commit_id = len(ref) >= 40 and ref.isalnum()
    fetch = ["git", "fetch", *["--unshallow"] * is_shallow, remote]
    command = shlex.join([*fetch, ref if is_commit_id else f"{branch}:{target}"])
    default = (
        git.ask("symbolic-ref", "-q", "--short", f"refs/remotes/{remote}/HEAD") or ""
    ).strip()
    if branch in ("main", "master") and default and default != ref and git.find_commit(default):
        return f"the default branch is {default!r}; give that, or run `{command}`"
    return f"check its spelling, or run `{command}`"
