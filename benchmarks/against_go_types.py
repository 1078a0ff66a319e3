"""Time godeps beside tools/typegraph, in turn, and print a Markdown table. Linux only.

usage: against_go_types.py AWS_SDK_GO [ROUNDS]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from measuring import GODEPS, Cost, compile_once, measure

TOOLS = Path(__file__).parents[1] / "tools"
RULES = Path(__file__).with_name("go_src_rules.toml")


class Work(NamedTuple):
    name: str
    command: list[str]
    target: float


def main(aws: str, rounds: str = "9") -> None:
    if not os.path.isdir(aws):
        sys.exit(f"{aws}: no such folder; set AWS_SDK_GO to a copy of github.com/aws/aws-sdk-go")
    go = subprocess.check_output(["go", "env", "GOROOT"], text=True).strip() + "/src"
    with tempfile.TemporaryDirectory() as scratch:
        native, accepted, fresh = (Path(scratch, name) for name in ("native", "accepted", "fresh"))
        subprocess.run(["go", "build", "-o", native, "./typegraph"], cwd=TOOLS, check=True)
        compile_once(scratch)
        cache, svg = ["--cache-dir", scratch], ["--no-cache", "-o", f"{scratch}/graph.svg"]
        measure([*GODEPS, "baseline", go, "--baseline", str(accepted), *cache])
        check = [*GODEPS, "check", go, "--baseline", str(accepted)]
        record = [*GODEPS, "baseline", aws, "--baseline", str(fresh), "--no-cache"]
        suites = {
            go: [
                Work("`check` on Go's `src`, no cache", [*check, "--no-cache"], 0.5),
                Work("`check` on Go's `src`, warm", [*check, *cache], 0.2),
                Work("SVG of Go's `src`, no cache", [*GODEPS, "graph", go, *svg], 1.5),
            ],
            aws: [
                Work("`baseline` on aws-sdk-go, no cache", record, 0.8),
                Work("SVG of aws-sdk-go, no cache", [*GODEPS, "graph", aws, *svg], 4),
            ],
        }
        print("| Work | godeps | go/types | Ratio | Aim |\n|---|--:|--:|--:|--:|")
        for tree, works in suites.items():
            commands = [[str(native), tree], *(work.command for work in works)]
            runs = []
            for _ in range(int(rounds)):
                fresh.unlink(missing_ok=True)
                runs.append([measure(command) for command in commands])
            theirs, *ours = (_typical(costs) for costs in zip(*runs, strict=True))
            for work, cost in zip(works, ours, strict=True):
                _print_row(work.name, cost, theirs, work.target)
        time_rules(go, scratch, int(rounds))


def time_rules(go: str, scratch: str, rounds: int) -> None:
    """A config must lie in the tree, so both sides of this comparison are copies of Go's src."""
    trees = [Path(scratch, name) for name in ("with-rules", "without")]
    for tree in trees:
        shutil.copytree(go, tree, ignore=shutil.ignore_patterns("testdata"))
    shutil.copy(RULES, trees[0] / "godeps.toml")
    cache = ["--cache-dir", scratch]
    for tree in trees:
        measure([*GODEPS, "baseline", str(tree), *cache])
    print("\n| Work | With twenty rules | Without | Ratio | Aim |\n|---|--:|--:|--:|--:|")
    for name, flags in ("no cache", ["--no-cache"]), ("warm", cache):
        commands = [[*GODEPS, "check", str(tree), *flags] for tree in trees]
        runs = [[measure(command) for command in commands] for _ in range(rounds)]
        with_rules, without = (_typical(costs) for costs in zip(*runs, strict=True))
        _print_row(f"`check` on Go's `src`, {name}", with_rules, without, 1.1)


def _print_row(name: str, cost: Cost, other: Cost, target: float) -> None:
    cells = " | ".join(f"{c.seconds:.2f} s, {c.megabytes:,.0f} MB" for c in (cost, other))
    print(f"| {name} | {cells} | {cost.seconds / other.seconds:.2f} | {target} |", flush=True)


def _typical(costs: tuple[Cost, ...]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


if __name__ == "__main__":
    main(*sys.argv[1:])
