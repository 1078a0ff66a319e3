"""The wall time and memory of a command. Linux only."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

GODEPS = [sys.executable, "-m", "godeps"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float = 0


def compile_once(scratch: str) -> None:
    """An installed package is compiled already, which a checkout may never be."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = scratch
    subprocess.run([*GODEPS, "--help"], stdout=subprocess.DEVNULL, check=True)


def measure(command: list[str], may_exit_with: int = 0) -> Cost:
    """Wall time, and the peak of the resident memory of all its processes together."""
    peaks, done = [0], threading.Event()

    def watch(pid: int) -> None:
        while not done.wait(0.1):
            peaks.append(resident_kilobytes(pid))

    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    threading.Thread(target=watch, args=[process.pid]).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    done.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, may_exit_with):
        sys.exit(f"exit {process.returncode}: {' '.join(command)}")
    return Cost(seconds, max(*peaks, usage.ru_maxrss) / 1024, usage.ru_utime + usage.ru_stime)


def resident_kilobytes(pid: int) -> int:
    with suppress(OSError):
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        own = pages * os.sysconf("SC_PAGE_SIZE") // 1024
        return own + sum(resident_kilobytes(int(child)) for child in children)
    return 0
