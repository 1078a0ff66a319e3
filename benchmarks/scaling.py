"""How much more each command costs on ten times the input. Prints a Markdown table. Linux only.

Start-up would hide the growth. So a process first runs the command on a tiny tree, which loads all
its code, and only what a forked copy of it then adds in CPU time and memory is counted.
"""

import argparse
import ctypes
import gc
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from multiprocessing import Pipe, Process
from pathlib import Path
from typing import NamedTuple, TypeVar

from measuring import Cost, resident_kilobytes
from shapes import BODY_SHAPES, SHAPES, Shape, write

from godeps.cli import run_command


class Command(NamedTuple):
    """It runs in a git work tree in which some types were renamed after the last commit."""

    lines: str
    config: str = ""


RULE = '[[rule]]\nname = "r"\nfrom = ["own", "!./p1"]\ndeny = ["./p1"]\n'
NAMES_RULE = '[[rule]]\nname = "r"\nfrom = ["own"]\ndeny-names = ["example.com/m/p0.Bottom.*"]\n'
COMMANDS = {
    "graph": Command("graph -o out.svg"),
    "graph, JSON with all edges": Command("graph --edges declared,body,implements -o out.json"),
    "graph, members": Command("graph --members all -o out.json"),
    "graph, api": Command("graph --api -o out.json"),
    "graph, declarations": Command("graph --level decl -o out.json"),
    "graph, symbols": Command("graph --level symbol -o out.json"),
    "graph, components": Command("graph --level component -o out.svg"),
    "docs": Command("docs", '[[diagram]]\noutput = "out.svg"\n'),
    "init": Command("init"),
    "check": Command("check"),
    "check, against a base": Command("check --against HEAD"),
    "baseline and check, tests": Command("baseline --tests; check --tests"),
    "rule, transitive": Command("check", RULE + "transitive = true"),
    "rule, transitive, against a base": Command("check --against HEAD", RULE + "transitive = true"),
    "rule, api": Command("check", RULE + "api = true"),
    "rule, api, transitive": Command("check", RULE + "api = true\ntransitive = true"),
    "rule, except-names": Command("check", RULE + 'except-names = ["*.T0"]'),
    "show": Command("show Top"),
    "show, member": Command("show Top.Next"),
    "why": Command("why Top Bottom"),
    "why, api": Command("why --api Top Bottom"),
    "report": Command("report"),
    "unused": Command("unused"),
    "check, unused, against a base": Command("check --unused --against HEAD"),
    "diff": Command("diff HEAD ."),
    "split": Command("split ./p0"),
    "rule, uses": Command("check", RULE.replace("p1", "p0") + "uses = true"),
}
BODY_COMMANDS = {
    "show, method": Command("show Bottom.End"),
    "rule, deny-names": Command("check", NAMES_RULE),
    "why, calls": Command("why Top.Run Bottom.End"),
    "graph, flow": Command("graph --focus Top.Run --direction out --depth 3 -o out.svg"),
}
"""These need the methods of `BODY_SHAPES`."""
COMMANDS |= BODY_COMMANDS
MOST_GROWTH = 12
_TINY = 20
_LIMITS = {resource.RLIMIT_CPU: 20, resource.RLIMIT_AS: 2 << 30}

T = TypeVar("T")


def in_a_fork(work: Callable[[], T]) -> T | None:
    """Return what the function returns in a copy of this process, or None if that fails."""
    receiver, sender = Pipe(duplex=False)
    process = Process(target=lambda: sender.send(work()))
    process.start()
    process.join()
    return None if process.exitcode else receiver.recv()


def git(tree: Path, *arguments: str) -> None:
    settings = ["-c", "user.name=godeps", "-c", "user.email=godeps@example.com", "-c", "gc.auto=0"]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *settings, *arguments], cwd=tree, env=environment, check=True)


def write_repository(tree: Path, shape: Shape, size: int) -> None:
    write(tree, shape, size)
    for step in "init -q", "add .", "commit -qm base":
        git(tree, *step.split())
    for file in tree.rglob("*.go"):
        file.write_text(file.read_text().replace("T7", "U7"))


def run(command: Command, tree: Path) -> float:
    """Run godeps in this process, and return the CPU time that it took."""
    os.chdir(tree)
    git(tree, "clean", "-fdq")
    if command.config:
        (tree / "godeps.toml").write_text(command.config)
    start = time.process_time()
    for line in command.lines.split(";"):
        if run_command([*line.split(), "--no-cache", "--jobs", "1"]) not in (0, 1):
            sys.exit(1)
    return time.process_time() - start


def added_cost(command: Command, tiny: Path, tree: Path) -> Cost:
    """A fork has yet to touch the pages of its code, so it starts with the tiny tree too."""
    run(command, tiny)
    ctypes.CDLL(None).malloc_trim(0)  # What that freed would be reused, and not counted.
    before = resident_kilobytes(os.getpid())
    seconds = run(command, tree)
    return Cost(seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024)


def costs(
    command: Command, runs: int, tiny: Path, small: Path, large: Path
) -> tuple[Cost, Cost] | None:
    """Return the cost on the small tree, as the median of some runs, and on the large one."""
    for stream in sys.stdout, sys.stderr:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    for kind, most in _LIMITS.items():
        resource.setrlimit(kind, (most, most))
    gc.disable()  # The command line does the same.
    run(command, tiny)
    *ones, ten = (
        in_a_fork(partial(added_cost, command, tiny, t)) for t in [small] * runs + [large]
    )
    return (sorted(ones)[runs // 2], ten) if ten and all(ones) else None


def cell(pair: tuple[Cost, Cost] | None) -> str:
    """Give the growth of the time and of the memory, in bold if it is too much."""
    if not pair:
        return "**fails**"
    one, ten = pair
    seconds, megabytes = max(one.seconds, 0.005), max(one.megabytes, 1)
    ratios = round(ten.seconds / seconds), round(ten.megabytes / megabytes)
    return " / ".join(f"**{r}**" if r > MOST_GROWTH else str(r) for r in ratios)


def column(shape: str, commands: list[str], size: int, runs: int) -> list[str]:
    cells = []
    with tempfile.TemporaryDirectory() as scratch:
        trees = {Path(scratch, str(count)): count for count in (_TINY, size, 10 * size)}
        for tree, count in trees.items():
            # In this process, the memory that writing frees would be reused and not counted.
            in_a_fork(partial(write_repository, tree, SHAPES[shape], count))
        for name in commands:
            if name in BODY_COMMANDS and shape not in BODY_SHAPES:
                cells.append("")
                continue
            pair = in_a_fork(partial(costs, COMMANDS[name], runs, *trees))
            cells.append(cell(pair))
            figures = (f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in pair or ())
            print(shape, name, *figures, cells[-1], sep=" | ", file=sys.stderr)
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shape", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--command", default="", help="only the rows whose names hold this")
    parser.add_argument("--size", type=int, default=500, help="types in the small trees")
    parser.add_argument("--runs", type=int, default=3, help="runs on each small tree")
    options = parser.parse_args()
    commands = [name for name in COMMANDS if options.command in name]
    columns = [column(shape, commands, options.size, options.runs) for shape in options.shape]
    print("| Command |", " | ".join(options.shape), "|\n|---|" + "--:|" * len(columns))
    for row in zip(commands, *columns, strict=True):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
