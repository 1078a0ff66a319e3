"""Asks the git program about a repository, without touching its work tree or index."""

import os
import shlex
import subprocess
from pathlib import Path

from godeps.errors import GodepsError

# Git sets these for a hook. Passed on, they would point our commands at the wrong folder or index.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")


class Git:
    """Runs git commands in the repository at `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        """Start a command with pipes for its input and output."""
        environment = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
        pipe = subprocess.PIPE
        try:
            command = ["git", "--no-optional-locks", *arguments]
            return subprocess.Popen(
                command, cwd=self.root, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
            )
        except OSError as error:
            raise GodepsError(f"reading a ref needs the git program: {error.strerror}") from None

    def ask(self, *arguments: str) -> str | None:
        """Return a command's output, or None if it exits with 1, which is git's way to say no."""
        with self.start(*arguments) as process:
            output, stderr = process.communicate()
        if process.returncode not in (0, 1):
            cause = " ".join(stderr.decode(errors="replace").split())
            raise GodepsError(f"git {arguments[0]} failed: {cause}")
        return None if process.returncode else output.decode(errors="surrogateescape")

    def find_commit(self, ref: str) -> str | None:
        """Return the id of the commit that a ref names, or None."""
        found = self.ask(
            "rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}"
        )
        return found.strip() if found else None

    def commit(self, ref: str) -> str:
        """Return the id of the commit that a ref names, or raise GodepsError with advice."""
        if commit := self.find_commit(ref):
            return commit
        raise GodepsError(f"git does not know {ref!r} here; {self._advice(ref)}")

    def merge_bases(self, ref: str) -> list[str]:
        """Return the commits to compare the work tree with, which is usually one merge base.

        If `ref` is HEAD and a merge is in progress, both parents of the merge are returned.
        """
        commit = self.commit(ref)
        heads = [self.commit("HEAD"), *filter(None, [self.find_commit("MERGE_HEAD")])]
        if commit == heads[0]:
            return heads
        if base := self.ask("merge-base", commit, *heads):
            return [base.strip()]
        if self._is_shallow():
            raise GodepsError(f"this shallow clone lacks the merge base with {ref!r}; {_UNSHALLOW}")
        raise GodepsError(f"{ref!r} and HEAD have no commit in common")

    def _is_shallow(self) -> bool:
        return (self.ask("rev-parse", "--is-shallow-repository") or "").strip() == "true"

    def _advice(self, ref: str) -> str:
        remotes = (self.ask("remote") or "").split()
        is_shallow = self._is_shallow()
        if not ref:
            return "the ref is empty; is a variable unset?"
        if ref.endswith("/"):
            return "the name of the branch is empty; is a variable unset?"
        if ref == "HEAD":
            return "make a first commit"
        for remote in remotes:
            if self.find_commit(f"{remote}/{ref}"):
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
        return f"check its spelling, or run `{command}`"


_UNSHALLOW = "run `git fetch --unshallow` (with actions/checkout, set `fetch-depth: 0`)"
