"""Asks the git program about a repository, without touching its work tree or index."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from godeps.errors import GodepsError

# Git sets these for a hook. Passed on, they would point our commands at the wrong folder or index.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
# A git that is too old for the first setting still fails to fetch, by the second.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# Under these, an index of our own is written alone and read in full, and starts no program.
_SCRATCH_INDEX = (
    *("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"),
    *("-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"),
)


class GitError(GodepsError):
    """Git cannot be run, or cannot give what was asked of it."""


class Git:
    """Runs git commands in the repository at `root`."""

    def __init__(
        self, root: Path, variables: Mapping[str, str] | None = None, options: tuple[str, ...] = ()
    ) -> None:
        self.root = root
        self._variables, self._options = variables or {}, options

    def with_variables(self, variables: Mapping[str, str]) -> "Git":
        """Return the same repository, with more environment variables for its commands."""
        return Git(self.root, {**self._variables, **variables}, self._options)

    @contextmanager
    def with_scratch_index(self) -> Iterator["Git"]:
        """Yield the same repository, with an empty index in a temporary folder."""
        with tempfile.TemporaryDirectory() as folder:
            variables = {**self._variables, "GIT_INDEX_FILE": str(Path(folder, "index"))}
            yield Git(self.root, variables, _SCRATCH_INDEX)

    def offline(self) -> "Git":
        """Return the same repository, whose commands do not fetch what a partial clone lacks."""
        return self.with_variables(_OFFLINE)

    def start(
        self, *arguments: str, stderr: int | IO[bytes] = subprocess.DEVNULL
    ) -> "subprocess.Popen[bytes]":
        """Start a command with pipes for its input and output."""
        inherited = {k: v for k, v in os.environ.items() if k not in _HOOK_VARIABLES}
        environment, pipe = {**inherited, **self._variables}, subprocess.PIPE
        try:
            command = ["git", "--no-optional-locks", *self._options, *arguments]
            return subprocess.Popen(
                command, cwd=self.root, env=environment, stdin=pipe, stdout=pipe, stderr=stderr
            )
        except OSError as error:
            need = "reading a ref, or a file that is not checked out, needs the git program"
            raise GitError(f"{need}: {error.strerror}") from None

    def run(self, *arguments: str, given: str = "", codes: tuple[int, ...] = (0,)) -> str:
        """Return a command's output. Raise GitError unless it exits with one of `codes`."""
        return self._finish(arguments, given, codes)[1]

    def records(self, *arguments: str) -> list[str]:
        """Return the output of a command that ends each record with a NUL."""
        return self.run(*arguments).split("\0")[:-1]

    def ask(self, *arguments: str) -> str | None:
        """Return a command's output, or None if it exits with 1, which is git's way to say no."""
        code, output = self._finish(arguments, "", (0, 1))
        return None if code else output

    def _finish(
        self, arguments: tuple[str, ...], given: str, codes: tuple[int, ...]
    ) -> tuple[int, str]:
        # A pipe for the messages could be held open by what git leaves running, such as ssh.
        with tempfile.TemporaryFile() as messages:
            with self.start(*arguments, stderr=messages) as process:
                output, _ = process.communicate(given.encode(errors="surrogateescape"))
            if process.returncode in codes:
                return process.returncode, output.decode(errors="surrogateescape")
            messages.seek(0)
            lines = messages.read().decode(errors="replace").splitlines()
        # A server's banner may come first.
        causes = [line for line in lines if line.startswith(("fatal:", "error:"))] or lines[-3:]
        command = next(word for word in arguments if not (word[0] == "-" or "=" in word))
        raise GitError(f"git {command} failed: {' '.join(' '.join(causes[:3]).split())}")

    def find_commit(self, ref: str) -> str | None:
        """Return the id of the commit that a ref names, or None."""
        found = self.ask(
            "rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}"
        )
        return found.strip() if found else None

    def own_file(self, name: str) -> Path:
        """Return the path of one of git's own files, such as MERGE_HEAD."""
        return self.root / self.run("rev-parse", "--git-path", name).rstrip("\n")
