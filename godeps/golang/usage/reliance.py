"""Counts the usage of edges package by package, in workers if there is much source."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial

from godeps.analysis.cycles.costs import Usage
from godeps.golang.check.checker import Checker
from godeps.golang.check.runs import CheckedProgram
from godeps.golang.check.traces import Tracer
from godeps.golang.load.packages import Package
from godeps.golang.types.model import deep_recursion
from godeps.golang.usage.relying_lines import RelyingLines
from godeps.graph import Edge

_FILES_WORTH_A_WORKER = 250

_Task = tuple[str, dict[str, str], Sequence[Edge]]
"""A task has a package's key, its written files with their names in output, and its edges."""


class Reliance:
    """Counts for the packages of one program."""

    def __init__(self, checked: CheckedProgram) -> None:
        self._checked = checked
        self.tracer = Tracer(checked.checker)

    def count(self, edges: Mapping[Package, Sequence[Edge]]) -> dict[Package, list[Usage]]:
        """Return the usage of the edges that start in each package. Generated files have none."""
        sources, program = self._checked.sources, self._checked.program
        tasks: list[_Task] = []
        for package, own in edges.items():
            written = (f.path for f in package.files if f.selected and not f.facts.generated)
            tasks.append(
                (sources.add(package), {p: program.project.shown(p) for p in written}, own)
            )
        pending = iter(sorted(tasks, key=lambda task: -len(task[1])))
        files = sum(len(task[1]) for task in tasks)
        found: dict[str, list[Usage]] = {}
        if (count := min(files // _FILES_WORTH_A_WORKER, program.jobs, len(tasks))) > 1:
            from godeps.sources.workers import run_in_workers

            sources.follow_all_imports()
            work = partial(_count, Tracer(Checker(sources.for_workers())))
            with closing(run_in_workers(work, pending, count)) as results:
                found.update(results)
        found.update(_count(self.tracer, task) for task in pending)
        return {package: found[sources.add(package)] for package in edges}


def _count(tracer: Tracer, task: _Task) -> tuple[str, list[Usage]]:
    key, shown, edges = task
    with deep_recursion():
        return key, [*RelyingLines(tracer, key, shown).of(edges)]
