"""Reads the graphs that `godeps show` needs, and no more of the source than they take."""

from collections.abc import Sequence
from typing import Any

from godeps.config import options
from godeps.config.invocation import Invocation
from godeps.extract import extract_with_program, graph_of
from godeps.golang.load.program import Program
from godeps.graph import DECLARED_KINDS, Diagnostic, Graph
from godeps.progress_listener import Listener


class ShowSource:
    """The project as `show` reads it: first the graph of packages, then more detail on demand."""

    def __init__(self, invocation: Invocation, listener: Listener) -> None:
        self.project, self.listener = invocation.project, listener
        self.settings = invocation.settings.overriding({options.EXTERNAL: "all"})
        self._programs: list[Program] = []
        self.packages, self.program = self.read("package")
        self.components = self.packages.components or {}

    def diagnostics(self) -> Sequence[Diagnostic]:
        """Return the errors and what matched nothing, but not the doubts about single names."""
        found = (d for program in self._programs for d in program.log.diagnostics())
        return [
            d for d in dict.fromkeys(found) if d.severity == "error" or d.code.startswith("no-")
        ]

    def read(self, level: str, only: str | None = None) -> tuple[Graph, Program]:
        """Read the selection, or `only` one package, without `implements` edges."""
        kinds = tuple(kind for kind in self.settings[options.EDGES] if kind != "implements")
        wanted: dict[options.Option[Any], object] = {options.LEVEL: level, options.EDGES: kinds}
        if only:
            wanted[options.PACKAGE] = (only.removesuffix("_test"),)
        settings = self.settings.overriding(wanted)
        graph, program = extract_with_program(self.project, settings, self.listener.progress)
        self._programs.append(program)
        return graph, program

    def graph(self, level: str) -> Graph:
        """Build a graph that needs only the facts which have been read already."""
        settings = self.settings.overriding({options.LEVEL: level, options.EDGES: DECLARED_KINDS})
        return graph_of(self.program, settings)
