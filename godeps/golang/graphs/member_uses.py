"""Finds all uses of fields and methods, if the program is small enough to check them quickly."""

from contextlib import suppress

from godeps.golang.load.program import Program
from godeps.graph import USE_KINDS, Graph

MOST_BYTES_CHECKED = 12 << 20
"""Checking this much takes about as many seconds of CPU as it has megabytes."""


def member_uses(program: Program) -> Graph | None:
    """Return the symbols with their calls, reads, writes and dispatches, or None past the limit."""
    size = 0
    for _, file in program.selected_files():
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            size += len(program.project.tree.read(file.path))
        if size > MOST_BYTES_CHECKED:
            return None
    from godeps.golang.graphs.symbol_graph import symbol_graph

    return symbol_graph(program, (*USE_KINDS, "dispatch"), "none")
