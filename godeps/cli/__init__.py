"""The command line. It parses flags, calls one function in `commands/`, and prints.

This module imports nothing slow at its top, where Ctrl-C would end in a traceback.
"""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from click import Command

_INTERRUPTED = 130


def main(command: "Command | None" = None) -> "NoReturn":
    """Run the command line of this process, and exit."""
    # A run is short and makes millions of objects that all stay alive: collecting only costs time.
    gc.disable()
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # On Windows, a pipe would get a code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    code = run_command(sys.argv[1:], command)
    if os.environ.get("GODEPS_DEBUG"):
        sys.exit(code)  # A profiler writes its report on the way out.
    os._exit(code)  # All output is flushed by now, and freeing the objects would only cost time.


def run_command(arguments: list[str], command: "Command | None" = None) -> int:
    """Run one command line, and return its exit code."""
    try:
        from godeps.cli.dispatch import dispatch, godeps

        return dispatch(arguments, command or godeps)
    except KeyboardInterrupt:
        return _INTERRUPTED
