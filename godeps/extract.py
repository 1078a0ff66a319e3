"""Sources in, graph out."""

from godeps import options
from godeps.golang.program import Program
from godeps.golang.store import FactStore, Progress, usable_cores
from godeps.golang.typegraph import type_graph
from godeps.graph import Graph
from godeps.settings import Settings
from godeps.sources.project import Project


def extract(project: Project, settings: Settings, progress: Progress | None = None) -> Graph:
    """The graph of the first platform in the settings."""
    store = FactStore(project.tree, settings[options.JOBS] or usable_cores(), progress)
    selection = settings.selection(project.folders, project.base, settings[options.PLATFORM][0])
    program = Program(project, selection, store)
    return type_graph(program, settings[options.EDGES], settings[options.EXTERNAL])
