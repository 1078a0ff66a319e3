"""Time godeps beside tools/typegraph, in turn, and print a Markdown table. Linux only.

usage: against_go_types.py AWS_SDK_GO [ROUNDS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TOOLS = Path(__file__).parents[1] / "tools"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Work(NamedTuple):
    name: str
    command: list[str]
    target: float


def measure(command: list[str], baseline: Path) -> Cost:
    """Wall time, and the peak of the resident memory of all its processes together."""
    baseline.unlink(missing_ok=True)
    peaks, done = [0], threading.Event()

    def watch(pid: int) -> None:
        while not done.wait(0.1):
            peaks.append(_resident_kilobytes(pid))

    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    threading.Thread(target=watch, args=[process.pid]).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    done.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"exit {process.returncode}: {' '.join(command)}")
    return Cost(seconds, max(*peaks, usage.ru_maxrss) / 1024)


def _resident_kilobytes(pid: int) -> int:
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        own = pages * os.sysconf("SC_PAGE_SIZE") // 1024
        return own + sum(_resident_kilobytes(int(child)) for child in children)
    return 0


def main(aws: str, rounds: str = "5") -> None:
    if not os.path.isdir(aws):
        sys.exit(f"{aws}: no such folder; set AWS_SDK_GO to a copy of github.com/aws/aws-sdk-go")
    go = subprocess.check_output(["go", "env", "GOROOT"], text=True).strip() + "/src"
    with tempfile.TemporaryDirectory() as scratch:
        native, accepted, fresh = (Path(scratch, name) for name in ("native", "accepted", "fresh"))
        subprocess.run(["go", "build", "-o", native, "./typegraph"], cwd=TOOLS, check=True)
        # An installed package is compiled already, which a checkout may never be.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = scratch
        godeps = [sys.executable, "-m", "godeps"]
        cache, svg = ["--cache-dir", scratch], ["--no-cache", "-o", f"{scratch}/graph.svg"]
        measure([*godeps, "baseline", go, "--baseline", str(accepted), *cache], fresh)
        check = [*godeps, "check", go, "--baseline", str(accepted)]
        record = [*godeps, "baseline", aws, "--baseline", str(fresh), "--no-cache"]
        suites = {
            go: [
                Work("`check` on Go's `src`, no cache", [*check, "--no-cache"], 0.5),
                Work("`check` on Go's `src`, warm", [*check, *cache], 0.2),
                Work("SVG of Go's `src`, no cache", [*godeps, "graph", go, *svg], 1.5),
            ],
            aws: [
                Work("`baseline` on aws-sdk-go, no cache", record, 0.8),
                Work("SVG of aws-sdk-go, no cache", [*godeps, "graph", aws, *svg], 4),
            ],
        }
        print("| Work | godeps | go/types | Ratio | Aim |\n|---|--:|--:|--:|--:|")
        for tree, works in suites.items():
            commands = [[str(native), tree], *(work.command for work in works)]
            runs = [[measure(command, fresh) for command in commands] for _ in range(int(rounds))]
            theirs, *ours = (_typical(costs) for costs in zip(*runs, strict=True))
            for work, cost in zip(works, ours, strict=True):
                cells = " | ".join(
                    f"{c.seconds:.2f} s, {c.megabytes:,.0f} MB" for c in (cost, theirs)
                )
                ratio = cost.seconds / theirs.seconds
                print(f"| {work.name} | {cells} | {ratio:.2f} | {work.target} |", flush=True)


def _typical(costs: tuple[Cost, ...]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


if __name__ == "__main__":
    main(*sys.argv[1:])
