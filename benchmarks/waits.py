"""Time what users call on real repositories: cold, warm, and after a one-line edit. Linux only."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from measuring import GODEPS, compile_once, measure

_MOST_NEIGHBOURS = 50
"""A class diagram takes no more."""
_API = "import godeps; godeps.render_graph(godeps.extract_graph('.', cache=True), 'svg')"


class Subjects(NamedTuple):
    """What the questions are about: well connected, but not the very hubs."""

    type: str
    method: str
    callee: str
    package: str
    file: Path
    line: int
    """The method starts here, and so the edit goes below."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--rows", nargs="+", metavar="ROW", help="the rows to run (default: all)")
    parser.add_argument("--cpu", action="store_true", help="give CPU seconds, for a busy machine")
    arguments = parser.parse_args()
    cells: dict[str, list[str]] = {}
    for repository in map(Path.resolve, arguments.repositories):
        with tempfile.TemporaryDirectory() as scratch:
            compile_once(scratch)
            os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
            subjects = _set_up(repository, Path(scratch, repository.name))
            for name, command in _commands(subjects, scratch).items():
                if name in (arguments.rows or [name]):
                    waits = _waits(command, subjects, scratch, arguments.cpu)
                    cells.setdefault(name, []).append(" / ".join(f"{s:.1f}" for s in waits))
            os.chdir(repository)
    names = [repository.name for repository in arguments.repositories]
    print(f"| Cold / warm / edited | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for name, row in cells.items():
        print(f"| {name} | {' | '.join(row)} |")


def _commands(about: Subjects, scratch: str) -> dict[str, list[str]]:
    lines = {
        "check": "check",
        "check-against": "check --against HEAD",
        "check-unused": "check --unused --against HEAD",
        "docs": "docs --check",
        "types": f"graph -o {scratch}/out.svg",
        "map": f"graph --level component -o {scratch}/out.svg",
        "explorer": f"graph -o {scratch}/out.html",
        "classes": f"graph --focus {about.type} --members all -o {scratch}/out.svg",
        "flow": f"graph --focus {about.method} --direction out --depth 2 -o {scratch}/out.svg",
        "symbols": f"graph --level symbol -o {scratch}/out.json",
        "show-type": f"show {about.type}",
        "show-method": f"show {about.method}",
        "why": f"why {about.method} {about.callee}",
        "report": "report",
        "diff": "diff HEAD",
        "unused": "unused",
        "split": f"split {about.package}",
    }
    python = [sys.executable, "-m"]
    return {name: [*GODEPS, *line.split()] for name, line in lines.items()} | {
        "api": [sys.executable, "-c", _API],
        "mkdocs": [*python, "mkdocs", "build", "--site-dir", f"{scratch}/site"],
        "sphinx": [*python, "sphinx", "-E", "manual", f"{scratch}/site"],
    }


def _waits(command: list[str], about: Subjects, scratch: str, cpu: bool) -> list[float]:
    def run() -> float:
        cost = measure(command, may_exit_with=1)
        return cost.cpu_seconds if cpu else cost.seconds

    shutil.rmtree(f"{scratch}/cache", ignore_errors=True)
    cold, _, warm = run(), run(), run()
    before = about.file.read_bytes()
    lines = before.splitlines(keepends=True)
    lines.insert(about.line, b"\tprintln()\n")
    about.file.write_bytes(b"".join(lines))
    edited = run()
    about.file.write_bytes(before)
    return [cold, warm, edited]


def _set_up(repository: Path, copy: Path) -> Subjects:
    """Make a git repository of the Go files, with a config, a baseline and pages with diagrams."""
    for path in repository.rglob("*"):
        if path.is_file() and (path.suffix == ".go" or path.name in ("go.mod", "go.work")):
            (target := copy / path.relative_to(repository)).parent.mkdir(
                parents=True, exist_ok=True
            )
            shutil.copyfile(path, target)
    os.chdir(copy)
    about = _subjects()
    diagrams = "--level component", f"--focus {about.type} --members exported"
    pages = {
        "mkdocs.yml": "site_name: m\ndocs_dir: manual\nmarkdown_extensions: [godeps.markdown]\n",
        "manual/index.md": "".join(f"```godeps\n{flags}\n```\n\n" for flags in diagrams),
        "manual/conf.py": "extensions = ['godeps.sphinx']\n",
        "manual/index.rst": "M\n=\n\n" + "".join(f".. godeps:: {flags}\n\n" for flags in diagrams),
        "README.md": f"<!-- godeps: {diagrams[1]} -->\n<!-- /godeps -->\n",
    }
    Path("manual").mkdir(exist_ok=True)
    for name, text in pages.items():
        Path(name).write_text(text, encoding="utf-8")
    git = "git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"
    steps = [*git, "init"], [*GODEPS, "init"], [*GODEPS, "docs"], [*git, "add", "--force", "."]
    for step in *steps, [*git, "commit", "-m", "Start"]:
        subprocess.run(step, check=True, capture_output=True)
    return about


def _subjects() -> Subjects:
    graph = _graph("--level", "symbol", "--edges", "call")
    degree = Counter(edge[end] for edge in _graph()["edges"] for end in ("source", "target"))
    nodes = {n["id"]: n for n in graph["nodes"] if not (n["external"] or n["generated"])}
    calls = [(e["source"], e["target"]) for e in graph["edges"] if e["target"] in nodes]
    callers, callee_of = Counter(target for _, target in calls), dict(calls)
    ranked = (nodes[key] for key, _ in callers.most_common() if key in callee_of)
    fitting = (n for n in ranked if 0 < degree[n["id"].rpartition(".")[0]] <= _MOST_NEIGHBOURS)
    node = [*islice(filter(_opens_a_body, fitting), 20)][-1]
    owner, file = node["id"].rpartition(".")[0], Path(node["file"]).resolve()
    return Subjects(owner, node["id"], callee_of[node["id"]], node["package"], file, node["line"])


def _graph(*flags: str) -> Any:
    command = [*GODEPS, "graph", *flags, "--format", "json"]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def _opens_a_body(node: dict[str, str]) -> bool:
    line = Path(node["file"]).read_bytes().splitlines()[int(node["line"]) - 1]
    return re.fullmatch(rb"func .*\{", line) is not None


if __name__ == "__main__":
    main()
