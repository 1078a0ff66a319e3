"""Runs the main commands in Windows' Python under wine, and compares them with the same on Linux.

`make windows` installs that Python and starts this. Each system works in its own copy of one
project, and must give the same exit codes, the same bytes in both pipes, and the same files.
"""

import difflib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.repos import types
from tests.support.trees import FIXTURE, GO_MOD, REPOSITORY, write_tree

PROJECT = {
    "设计/größe.go": types("Größe>Maß Maß>Größe 图>Maß", "größe").replace("\n", "\r\n"),
    "文档/设计.md": "# 设计\r\n\r\n<!-- godeps: --output 图/类型.svg -->\r\n<!-- /godeps -->\r\n",
    "README.md": "<!-- godeps: --focus Größe -->\n<!-- /godeps -->\n",
    "godeps.toml": '[[diagram]]\noutput = "文档/包.mmd"\nlevel = "package"\n',
}
# Workers start only when there are some megabytes to parse.
LARGE = {
    f"包{n}/a.go": types(f"Ä{n}>B", "p") + "// A comment to make the file large.\n" * 4000
    for n in range(60)
}
GRAPH_FORMATS = "svg html json mermaid dot plantuml gexf graphml graphdef".split()
CHECK_FORMATS = "text json sarif github gitlab junit markdown".split()

STEPS = [
    (0, "--help"),
    (0, "graph"),
    *((0, f"graph --format {format} -o -") for format in GRAPH_FORMATS),
    (0, "graph --level file --tests -o 出/文件.json"),
    (0, "graph 设计 --level dir --format json"),
    (0, "graph 出/文件.json --format mermaid"),
    (0, "graph --exclude 'b*' --exclude '*.gen.go' --format json"),
    (0, "graph --title '~ $HOME %PATH% *' --format dot"),
    (2, "graph 没有"),
    (2, "graph --größe"),
    *((1, f"check --format {format}") for format in CHECK_FORMATS),
    (0, "baseline"),
    (0, "check"),
    (1, "docs --check"),
    (0, "docs"),
    (0, "docs --check"),
    (0, "why Größe Maß"),
    (0, "why ./设计 ./设计 --level decl"),
    (0, "report"),
    (0, "report -o 出/报告.md"),
    {"设计/新.go": types("Neu>Ältere Ältere>Neu", "größe"), "设计/坏.go": "package größe\nfunc ("},
    (2, "check"),
    {"设计/坏.go": "package größe\n"},
    (1, "check"),
    (0, "baseline --accept-new"),
    (0, "docs"),
    (0, "diff ../旧 ."),
    (0, "diff ../旧 . -o 出/变.svg"),
    (0, "split ./routing"),
    (0, "split 设计 --format json"),
    # PowerShell completes a folder's name like this.
    (0, r"graph '.\api\' '.\store\...' --exclude 'api\*.gen.go' -o '.\出\a.json'"),
    (0, r"graph --package '.\api\...' --format json"),
    (0, r"graph --level file --focus 'api\server.go' --format json"),
    (0, r"why '.\api\' '.\store\'"),
    (0, r"why '.\api\' '.\store\' --level package"),
    (0, r"why '.\api\server.go' '.\geo\geo.go' --level file"),
    (0, r"split '.\routing\'"),
    (0, r"split 'routing\'"),
    (0, r"split '..\旧\routing'"),
    (0, r"diff '..\旧\' '.\'"),
    # The first run fills the cache from two workers, and the second reads it.
    *[(0, "graph ../大 --jobs 2 --cache-dir ../缓存 --format json")] * 2,
]
"""A step is an exit code with its command line, or some files to write. Linux gets `/` for `\\`."""


class System:
    """One operating system's Python, and its copy of the project."""

    def __init__(self, home, python, variables):
        self.home, self.project = home, home / "项目 one"
        self.python, self.variables = python, variables
        for folder in (self.project, home / "旧"):
            write_tree(shutil.copytree(FIXTURE, folder), PROJECT)
        write_tree(home / "大", {"go.mod": GO_MOD, **LARGE})

    def run(self, line):
        """Return all that a command gave, by name."""
        done = subprocess.run(
            [*self.python, "-m", "godeps", *shlex.split(line)],
            cwd=self.project,
            env=self.variables,
            input=b"",  # Python under wine starts only if all three streams are pipes.
            capture_output=True,
            timeout=300,
        )
        files = (path for path in self.project.rglob("*") if path.is_file())
        return {
            "exit code": b"%d" % done.returncode,
            "stdout": done.stdout,
            "stderr": done.stderr,
            **{str(path.relative_to(self.project)): path.read_bytes() for path in files},
        }


def differences(linux, windows):
    """Yield the first few lines of each difference."""
    for name in sorted(linux.keys() | windows.keys()):
        if linux.get(name) != windows.get(name):
            sides = (side.get(name, b"(missing)").splitlines(True) for side in (linux, windows))
            lines = difflib.diff_bytes(difflib.unified_diff, *sides, b"Linux", b"Windows", n=0)
            yield f"{name} differs:"
            yield from (f"  {line.decode(errors='replace')[:200]!r}" for line in list(lines)[:10])


def main(tools, scratch):
    # A variable such as PYTHONUTF8 would hide what Windows does by default.
    variables = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    variables |= {"LC_ALL": "C.UTF-8", "XDG_CACHE_HOME": str(scratch / "cache")}
    in_wine = variables | {"WINEPREFIX": str(tools / "wine"), "WINEDEBUG": "-all"}
    subprocess.run(["wineboot"], env=in_wine, capture_output=True, check=True)
    linux = System(scratch / "linux", [sys.executable], variables | {"PYTHONPATH": REPOSITORY})
    windows = System(
        scratch / "windows",
        ["wine", tools / "python/python.exe"],
        in_wine | {"PYTHONPATH": f"Z:{REPOSITORY}"},
    )
    failures = 0
    for step in STEPS:
        if isinstance(step, dict):
            write_tree(linux.project, step)
            write_tree(windows.project, step)
            continue
        code, line = step
        expected = linux.run(line.replace("\\", "/"))
        problems = list(differences(expected, windows.run(line)))
        if int(expected["exit code"]) != code:
            problems.append(f"the exit code should be {code}: {expected['stderr'].decode()}")
        print(f"{'FAIL' if problems else 'same'}  godeps {line}", *problems, sep="\n      ")
        failures += bool(problems)
    if not any(windows.home.glob("缓存/*.sqlite")):
        print("FAIL  no cache was written on Windows")
        failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1]).resolve(), Path(scratch)))
