"""Finds all uses of fields and methods, if the program is small enough to check them quickly."""

from collections import defaultdict
from contextlib import suppress

from godeps.golang.load.answers import Answers
from godeps.golang.load.program import Program
from godeps.graph import USE_KINDS, MemberUses

MOST_BYTES_CHECKED = 12 << 20
"""Checking this much takes about as many seconds of CPU as it has megabytes."""


def member_uses(program: Program) -> MemberUses | None:
    """Return the calls, reads, writes and dispatches, or None past the limit."""
    size = 0
    for _, file in program.selected_files():
        with suppress(OSError):  # Loading the program has reported an unreadable file.
            size += len(program.project.tree.read(file.path))
        if size > MOST_BYTES_CHECKED:
            return None
    shown = [program.project.shown(package.folder) for package in program.packages]
    question = (program.packages, ["member uses", shown])
    answers = Answers(program, {"all": question}, of_imports=lambda package: package.name)
    if not answers.known:
        answers.add({"all": _find(program)})
    return MemberUses(*answers.known["all"])


def _find(program: Program) -> MemberUses:
    from godeps.golang.graphs.symbol_graph import symbol_graph

    graph = symbol_graph(program, (*USE_KINDS, "dispatch"), "none")
    nodes = {node.id: node for node in graph.nodes}
    users = defaultdict(list)
    for edge in graph.edges:
        if nodes[edge.target].owner:
            user, sites = nodes[edge.source], [site[:3] for site in edge.sites]
            users[edge.target].append((user.package, user.package_name, user.name, sites))
    return MemberUses(users, any(found.code == "unknown-type" for found in graph.diagnostics))
