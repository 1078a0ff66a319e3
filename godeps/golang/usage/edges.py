"""Counts the lines that removing an edge would touch, in the package of the edge's source."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from godeps.analysis.cycles.costs import Usage
from godeps.analysis.cycles.tangles import Pair
from godeps.golang.load.answers import Answers
from godeps.golang.load.packages import Package
from godeps.golang.load.program import Program
from godeps.graph import Edge

if TYPE_CHECKING:
    from godeps.golang.usage.reliance import Reliance


def count_usage(
    program: Program, level: str, edges: Iterable[Edge], reliance: "Reliance | None" = None
) -> dict[Pair, Usage]:
    """Return what uses each edge. Only the packages with such an edge in written code are checked.

    Several calls can share the work by passing one `reliance`.
    """
    shown = program.project.shown
    files = {shown(file.path): (package, file) for package, file in program.selected_files()}
    usage: dict[Pair, Usage] = {}
    by_package: dict[Package, list[Edge]] = defaultdict(list)
    for edge in edges:
        homes = [files[site.file] for site in edge.sites]
        is_generated = any(file.facts.generated for _, file in homes)
        usage[edge.source, edge.target] = Usage(is_generated=is_generated)
        if level in ("type", "decl") and not is_generated:
            by_package[homes[0][0]].append(edge)
    questions = {
        package: ([package], [(e.source, e.target, e.sites) for e in own])
        for package, own in by_package.items()
    }
    answers = Answers(program, questions, of_imports=by_package.__contains__)
    if missing := {p: own for p, own in by_package.items() if p not in answers.known}:
        from godeps.golang.check.runs import CheckedProgram
        from godeps.golang.usage.reliance import Reliance

        answers.add((reliance or Reliance(CheckedProgram(program))).count(missing))
    for package, own in by_package.items():
        for edge, fields in zip(own, answers.known[package], strict=True):
            usage[edge.source, edge.target] = Usage(*fields)
    return usage
