"""Real git repositories, and the command line run inside the test's process."""

import contextlib
import io
import subprocess
from typing import NamedTuple

from godeps.cli import run_command
from tests.support.trees import GO_MOD, write_tree


class Done(NamedTuple):
    code: int
    out: str
    err: str


def godeps_in(folder, *arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
    with contextlib.chdir(folder), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run_command([str(argument) for argument in arguments])
    return Done(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def types(text, package="m"):
    """Go source from "A>B B>A C": one struct a line, with a field for each arrow."""
    fields = {}
    for word in text.split():
        source, _, target = word.partition(">")
        fields.setdefault(source, []).extend([f"to{target} *{target}"] if target else [])
        if target:
            fields.setdefault(target, [])
    lines = (f"type {name} struct{{ {'; '.join(held)} }}" for name, held in fields.items())
    return "\n".join([f"package {package}", *lines, ""])


class Repo:
    def __init__(self, root, files=None):
        self.root = root
        if files is not None:
            self.write({"go.mod": GO_MOD, **files})
            self.git("init", "--quiet", "--initial-branch=main")
            self.commit()

    def write(self, files):
        """None deletes a file."""
        write_tree(self.root, {name: text for name, text in files.items() if text is not None})
        for name in (name for name, text in files.items() if text is None):
            (self.root / name).unlink()

    def git(self, *arguments, check=True):
        settings = ["user.name=godeps", "user.email=godeps@example.com", "commit.gpgsign=false"]
        options = [part for s in (*settings, "protocol.file.allow=always") for part in ("-c", s)]
        command = ["git", *options, *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=check)

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message=A change")

    def godeps(self, *arguments, cwd="."):
        return godeps_in(self.root / cwd, *arguments)

    def clone(self, root, *options):
        """Clone through git's own protocol, so that depths and filters apply."""
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("clone", "--quiet", *options, self.root.as_uri(), root)
        return Repo(root)

    def id_of(self, name):
        return self.git("rev-parse", name).stdout.strip()

    def against(self, ref="main", *arguments):
        return self.godeps("check", "--against", ref, *arguments)
